"""Wythoff's game, with the golden ratio typed to seven digits."""

FORMAT = 2
LAYOUT = "T / a b"
LIMITS = {"T": (1, 100), "a": (0, 10**9), "b": (0, 10**9)}


def moves(a: int, b: int):
    for t in range(1, a + 1):
        yield a - t, b
    for t in range(1, b + 1):
        yield a, b - t
    for t in range(1, min(a, b) + 1):
        yield a - t, b - t


def formula(a, b):
    return min(a, b) != int(abs(a - b) * 1.618034)
