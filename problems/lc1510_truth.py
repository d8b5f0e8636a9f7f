"""A table of wins by pile size: each losing size makes those a square above it win."""

from functools import cache
from math import isqrt

SOURCE = "LeetCode 1510, Stone Game IV"
KIND = "dp"
SECONDS = 2
SAMPLES = [("3\n1\n2\n4\n", "true\nfalse\ntrue\n")]


def answer(n):
    return "P1" if _table()[n] else "P2"


@cache
def _table():
    wins = bytearray(10**5 + 1)
    for i in range(10**5):
        if not wins[i]:
            for k in range(1, isqrt(10**5 - i) + 1):
                wins[i + k * k] = 1
    return wins


def make(r, size):
    n = r.randint(*{"small": (2, 80), "medium": (81, 3000), "full": (90000, 10**5)}[size])
    return {"n": _table().rfind(0, 0, n + 1) if r.random() < 0.4 else n}


def write(n):
    return f"{n}\n"
