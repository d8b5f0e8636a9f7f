"""Partisan: P1 takes 1 or 2, and P2 takes 2 or 3."""

FORMAT = 2


def moves(n: int, *, player):
    return [n - take for take in ((1, 2) if player == 1 else (2, 3)) if take <= n]
