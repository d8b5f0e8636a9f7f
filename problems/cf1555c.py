"""Coin Rows (Codeforces 1555C): Alice walks right and down through a 2 by m matrix and collects the coins on her way.
Then Bob does so with what is left. The answer is Bob's coins, which Alice wants few and Bob many."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / m / a[2][m]"
LIMITS = {"T": (1, 10**4), "m": (1, 10**5), "a": (1, 10**4), "sum(m)": (1, 10**5)}
SCORING = True
ASK = "second"


def path(down, m):
    return {(0, j) for j in range(down + 1)} | {(1, j) for j in range(down, m)}


def start(*, a: tuple[tuple[int, ...], ...]):
    return ()


def moves(chosen, *, a):
    m = len(a[0])
    for down in range(m):
        if len(chosen) == 0:
            yield Move((down,))
        elif len(chosen) == 1:
            coins = sum(a[i][j] for i, j in path(down, m) - path(chosen[0], m))
            yield Move((*chosen, down), gain=coins)
