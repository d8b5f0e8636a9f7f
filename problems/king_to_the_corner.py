"""HDU 2147: move a king one step left, down or both, from (n, m) towards (1, 1)."""


def moves(n: int, m: int):
    for i, j in ((1, 0), (0, 1), (1, 1)):
        if n > i and m > j:
            yield n - i, m - j


def valid(n, m):
    return min(n, m) > 0


def formula(n, m):
    return n * m % 2 == 0
