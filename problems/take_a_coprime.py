"""Subtract from n a smaller positive number that is coprime to it."""

from math import gcd


def moves(n: int):
    for k in range(n - 1, 0, -1):
        if gcd(n, k) == 1:
            yield n - k


def valid(n):
    return n > 0


def formula(n):
    return n > 1
