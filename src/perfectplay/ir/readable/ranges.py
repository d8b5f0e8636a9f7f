"""How large each number of a typed program can get, given how large its arguments are.

A variable that grows in a loop by no more than a fixed step is bounded by that step times the loop's length. Any other
growth is unbounded.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from math import isqrt
from typing import Any, NamedTuple

from perfectplay.ir.primitives import is_primitive
from perfectplay.ir.tree import (
    Assign,
    Block,
    Break,
    Call,
    Choice,
    Constant,
    Continue,
    Convert,
    Do,
    Expression,
    Field,
    For,
    Function,
    If,
    Literal,
    Local,
    Primitive,
    Result,
    Return,
    Statement,
    Variable,
    While,
    Yield,
)
from perfectplay.ir.types import BOOL, INTEGERS, STR, Type

UNBOUNDED = 2**200
MOST_TURNS = 2**30
"""Of any loop, and so the most items in any list. A program that went further would never be in time."""
SETTLING_PASSES, LEAPS = 2, 4
LAST_CODE = 0x10FFFF
WORD_BITS = 128


class Range(NamedTuple):
    """Of a number, or of the length of a sequence. `item` is that of all its items, if it can have any."""

    low: int
    high: int
    item: "Range | None" = None

    @property
    def peak(self) -> int:
        return max(-self.low, self.high)

    @property
    def largest(self) -> int:
        """The peak of the innermost items."""
        return self.item.largest if self.item else self.peak


Known = dict[Variable, Range]
ZERO = Range(0, 0)


def range_of(value: Any) -> Range:
    if isinstance(value, int):
        return Range(value, value)
    if value is None or isinstance(value, str):
        return Range(0, len(value or ""))
    return Range(len(value), len(value), _joined_all(map(range_of, value)))


class Ranges:
    def __init__(self, function: Function, arguments: Sequence[Range]) -> None:
        self._of: dict[Expression, Range] = {}
        self._calls: dict[tuple[Any, ...], Range] = {}
        self.result = self.call(function, tuple(arguments))

    def of(self, node: Expression) -> Range:
        return self._of.get(node) or _anything(node.type)

    @property
    def largest_number(self) -> int:
        peaks = [found.peak for node, found in self._of.items() if node.type in INTEGERS]
        loops = (node.operands[1:] for node in self._of if is_primitive(node, "range"))
        last_counts = [self.of(stop).peak + self.of(step).peak for stop, step in loops]
        return max(peaks + last_counts, default=0)

    @property
    def largest_item(self) -> int:
        """Among the numbers that sequences hold."""
        return max((found.item.largest for found in self._of.values() if found.item), default=0)

    def note(self, node: Expression, found: Range) -> Range:
        found = Range(max(found.low, -UNBOUNDED), min(found.high, UNBOUNDED), found.item)
        if node.type not in INTEGERS:
            found = Range(0, min(found.high, MOST_TURNS), found.item)
        self._of[node] = _joined(found, self._of.get(node))
        return found

    def call(self, function: Function, arguments: tuple[Range, ...]) -> Range:
        key = function, arguments
        if key not in self._calls:
            self._calls[key] = _anything(function.result.type)  # For a call of itself.
            self._calls[key] = _Run(self, function, arguments).result or ZERO
        return self._calls[key]


class _Run:
    """One function, on ranges in place of values. Both branches of every choice are taken."""

    def __init__(self, ranges: Ranges, function: Function, arguments: Sequence[Range]) -> None:
        self._ranges, self._is_additive = ranges, function.is_additive
        self._known: Known = dict(zip(function.parameters, arguments, strict=True))
        self._jumps: list[Known] = []
        self._block_result: Range | None = None
        self.result: Range | None = None
        self._statements(function.body)

    def _statements(self, body: Sequence[Statement]) -> None:
        for node in body:
            match node:
                case Assign():
                    self._known[node.variable] = self._value(node.value)
                case Do():
                    self._value(node.value)
                case If():
                    self._branches(node)
                case For() | While():
                    self._loop(node)
                case Break() | Continue():
                    self._jumps.append(dict(self._known))
                case Result():
                    self._block_result = _joined(self._value(node.value), self._block_result)
                case Yield():
                    self.result = _joined(Range(0, MOST_TURNS, self._value(node.value)), self.result)
                case Return() if node.value:
                    self.result = _joined(self._value(node.value), self.result)

    def _branches(self, node: If) -> None:
        self._value(node.condition)
        before = dict(self._known)
        self._statements(node.yes)
        after_yes, self._known = self._known, before
        self._statements(node.no)
        self._known = _merged(after_yes, self._known)

    def _loop(self, node: For | While) -> None:
        source = self._value(node.source) if isinstance(node, For) else Range(0, MOST_TURNS)

        def turn(known: Known) -> Known:
            self._known, outer_jumps, self._jumps = dict(known), self._jumps, []
            if isinstance(node, For):
                self._known[node.variable] = source.item or Range(0, 1)
            else:
                self._value(node.condition)
            self._statements(node.body)
            after, self._jumps = reduce(_merged, [*self._jumps, self._known], known), outer_jumps
            return after

        self._known = self._repeated(turn, self._known, max(source.high, 1))

    def _repeated(self, turn: Callable[[Known], Known], known: Known, turns: int) -> Known:
        for _ in range(SETTLING_PASSES):
            known = turn(known)
        settled, after = known, turn(known)
        for _ in range(LEAPS):
            if after == known:
                return known
            steps = {name: _growth(known.get(name), found) for name, found in after.items()}
            known = {name: _grown(settled.get(name, found), steps[name], turns) for name, found in after.items()}
            known = _merged(known, after)
            after = turn(known)
            is_steady = all(_is_within(_growth(known[name], after[name]), steps[name]) for name in known)
            if is_steady or self._is_additive:
                return after
        while after != known:
            known = {name: _grown(found, _growth(known.get(name), found), UNBOUNDED) for name, found in after.items()}
            after = turn(known)
        return known

    def _value(self, node: Expression) -> Range:
        return self._ranges.note(node, self._computed(node))

    def _computed(self, node: Expression) -> Range:
        match node:
            case Literal():
                return range_of(node.value) if not isinstance(node.value, float) else _anything(node.type)
            case Constant():
                return range_of(node.read())
            case Local():
                return self._known.get(node.variable, ZERO)
            case Convert():
                return self._value(node.operand)
            case Field():
                return self._value(node.record).item or ZERO
            case Choice():
                self._value(node.condition)
                return _joined(self._value(node.yes), self._value(node.no))
            case Call():
                return self._ranges.call(node.function, tuple(map(self._value, node.operands)))
            case Block():
                outer, self._block_result = self._block_result, None
                self._statements(node.body)
                result, self._block_result = self._block_result, outer
                return result or ZERO
        assert isinstance(node, Primitive)
        operands = list(map(self._value, node.operands))
        if node.name in ("append", "gather", "set_item"):
            self._store(node.operands[0], operands[-1], grows=node.name != "set_item")
            return ZERO
        if node.type == BOOL:
            return Range(0, 1)
        return _of_numbers(node.name, *operands) or _of_sequences(node.name, operands) or _anything(node.type)

    def _store(self, place: Expression, item: Range, grows: bool) -> None:
        whole = self._value(place)
        changed = Range(0, min(whole.high + grows, MOST_TURNS), _joined(item, whole.item))
        if isinstance(place, Local):
            self._known[place.variable] = changed
        elif is_primitive(place, "view"):
            self._store(place.operands[0], item, grows)
        elif is_primitive(place, "item"):
            self._store(place.operands[0], changed, grows=False)


def _of_numbers(name: str, a: Range = ZERO, b: Range = ZERO, *_: Range) -> Range | None:
    are_natural = a.low >= 0 and b.low >= 0
    all_bits = (1 << max(a.peak, b.peak).bit_length()) - 1
    match name:
        case "add":
            return Range(a.low + b.low, a.high + b.high)
        case "subtract":
            return Range(a.low - b.high, a.high - b.low)
        case "multiply":
            return _around(x * y for x in a[:2] for y in b[:2])
        case "floor_divide" if b.low >= 0:
            return _around(x // max(y, 1) for x in a[:2] for y in b[:2])
        case "modulo" if b.low >= 0:
            return Range(0, max(0, min(b.high - 1, a.high) if are_natural else b.high - 1))
        case "floor_divide" | "modulo":
            return Range(-max(a.peak, b.peak), max(a.peak, b.peak))
        case "negate":
            return Range(-a.high, -a.low)
        case "absolute" | "gcd":
            return Range(0, max(a.peak, b.peak))
        case "minimum" | "maximum" if not a.item:
            pick = min if name == "minimum" else max
            return Range(pick(a.low, b.low), pick(a.high, b.high))
        case "bit_and" if a.low >= 0 or b.low >= 0:
            return Range(0, min(one.high for one in (a, b) if one.low >= 0))
        case "bit_or" | "bit_xor" if are_natural:
            return Range(0, min(all_bits, a.high + b.high))
        case "bit_and" | "bit_or" | "bit_xor":
            return Range(-all_bits - 1, all_bits)
        case "shift_left" if b.high <= WORD_BITS:
            return _around([0, a.low << max(b.high, 0), a.high << max(b.high, 0)])
        case "shift_right":
            return _around([0, a.low, a.high])
        case "isqrt":
            return Range(0, isqrt(a.peak))
        case "bit_length" | "bit_count":
            return Range(0, a.peak.bit_length())
    return None


def _of_sequences(name: str, operands: Sequence[Range]) -> Range | None:
    first = operands[0] if operands else ZERO
    match name:
        case "length" | "count" | "index":
            return Range(0, first.high)
        case "item" | "pop":
            return first.item or ZERO
        case "fail":
            return ZERO
        case "letter":
            return Range(1, 1)
        case "code_of":
            return Range(0, LAST_CODE)
        case "view" | "list_of" | "copy" | "sorted" | "slice" | "stepped_slice":
            return first
        case "record":
            return Range(0, len(operands), _joined_all(operands))
        case "concat":
            return Range(0, sum(one.high for one in operands), _joined_all(one.item for one in operands))
        case "repeat":
            return Range(0, first.high * max(operands[1].high, 0), first.item)
        case "range":
            start, stop, step = operands
            low = start.low if step.low > 0 else min(start.low, stop.low + 1)
            high = start.high if step.high < 0 else max(start.high, stop.high - 1)
            return Range(0, max(high - low + 1, 0), Range(low, max(low, high)))
    return None


def _anything(kind: Type) -> Range:
    if kind in INTEGERS:
        return Range(0, 1) if kind == BOOL else Range(-UNBOUNDED, UNBOUNDED)
    return Range(0, MOST_TURNS, None if kind == STR else _joined_all(map(_anything, kind.inner)))


def _around(numbers: Iterable[int]) -> Range:
    listed = list(numbers)
    return Range(min(listed), max(listed))


def _joined(first: Range, second: Range | None) -> Range:
    if second is None:
        return first
    return Range(min(first.low, second.low), max(first.high, second.high), _joined_all([first.item, second.item]))


def _joined_all(ranges: Iterable[Range | None]) -> Range | None:
    present = [one for one in ranges if one]
    return reduce(_joined, present) if present else None


def _merged(first: Known, second: Known) -> Known:
    return first | {variable: _joined(found, first.get(variable)) for variable, found in second.items()}


def _growth(before: Range | None, after: Range) -> Range:
    """By how much each end has moved."""
    before = before or after
    return Range(after.low - before.low, after.high - before.high, after.item and _growth(before.item, after.item))


def _grown(start: Range, step: Range, turns: int) -> Range:
    item = _grown(start.item, step.item, turns) if start.item and step.item else start.item
    return Range(max(start.low + turns * step.low, -UNBOUNDED), min(start.high + turns * step.high, UNBOUNDED), item)


def _is_within(step: Range, most: Range) -> bool:
    is_item_within = not step.item or _is_within(step.item, most.item or ZERO)
    return most.low <= step.low and step.high <= most.high and is_item_within
