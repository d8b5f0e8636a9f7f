"""Several heaps: take 1 to 3 from one of two."""

FORMAT = 2


def moves(a: int, b: int):
    for take in range(1, 4):
        if take <= a:
            yield a - take, b
        if take <= b:
            yield a, b - take


def formula(a, b):
    return a % 4 != b % 4
