"""A function's syntax tree, with what its names stand for."""

import ast
import builtins
import importlib
import inspect
import sys
from contextlib import suppress
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from perfectplay.compiler.frontend import library
from perfectplay.compiler.frontend.bindings import Bindings, own_nodes
from perfectplay.compiler.syntax.source import Definition, definitions_of
from perfectplay.compiler.types import Untranslatable


def is_library(function: FunctionType) -> bool:
    return (function.__module__ or "").startswith(library.__name__)  # One that `eval` made may have no module.


class FunctionSource:
    """A function as Python holds it, with its outside names. The functions inside it share this."""

    def __init__(self, function: FunctionType) -> None:
        code = function.__code__
        self.function = function
        self.file = code.co_filename
        self.is_library = is_library(function)
        found = definitions_of(function)
        if len(found) != 1:
            why = "Put each lambda on a line of its own" if found else "Put it in a file"
            raise Untranslatable(f"the source of {code.co_name} is not to be found. {why}")
        [self.definition] = found
        self._cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        self.bindings = Bindings(self.definition, function.__globals__.keys() | self._cells.keys())

    def outside(self, name: str) -> Any:
        """The present value of a name that the function does not set."""
        if name in self._cells:
            with suppress(ValueError):
                return self._cells[name].cell_contents
        for scope in (self.function.__globals__, vars(builtins)):
            if name in scope and name not in self._cells:
                return scope[name]
        raise Untranslatable(f"{name} is not defined")

    def owner_of(self, name: str) -> object:
        """Returns a key that tells one outside name from another that is spelt the same."""
        return id(self._cells[name]) if name in self._cells else id(self.function.__globals__)

    def default(self, name: str) -> Any:
        return signature_of_itself(self.function).parameters[name].default


@dataclass(frozen=True)
class Inner:
    """The target of a function that is written inside another, or of a generator expression."""

    source: FunctionSource
    node: Definition | ast.GeneratorExp

    @property
    def __name__(self) -> str:
        return getattr(self.node, "name", "function" if isinstance(self.node, ast.Lambda) else "generator")

    @property
    def is_generator(self) -> bool:
        yields = (isinstance(part, ast.Yield | ast.YieldFrom) for part in own_nodes(self.node))
        return isinstance(self.node, ast.GeneratorExp) or any(yields)


def signature_of_itself(function: FunctionType) -> inspect.Signature:
    """Returns a function's own signature, and not that of a function which it wraps."""
    bare = FunctionType(function.__code__, {}, None, function.__defaults__, function.__closure__)
    bare.__kwdefaults__ = function.__kwdefaults__
    return inspect.signature(bare)


def imported(definition: ast.AST, alias: ast.alias) -> Any:
    """What an import inside a function gives."""
    [statement] = [node for node in ast.walk(definition) if alias in getattr(node, "names", ())]
    module = statement.module if isinstance(statement, ast.ImportFrom) else alias.name
    if not module or module not in sys.stdlib_module_names | {"perfectplay"}:
        raise Untranslatable("this import cannot be compiled. Move it to the top of the file")
    try:
        found = importlib.import_module(module)
        return getattr(found, alias.name) if isinstance(statement, ast.ImportFrom) else found
    except (ImportError, AttributeError) as error:
        raise Untranslatable(str(error)) from None
