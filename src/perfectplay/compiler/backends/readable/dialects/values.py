"""The expressions of one function."""

import math
from collections.abc import Callable, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.values import BraceValues, negated
from perfectplay.compiler.backends.readable.dialects import helpers, support
from perfectplay.compiler.backends.readable.dialects.containers import Containers, lender_of
from perfectplay.compiler.backends.readable.dialects.numbers import Numbers
from perfectplay.compiler.backends.readable.dialects.types import field_name
from perfectplay.compiler.backends.readable.dialects.unit import DialectUnit
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import Level, Text, infix, number
from perfectplay.compiler.builders import known_int, literal
from perfectplay.compiler.primitives import NUMBERS, is_primitive, primitive
from perfectplay.compiler.tree import Expression, Function
from perfectplay.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    STR,
    ListOf,
    Maybe,
    Record,
    TupleOf,
    Type,
    Untranslatable,
    slot_for,
)

_ON_NUMBERS = frozenset([*NUMBERS.split(), "minimum", "maximum"])
_BLANKS: dict[Type, object] = {INT: 0, BOOL: False, FLOAT: 0.0}


class Values(BraceValues):
    _unit: DialectUnit

    def __init__(self, unit: DialectUnit, scopes: Scopes) -> None:
        super().__init__(unit, scopes)
        self._dialect, self._types = unit.dialect, unit.types
        self.numbers = Numbers(unit, self)
        self.containers = Containers(unit, self, self.numbers)

    def contents(self, node: Expression) -> Text:
        """Writes a sequence whose items are only looked at, so that it need not be copied."""
        source = lender_of(node)
        return self.of(node if self._types.is_hashed(source.type) else source)

    def small(self, node: Expression) -> Text | None:
        return self.containers.small(node)

    def loosely(self, node: Expression) -> Text:
        if isinstance(node, tree.Choice):
            return self._choice(node, self.loosely(node.yes), self.loosely(node.no))
        return self.containers.loosely(node)

    def support(self, definition: Callable[..., object], *operands: Expression) -> Text:
        """Writes a call of a function of `support`. Only replace_part changes what it is given."""
        types = [self._types.stored(operand.type) for operand in operands]
        if definition is support.replace_part:
            types[0] = ListOf(slot_for(types[0].inner[0]))
            return self._helper(helpers.translated(definition, *types), [*map(self.of, operands)])
        return self._helper(helpers.translated(definition, *types), [*map(self.contents, operands)])

    def blank(self, kind: Type) -> Text:
        if kind in _BLANKS:
            return self._literal(tree.Literal(kind, _BLANKS[kind]))
        return self._dialect.form("null", type=self._types.name(kind))

    def _helper(self, function: Function, operands: Sequence[Text]) -> Text:
        return Text(f"{self._unit.helper(function)}({', '.join(map(str, operands))})")

    def _as_a_string(self, letter: Expression, text: Text) -> Text:
        if isinstance(letter, tree.Literal):
            return self._string(letter.value)
        return self._dialect.optional("letter_as_text", text)

    def _string(self, text: str) -> Text:
        if "\0" in text and "text_literal" in self._dialect:
            raise Untranslatable("a text holds a null character")
        return self._dialect.optional("text_literal", Text(self._dialect.quoted(text)))

    def _spelt_out(self, kind: Type, items: Sequence[Expression]) -> Text:
        if isinstance(kind, Record):
            return self._dialect.form("record", self._listed(items), type=self._types.name(kind))
        return self.containers.listed(kind, items)

    def _literal(self, node: tree.Literal) -> Text:
        dialect, value = self._dialect, node.value
        if value is None:
            return dialect.form("null", type=self._types.name(node.type))
        if node.type == BOOL:
            return Text("true" if value else "false")
        if node.type == FLOAT:
            text = repr(abs(float(value))) if math.isfinite(value) else dialect.form("infinity").text
            return Text(f"-{text}", Level.SIGN) if math.copysign(1, value) < 0 else Text(text)
        if node.type == STR:
            is_a_char = self._unit.is_letter(node) and "letter_as_text" in dialect
            return Text(dialect.quoted(value, "'")) if is_a_char else self._string(value)
        return dialect.integer(int(value))

    def _field(self, node: tree.Field) -> Text:
        return self._dialect.form("field", self.of(node.record), name=field_name(node.index), at=node.index)

    def _converted(self, node: tree.Convert) -> Text:
        given, kind = node.operand, self._types.name(node.type)
        if given.type == BOOL and node.type == INT:
            return self.of(tree.Choice(INT, given, literal(1), literal(0)))
        if isinstance(node.type, Maybe):
            return self._dialect.form("present", self.numbers.exact(given), type=kind)
        if isinstance(given.type, Maybe):
            return self._dialect.form("unwrapped", self.of(given), type=kind)
        raise Untranslatable(f"{given.type} cannot be made {node.type}")

    def _primitive(self, node: tree.Primitive) -> Text:
        if small := self.small(node):
            return self._dialect.optional("widen", small)
        if node.name in _ON_NUMBERS and node.type not in (INT, FLOAT):
            return self.support(
                support.smaller if node.name == "minimum" else support.larger, *map(_own, node.operands)
            )
        if node.name in _ON_NUMBERS:
            return self.numbers.primitive(node)
        match node.name:
            case "blank":
                return self.blank(node.type)
            case "fail":
                return self._helper(helpers.failing(self._types.stored(node.type)), [])
            case "next_number" | "next_word" | "next_letters" | "next_words_ahead":
                return self._dialect.form(node.name, *map(self.numbers.index, node.operands))
        return self.containers.primitive(node)

    def _is_empty(self, node: Expression, holds: bool) -> Text:
        return self._comparison(primitive("length", INT, node), "==" if holds else ">", literal(0))

    def _is_none(self, node: Expression, holds: bool) -> Text:
        return infix(self.of(node), self._sign("==" if holds else "!="), Text("null"), Level.COMPARISON)

    def _sign(self, sign: str) -> str:
        return self._dialect.form(sign).text if sign in self._dialect else sign

    def _comparison(self, first: Expression, sign: str, second: Expression) -> Text:
        if first.type.inner or isinstance(first.type, Record):
            return self._comparison_of_parts(first, sign, second)
        if first.type == BOOL and sign not in ("==", "!="):
            return self._comparison(tree.Convert(INT, first), sign, tree.Convert(INT, second))
        if first.type == STR:
            return self._comparison_of_texts(first, sign, second)
        self._types.name(first.type)  # It raises for a value of several types.
        left, right = self._compared_numbers(first, sign, second)
        return infix(left, self._sign(sign), right, Level.COMPARISON)

    def _compared_numbers(self, first: Expression, sign: str, second: Expression) -> tuple[Text, Text]:
        known = known_int(second)
        if first.type == INT and known is not None and abs(known) < 2**31 and (small := self.small(first)):
            return small, number(known)
        if first.type == INT and "compare_integers" in self._dialect:
            return self._dialect.form("compare_integers", self.of(first), self.of(second)), Text("0")
        if sign in ("==", "!=") and known == 0 and is_primitive(first, "modulo"):  # The sign does not matter.
            first = tree.Primitive(INT, "modulo", first.operands, is_natural=True, bounds=self._unit.ranges.of(first))
        left = self.numbers.unboxed(first) if self.numbers.may_be_boxed(second) else self.of(first)
        return Text(left.within(Level.ATOM)) if first.type == BOOL else left, self.of(second)

    def _comparison_of_texts(self, first: Expression, sign: str, second: Expression) -> Text:
        if self._unit.is_letter(first) and self._unit.is_letter(second):
            return infix(self.raw(first), self._sign(sign), self.raw(second), Level.COMPARISON)
        left, right = map(self.containers.loosely, (first, second))
        if sign in ("==", "!=") and "equal_texts" in self._dialect:
            return negated(self._dialect.form("equal_texts", left, right), sign == "!=")
        if "compare_texts" in self._dialect:
            left, right = self._dialect.form("compare_texts", left, right), Text("0")
        return infix(left, self._sign(sign), right, Level.COMPARISON)

    def _comparison_of_parts(self, first: Expression, sign: str, second: Expression) -> Text:
        kind, name = self._types.stored(first.type), "equal" if sign in ("==", "!=") else "less"
        operands = (second, first) if sign in (">", "<=") else (first, second)
        if isinstance(kind, Record | Maybe):
            text = self._helper(helpers.comparing(name, kind), [*map(self.of, operands)])
        elif isinstance(kind, TupleOf):
            text = self.support(support.are_equal if name == "equal" else support.is_less, *operands)
        else:
            raise Untranslatable("it compares two whole maps or sets")
        return negated(text, sign in ("!=", "<=", ">="))


def _own(node: Expression) -> Expression:
    """Returns a value that a function may give back, as no later change can reach it."""
    return primitive("copy", node.type, node) if is_primitive(node, "view") else node
