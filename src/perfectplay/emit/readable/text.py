"""What the three languages share: how tightly an expression binds, and which truths are opposites."""

import textwrap
from enum import IntEnum
from typing import NamedTuple

from perfectplay.emit.lines import INDENT, indented
from perfectplay.ir.primitives import is_primitive
from perfectplay.ir.tree import Convert, Expression, Literal

LINE_LENGTH = 116
COMPARISONS = {"equal": "==", "less": "<", "less_or_equal": "<=", "greater": ">", "greater_or_equal": ">="}
OPPOSITES = {"==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
BIT_SIGNS = {"bit_and": "&", "bit_or": "|", "bit_xor": "^", "shift_left": "<<", "shift_right": ">>"}


class Level(IntEnum):
    """Operations on bits rank differently in each language, so here they always get brackets."""

    CHOICE = 0
    BITS = 1
    OR = 2
    AND = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    ATOM = 8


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


def listed_items(node: Expression) -> list[Expression] | None:
    """The items of a sequence that is spelt out."""
    while isinstance(node, Convert):
        node = node.operand
    return node.operands if is_primitive(node, "record") else None


def literal_in(node: Expression) -> Literal | None:
    while isinstance(node, Convert):
        node = node.operand
    return node if isinstance(node, Literal) else None


def wrapped_numbers(head: str, values: tuple[int, ...], tail: str) -> str:
    """On one line if they fit."""
    items = ", ".join(map(str, values))
    if len(head + items + tail) <= LINE_LENGTH:
        return head + items + tail
    return "\n".join([head, *indented(textwrap.wrap(items, LINE_LENGTH - len(INDENT))), tail])
