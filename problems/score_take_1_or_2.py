"""Scoring: take 1 or 2, and score them."""

from perfectplay import Move

FORMAT = 2
SCORING = True


def moves(n: int):
    return [Move(n - take, gain=take) for take in (1, 2) if take <= n]


def formula(n):
    return (0, 1, 2, 1)[n % 4]
