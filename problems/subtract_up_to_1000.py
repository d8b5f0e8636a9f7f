"""Subtraction: take from 1 to 1000."""

FORMAT = 2


def moves(n: int):
    return range(max(0, n - 1000), n)


def formula(n):
    return n % 1001 != 0
