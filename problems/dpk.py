"""Stones (AtCoder Educational DP K): take a[i] stones, for any i, from a pile of k. Who cannot move loses."""

import itertools

FORMAT = 2
LAYOUT = "n k / a[n]"
LIMITS = {"n": (1, 100), "k": (1, 10**5), "a": (1, "k")}
SAY = ("First", "Second")


def moves(k: int, *, a: tuple[int, ...]):
    for take in a:
        if take <= k:
            yield k - take


def valid(k, *, a):
    return all(x < y for x, y in itertools.pairwise(a))
