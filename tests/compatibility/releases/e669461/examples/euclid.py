"""Euclid's Game (Kattis): subtract a positive multiple of the smaller number from the larger, not going below 0.

Who reaches 0 wins.
"""

FORMAT = 2
LAYOUT = "a b"
LIMITS = {"a": (1, 2**31 - 1), "b": (1, 2**31 - 1)}
SAY = ("Stan wins", "Ollie wins")


def moves(a: int, b: int):
    small, large = min(a, b), max(a, b)
    if small > 0:
        for left in range(large % small, large, small):
            yield small, left


def formula(a, b):
    small, large = min(a, b), max(a, b)
    return a == b or large * large > small * large + small * small  # large / small > phi, in exact integers
