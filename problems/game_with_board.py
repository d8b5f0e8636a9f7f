"""Codeforces 1841A: n ones; replace two or more equal numbers by their sum. Who cannot move wins."""

from collections import Counter

STUCK = "win"


def start(n: int):
    return (1,) * n


def moves(board):
    for v, c in Counter(board).items():
        for k in range(2, c + 1):
            rest = [x for x in board if x != v] + [v] * (c - k) + [v * k]
            yield tuple(sorted(rest))


def valid(n):
    return 2 <= n <= 100


def formula(n):
    return n >= 5
