"""Break an a by b bar of chocolate along a line, and play on with the piece that is not smaller."""


def moves(a: int, b: int):
    for k in range((a + 1) // 2, a):
        yield k, b
    for k in range((b + 1) // 2, b):
        yield a, k


def valid(a, b):
    return min(a, b) > 0


def odd_part(n):
    return n // (n & -n)


def formula(a, b):
    return odd_part(a + 1) != odd_part(b + 1)
