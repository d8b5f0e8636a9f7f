"""Scoring: take any number from one of two heaps, and score them."""

from perfectplay import Move

FORMAT = 2
SCORING = True


def moves(a: int, b: int):
    for take in range(1, a + 1):
        yield Move((a - take, b), gain=take)
    for take in range(1, b + 1):
        yield Move((a, b - take), gain=take)


def formula(a, b):
    return abs(a - b)
