"""CSES, Nim Game II: take 1, 2 or 3 stones from one of the heaps."""

from functools import reduce
from operator import xor


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        for left in range(max(0, size - 3), size):
            yield (*heaps[:i], left, *heaps[i + 1 :])


def parts(heaps):
    return [(size,) for size in heaps]


def formula(heaps):
    return reduce(xor, (size % 4 for size in heaps), 0) != 0
