"""A typed program as Python. A function that was translated from Python is quoted, and the others are written out."""

import inspect
import re
from collections.abc import Iterable, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names, python_spelling
from perfectplay.compiler.backends.readable import python_helpers
from perfectplay.compiler.backends.readable.method import Method
from perfectplay.compiler.backends.readable.python_body import PythonBody
from perfectplay.compiler.backends.readable.python_values import WORDS, PythonValues
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import wrapped_items
from perfectplay.compiler.builders import listed_items
from perfectplay.compiler.queries import assigned_by, calls_in
from perfectplay.compiler.syntax.quoting import built_in_behind, quoted
from perfectplay.compiler.tree import Function, walk
from perfectplay.compiler.types import Type
from perfectplay.compiler.values import literal_tree

_IMPORTS = {
    "math.": "import math",
    "deque(": "from collections import deque",
    "islice(": "from itertools import islice",
}
_HELPERS = {name: value for name, value in vars(python_helpers).items() if inspect.isfunction(value) and name != "copy"}
_OWN_NAMES = ("sys", "math", "deque", "islice", "copy", "threading", "concurrent", "Solution", WORDS, *_HELPERS)
"""The names that a whole program may define or import."""
_DEEP_MAIN = """import concurrent.futures
import threading

sys.setrecursionlimit(1 << 30)
threading.stack_size(250 << 20)  # Only a new thread can be given a larger stack.
concurrent.futures.ThreadPoolExecutor().submit({}).result()"""
_DEEP_METHOD = "sys.setrecursionlimit(10**6)"


class PythonSource:
    """The Python of a function and all that it calls. `taken` are the names that the text around it defines.

    Unless the program `keeps_tuples`, a list may stand for a tuple.
    """

    def __init__(
        self, entry: Function, taken: Iterable[str] = (), keeps_tuples: bool = False, is_whole: bool = False
    ) -> None:
        self._entry, self._keeps_tuples = entry, keeps_tuples
        self._written = _written_out(entry, [])
        nodes = [node for function in self._written for node in walk(*function.body)]
        called = [node.function.definition for node in nodes if isinstance(node, tree.Call)]
        self.imports, self._helpers = quoted(one for one in called if one and not built_in_behind(one))
        imported = [name for line in self.imports for name in line.partition(" import ")[2].split(", ")]

        self.names = Names(python_spelling, [*taken, *self._helpers, *imported, *(_OWN_NAMES if is_whole else ())])
        self._tables = list(dict.fromkeys(node for node in nodes if isinstance(node, tree.Constant)))
        variables = [variable for node in nodes for variable in assigned_by(node) if variable.is_global]
        named: list[tree.Variable | Function | tree.Constant] = [*variables, *reversed(self._written), *self._tables]
        for thing in named:
            self.names.of(thing, thing.name)
        self._entry_body = self._body(entry)

    def name(self, thing: Function | tree.Constant) -> str:
        if isinstance(thing, Function) and thing not in self._written:
            return (thing.definition and built_in_behind(thing.definition)) or thing.name
        return self.names.of(thing, thing.name)

    @property
    def parameters(self) -> list[str]:
        return self._entry_body.parameters

    @property
    def entry_lines(self) -> list[str]:
        return self._entry_body.lines()

    @property
    def helpers(self) -> list[str]:
        """The definitions of all that the entry needs."""
        return [*map(self._table, self._tables), *self._helpers.values(), *map(self._definition, self._written[:-1])]

    @property
    def definitions(self) -> list[str]:
        return [*self.helpers, self._definition(self._entry)]

    def program(self, before: Sequence[str] = (), recurses: bool = False, method: Method | None = None) -> str:
        """Returns a file that runs the entry or has it as a method, after the blocks `before`, which may recurse."""
        blocks = self.definitions
        code = re.sub(r'"(\\.|[^"\\\n])*"', "", "\n".join(blocks))
        imports, helpers = quoted(helper for name, helper in _HELPERS.items() if f"{name}(" in code)
        imports += [line for mark, line in _IMPORTS.items() if mark in code]
        head = "\n".join(
            sorted({"import sys", *self.imports, *imports}, key=lambda line: (line.startswith("from"), line))
        )
        is_deep = recurses or any(function.is_recursive for function in self._written)
        if method:
            end = "\n\n\n".join([*[_DEEP_METHOD] * is_deep, _solution(method, self.name(self._entry))])
        else:
            end = (_DEEP_MAIN if is_deep else "{}()").format(self.name(self._entry))
        return "\n\n\n".join([head, *before, *helpers.values(), *blocks, end]) + "\n"

    def _body(self, function: Function) -> PythonBody:
        return PythonBody(function, self.names, self.name, self._keeps_tuples)

    def _definition(self, function: Function) -> str:
        body = self._body(function)
        head = f"def {self.name(function)}({', '.join(body.parameters)}):"
        comment = (
            [f"# {function.summary}"]
            if function.summary.isascii() and function.summary.isprintable() and function.summary
            else []
        )
        return "\n".join([*comment, head, *indented(body.lines())])

    def _table(self, table: tree.Constant) -> str:
        values = PythonValues(Scopes(Function(""), self.names), self.name, keeps_tuples=True)
        value = literal_tree(table.read(), table.type)
        if len(items := listed_items(value) or []) > 1:
            return wrapped_items(f"{self.name(table)} = (", map(values.of, items), ")")
        return f"{self.name(table)} = {values.of(value)}"


def _solution(method: Method, entry: str) -> str:
    names = Names(python_spelling, ["self", entry])
    parameters = {names.of(one, one.name): one.type for one in method.parameters}
    operands = ", ".join(_as_tuples(name, kind) for name, kind in parameters.items())
    definition = [f"def {method.name}({', '.join(['self', *parameters])}):", *indented([f"return {entry}({operands})"])]
    return "\n".join(["class Solution:", *indented(definition)])


def _as_tuples(value: str, kind: Type) -> str:
    if not kind.inner:
        return value
    return f"tuple({_as_tuples('row', kind.inner[0])} for row in {value})" if kind.inner[0].inner else f"tuple({value})"


def _written_out(function: Function, seen: list[Function]) -> list[Function]:
    """Returns a function and its callees, the callees first, as far as they have no Python of their own."""
    if function.definition or function.is_external or function in seen:
        return []
    seen.append(function)
    return [*(one for call in calls_in(function.body) for one in _written_out(call.function, seen)), function]
