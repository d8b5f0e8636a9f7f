"""A lowered program as standard C++17.

Lists are values, unless the program could tell one from its copy. A generator that is still a function runs to its end
at once, so one that has effects or may be endless is refused.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by, mutable_types_in
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names, cpp_spelling, is_in_the_c_library
from perfectplay.compiler.backends.readable.cpp_body import CppBody
from perfectplay.compiler.backends.readable.cpp_unit import INT128, LONG_LONG, CppUnit
from perfectplay.compiler.backends.readable.cpp_values import Values
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import wrapped_items
from perfectplay.compiler.builders import listed_items
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assigned_by, calls_in, uses_of
from perfectplay.compiler.tree import Constant, Expression, Function, Variable, called_from, walk
from perfectplay.compiler.types import (
    ANY,
    STR,
    DictOf,
    FrozenSetOf,
    IteratorOf,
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
DEEPEST_PLAIN_RECURSION = 20_000
"""The most open calls that the usual stack of 8 MB is trusted with."""
_LARGER_STACK = "raise_stack_limit"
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
    """The C++ of a function. It uses 64 bits if the ranges of `arguments` allow, unless it `is_wide` anyway."""

    def __init__(self, entry: Function, arguments: Sequence[Range] = (), is_wide: bool = False) -> None:
        self._entry, self._functions = entry, called_from(entry)
        self.ranges = Ranges.of_call(entry, arguments) if arguments else Ranges.as_far_as_known(entry)
        nodes = [node for function in self._functions for node in walk(*function.body)]
        inputs = [*arguments, *(one.bounds for node in nodes if isinstance(node, tree.Read) for one in node.inputs)]
        given = [0, *(found.largest for found in inputs)]
        if max(given) > INT128:
            raise Untranslatable("the limits go past 128 bits")
        self.is_wide = is_wide or max(self.ranges.largest_number, *given) > LONG_LONG
        has_wide_lists = max(self.ranges.largest_item, *given) > LONG_LONG
        names = Names(cpp_spelling, [*_helpers(), "Int", "List", "Rows", "Words"])
        self.unit = CppUnit(self._functions, self.ranges, names, self.is_wide, self.is_wide and not has_wide_lists)
        self._require_plain_meaning()
        self._tables = list(dict.fromkeys(node for node in nodes if isinstance(node, Constant)))
        self._globals = list(dict.fromkeys(one for node in nodes for one in assigned_by(node) if one.is_global))
        named: list[tree.Variable | Function | tree.Constant] = [
            *self._globals,
            *reversed(self._functions),
            *self._tables,
        ]
        for thing in named:
            names.of(thing, f"{thing.name}_" if is_in_the_c_library(thing.name) else thing.name)

    def program(self) -> str:
        """Returns a whole program, whose entry is `main`."""
        nodes = self.unit.nodes
        helpers = [READING] if self.is_wide else []
        written = (part for node in nodes if isinstance(node, tree.Write) for part in walk(node))
        if self.is_wide and any(getattr(part, "name", "") == "decimal" for part in written):
            helpers.append(WRITING)
        depths = (function.deepest or LONG_LONG for function in self._functions if function.is_recursive)
        if max(depths, default=0) > DEEPEST_PLAIN_RECURSION:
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
            written.append("\n".join([*_comment(function), f"{head} {{", *indented(body.lines()), "}"]))
        variables = [*self._declarations(self._globals), *ahead]
        return [*map(self._table, self._tables), *filter(None, ["\n".join(variables)]), *written]

    def file(self, blocks: Sequence[str], helpers: Iterable[str] = ()) -> str:
        """Puts the headers, aliases and helpers that the blocks need before them."""
        text = "\n\n".join(blocks)
        for name, definition in reversed(_helpers().items()):
            if name in helpers or (name.isidentifier() and re.search(rf"(?<![\w.:]){name}\b", _code_in(text))):
                text = f"{self._hash(definition) if name == 'Hash' else definition}\n\n{text}"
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

    def _require_plain_meaning(self) -> None:
        nodes = self.unit.nodes
        changed = {
            target.type for target in map(changed_by, nodes) if target and not isinstance(target.type, IteratorOf)
        }
        iterators = [
            count
            for one, count in uses_of(node for function in self._functions for node in function.body).items()
            if isinstance(one.type, IteratorOf)
        ]
        for function in self._functions:
            if function.handles_exceptions:
                raise Untranslatable(f"{function.name} has an except, which only Python can run")
            if not function.is_generator:
                continue
            taken = {kind for parameter in function.parameters for kind in mutable_types_in(parameter.type)}
            is_endless = any(
                isinstance(node, tree.While) and isinstance(node.condition, tree.Literal)
                for node in walk(*function.body)
            )
            if (
                is_endless
                or taken & changed
                or (max(iterators, default=0) > 1 and any(isinstance(kind, IteratorOf) for kind in taken))
            ):
                raise Untranslatable(f"the items of {function.name} cannot all be made at once. Use a for loop over it")
        texts = [node.value for node in nodes if isinstance(node, tree.Literal) and node.type == STR]
        texts += [repr(node.read()) for node in nodes if isinstance(node, Constant)]
        if not all(text.isascii() for text in texts) and any(map(_looks_at_letters, nodes)):
            raise Untranslatable("it takes apart strings, and some go beyond ASCII")


def _looks_at_letters(node: tree.Node) -> bool:
    operand = next(iter(node.children()), None)
    is_text = isinstance(operand, Expression) and operand.type in (STR, ANY)
    names = ("length", "letter", "slice", "stepped_slice", "find", "code_of")
    return is_text and (isinstance(node, tree.For) or (isinstance(node, Expression) and is_primitive(node, *names)))


def _with_aliases(text: str, integer: str, list_type: str) -> str:
    """Puts the alias for integers, and those for the lists that a text names, before it."""
    aliases = {"Words": "std::vector<std::string>", "Rows": "std::vector<List>", "List": list_type}
    lines: list[str] = []
    for alias, meaning in aliases.items():
        if re.search(rf"\b{alias}\b", _code_in(text) + "".join(lines)):
            lines.insert(0, f"using {alias} = {meaning};")
    return "\n".join([integer, *lines, "", text, ""])


def _comment(function: Function) -> list[str]:
    line = function.summary.replace("{", "").replace("}", "")
    return [f"// {line}"] if re.fullmatch(r"[ -\[\]-~]*[^/]", line) else []


def _code_in(text: str) -> str:
    return re.sub(r'"(\\.|[^"\\\n])*"|//.*', "", text)


@cache
def _helpers() -> dict[str, str]:
    """Returns the definitions in `helpers.hpp` by name, each after those that it uses."""
    blocks = Path(__file__).with_name("helpers.hpp").read_text().strip().split("\n\n")[1:]
    named = [(re.search(r"struct (\w+)|(\w+(?:<<|>>)?)\(", _code_in(block)), block) for block in blocks]
    return {found[1] or found[2]: block for found, block in named if found}
