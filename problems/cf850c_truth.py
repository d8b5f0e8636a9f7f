"""Each prime is a game of its own, on the set of its exponents."""

from collections import Counter
from functools import cache

SOURCE = "Codeforces 850C, Arpa and a game with Mojtaba"
KIND = "grundy"
SECONDS = 1
SAMPLES = [
    ("4\n1 1 1 1\n", "Arpa\n"),
    ("4\n1 1 17 17\n", "Mojtaba\n"),
    ("4\n1 1 17 289\n", "Arpa\n"),
    ("5\n1 2 3 4 5\n", "Arpa\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def _mex(values):
    return next(g for g in range(len(values) + 1) if g not in values)


@cache
def _grundy(mask):
    return _mex({_grundy(mask >> k | mask & (1 << k - 1) - 1) for k in range(1, mask.bit_length() + 1)})


def answer(a):
    masks = Counter()
    for x in set(a):
        p = 2
        while x > 1:
            if p * p > x:
                p = x
            e = 0
            while x % p == 0:
                x, e = x // p, e + 1
            if e:
                masks[p] |= 1 << e - 1
            p += 1
    total = 0
    for mask in masks.values():
        total ^= _grundy(mask)
    return "P1" if total else "P2"


def make(r, size):
    n = r.randint(*{"small": (1, 4), "medium": (5, 20), "full": (99, 100)}[size])
    top = {"small": 36, "medium": 10**4, "full": 10**9}[size]
    primes = r.choice(((2,), (2, 3), (2, 3, 5, 7), None, None))

    def number():
        if primes is None:
            return r.randint(1, top)
        x = 1
        for p in r.choices(primes, k=r.randint(0, top.bit_length())):
            x *= p if x * p <= top else 1
        return x

    return {"a": tuple(number() for _ in range(n))}


def write(a):
    return f"{len(a)}\n{_row(a)}\n"
