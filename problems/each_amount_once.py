"""Codeforces 768E Game of Stones: Nim, but no amount may be taken twice from the same heap."""

from functools import reduce
from math import isqrt
from operator import xor


def start(a: tuple[int, ...]):
    return tuple((size, frozenset()) for size in a)


def moves(heaps):
    for i, (size, used) in enumerate(heaps):
        for k in range(1, size + 1):
            if k not in used:
                yield (*heaps[:i], (size - k, used | {k}), *heaps[i + 1 :])


def parts(heaps):
    return [(heap,) for heap in heaps]


def formula(a):
    return reduce(xor, ((isqrt(8 * size + 1) - 1) // 2 for size in a), 0) != 0
