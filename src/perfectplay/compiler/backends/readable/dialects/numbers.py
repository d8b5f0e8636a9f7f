"""Arithmetic with Python's meaning, in languages whose literals and lengths have fewer bits than their numbers."""

from collections.abc import Callable

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.unit import INT32, LARGEST_EXACT_FLOAT
from perfectplay.compiler.backends.readable.dialects import support
from perfectplay.compiler.backends.readable.dialects.operands import Operands
from perfectplay.compiler.backends.readable.dialects.unit import DialectUnit
from perfectplay.compiler.backends.readable.text import ARITHMETIC, BIT_SIGNS, Level, Text, infix, number
from perfectplay.compiler.builders import known_int
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Expression
from perfectplay.compiler.types import FLOAT, INT, Untranslatable

LONGEST_SMALL_SHIFT, LONGEST_SHIFT = 30, 62
"""The most places by which 32 bits and 64 bits are shifted. Processors wrap a longer count round."""
_SUPPORT: dict[str, Callable[..., object]] = {
    "floor_divide": support.floor_div,
    "modulo": support.mod,
    "minimum": support.smaller,
    "maximum": support.larger,
    "absolute": support.absolute,
    "gcd": support.common_divisor,
    "isqrt": support.integer_root,
    "power": support.power,
    "power_modulo": support.power_modulo,
    "bit_length": support.bit_length,
    "bit_count": support.bit_count,
}
_SIGNS = {"negate": "-", "invert": "~"}


class Numbers:
    """The forms "cast" and "widen" make a small integer a full one, and "narrow" does the opposite.

    A language has "cast" if it mixes the two widths by itself, and "widen" if it never does.
    """

    def __init__(self, unit: DialectUnit, operands: Operands) -> None:
        self._unit, self._dialect, self._ranges, self._operands = unit, unit.dialect, unit.ranges, operands

    def index(self, node: Expression) -> Text:
        """Writes an integer as a small one."""
        if (value := known_int(node)) is not None and abs(value) <= INT32:
            return number(value)
        if small := self._operands.small(node):
            return small
        if "narrow" not in self._dialect or self._is_small(node):
            return self._operands.of(node)
        return self._dialect.form("narrow", self.unboxed(node))

    def unboxed(self, node: Expression) -> Text:
        text = self._operands.of(node)
        if "unbox" in self._dialect and self.may_be_boxed(node):
            return self._dialect.form("unbox", text, type=self._unit.types.name(node.type))
        return text

    def may_be_boxed(self, node: Expression) -> bool:
        if isinstance(node, tree.Choice):
            return self.may_be_boxed(node.yes) and self.may_be_boxed(node.no)
        is_taken = is_primitive(node, "item", "lookup", "pop", "load") and not self._unit.table_of(node)
        return is_taken and node.type in (INT, FLOAT)

    def exact(self, node: Expression) -> Text:
        """Writes a value in exactly its type, as a container of boxed values wants it."""
        text = self._operands.of(node)
        if "unbox" not in self._dialect or node.type != INT or self._is_full(node):
            return text
        return text._replace(text=f"{text}L") if known_int(node) is not None else self._dialect.form("cast", text)

    def operator_of(self, node: Expression) -> str | None:
        """Returns the sign of an operation, if it can stand between any two operands as it is."""
        if not (isinstance(node, tree.Primitive) and node.name in ("add", "subtract", "multiply", "bit_xor")):
            return None
        is_special = node.name in self._dialect or (node.name in BIT_SIGNS and "on_many_bits" in self._dialect)
        return None if is_special or node.type != INT else ARITHMETIC[node.name][0]

    def primitive(self, node: tree.Primitive) -> Text:
        name, operands, dialect = node.name, node.operands, self._dialect
        if any(one.type == FLOAT for one in operands) or name in ("to_float", "divide"):
            return self._on_floats(node)
        if name in ("floor_divide", "modulo") and self._divides_naturally(node):
            name = "quotient" if name == "floor_divide" else "remainder"
        elif name in BIT_SIGNS or name == "invert":
            return self._on_bits(node)
        elif name in _SUPPORT and name not in dialect:
            return self._operands.support(_SUPPORT[name], *operands)
        texts = self._widened_operands(node)
        return dialect.form(name, *texts) if name in dialect else _with_operator(node.name, texts)

    def _divides_naturally(self, node: tree.Primitive) -> bool:
        if known_int(node.operands[1]) == 0:  # C# would not compile that.
            return False
        return node.is_natural or all(self._ranges.of(one).low >= 0 for one in node.operands)

    def _on_bits(self, node: tree.Primitive) -> Text:
        name, dialect, texts = node.name, self._dialect, self._widened_operands(node)
        is_a_shift = name.startswith("shift")
        places = self._ranges.of(node.operands[-1]).high if is_a_shift else 0
        if name == "shift_right" and places > LONGEST_SHIFT:
            return self._operands.support(support.halved, *node.operands)
        if is_a_shift and "shifts_by_any_integer" not in dialect:
            texts[1] = self.index(node.operands[1])
        if name in dialect:
            return dialect.form(name, *texts)
        is_small = places <= LONGEST_SMALL_SHIFT and all(
            self._ranges.of(one).peak <= INT32 for one in (node, *node.operands)
        )
        if "on_many_bits" in dialect and not is_small:
            return dialect.form("on_many_bits", _with_operator(name, [dialect.form("many_bits", one) for one in texts]))
        return _with_operator(name, texts)

    def _on_floats(self, node: tree.Primitive) -> Text:
        name = node.name
        if name == "divide" and any(self._is_a_long_integer(one) for one in node.operands):
            raise Untranslatable("it divides integers that a float cannot hold")
        texts = [self.unboxed(one) for one in node.operands]
        if name in ("add", "subtract", "multiply", "divide", "negate"):
            return _with_operator(name, texts)
        if name in ("minimum", "maximum", "absolute"):
            return self._operands.support(_SUPPORT[name], *node.operands)
        text = self._dialect.form(f"float_{name}", *texts)
        return self._dialect.form("from_float", text) if node.type == INT else text

    def _is_a_long_integer(self, node: Expression) -> bool:
        is_converted = is_primitive(node, "to_float") and node.operands[0].type == INT
        return is_converted and self._ranges.of(node).peak > LARGEST_EXACT_FLOAT

    def _widened_operands(self, node: tree.Primitive) -> list[Text]:
        texts = list(map(self._operands.of, node.operands))
        if self._needs_a_cast(node):
            texts[0] = self._dialect.form("cast", texts[0])
        return texts

    def _needs_a_cast(self, node: tree.Primitive) -> bool:
        if "cast" not in self._dialect or any(map(self._is_full, _deciding(node))):
            return False
        is_a_long_shift = node.name.startswith("shift") and self._ranges.of(node.operands[1]).high > LONGEST_SMALL_SHIFT
        return is_a_long_shift or self._ranges.of(node).peak > INT32

    def _is_full(self, node: Expression) -> bool:
        """Whether an integer is sure to have the full width."""
        match node:
            case tree.Literal():
                return abs(node.value) > INT32 and not self._dialect.features.is_wide
            case tree.Choice():
                return self._is_full(node.yes) or self._is_full(node.no)
            case tree.Convert():
                return bool(node.operand.type.inner)
            case tree.Primitive() if node.name in (*ARITHMETIC, *_SIGNS, *_SUPPORT):
                return any(map(self._is_full, _deciding(node))) or (
                    node.name not in _SUPPORT and self._needs_a_cast(node)
                )
        return not (self._is_small(node) or is_primitive(node, "parse_integer", "blank"))

    def _is_small(self, node: Expression) -> bool:
        """Whether an integer is sure to have 32 bits."""
        if "cast" not in self._dialect:
            return False
        match node:
            case tree.Literal():
                return bool(abs(node.value) <= INT32)
            case tree.Local():
                return node.variable in self._unit.small_counters
            case tree.Primitive(name="add" | "subtract" | "multiply"):
                return all(map(self._is_small, node.operands)) and not self._needs_a_cast(node)
            case tree.Primitive(name="item"):
                table = self._unit.table_of(node)
                return table is not None and table.has_small_cells
        return is_primitive(node, "length", "code_of", "find")


def _deciding(node: tree.Primitive) -> list[Expression]:
    """Returns the operands whose widths decide that of the result."""
    return node.operands[:1] if node.name.startswith("shift") else node.operands


def _with_operator(name: str, texts: list[Text]) -> Text:
    if name in _SIGNS:
        return Text(f"{_SIGNS[name]}{texts[0].within(Level.ATOM)}", Level.SIGN)
    return infix(texts[0], ARITHMETIC[name][0], texts[1], ARITHMETIC[name][1])
