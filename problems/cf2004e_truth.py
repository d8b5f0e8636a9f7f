"""Grundy value 0 for an even pile, 1 for 1, else the index of its smallest prime factor (3 has 2)."""

from functools import cache
from math import isqrt

SOURCE = "Codeforces 2004E, Not a Nim Problem"
KIND = "grundy"
SECONDS = 2
SAMPLES = [("3\n3\n3 2 9\n4\n3 3 6 1\n5\n1 2 3 4 5\n", "Bob\nAlice\nBob\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    return "P1" if _xor(a) else "P2"


@cache
def _sieve(top):
    """The primes up to top with their indices, and each composite's smallest factor."""
    least = [0] * (top + 1)
    for p in range(isqrt(top), 1, -1):
        if all(p % d for d in range(2, isqrt(p) + 1)):
            least[p * p :: p] = [p] * len(range(p * p, top + 1, p))
    primes = [p for p in range(2, top + 1) if not least[p]]
    return primes, {p: i for i, p in enumerate(primes, 1)}, least


def _xor(a):
    _, index, least = _sieve(10**4 if max(a, default=1) <= 10**4 else 10**7)
    total = 0
    for x in a:
        if x % 2:
            total ^= 1 if x == 1 else index[least[x] or x]
    return total


def make(r, size):
    n, top = _size(r, size, 1, 3, 300, 3 * 10**5), {"small": 15, "medium": 10**4, "full": 10**7}[size]
    a = [r.randint(1, top) for _ in range(n)]
    if r.random() < 0.5:
        # One or two piles cancel the rest.
        primes, need = _sieve(max(top, 10**4))[0], _xor(a[2:] if n > 3 else a[1:])
        high = 1 << need.bit_length() >> 1
        for i, value in enumerate((high, need ^ high) if n > 3 else (need,)):
            a[i] = (2, 1)[value] if value < 2 else primes[value - 1]
        r.shuffle(a)
    return {"a": tuple(a)}


def write(a):
    return f"{len(a)}\n" + _line(a)
