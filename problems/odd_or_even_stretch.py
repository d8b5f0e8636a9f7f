"""Codeforces 841B Godsend: P1 removes a stretch of the row with an odd sum, P2 one with an even sum."""

from itertools import combinations


def moves(a: tuple[int, ...], *, player):
    for i, j in combinations(range(len(a) + 1), 2):
        if sum(a[i:j]) % 2 == player % 2:
            yield a[:i] + a[j:]


def formula(a):
    return any(x % 2 for x in a)
