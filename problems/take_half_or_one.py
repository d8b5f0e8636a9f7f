"""Codeforces 1425A Arena of Greed: take one coin, or half of an even heap. The answer is P1's total."""

from perfectplay import Move

SCORING = True


def moves(n: int, *, player):
    if n:
        for take in {1, n // 2} if n % 2 == 0 else {1}:
            yield Move(n - take, gain=take if player == 1 else 0)


def formula(n):
    total, mine = 0, True
    while n:
        take = n // 2 if n % 4 == 2 or n == 4 else 1
        if mine:
            total += take
        n -= take
        mine = not mine
    return total
