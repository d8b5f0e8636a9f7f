"""Misère: Nim with two heaps."""

FORMAT = 2
STUCK = "win"


def moves(a: int, b: int):
    return [(left, b) for left in range(a)] + [(a, left) for left in range(b)]


def formula(a, b):
    return a != b if max(a, b) > 1 else a == b
