"""Gambling (Codeforces 1038C): remove a number from your own list and score it, or remove one from the opponent's list.
The answer is P1's points minus P2's."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n / a[n] / b[n]"
LIMITS = {"n": (1, 10**5), "a": (1, 10**6), "b": (1, 10**6)}
SCORING = True


def moves(a: tuple[int, ...], b: tuple[int, ...], *, player):
    for i, x in enumerate(a):
        yield Move((a[:i] + a[i + 1 :], b), gain=x if player == 1 else 0)
    for i, x in enumerate(b):
        yield Move((a, b[:i] + b[i + 1 :]), gain=x if player == 2 else 0)
