"""Python functions of this package as source that runs by itself."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.portable import portable_source
from perfectplay.compiler.syntax.source import definition_of
from perfectplay.compiler.syntax.standalone import WithoutAnnotations


class Quotation(NamedTuple):
    imports: list[str]
    definitions: dict[str, str]
    """The source of each function by its name, after those that it uses."""


def quoted(functions: Iterable[Callable[..., Any]]) -> Quotation:
    """Returns the source of functions, with all that they use and without annotations."""
    imported: dict[str, set[str]] = {}
    modules: set[str] = set()
    definitions: dict[str, str] = {}

    def add(name: str, value: Any) -> None:
        if inspect.isfunction(value) and value.__module__ not in sys.stdlib_module_names:
            source, used = _source_and_names(value)
            for inner in used:
                if inner in value.__globals__ and inner != name:
                    add(inner, value.__globals__[inner])
            definitions.setdefault(name, source)
        elif inspect.ismodule(value):
            modules.add(value.__name__)
        elif callable(value):
            package = value.__module__.partition(".")[0]  # Older Pythons have no math.integer, the home of gcd.
            is_in_the_package = getattr(sys.modules.get(package), name, None) is value
            imported.setdefault(package if is_in_the_package else value.__module__, set()).add(name)
        else:
            definitions.setdefault(name, f"{name} = {value!r}")

    for function in functions:
        add(function.__name__, function)
    imports = [f"from {module} import {', '.join(sorted(names))}" for module, names in sorted(imported.items())]
    return Quotation([*(f"import {module}" for module in sorted(modules)), *imports], definitions)


@cache
def built_in_behind(function: Callable[..., Any]) -> str | None:
    """The name of Python's own function, if this one only hands its argument to that."""
    match _tree(function).body[-1]:
        case ast.Return(ast.Call(ast.Name(name), [ast.Name()], [])) if name not in function.__globals__:
            return name if len(_tree(function).body) == 1 + bool(function.__doc__) else None
    return None


@cache
def _tree(function: Callable[..., Any]) -> ast.FunctionDef:
    definition = definition_of(function)
    assert definition
    tree: ast.FunctionDef = WithoutAnnotations().visit(ast.parse(ast.unparse(definition)).body[0])
    return tree


@cache
def _source_and_names(function: Callable[..., Any]) -> tuple[str, list[str]]:
    tree = _tree(function)
    source = portable_source(tree)
    if function.__doc__:  # Its braces mark the parameters of a phrase.
        source = source.replace(function.__doc__, function.__doc__.replace("{", "").replace("}", ""), 1)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)} | set(inspect.signature(function).parameters)
    return source, [node.id for node in names if node.id not in own]
