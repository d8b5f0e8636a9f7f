"""What all the languages share: how tightly an expression binds, and which truths are opposites."""

import textwrap
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from perfectplay.compiler.backends.lines import INDENT, indented
from perfectplay.compiler.builders import END
from perfectplay.compiler.tree import Convert, Expression, Literal

LINE_LENGTH = 116
COMPARISONS = {"equal": "==", "less": "<", "less_or_equal": "<=", "greater": ">", "greater_or_equal": ">="}
OPPOSITES = {"==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
BIT_SIGNS = {"bit_and": "&", "bit_or": "|", "bit_xor": "^", "shift_left": "<<", "shift_right": ">>"}


class Level(IntEnum):
    """How tightly an expression binds. Operations on bits differ between languages, so they always get brackets."""

    CHOICE = 0
    BITS = 1
    OR = 2
    AND = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    ATOM = 8


PYTHON_OPERATORS = {
    "add": ("+", Level.SUM),
    "subtract": ("-", Level.SUM),
    "multiply": ("*", Level.PRODUCT),
    "floor_divide": ("//", Level.PRODUCT),
    "modulo": ("%", Level.PRODUCT),
    **{name: (sign, Level.BITS) for name, sign in BIT_SIGNS.items()},
}


ARITHMETIC = PYTHON_OPERATORS | {"floor_divide": ("/", Level.PRODUCT), "divide": ("/", Level.PRODUCT)}
"""The operators of the languages with braces."""


class Text(NamedTuple):
    text: str
    level: int = Level.ATOM

    def __str__(self) -> str:
        return self.text

    def within(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


def infix(left: Text, sign: str, right: Text, level: Level) -> Text:
    if level == Level.BITS:
        return Text(f"{left.within(Level.SIGN)} {sign} {right.within(Level.SIGN)}", level)
    if level in (Level.OR, Level.AND):  # Few readers are sure which of the two binds tighter.
        sides = (side.text if side.level == level else side.within(Level.COMPARISON) for side in (left, right))
        return Text(f" {sign} ".join(sides), level)
    chains = level != Level.COMPARISON
    return Text(f"{left.within(level if chains else level + 1)} {sign} {right.within(level + 1)}", level)


def number(value: int) -> Text:
    return Text(str(value), Level.SIGN if value < 0 else Level.ATOM)


def literal_in(node: Expression) -> Literal | None:
    while isinstance(node, Convert):
        node = node.operand
    return node if isinstance(node, Literal) else None


def is_omitted(end: Expression) -> bool:
    """Whether one end of a slice was left out in the source."""
    found = literal_in(end)
    return found is not None and found.value in (None, END)


def is_own_length(length: Expression) -> bool:
    """Whether a Read takes this length from the input."""
    return isinstance(length, Literal) and length.value is None


def wrapped_items(head: str, values: Iterable[object], tail: str) -> str:
    """Writes items between a head and a tail, on one line if they fit."""
    items = ", ".join(str(value).replace(" ", "\0") for value in values)  # No line breaks inside an item.
    if len(head + items + tail) <= LINE_LENGTH:
        return head + items.replace("\0", " ") + tail
    lines = textwrap.wrap(items, LINE_LENGTH - len(INDENT), break_long_words=False, break_on_hyphens=False)
    return "\n".join([head, *indented(line.replace("\0", " ") for line in lines), tail])
