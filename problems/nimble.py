"""HackerRank, Nimble Game: square i holds a[i] coins; move one coin to any square on its left."""

from functools import reduce
from operator import xor


def moves(a: tuple[int, ...]):
    for i, count in enumerate(a):
        if count:
            for to in range(i):
                after = list(a)
                after[i] -= 1
                after[to] += 1
                yield tuple(after)


def canonical(a):
    return a[1:]


def formula(a):
    return reduce(xor, (i for i, count in enumerate(a) if count % 2), 0) != 0
