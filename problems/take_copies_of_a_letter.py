"""Remove any number of copies of one letter from a string."""

from collections import Counter
from functools import reduce
from operator import xor


def start(s: str):
    return tuple(sorted(Counter(s).values()))


def moves(counts):
    for i, count in enumerate(counts):
        for left in range(count):
            yield tuple(sorted((*counts[:i], left, *counts[i + 1 :])))


def formula(s):
    return reduce(xor, Counter(s).values(), 0) != 0
