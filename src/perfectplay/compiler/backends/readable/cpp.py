"""A typed program as standard C++17. It takes numbers, strings, lists and tuples, and raises Untranslatable for more.

Lists become values, so a program that could tell a list from its copy is refused too.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from perfectplay.compiler.analysis.intervals import Range
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names, cpp_spelling
from perfectplay.compiler.backends.readable.cpp_body import CppBody
from perfectplay.compiler.backends.readable.cpp_values import INT128, LONG_LONG, CppUnit
from perfectplay.compiler.backends.readable.text import wrapped_numbers
from perfectplay.compiler.tree import Constant, Function, called_from, walk
from perfectplay.compiler.types import INT, TupleOf, Untranslatable

WRITING, READING = "operator<<", "operator>>"
"""The helpers that let streams take 128 bits."""
_HEADERS = {
    "algorithm": r"std::(min|max|sort|reverse|find|count)\b",
    "cmath": "std::sqrt",
    "cstdlib": "std::abort",
    "iostream": "std::(cin|cout|istream|ostream)",
    "string": "std::(to_)?string",
    "tuple": "std::tuple",
    "vector": "std::vector",
}


class CppSource:
    """The C++ of a function. It uses 64 bits if the ranges of `arguments` allow, unless it `is_wide` anyway.

    `taken` are the names that the text around it defines.
    """

    def __init__(
        self, entry: Function, arguments: Sequence[Range], is_wide: bool = False, taken: Iterable[str] = ()
    ) -> None:
        self._functions = called_from(entry)
        if any(function.is_recursive for function in self._functions):
            raise Untranslatable("recursion has no plain C++")
        self.ranges = Ranges.of_call(entry, arguments)
        given = [argument.largest for argument in arguments]
        if max(given, default=0) > INT128:
            raise Untranslatable("the limits go past 128 bits")
        self.is_wide = is_wide or max(self.ranges.largest_number, *given) > LONG_LONG
        self.has_wide_lists = self.is_wide and not is_wide and self.ranges.largest_item > LONG_LONG
        self._entry = entry
        names = Names(cpp_spelling, [*taken, *_helpers(), "Int", "List", "Rows", "Words"])
        self.unit = CppUnit(self._functions, self.ranges, names, casts_items=self.is_wide and not self.has_wide_lists)
        nodes = (node for function in self._functions for node in walk(*function.body))
        self._tables = list(dict.fromkeys(node for node in nodes if isinstance(node, Constant)))
        for function in reversed(self._functions):
            self.unit.name(function)
        for table in self._tables:
            self.unit.name(table)

    def definitions(self, entry_result: str | None = None) -> list[str]:
        """The tables and the functions, of which the entry is last."""
        written = []
        for function in self._functions:
            body = CppBody(self.unit, function)
            head = body.head(entry_result if function is self._entry else None)
            written.append("\n".join([*_comment(function), f"{head} {{", *indented(body.lines()), "}"]))
        return [*map(self._table, self._tables), *written]

    def file(self, blocks: Sequence[str], helpers: Iterable[str] = ()) -> str:
        """Puts the headers, aliases and helpers that the blocks need before them."""
        text = "\n\n".join(blocks)
        for name, definition in reversed(_helpers().items()):
            if name in helpers or (name.isidentifier() and re.search(rf"(?<![\w.:]){name}\(", _code_in(text))):
                text = f"{definition}\n\n{text}"
        integer = "__extension__ using Int = __int128;" if self.is_wide else "using Int = long long;"
        text = with_aliases(text, integer, "std::vector<long long>" if self.unit.casts_items else "std::vector<Int>")
        headers = [f"#include <{header}>\n" for header, mark in _HEADERS.items() if re.search(mark, text)]
        return "".join([*headers, "\n" if headers else "", text])

    def _table(self, table: Constant) -> str:
        values = table.read()
        if not isinstance(values, tuple | list) or any(type(value) is not int for value in values):
            raise Untranslatable(f"{table.name} is no table of whole numbers")
        kind = self.unit.type_name(TupleOf(INT))
        return wrapped_numbers(f"const {kind} {self.unit.name(table)} = {{", tuple(values), "};")


def with_aliases(text: str, integer: str, list_type: str) -> str:
    """Puts the alias for integers, and those for the lists that a text names, before it."""
    aliases = {"Words": "std::vector<std::string>", "Rows": "std::vector<List>", "List": list_type}
    lines: list[str] = []
    for alias, meaning in aliases.items():
        if re.search(rf"\b{alias}\b", _code_in(text) + "".join(lines)):
            lines.insert(0, f"using {alias} = {meaning};")
    return "\n".join([integer, *lines, "", text, ""])


def _comment(function: Function) -> list[str]:
    if not function.definition or not function.definition.__doc__ or function.is_library:
        return []
    line = function.definition.__doc__.strip().partition("\n")[0]
    return [f"// {line.replace('{', '').replace('}', '')}"] if re.fullmatch(r"[ -\[\]-~]*[^/]", line) else []


def _code_in(text: str) -> str:
    return re.sub(r'"(\\.|[^"\\\n])*"|//.*', "", text)


@cache
def _helpers() -> dict[str, str]:
    """Returns the definitions in `helpers.hpp` by name, each after those that it calls."""
    blocks = Path(__file__).with_name("helpers.hpp").read_text().strip().split("\n\n")[1:]
    return {re.findall(r"(\w+(?:<<|>>)?)\(", _code_in(block))[0]: block for block in blocks}
