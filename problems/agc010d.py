"""Decrementing (AtCoder AGC010 D): subtract 1 from a number that is at least 2, then divide all the numbers by their
greatest common divisor. Who cannot move loses."""

from math import gcd

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 10**5), "a": (1, 10**9)}
SAY = ("First", "Second")


def moves(a: tuple[int, ...]):
    for i, x in enumerate(a):
        if x >= 2:
            b = list(a)
            b[i] -= 1
            g = gcd(*b)
            yield tuple(y // g for y in b)


def valid(a):
    return gcd(*a) == 1
