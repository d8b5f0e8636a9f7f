"""Stones (AtCoder ABC270 D): take a[i] stones, for any i, from a pile of n until it is empty. Each wants the most
stones. The answer is P1's number."""

import itertools

from perfectplay import Move

FORMAT = 2
LAYOUT = "n k / a[k]"
LIMITS = {"n": (1, 10**4), "k": (1, 100), "a": (1, "n")}
SCORING = True
ASK = "first"


def moves(n: int, *, a: tuple[int, ...]):
    for take in a:
        if take <= n:
            yield Move(n - take, gain=take)


def valid(n, *, a):
    return a[0] == 1 and all(x < y for x, y in itertools.pairwise(a))
