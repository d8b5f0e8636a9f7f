"""Coins on a strip: slide one of three left, never onto or past another."""

FORMAT = 2


def moves(a: int, b: int, c: int):
    for to in range(a):
        yield to, b, c
    for to in range(a + 1, b):
        yield a, to, c
    for to in range(b + 1, c):
        yield a, b, to


def valid(a, b, c):
    return 0 <= a < b < c


def formula(a, b, c):
    return c - b - 1 != a
