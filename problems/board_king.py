"""A board: a king moves towards the corner."""

FORMAT = 2


def moves(x: int, y: int):
    for dx, dy in ((1, 0), (0, 1), (1, 1)):
        if x >= dx and y >= dy:
            yield x - dx, y - dy


def formula(x, y):
    return x % 2 == 1 or y % 2 == 1
