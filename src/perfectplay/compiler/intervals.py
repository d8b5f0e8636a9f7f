"""Intervals that hold every value of an expression, and how far they grow when a step is repeated."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeVar

from perfectplay.compiler.types import ANY, BOOL, FLOAT, INTEGERS, STR, Maybe, MoveOf, Type

UNBOUNDED = 2**200
MOST_TURNS = 2**30
"""The most turns of any loop, and so the most items in any list. A program that went further would never be in time."""
SETTLING_PASSES, LEAPS = 2, 4
LONGEST_RECORD = 16
"""The most fields that each have a range. Those of a longer tuple share one."""
Key = TypeVar("Key", bound=Hashable)


class Range(NamedTuple):
    """The least and the greatest value of a number, or of the length of a sequence."""

    low: int
    high: int
    item: "Range | None" = None
    """The range of all the items, for a sequence that can have any."""
    fields: "tuple[Range, ...] | None" = None
    """A range for each place of a tuple whose length is fixed."""
    letters: frozenset[str] | None = None
    """The letters that a string may have, where they are known."""

    @property
    def peak(self) -> int:
        return max(-self.low, self.high)

    @property
    def largest(self) -> int:
        """The greatest magnitude of the innermost items."""
        return self.item.largest if self.item else self.peak

    @property
    def depth(self) -> int:
        return 1 + self.item.depth if self.item else 0

    @property
    def is_empty(self) -> bool:
        return self.low > self.high


ZERO = Range(0, 0)
TRUTHS = Range(0, 1)
ANY_NUMBER = Range(-UNBOUNDED, UNBOUNDED)


def range_of(value: Any) -> Range:
    if value is None:
        return ZERO
    if isinstance(value, int):
        return Range(int(value), int(value))
    if isinstance(value, float):
        peak = int(min(abs(value), UNBOUNDED)) + 1
        return Range(-peak, peak)
    if isinstance(value, str):
        return Range(len(value), len(value), letters=frozenset(value))
    if isinstance(value, range):
        return Range(0, len(value), around([value.start, value.stop]))
    if isinstance(value, tuple) and len(value) <= LONGEST_RECORD:
        return record_of(list(map(range_of, value)))
    items = [*value, *value.values()] if isinstance(value, dict) else value
    if len(items) and all(type(item) is int for item in items):
        return Range(len(value), len(value), Range(min(items), max(items)))
    return Range(len(value), len(value), joined_all(map(range_of, items)))


def record_of(fields: Sequence[Range]) -> Range:
    return Range(len(fields), len(fields), joined_all(fields), tuple(fields))


def anything(kind: Type) -> Range:
    """The range that holds every value of a type."""
    if kind == BOOL:
        return TRUTHS
    if kind in (*INTEGERS, FLOAT):
        return ANY_NUMBER
    if kind == ANY:
        return ANY_NUMBER._replace(item=ANY_NUMBER)
    if isinstance(kind, Maybe | MoveOf):
        return joined(ZERO, anything(kind.inner[0]))
    return Range(0, MOST_TURNS, None if kind == STR else joined_all(map(anything, kind.inner)) or ANY_NUMBER)


def around(numbers: Iterable[int]) -> Range:
    listed = list(numbers)
    return Range(min(listed), max(listed))


def joined(first: Range, second: Range | None) -> Range:
    if second is None or second == first:
        return first
    fields = letters = None
    if first.fields and second.fields and len(first.fields) == len(second.fields):
        fields = tuple(map(joined, first.fields, second.fields))
    if first.letters is not None and second.letters is not None:
        letters = first.letters | second.letters
    item = joined_all([first.item, second.item])
    return Range(min(first.low, second.low), max(first.high, second.high), item, fields, letters)


def joined_all(ranges: Iterable[Range | None]) -> Range | None:
    present = [one for one in ranges if one]
    return reduce(joined, present) if present else None


def narrowed(first: Range, second: Range) -> Range:
    """The part of the first range that the ends and the letters of the second allow."""
    letters = first.letters
    if second.letters is not None:
        letters = second.letters if letters is None else letters & second.letters
    return first._replace(low=max(first.low, second.low), high=min(first.high, second.high), letters=letters)


def merged(first: dict[Key, Range], second: dict[Key, Range]) -> dict[Key, Range]:
    return first | {key: joined(found, first.get(key)) for key, found in second.items()}


def repeated(
    turn: Callable[[dict[Key, Range]], dict[Key, Range]],
    known: dict[Key, Range],
    turns: int,
    thresholds: Sequence[int] = (0,),
    is_additive: bool = False,
    fewer_turns: Mapping[Key, int] = {},
) -> dict[Key, Range]:
    """The ranges after any number of turns up to `turns`. A turn gives ranges that hold those that it is given.

    An end that moves is first widened to the next of the sorted `thresholds`. One that moves on by no more than a fixed
    step is bounded by that step times the turns. Any other growth is unbounded. Some keys can grow in `fewer_turns`.
    """
    after = turn(known)
    for _ in range(SETTLING_PASSES):
        if after == known:
            return known
        known, after = after, turn(after)
    while (widened := {key: _widened(known.get(key), found, thresholds) for key, found in after.items()}) != after:
        known, after = widened, turn(widened)
    settled = known
    for _ in range(LEAPS):
        if after == known:
            return known
        steps = {key: _growth(known.get(key), found) for key, found in after.items()}
        grown = {key: _grown(settled.get(key, after[key]), steps[key], fewer_turns.get(key, turns)) for key in after}
        known = merged(grown, after)
        after = turn(known)
        is_steady = after.keys() == known.keys() and all(
            _is_steady(known[key], after[key], steps[key]) for key in known
        )
        if is_steady or is_additive:
            return after
    while after != known:
        known = {key: _grown(found, _growth(known.get(key), found), UNBOUNDED) for key, found in after.items()}
        after = turn(known)
    return known


def _inside(whole: Range, other: Range, change: Callable[[Range, Range], Range], low: int, high: int) -> Range:
    """Returns a range with new ends, and with `change` applied to each inner range that `other` has too."""
    item = change(whole.item, other.item) if whole.item and other.item else whole.item
    fields = whole.fields
    if fields and other.fields and len(fields) == len(other.fields):
        fields = tuple(map(change, fields, other.fields))
    return Range(low, high, item, fields, whole.letters)


def _widened(before: Range | None, after: Range, thresholds: Sequence[int]) -> Range:
    before, (low, high) = before or after, after[:2]
    if low < before.low:
        low = max((one for one in thresholds if one <= low), default=low)
    if high > before.high:
        high = min((one for one in thresholds if one >= high), default=high)
    return _inside(after, before, lambda new, old: _widened(old, new, thresholds), low, high)


def _growth(before: Range | None, after: Range) -> Range:
    """How far each end has moved. Where both have, one may feed the other, so each is given the longer step."""
    before = before or after
    down, up = before.low - after.low, after.high - before.high
    if down and up:
        down = up = max(down, up)
    step = _inside(after, before, lambda new, old: _growth(old, new), -down, up)
    return step._replace(item=step.item if before.item else None)


def _grown(start: Range, step: Range, turns: int) -> Range:
    low, high = max(start.low + turns * step.low, -UNBOUNDED), min(start.high + turns * step.high, UNBOUNDED)
    return _inside(start, step, lambda inner, inner_step: _grown(inner, inner_step, turns), low, high)


def _is_steady(before: Range, after: Range, step: Range) -> bool:
    """Whether nothing has changed but ends, and each of those by no more than its step."""
    return joined(allowed := _grown(before, step, 1), after) == allowed
