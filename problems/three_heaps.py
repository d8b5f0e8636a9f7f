"""Take any number from one of three heaps, or the same number from all three."""


def moves(a: int, b: int, c: int):
    for k in range(1, a + 1):
        yield a - k, b, c
    for k in range(1, b + 1):
        yield a, b - k, c
    for k in range(1, c + 1):
        yield a, b, c - k
    for k in range(1, min(a, b, c) + 1):
        yield a - k, b - k, c - k
