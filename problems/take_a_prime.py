"""Take a prime number of stones from one heap. No formula is known."""

from math import isqrt


def moves(n: int):
    for p in range(n, 1, -1):
        if all(p % d for d in range(2, isqrt(p) + 1)):
            yield n - p
