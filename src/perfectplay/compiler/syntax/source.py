"""The syntax tree of a rules file, and of its functions."""

import ast
import linecache
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import FunctionType
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from perfectplay.model.hook import Hook

SOURCE = "__source__"
"""The name under which a loaded rules file keeps its text, as the file on disk may change."""
INTERRUPTIONS = "__interruptions__"
"""The name of the exceptions that no `except` of the user's may catch."""
Definition = ast.FunctionDef | ast.Lambda
Tree = TypeVar("Tree", bound=ast.AST)
REWRITTEN: WeakKeyDictionary[Callable[..., Any], Definition] = WeakKeyDictionary()
"""The syntax tree that each rewritten function was compiled from."""


def source_of(file: str, scope: dict[str, Any]) -> str | bytes:
    return scope.get(SOURCE) or "".join(linecache.getlines(file, scope))


def definition_of(function: Callable[..., Any]) -> ast.FunctionDef | ast.Lambda | None:
    """Returns a function's syntax tree, or None if its source is not to be found."""
    return next(iter(definitions_of(function)), None)


def definitions_of(function: Callable[..., Any]) -> list[ast.FunctionDef | ast.Lambda]:
    """Returns each syntax tree that may be a function's. Lambdas on one line cannot be told apart."""
    code = getattr(function, "__code__", None)
    if code is None:
        return []
    if function in REWRITTEN:
        return [REWRITTEN[function]]
    found = []
    for node in _definitions(source_of(code.co_filename, function.__globals__)):
        decorators = getattr(node, "decorator_list", [])
        first_line = min(part.lineno for part in (node, *decorators))
        if first_line == code.co_firstlineno and getattr(node, "name", "<lambda>") == code.co_name:
            found.append(node)
    return found


def nodes_of(hook: Hook) -> list[ast.AST]:
    definition = definition_of(hook.definition)
    return list(ast.walk(definition)) if definition else []


def reassigned_names(function: FunctionType) -> set[str]:
    """The names that any function in the same file declares `global` or `nonlocal`."""
    definitions = _definitions(source_of(function.__code__.co_filename, function.__globals__))
    statements = (node for definition in definitions for node in ast.walk(definition))
    return {name for node in statements if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}


def line_of(scope: Mapping[str, Any], name: str) -> int | None:
    for node in ast.walk(ast.parse(scope.get(SOURCE, ""))):
        if getattr(node, "name", None) == name or (isinstance(node, ast.Name) and node.id == name):
            return getattr(node, "lineno", None)
    return None


@lru_cache(8)
def _definitions(source: str | bytes) -> list[ast.FunctionDef | ast.Lambda]:
    try:
        return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef | ast.Lambda)]
    except (SyntaxError, ValueError):
        return []


def letting_through(tree: Tree) -> Tree:
    """Change the tree so that no `except` catches the INTERRUPTIONS."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(INTERRUPTIONS, ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(handler, node.handlers[0]))
    return ast.fix_missing_locations(tree)


def function_from(source: str, name: str, file: str, scope: Mapping[str, Any] = {}) -> Callable[..., Any]:
    """Runs a source and returns one of its functions, in a form that can be translated."""
    names = {"__name__": "made", **scope, SOURCE: source}
    exec(compile(source, file, "exec"), names)
    function: Callable[..., Any] = names[name]
    return function
