"""Game on Array (Codeforces 2147D): choose a positive value x of the array, score a point for each copy of it, and
lower every copy by 1. The answer is both players' points."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 1000), "n": (1, 2 * 10**5), "a": (1, 10**9), "sum(n)": (1, 2 * 10**5)}
SCORING = True
ASK = "both"


def moves(a: tuple[int, ...]):
    for x in set(a) - {0}:
        yield Move(tuple(v - 1 if v == x else v for v in a), gain=a.count(x))
