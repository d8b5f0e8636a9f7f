"""The expressions of readable C++."""

import math
from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.arrays import filling_of
from perfectplay.compiler.backends.readable.braces.values import BraceValues, escaped, negated
from perfectplay.compiler.backends.readable.cpp.numbers import ON_NUMBERS, Numbers
from perfectplay.compiler.backends.readable.cpp.unit import SMALL_TYPES, CppUnit
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import (
    Level,
    Text,
    infix,
    is_omitted,
    literal_in,
    number,
)
from perfectplay.compiler.builders import known_int, listed_items
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import is_cheap, root_of
from perfectplay.compiler.tree import Expression, Variable
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    STR,
    DictOf,
    FrozenSetOf,
    Maybe,
    Mutable,
    Record,
    SetOf,
    TupleOf,
    Type,
    Untranslatable,
    holds,
)

_HELPERS = {
    "count": "count_of",
    "index": "index_of",
    "contains": "contains",
    "find": "find_in",
    "join": "joined_by",
    "sorted_by": "sorted_by",
    "joined": "set_union",
    "common": "set_intersection",
    "without": "set_difference",
    "in_only_one": "set_symmetric_difference",
    "is_subset": "is_subset",
    "parse_integer": "parse_integer",
    "repeat": "repeated",
}
"""The primitives that are a call of a helper, unless a shorter form applies."""
_SAME_ITEMS = ("view", "list_of", "copy", "members", "copied_members", "set_of", "frozenset_of")
_OUT_OF_ANY: dict[Type, str] = {INT: "integer()", FLOAT: "real()", STR: "string()", TupleOf(ANY): "parts()"}


class Values(BraceValues):
    _unit: CppUnit

    def __init__(self, unit: CppUnit, scopes: Scopes) -> None:
        super().__init__(unit, scopes)
        self.numbers = Numbers(unit, self.of)

    def loosely(self, node: Expression) -> Text:
        """Writes an expression where a string may be a bare literal, and a tuple bare braces."""
        match node:
            case tree.Literal(value=str(text)) if "\0" not in text:
                return Text(f'"{escaped(text)}"')
            case tree.Choice() if node.type == STR:
                return self._choice(node, self.loosely(node.yes), self.loosely(node.no))
            case tree.Primitive(name="record", operands=[_, _, *_]):
                return Text(f"{{{self._listed(node.operands)}}}")
        return self.of(node)

    def contents(self, node: Expression) -> Text:
        """Writes a container whose items are to be read or changed, in whichever type it has."""
        while is_primitive(node, "view", "members"):
            node = node.operands[0]
        text = self.of(node)
        return Text(f"*{text.within(Level.ATOM)}", Level.SIGN) if self._unit.is_shared(node.type) else text

    def member(self, node: Expression, name: str) -> Text:
        return Text(f"{self.contents(node).within(Level.ATOM)}.{name}")

    def place(self, node: tree.Primitive) -> Text:
        """Writes the item that a primitive reads or sets, as something to assign to."""
        whole, index = node.operands[:2]
        if known_int(index) == -1:
            return self.member(whole, "back()")
        if not node.is_natural and self._unit.ranges.of(index).low < 0:
            return Text(f"item_at({self.contents(whole)}, {self.of(index)})")
        return Text(f"{self.contents(whole).within(Level.ATOM)}[{self.of(index)}]")

    def _as_a_string(self, letter: Expression, text: Text) -> Text:
        return Text(f"std::string(1, {text})")

    def _field(self, node: tree.Field) -> Text:
        if isinstance(node.record, tree.Local) and node.record.variable in self._scopes.unpacked:
            return Text(self._scopes.name(self._scopes.unpacked[node.record.variable][node.index]))
        return Text(f"std::get<{node.index}>({self.of(node.record)})")

    def _operand(self, call: tree.Call, parameter: Variable, operand: Expression) -> str:
        """Writes an operand. One that is passed by reference must neither change under the call nor be a temporary."""
        text, kind = self.for_variable(parameter, operand).text, self._unit.type_of(parameter)
        if self._unit.is_changed(parameter, call.function):
            return text if root_of(operand) or isinstance(operand, tree.Constant) else f"as_variable({text})"
        may_change = self._unit.effects.writes(call) & self._unit.effects.reads(operand)
        if may_change and root_of(operand) and kind not in SMALL_TYPES and not holds(operand.type, Mutable):
            return f"{kind}({text})"
        return text if kind == "char" else self.loosely(operand).text

    def _literal(self, node: tree.Literal) -> Text:
        if node.value is None:
            return Text(f"{self._unit.type_name(node.type)}()" if isinstance(node.type, Maybe) else "Any()")
        if node.type == BOOL:
            return Text("true" if node.value else "false")
        if node.type == FLOAT:
            text = repr(abs(node.value)) if math.isfinite(node.value) else "HUGE_VAL"
            return Text(f"-{text}", Level.SIGN) if math.copysign(1, node.value) < 0 else Text(text)
        if node.type == STR:
            if "\0" in node.value and not self._unit.is_letter(node):
                return Text(f'std::string("{escaped(node.value)}", {len(node.value.encode())})')
            return Text(
                f"'{escaped(node.value)}'" if self._unit.is_letter(node) else f'std::string("{escaped(node.value)}")'
            )
        if abs(node.value) >= 2**63:
            high, low = divmod(node.value, 10**18)
            return Text(f"Int({self._literal(tree.Literal(INT, high))}) * {10**18} + {low}", Level.SUM)
        return number(node.value)

    def _spelt_out(self, kind: Type, items: Sequence[Expression]) -> Text:
        name = self._unit.container_name(kind)
        texts = [
            self.of(item) if isinstance(kind, Record) or item.type == STR else self.loosely(item) for item in items
        ]
        if name == "List" and self._unit.casts_items and not all(map(literal_in, items)):
            texts = [Text(f"(long long){text.within(Level.ATOM)}") for text in texts]
        if name == "std::vector<char>":
            texts = [
                text if literal_in(item) else Text(f"bool({text})") for item, text in zip(items, texts, strict=True)
            ]
        if len(items) == 1 and not isinstance(kind, Record):
            texts = [self.of(items[0])] if isinstance(items[0].type, Record) else texts
        return Text(f"{name}{{{', '.join(map(str, texts))}}}")

    def _converted(self, node: tree.Convert) -> Text:
        given, text = node.operand.type, self.of(node.operand)
        if isinstance(given, Maybe):
            return Text(f"*{text.within(Level.ATOM)}", Level.SIGN)
        if given == ANY:
            return Text(f"{text.within(Level.ATOM)}.{_OUT_OF_ANY[node.type]}")
        if node.type == ANY and given in (INT, BOOL):
            text = Text(f"{'Int' if given == INT else 'bool'}({text})")
        return Text(f"{self._unit.type_name(node.type)}({text})")

    def _is_empty(self, node: Expression, holds: bool) -> Text:
        return negated(self.member(node, "empty()"), not holds)

    def _is_none(self, node: Expression, holds: bool) -> Text:
        return negated(self.member(node, "has_value()"), holds)

    def _comparison(self, first: Expression, sign: str, second: Expression) -> Text:
        if sign in ("==", "!=") and known_int(second) == 0:
            return infix(self._zero_or_not(first), sign, Text("0"), Level.COMPARISON)
        if self._unit.is_letter(first) and self._unit.is_letter(second):
            left, right = self.raw(first), self.raw(second)
        else:
            left, right = self.of(first), self.loosely(second) if second.type == STR else self.of(second)
        if first.type == BOOL:  # Compilers warn of `!a == b`.
            left = Text(left.within(Level.ATOM))
        return infix(left, sign, right, Level.COMPARISON)

    def _zero_or_not(self, node: Expression) -> Text:
        """Writes a number that is only compared with 0, so that the sign of a remainder does not matter."""
        if is_primitive(node, "modulo") and node.type == INT:
            return infix(self.of(node.operands[0]), "%", self.of(node.operands[1]), Level.PRODUCT)
        return self.of(node)

    def _primitive(self, node: tree.Primitive) -> Text:
        name, operands, kind = node.name, node.operands, self._unit.type_name(node.type)
        if name in ON_NUMBERS:
            return self.numbers.primitive(node)
        match name:
            case "minimum" | "maximum":
                return Text(f"std::{name[:3]}<{kind}>({self._listed(operands)})")
            case "is_kind":
                assert isinstance(operands[1], tree.Literal)
                return Text(f"{self.of(operands[0]).within(Level.ATOM)}.is_{operands[1].value.lower()}()")
            case "blank" | "new_dict" | "new_cell":
                return Text(f"{kind}()")
            case "load":
                return self.contents(operands[0])
            case "has_input":
                words = ", ".join(self.loosely(word).text for word in operands)
                return Text(f"!comes_next({{{words}}})", Level.SIGN) if words else Text("(std::cin >> std::ws).good()")
        text = self._on_text(node) or self._on_container(node)
        if text is None and name not in _HELPERS:
            raise Untranslatable(f"{name} has no C++")
        return text or Text(f"{_HELPERS[name]}({self._listed(operands)})")

    def _on_text(self, node: tree.Primitive) -> Text | None:
        first, last = (node.operands[0], node.operands[-1]) if node.operands else (node, node)
        match node.name:
            case "code_of":
                return Text(
                    f"Int({self.raw(first)})"
                    if self._unit.is_letter(first)
                    else f"Int({self.of(first).within(Level.ATOM)}[0])"
                )
            case "letter_of":
                return Text(f"{'char' if self._unit.ranges.of(first).high < 128 else 'ascii_letter'}({self.of(first)})")
            case "decimal":
                function = "real_text" if first.type == FLOAT else "decimal" if self._unit.is_wide else "std::to_string"
                return Text(f"{function}({self.of(first)})")
            case "parse_integer" if self._unit.is_letter(first) and known_int(last) == 10:
                return infix(self.raw(first), "-", Text("'0'"), Level.SUM)
            case "contains" if first.type == STR:
                return infix(
                    self.member(first, f"find({self.raw(last)})"), "!=", Text("std::string::npos"), Level.COMPARISON
                )
            case "concat" if node.type == STR:
                pieces = [
                    self.raw(piece) if self._unit.is_letter(piece) else self.loosely(piece)
                    for piece in node.operands[1:]
                ]
                return Text(" + ".join(piece.within(Level.PRODUCT) for piece in [self.of(first), *pieces]), Level.SUM)
            case "repeat" if self._unit.is_letter(first):
                return Text(f"std::string({self.count(node)}, {self.raw(first)})")
        return None

    def count(self, node: Expression) -> Text:
        """Writes how often an item is repeated, which must not be negative in C++."""
        while is_primitive(node, "list_of"):
            node = node.operands[0]
        assert isinstance(node, tree.Primitive)
        count = self.of(node.operands[1])
        return (
            count
            if node.is_natural or self._unit.ranges.of(node.operands[1]).low >= 0
            else Text(f"std::max<Int>({count}, 0)")
        )

    def _on_container(self, node: tree.Primitive) -> Text | None:
        operands, kind = node.operands, self._unit.container_name(node.type)
        match node.name:
            case name if name in _SAME_ITEMS:
                return self._in_container(node)
            case "item" | "letter":
                text = self.place(node)
                return Text(f"Int({text})") if self._unit.casts_items and node.type == INT else text
            case "lookup":
                return self.member(operands[0], f"at({self.loosely(operands[1])})")
            case "length":
                return Text(f"len({self.contents(operands[0])})")
            case "contains" if isinstance(operands[0].type, DictOf | SetOf | FrozenSetOf):
                return self.member(operands[0], f"count({self.loosely(operands[1])})")
            case "contains" | "count" | "index":
                return Text(f"{_HELPERS[node.name]}({self.contents(operands[0])}, {self.of(operands[1])})")
            case "pop":
                at = "" if known_int(operands[1]) == -1 else f", {self.of(operands[1])}"
                return Text(f"popped({self.contents(operands[0])}{at})")
            case "frozenset" | "dict_of":
                return self._shared_if_needed(node.type, self._spelt_out(node.type, operands))
            case "sorted" if known_int(operands[1]) is not None:
                text = Text(f"sorted({self.of(operands[0])})")
                return Text(f"reversed({text})") if known_int(operands[1]) else text
            case "sorted":
                return Text(f"sorted_by({self._listed([operands[0], *operands])})")
            case "repeat" | "table" if filling := filling_of(node):
                return Text(f"{kind}({self.count(node)}, {self.of(filling[1])})")
            case "concat":
                return Text(f"concatenated({self._listed(operands)})" if operands else f"{kind}()")
            case "slice" | "stepped_slice":
                return self._slice(*operands)
        return None

    def _in_container(self, node: tree.Primitive) -> Text:
        """Writes the items of one container in another, which is the same one unless their C++ types differ."""
        source = node.operands[0]
        while is_primitive(source, "view", "members"):
            source = source.operands[0]
        kind, text = self._unit.container_name(node.type), self.contents(source)
        if (items := listed_items(source)) is not None or (is_primitive(source, "concat") and not source.operands):
            text = self._spelt_out(node.type, items or [])
        elif kind != self._unit.container_name(source.type):
            text = Text(f"made_from<{kind}>({text})")
        return self._shared_if_needed(node.type, text)

    def _shared_if_needed(self, kind: Type, text: Text) -> Text:
        return Text(f"{self._unit.type_name(kind)}({text})") if self._unit.is_shared(kind) else text

    def _slice(self, whole: Expression, *ends: Expression) -> Text:
        given = [None if is_omitted(end) else end.operand if isinstance(end, tree.Convert) else end for end in ends]
        low, high, step = [*given, None][:3]
        stride, sequence = known_int(step) if step else 1, self.of(whole)
        if stride is None or (stride < 0 and (low or high)) or any(isinstance(end.type, Maybe) for end in given if end):
            return Text(f"stepped_slice({sequence}, {self._listed(ends)})")
        if stride < 0:
            sequence = Text(f"reversed({sequence})")
            if stride == -1:
                return sequence
        stop = self.of(high).text if high else f"len({self.of(whole)})" if is_cheap(whole) else "1LL << 60"
        stepped = f", {abs(stride)}" if abs(stride) > 1 else ""
        return Text(f"slice({sequence}, {self.of(low) if low else 0}, {stop}{stepped})")
