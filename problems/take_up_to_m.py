"""Bachet's game: take 1 to m stones from one heap."""


def moves(n: int, *, m: int):
    return range(max(0, n - m), n)


def valid(n, *, m):
    return m > 0


def formula(n, *, m):
    return n % (m + 1) != 0
