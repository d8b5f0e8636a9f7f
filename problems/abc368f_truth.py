"""Nim on the counts of prime factors, with multiplicity."""

from functools import cache
from math import isqrt

SOURCE = "AtCoder ABC368 F, Dividing Game"
KIND = "grundy"
SECONDS = 2
SAMPLES = [("3\n2 3 4\n", "Anna\n"), ("4\n2 3 4 6\n", "Bruno\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _values(r, size, n, low, high, small):
    top = (
        r.choice(small)
        if size == "small"
        else r.choice((min(high, 30), min(high, 1000), high))
        if size == "medium"
        else high
    )
    low = max(low, -top)
    pool = r.choice((range(low, top + 1),) * 5 + ((low, top), range(max(low, top - 3), top + 1)))
    a = r.choices(pool, k=n)
    if r.random() < 0.15:
        a.sort(reverse=r.random() < 0.5)
    return tuple(a)


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    return "P1" if _xor(a) else "P2"


@cache
def _factors(x):
    return next((1 + _factors(x // d) for d in range(2, isqrt(x) + 1) if x % d == 0), 1)


def _xor(a):
    total = 0
    for x in a:
        total ^= _factors(x)
    return total


def make(r, size):
    a = _values(r, size, _size(r, size, 1, 4, 300, 10**5), 2, 10**5, (8, 16, 30))
    need = _xor(a[1:])
    if r.random() < 0.5 and 0 < need <= (5 if size == "small" else 15):
        a = (2 ** (need - 1) * r.choice((2, 3, 5)), *a[1:])
    return {"a": a}


def write(a):
    return f"{len(a)}\n" + _line(a)
