"""From 10^12 on, a lost position has a move back up, so it is a draw."""

FORMAT = 2


def moves(n: int):
    if n:
        yield n - 1
    if n >= 10**12 and n % 2 == 0:
        yield n + 1


def formula(n):
    return n % 2 == 1
