"""Arithmetic in readable C++, with Python's meaning."""

from collections.abc import Callable

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.unit import INT32, INT128, LARGEST_EXACT_FLOAT
from perfectplay.compiler.backends.readable.cpp.unit import CppUnit
from perfectplay.compiler.backends.readable.text import ARITHMETIC, Level, Text, infix
from perfectplay.compiler.builders import known_int
from perfectplay.compiler.primitives import NUMBERS, is_primitive
from perfectplay.compiler.queries import root_of
from perfectplay.compiler.tree import Expression
from perfectplay.compiler.types import ANY, FLOAT, INT

ON_NUMBERS = frozenset(NUMBERS.split())
_ON_INTEGERS = {
    "floor_divide": "floor_div",
    "modulo": "mod",
    "absolute": "absolute",
    "gcd": "common_divisor",
    "isqrt": "integer_root",
    "power": "power",
    "power_modulo": "power_modulo",
    "bit_length": "bit_length",
    "bit_count": "bit_count",
}
"""The operations on integers that C++ writes as calls."""
_ON_FLOATS = {
    "floor_divide": "real_floor_div",
    "modulo": "real_mod",
    "absolute": "std::fabs",
    "power": "std::pow",
    "square_root": "std::sqrt",
    "logarithm": "std::log",
    "binary_logarithm": "std::log2",
    "decimal_logarithm": "std::log10",
}
_ROUNDING = {"truncate": "std::trunc", "floor_of": "std::floor", "ceiling_of": "std::ceil", "rounded": "std::nearbyint"}
_CHECKED = ("add", "subtract", "multiply", "power", "shift_left")


class Numbers:
    """Writes the primitives on numbers. `of` writes any other expression."""

    def __init__(self, unit: CppUnit, of: Callable[[Expression], Text]) -> None:
        self._unit, self._ranges, self._of = unit, unit.ranges, of

    def is_infix(self, node: tree.Primitive) -> bool:
        """Whether an operator can be written as it is. C++'s / and % are Python's only where nothing is negative."""
        if node.name not in ARITHMETIC or self._is_checked(node):
            return False
        if node.name not in ("floor_divide", "modulo"):
            return True
        return node.type == INT and (node.is_natural or all(self._ranges.of(one).low >= 0 for one in node.operands))

    def primitive(self, node: tree.Primitive) -> Text:
        name, operands = node.name, node.operands
        if name == "gcd" and is_primitive(inner := operands[0], "gcd") and known_int(inner.operands[0]) == 0:
            operands = [inner.operands[1], operands[1]]
        texts = list(map(self._of, operands))
        listed = ", ".join(map(str, texts))
        if name == "divide" and any(self._ranges.of(operand).peak > LARGEST_EXACT_FLOAT for operand in operands):
            whole = [
                self._of(one.operands[0] if is_primitive(one, "to_float") and one.operands[0].type == INT else one)
                for one in operands
            ]
            return Text(f"double((long double){whole[0].within(Level.ATOM)} / {whole[1].within(Level.ATOM)})")
        if self.is_infix(node):
            is_a_shift = name.startswith("shift")
            is_narrow = self.is_narrow(operands[0]) and (is_a_shift or self.is_narrow(operands[1]))
            if is_narrow and (
                self._ranges.of(node).peak > INT32 or (is_a_shift and self._ranges.of(operands[1]).high > 30)
            ):
                texts[0] = Text(f"Int({texts[0]})")
            return infix(texts[0], ARITHMETIC[name][0], texts[1], ARITHMETIC[name][1])
        if name in ("negate", "invert"):
            return Text(f"{'-' if name == 'negate' else '~'}{texts[0].within(Level.ATOM)}", Level.SIGN)
        if name == "to_float":
            return Text(f"{texts[0].within(Level.ATOM)}.real()" if operands[0].type == ANY else f"double({listed})")
        if name in _ROUNDING:
            return Text(
                f"{'whole_number' if self._ranges.of(node).peak > INT128 else 'Int'}({_ROUNDING[name]}({listed}))"
            )
        if node.type == FLOAT:
            return Text(f"{_ON_FLOATS[name]}({listed})")
        if node.type == ANY:
            return self._on_any(node, texts)
        return Text(f"checked_{name}({listed})" if self._is_checked(node) else f"{_ON_INTEGERS[name]}({listed})")

    def _on_any(self, node: tree.Primitive, texts: list[Text]) -> Text:
        if node.name == "absolute":
            return Text(f"std::max({texts[0]}, -{texts[0].within(Level.ATOM)})")
        integers = ", ".join(f"{text.within(Level.ATOM)}.integer()" for text in texts)
        return Text(f"Any({'checked_power' if node.name == 'power' else _ON_INTEGERS[node.name]}({integers}))")

    def _is_checked(self, node: tree.Primitive) -> bool:
        """Whether an operation may overflow, so that the program must check it and stop."""
        if node.type != INT or node.name not in (*_CHECKED, "shift_right"):  # Any checks for itself.
            return False
        second = self._ranges.of(node.operands[1])
        if (node.name.startswith("shift") and second.high >= 63) or (node.name == "power" and second.low < 0):
            return True
        return node.name in _CHECKED and self._ranges.of(node).peak > INT128

    def is_narrow(self, node: Expression) -> bool:
        """Whether C++ may give an expression only 32 bits."""
        match node:
            case tree.Choice():
                return self.is_narrow(node.yes) and self.is_narrow(node.no)
            case tree.Primitive(name="negate" | "invert"):
                return self.is_narrow(node.operands[0])
            case tree.Primitive() if node.name in ARITHMETIC:
                operands = node.operands[:1] if node.name.startswith("shift") else node.operands
                return self._ranges.of(node).peak <= INT32 and all(map(self.is_narrow, operands))
        is_a_letter = is_primitive(node, "code_of", "parse_integer")
        return node.type == INT and (
            isinstance(node, tree.Literal) or is_a_letter or root_of(node) in self._unit.narrow_items
        )
