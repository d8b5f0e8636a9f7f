"""Several heaps: take one from each of two of three."""

FORMAT = 2
LIMITS = {"a": (1, 10**9), "b": (1, 10**9), "c": (1, 10**9)}


def moves(a: int, b: int, c: int):
    return [after for after in ((a - 1, b - 1, c), (a - 1, b, c - 1), (a, b - 1, c - 1)) if min(after) >= 0]
