"""Take up to five from one of two heaps, and score that many if the heap is left odd."""

from perfectplay import Move

SCORING = True


def moves(a: int, b: int):
    for k in range(1, min(a, 5) + 1):
        yield Move((a - k, b), k * ((a - k) % 2))
    for k in range(1, min(b, 5) + 1):
        yield Move((a, b - k), k * ((b - k) % 2))
