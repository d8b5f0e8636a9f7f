"""Codeforces 1858A: a buttons for Anna, b for Katie, c for either."""


def moves(a: int, b: int, c: int, *, player):
    if player == 1 and a:
        yield a - 1, b, c
    if player == 2 and b:
        yield a, b - 1, c
    if c:
        yield a, b, c - 1


def valid(a, b, c):
    return all(1 <= v <= 10**9 for v in (a, b, c))


def formula(a, b, c):
    return a + c % 2 > b
