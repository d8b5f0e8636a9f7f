"""A board: a queen moves towards the corner."""

from math import isqrt

FORMAT = 2


def moves(x: int, y: int):
    for step in range(1, max(x, y) + 1):
        for after in ((x - step, y), (x, y - step), (x - step, y - step)):
            if min(after) >= 0:
                yield after


def formula(x, y):
    gap = abs(x - y)
    return min(x, y) != (gap + isqrt(5 * gap * gap)) // 2
