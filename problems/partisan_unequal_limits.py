"""Partisan: P1 takes up to a, and P2 up to b."""

FORMAT = 2
LIMITS = {"n": (1, 10**9), "a": (1, 10**9), "b": (1, 10**9)}


def moves(n: int, *, a: int, b: int, player):
    return range(max(0, n - (a if player == 1 else b)), n)


def formula(n, *, a, b):
    return n <= a or (n % (a + 1) != 0 if a == b else a > b)
