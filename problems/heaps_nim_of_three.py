"""Several heaps: Nim."""

FORMAT = 2
LIMITS = {"a": (0, 10**9), "b": (0, 10**9), "c": (0, 10**9)}


def moves(a: int, b: int, c: int):
    for take in range(1, a + 1):
        yield a - take, b, c
    for take in range(1, b + 1):
        yield a, b - take, c
    for take in range(1, c + 1):
        yield a, b, c - take


def formula(a, b, c):
    return a ^ b ^ c != 0
