"""One far move scores a point more."""

from perfectplay import Move

FORMAT = 2
SCORING = True


def moves(n: int):
    return [Move(n - 1, gain=1 + (n == 10**10))] if n else []


def formula(n):
    return n % 2
