"""Not a Nim Problem (Codeforces 2004E): take y stones from a pile of x, where gcd(x, y) is 1. Who cannot move loses."""

from math import gcd

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 10**4), "n": (1, 3 * 10**5), "a": (1, 10**7), "sum(n)": (1, 3 * 10**5)}
SAY = ("Alice", "Bob")


def moves(a: tuple[int, ...]):
    for i, x in enumerate(a):
        for y in range(1, x + 1):
            if gcd(x, y) == 1:
                yield (*a[:i], x - y, *a[i + 1 :])
