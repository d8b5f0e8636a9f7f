"""Transfers: move a stone from the second heap to the first, or take one from the first."""

FORMAT = 2


def moves(a: int, b: int):
    if a:
        yield a - 1, b
    if b:
        yield a + 1, b - 1


def formula(a, b):
    return a % 2 == 1
