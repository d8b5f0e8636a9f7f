"""Several heaps: take one from each of any of three."""

FORMAT = 2


def moves(a: int, b: int, c: int):
    for x in range(min(a, 1) + 1):
        for y in range(min(b, 1) + 1):
            for z in range(min(c, 1) + 1):
                if x or y or z:
                    yield a - x, b - y, c - z


def formula(a, b, c):
    return a % 2 or b % 2 or c % 2
