"""Codeforces 2060C: Alice erases a, then Bob b, who scores if a + b = k. The answer is minus his score."""

from collections import Counter

from perfectplay import Move

SCORING = True
LAYOUT = "T n k x[n]"


def start(x: tuple[int, ...]):
    return tuple(sorted(x)), 0


def moves(x, held, *, k: int, player):
    for i, v in enumerate(x):
        rest = x[:i] + x[i + 1 :]
        if player == 1:
            yield Move((rest, v))
        else:
            yield Move((rest, 0), gain=int(held + v == k))


def valid(x, *, k):
    n = len(x)
    return n >= 2 and n % 2 == 0 and 1 <= k <= 2 * n and all(1 <= v <= n for v in x)


def formula(x, *, k):
    c = Counter(x)
    return -(sum(min(c[v], c[k - v]) for v in c) // 2)
