"""Subtraction: take a power of two."""

FORMAT = 2
LIMITS = {"n": (1, 10**9)}


def moves(n: int):
    take = 1
    while take <= n:
        yield n - take
        take *= 2


def formula(n):
    return n % 3 != 0
