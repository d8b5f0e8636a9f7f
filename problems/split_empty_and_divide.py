"""Splitting: empty one box, and share the other between both."""

FORMAT = 2
LIMITS = {"a": (1, 10**9), "b": (1, 10**9)}


def moves(a: int, b: int):
    for size in (a, b):
        for part in range(1, size):
            yield part, size - part


def formula(a, b):
    return a * b % 2 == 0
