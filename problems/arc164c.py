"""Reversible Card Game (AtCoder ARC164 C): card i shows a[i] and hides b[i]. Alice turns a card over, then Bob takes
one and scores what it shows, until none is left. The score is Bob's, so he is P1, and passes to let Alice begin."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n / (a b)[n]"
LIMITS = {"n": (1, 2 * 10**5), "a": (1, 10**9), "b": (1, 10**9)}
SCORING = True
STUCK = "pass"


def start(a: tuple[int, ...], b: tuple[int, ...]):
    return tuple(zip(a, b, strict=False)), False


def outcome(cards, turned):
    return None if cards else 0


def moves(cards, turned, *, player):
    for i, (up, down) in enumerate(cards):
        if player == 2:
            yield (*cards[:i], (down, up), *cards[i + 1 :]), True
        elif turned:
            yield Move((cards[:i] + cards[i + 1 :], False), gain=up)
