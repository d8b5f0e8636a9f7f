"""Several heaps: take 1 or 2 from one of three."""

FORMAT = 2


def moves(a: int, b: int, c: int):
    for take in (1, 2):
        for after in ((a - take, b, c), (a, b - take, c), (a, b, c - take)):
            if min(after) >= 0:
                yield after


def formula(a, b, c):
    return a % 3 ^ b % 3 ^ c % 3 != 0
