"""LeetCode 1510 Stone Game IV: take a square number of stones from one heap. No formula is known."""

from math import isqrt


def moves(n: int):
    return [n - k * k for k in range(isqrt(n), 0, -1)]
