"""Scoring: P1 takes one and scores it; P2 takes 1 or 2 for nothing."""

from perfectplay import Move

FORMAT = 2
SCORING = True


def moves(n: int, *, player):
    if player == 1:
        return [Move(n - 1, gain=1)] if n else []
    return [Move(n - take) for take in (1, 2) if take <= n]


def formula(n):
    return (n + 2) // 3
