"""Coins on a strip: slide one of two left to any free cell."""

FORMAT = 2
LIMITS = {"a": (0, 10**9), "b": (0, 10**9)}


def moves(a: int, b: int):
    return [(to, b) for to in range(a) if to != b] + [(a, to) for to in range(b) if to != a]


def valid(a, b):
    return min(a, b) >= 0 and a != b


def formula(a, b):
    return a ^ b != 1
