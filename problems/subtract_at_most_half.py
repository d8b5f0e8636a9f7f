"""Subtraction: take at most half."""

FORMAT = 2
LIMITS = {"n": (1, 10**9)}


def moves(n: int):
    for take in range(1, n // 2 + 1):
        yield n - take


def formula(n):
    return n & (n + 1) != 0
