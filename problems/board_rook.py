"""A board: a rook moves towards the corner."""

FORMAT = 2


def moves(x: int, y: int):
    return [(left, y) for left in range(x)] + [(x, down) for down in range(y)]


def formula(x, y):
    return x != y
