"""Grundy values of single piles, on demand."""

from functools import cache

SOURCE = "Codeforces 87C, Interesting Game"
KIND = "grundy"
SECONDS = 2
SAMPLES = [
    ("3\n", "2\n"),
    ("6\n", "-1\n"),
    ("100\n", "8\n"),
]


def _mex(values):
    return next(g for g in range(len(values) + 1) if g not in values)


def _options(n):
    k = 2
    while (rest := n - k * (k - 1) // 2) >= k:
        if rest % k == 0:
            total = 0
            for pile in range(rest // k, rest // k + k):
                total ^= _grundy(pile)
            yield k, total
        k += 1


@cache
def _grundy(n):
    return _mex({total for _, total in _options(n)})


def answer(n):
    return next((k for k, total in _options(n) if total == 0), -1)


def make(r, size):
    return {"n": r.randint(*{"small": (1, 36), "medium": (37, 2000), "full": (90000, 10**5)}[size])}


def write(n):
    return f"{n}\n"
