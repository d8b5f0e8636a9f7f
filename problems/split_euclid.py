"""Splitting: take a multiple of the smaller number from the larger."""

FORMAT = 2
LIMITS = {"a": (1, 10**9), "b": (1, 10**9)}


def moves(a: int, b: int):
    small, large = min(a, b), max(a, b)
    if small > 0:
        for left in range(large % small, large, small):
            yield small, left


def formula(a, b):
    small, large = min(a, b), max(a, b)
    return a == b or large * large > small * large + small * small
