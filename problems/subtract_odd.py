"""Subtraction: take any odd number."""

FORMAT = 2


def moves(n: int):
    return [n - take for take in range(1, n + 1, 2)]


def formula(n):
    return n % 2 == 1
