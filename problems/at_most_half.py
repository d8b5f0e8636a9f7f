"""Take at least one stone and at most half of the heap."""


def moves(n: int):
    return range((n + 1) // 2, n)


def valid(n):
    return n > 0


def formula(n):
    return n & (n + 1) != 0
