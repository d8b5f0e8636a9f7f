"""Misère Nim (HackerRank): take any number of stones from one heap. Who takes the last stone loses."""

from functools import reduce
from operator import xor

FORMAT = 2
LAYOUT = "T / n / heaps[n]"
LIMITS = {"T": (1, 100), "n": (1, 100), "heaps": (1, 10**9)}
SAY = ("First", "Second")
STUCK = "win"


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        for left in range(size):
            yield (*heaps[:i], left, *heaps[i + 1 :])


def canonical(heaps):
    return tuple(sorted(size for size in heaps if size))


def formula(heaps):
    return len(heaps) % 2 == 0 if max(heaps) == 1 else reduce(xor, heaps) != 0
