"""Subtraction: take 1, 3 or 4."""

FORMAT = 2


def moves(n: int):
    return [n - take for take in (1, 3, 4) if take <= n]


def formula(n):
    return n % 7 not in (0, 2)
