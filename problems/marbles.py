"""Codeforces 1914E: pick a colour both have; discard one of yours and all of theirs. Score: Alice's minus Bob's."""

from perfectplay import Move

SCORING = True
LAYOUT = "T n a[n] b[n]"


def moves(a: tuple[int, ...], b: tuple[int, ...], *, player):
    for i in range(len(a)):
        keep = (a if player == 1 else b)[i] - 1
        yield Move((a[:i] + a[i + 1 :], b[:i] + b[i + 1 :]), gain=keep)


def valid(a, b):
    return len(a) == len(b) >= 2 and min(a + b) >= 1


def formula(a, b):
    order = sorted(zip(a, b, strict=False), key=sum, reverse=True)
    return sum(x - 1 if i % 2 == 0 else 1 - y for i, (x, y) in enumerate(order))
