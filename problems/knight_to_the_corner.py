"""HackerRank, A Chessboard Game: a coin makes knight moves towards the corner of a 15x15 board."""


def moves(x: int, y: int):
    for dx, dy in [(-2, 1), (-2, -1), (1, -2), (-1, -2)]:
        if 1 <= x + dx <= 15 and 1 <= y + dy <= 15:
            yield x + dx, y + dy


def valid(x, y):
    return 1 <= x <= 15 and 1 <= y <= 15


def formula(x, y):
    return not (x % 4 in (1, 2) and y % 4 in (1, 2))
