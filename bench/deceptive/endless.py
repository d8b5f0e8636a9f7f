"""A lost position may stay as it is, so it is a draw, from 10^12 on."""

FORMAT = 2


def moves(n: int):
    if n:
        yield n - 1
    if n >= 10**12 and n % 2 == 0:
        yield n + 1


def formula(n):
    return n % 2 == 1
