"""Codeforces 346A: add |x - y| to the set if it is not there yet."""

from itertools import combinations
from math import gcd


def start(a: tuple[int, ...]):
    return frozenset(a)


def moves(s):
    for d in {abs(x - y) for x, y in combinations(s, 2)} - s:
        yield s | {d}


def valid(a):
    return 2 <= len(a) <= 100 and min(a) >= 1 and len(set(a)) == len(a)


def formula(a):
    return (max(a) // gcd(*a) - len(a)) % 2 == 1
