"""Misère: take 1 to 3."""

FORMAT = 2
STUCK = "win"


def moves(n: int):
    return [n - take for take in (1, 2, 3) if take <= n]


def formula(n):
    return n % 4 != 1
