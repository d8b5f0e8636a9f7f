"""What an exported Python program may need beside its own code. It quotes those that it calls."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any


def read_letters(words: Iterator[str], count: int) -> str:
    """Reads letters that may stand together or apart."""
    pieces = []
    while count > 0:
        pieces.append(next(words))
        count -= len(pieces[-1])
    return "".join(pieces)


def comes_next(words: Iterator[str], closing: list[str]) -> bool:
    """Whether the input ends, or goes on with these words."""
    return list(islice(copy(words), len(closing))) in (closing, [])


def real_text(x: float) -> str:
    return str(int(x)) if x.is_integer() else str(x)


def sorted_by(items: Sequence[Any], keys: Sequence[Any], is_falling: bool) -> list[Any]:
    return [items[at] for at in sorted(range(len(items)), key=keys.__getitem__, reverse=is_falling)]


def pop_from(items: deque[Any], index: int) -> Any:
    item = items[index]
    del items[index]
    return item


def replace_slice(items: deque[Any], low: int, high: int, others: Sequence[Any]) -> None:
    if low >= len(items):
        items.extend(others)
    elif low == high == 0:
        items.extendleft(reversed(others))
    else:
        changed = list(items)
        changed[low:high] = others
        items.clear()
        items.extend(changed)
