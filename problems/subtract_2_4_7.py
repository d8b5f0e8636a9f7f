"""Subtraction: take 2, 4 or 7."""

FORMAT = 2


def moves(n: int):
    return [n - take for take in (2, 4, 7) if take <= n]


def formula(n):
    return n not in (0, 1) and (n < 6 or n % 3 != 0)
