"""Partisan: P1 takes an odd number, and P2 an even one."""

FORMAT = 2


def moves(n: int, *, player):
    return [n - take for take in range(player, n + 1, 2)]


def formula(n):
    return n > 0
