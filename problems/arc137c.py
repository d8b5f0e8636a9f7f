"""Distinct Numbers (AtCoder ARC137 C): replace the largest number by a smaller one that is not negative and not in the
list. Who cannot move loses."""

import itertools

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (2, 3 * 10**5), "a": (0, 10**9)}
SAY = ("Alice", "Bob")


def moves(a: tuple[int, ...]):
    for x in range(a[-1]):
        if x not in a:
            yield tuple(sorted((*a[:-1], x)))


def valid(a):
    return all(x < y for x, y in itertools.pairwise(a))
