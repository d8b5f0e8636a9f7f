"""Transfers: move any number one step down a staircase of three."""

FORMAT = 2


def moves(a: int, b: int, c: int):
    for count in range(1, a + 1):
        yield a - count, b, c
    for count in range(1, b + 1):
        yield a + count, b - count, c
    for count in range(1, c + 1):
        yield a, b + count, c - count


def formula(a, b, c):
    return a != c
