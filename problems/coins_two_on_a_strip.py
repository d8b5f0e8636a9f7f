"""Coins on a strip: slide one left, never onto or past another."""

FORMAT = 2


def moves(a: int, b: int):
    for to in range(a):
        yield to, b
    for to in range(a + 1, b):
        yield a, to


def valid(a, b):
    return 0 <= a < b


def formula(a, b):
    return b - a > 1
