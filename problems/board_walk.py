"""A board: step right or down from the corner of n by m cells."""

FORMAT = 2
LIMITS = {"n": (1, 10**9), "m": (1, 10**9)}


def start(n: int, m: int):
    return 1, 1, n, m


def moves(x, y, n, m):
    if x < n:
        yield x + 1, y, n, m
    if y < m:
        yield x, y + 1, n, m


def formula(n, m):
    return (n + m) % 2 == 1
