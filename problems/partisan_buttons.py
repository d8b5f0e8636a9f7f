"""Partisan: each has buttons of their own, and some are shared."""

FORMAT = 2
LIMITS = {"a": (1, 10**9), "b": (1, 10**9), "c": (1, 10**9)}


def moves(a: int, b: int, c: int, *, player):
    if player == 1 and a:
        yield a - 1, b, c
    if player == 2 and b:
        yield a, b - 1, c
    if c:
        yield a, b, c - 1


def formula(a, b, c):
    return a + c % 2 > b
