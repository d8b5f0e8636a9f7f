"""Misère Nim (HackerRank): take any number of stones from one heap. Who takes the last stone loses."""

from functools import reduce
from operator import xor

STUCK = "win"


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        for left in range(size):
            yield (*heaps[:i], left, *heaps[i + 1 :])


def canonical(heaps):
    return tuple(sorted(size for size in heaps if size))


def valid(heaps):
    return min(heaps) >= 1


def formula(heaps):
    return len(heaps) % 2 == 0 if max(heaps) == 1 else reduce(xor, heaps) != 0
