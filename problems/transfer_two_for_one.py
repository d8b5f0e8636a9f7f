"""Transfers: take 2i from one heap, and put i on the other."""

FORMAT = 2


def moves(x: int, y: int):
    for i in range(1, x // 2 + 1):
        yield x - 2 * i, y + i
    for i in range(1, y // 2 + 1):
        yield x + i, y - 2 * i


def formula(x, y):
    return abs(x - y) > 1
