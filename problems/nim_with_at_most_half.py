"""Take at least one stone and at most half from one of the heaps."""

from functools import reduce
from operator import xor


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        for left in range((size + 1) // 2, size):
            yield (*heaps[:i], left, *heaps[i + 1 :])


def parts(heaps):
    return [(size,) for size in heaps]


def valid(heaps):
    return min(heaps) > 0


def odd_part(n):
    return n // (n & -n)


def formula(heaps):
    return reduce(xor, (odd_part(size + 1) // 2 for size in heaps), 0) != 0
