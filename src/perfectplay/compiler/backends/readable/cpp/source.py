"""A lowered program as standard C++17.

Lists are values, unless the program could tell one from its copy. A generator that is still a function runs to its end
at once, so one that has effects or may be endless is refused.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names, cpp_spelling, is_in_the_c_library
from perfectplay.compiler.backends.readable.braces.snippets import Snippets, code_in, comment_on
from perfectplay.compiler.backends.readable.braces.unit import (
    DEEPEST_PLAIN_RECURSION,
    INT128,
    LONG_LONG,
    deepest_recursion,
)
from perfectplay.compiler.backends.readable.cpp.body import CppBody
from perfectplay.compiler.backends.readable.cpp.solution import with_solution_class
from perfectplay.compiler.backends.readable.cpp.unit import CppUnit
from perfectplay.compiler.backends.readable.cpp.values import Values
from perfectplay.compiler.backends.readable.method import Method
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import wrapped_items
from perfectplay.compiler.builders import listed_items
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.queries import calls_in
from perfectplay.compiler.tree import Constant, Expression, Function, Variable, called_from, walk
from perfectplay.compiler.types import (
    ANY,
    STR,
    DictOf,
    FrozenSetOf,
    Maybe,
    Mutable,
    Record,
    TupleOf,
    Untranslatable,
    has_part,
    holds,
)
from perfectplay.compiler.values import literal_tree

WRITING, READING = "operator<<", "operator>>"
"""The helpers that let streams take 128 bits."""
_LARGER_STACK = "raise_stack_limit"
_HELPERS = Snippets(Path(__file__).with_name("helpers.hpp"))
_HEADERS = {
    "algorithm": r"std::(min|max|(stable_)?sort|reverse|find|count|clamp|includes|set_\w+)\b",
    "bitset": "std::bitset",
    "cmath": r"std::(sqrt|pow|log|floor|ceil|trunc|nearbyint|fabs|fmod)|HUGE_VAL",
    "cstdlib": "std::abort",
    "deque": "std::deque",
    "iostream": "std::(cin|cout|istream|ostream)",
    "iterator": "std::inserter",
    "map": "std::map",
    "memory": "std::shared_ptr",
    "optional": "std::optional",
    "set": "std::set<",
    "sstream": r"std::\w*stringstream",
    "string": "std::(to_)?string",
    "tuple": "std::(tuple|get)",
    "unordered_map": "std::unordered_map",
    "vector": "std::vector",
}


class CppSource:
    """The C++ of a function, or of the method that stands for it. It uses 64 bits if the ranges allow.

    A function with parameters comes with the ranges of its `arguments`, and always gets 128 bits.
    """

    def __init__(
        self, entry: Function, ranges: Ranges, arguments: Sequence[Range] = (), method: Method | None = None
    ) -> None:
        self._entry, self._method, self.ranges = method.function if method else entry, method, ranges
        self._functions = called_from(self._entry)
        nodes = walk(*entry.body)
        inputs = [*arguments, *(one.bounds for node in nodes if isinstance(node, tree.Read) for one in node.inputs)]
        given = [0, *(found.largest for found in inputs)]
        if max(given) > INT128:
            raise Untranslatable("the limits go past 128 bits")
        self.is_wide = bool(arguments) or max(self.ranges.largest_number, *given) > LONG_LONG
        has_wide_lists = max(self.ranges.largest_item, *given) > LONG_LONG
        names = Names(
            cpp_spelling, [*_HELPERS.names, "Int", "List", "Rows", "Words", *([method.name] if method else [])]
        )
        self.unit = CppUnit(self._functions, self.ranges, names, self.is_wide, self.is_wide and not has_wide_lists)
        named: list[tree.Variable | Function | tree.Constant] = [
            *self.unit.globals,
            *reversed(self._functions),
            *self.unit.constants,
        ]
        for thing in named:
            names.of(thing, f"{thing.name}_" if is_in_the_c_library(thing.name) else thing.name)

    def program(self) -> str:
        """Returns a whole program, whose entry is `main`, or else LeetCode's class."""
        if self._method:
            return with_solution_class(self._method, self.unit, lambda helpers: self.file(self.definitions(), helpers))
        nodes = self.unit.nodes
        helpers = [READING] if self.is_wide else []
        written = (part for node in nodes if isinstance(node, tree.Write) for part in walk(node))
        if self.is_wide and any(getattr(part, "name", "") == "decimal" for part in written):
            helpers.append(WRITING)
        if deepest_recursion(self._functions) > DEEPEST_PLAIN_RECURSION:
            helpers.append(_LARGER_STACK)
        return self.file(self.definitions(), helpers)

    def definitions(self, entry_result: str | None = None) -> list[str]:
        """Returns the tables, the globals and the functions, of which the entry is last."""
        written, ahead = [], []
        for at, function in enumerate(self._functions):
            body = CppBody(self.unit, function)
            head = body.head(entry_result if function is self._entry else None)
            if any(calls_in(earlier.body, function) for earlier in self._functions[:at]):
                ahead.append(f"{head};")
            written.append("\n".join([*comment_on(function), f"{head} {{", *indented(body.lines()), "}"]))
        variables = [*self._declarations(self.unit.globals), *ahead]
        return [*map(self._table, self.unit.constants), *filter(None, ["\n".join(variables)]), *written]

    def file(self, blocks: Sequence[str], helpers: Iterable[str] = ()) -> str:
        """Puts the headers, aliases and helpers that the blocks need before them."""
        needed = _HELPERS.needed_by(blocks, helpers)
        text = "\n\n".join([*(self._hash(one) if name == "Hash" else one for name, one in needed.items()), *blocks])
        integer = "__extension__ using Int = __int128;" if self.is_wide else "using Int = long long;"
        text = _with_aliases(text, integer, "std::vector<long long>" if self.unit.casts_items else "std::vector<Int>")
        headers = [f"#include <{header}>\n" for header, mark in _HEADERS.items() if re.search(mark, text)]
        return f"{''.join(headers)}\n{text}" if headers else text

    def _hash(self, definition: str) -> str:
        """Returns the struct Hash, with only the members for the types of the program's keys."""
        maps = (node.type for node in self.unit.nodes if isinstance(node, Expression) and isinstance(node.type, DictOf))
        keys = {kind.item for kind in maps}
        needs = {
            "std::tuple": any(holds(key, Record) for key in keys),
            "Items": any(holds(key, (TupleOf, FrozenSetOf)) or has_part(key, STR) for key in keys),
            "std::optional": any(holds(key, Maybe) for key in keys),
            "any.hash": any(has_part(key, ANY) for key in keys),
        }
        plain, *members = definition.removesuffix("};").split("    template")
        kept = [member for member in members if any(needs[mark] for mark in needs if mark in member)]
        return "    template".join([plain, *kept]) + "};"

    def _declarations(self, variables: Sequence[Variable]) -> list[str]:
        kinds: dict[str, list[str]] = {}
        for variable in variables:
            kinds.setdefault(self.unit.type_of(variable), []).append(self.unit.names.of(variable, variable.name))
        return [f"{kind} {', '.join(names)};" for kind, names in kinds.items()]

    def _table(self, table: Constant) -> str:
        values, value = Values(self.unit, Scopes(Function(""), self.unit.names)), literal_tree(table.read(), table.type)
        head = (
            f"{'' if holds(table.type, Mutable) else 'const '}{self.unit.type_name(table.type)} {self.unit.name(table)}"
        )
        if isinstance(table.type, TupleOf) and table.type.item != STR:
            return wrapped_items(f"{head} = {{", map(values.loosely, listed_items(value) or []), "};")
        return f"{head} = {values.of(value)};"


def _with_aliases(text: str, integer: str, list_type: str) -> str:
    """Puts the alias for integers, and those for the lists that a text names, before it."""
    aliases = {"Words": "std::vector<std::string>", "Rows": "std::vector<List>", "List": list_type}
    lines: list[str] = []
    for alias, meaning in aliases.items():
        if re.search(rf"\b{alias}\b", code_in(text) + "".join(lines)):
            lines.insert(0, f"using {alias} = {meaning};")
    return "\n".join([integer, *lines, "", text, ""])
