"""What lists and strings have in common."""

from collections.abc import Iterator
from random import Random
from typing import Any, TypeVar

from perfectplay.model.domain import HUGE

Value = TypeVar("Value", str, tuple[Any, ...])


def compositions(total: int, count: int, least: int = 0, most: int = HUGE) -> Iterator[tuple[int, ...]]:
    """Yields every tuple of `count` numbers in least..most that add up to `total`, in dictionary order."""
    if not least * count <= total <= most * count:
        return
    parts = [0] * count
    changed, left = -1, total
    while True:
        for at in range(changed + 1, count):  # The lowest way to share out what is left.
            parts[at] = max(least, left - most * (count - 1 - at))
            left -= parts[at]
        yield tuple(parts)
        for changed in reversed(range(count - 1)):  # The last part that can take 1 from those after it.
            left += parts[changed + 1]
            if parts[changed] < most and left > least * (count - 1 - changed):
                parts[changed] += 1
                left -= 1
                break
        else:
            return


def shortened(value: Value, shortest: int) -> Iterator[Value]:
    """Yields each way to cut out a half, two neighbours, or one element."""
    for width in dict.fromkeys((len(value) // 2, 2, 1)):
        if width and len(value) - width >= shortest:
            for at in range(len(value) - width + 1):
                yield value[:at] + value[at + width :]


def tiled(value: Value, length: int) -> Value:
    """Repeats a value up to this length. An empty one stays empty."""
    return (value * (length // max(1, len(value)) + 1))[:length]


def stretched(value: Value, length: int) -> Iterator[Value]:
    """Yields two ways to give a value this length: by repeating all of it, and by repeating its last element."""
    if value:
        yield tiled(value, length)
        yield (value + value[-1:] * length)[:length]


def rearrange(items: list[Any], new: Any, rng: Random, longest: int) -> None:
    """Insert `new` once or twice, or put it at both ends, or move an element."""
    room = longest - len(items)
    how = rng.choice(("insert", "insert", "insert twice", "wrap", "move"))
    if how == "wrap" and room >= 2:
        items[:] = [new, *items, new]
    elif how != "move" and room >= 1:
        items.insert(rng.randint(0, len(items)), new)
        if how == "insert twice" and room >= 2:
            items.insert(rng.randint(0, len(items)), new)
    elif items:
        moved = items.pop(rng.randrange(len(items)))
        items.insert(rng.randint(0, len(items)), moved)
