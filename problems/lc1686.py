"""Stone Game VI (LeetCode 1686): take any stone. Stone i is worth alice[i] to P1 and bob[i] to P2.
The larger total wins."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / alice[n] / m / bob[m]"
LIMITS = {"n": (1, 10**5), "m": ("n", "n"), "alice": (1, 100), "bob": (1, 100)}
SAY = ("1", "-1", "0")
SCORING = True
ASK = "winner"


def start(alice: tuple[int, ...], bob: tuple[int, ...]):
    return tuple(zip(alice, bob, strict=False))


def moves(stones, *, player):
    for i, worth in enumerate(stones):
        yield Move(stones[:i] + stones[i + 1 :], gain=worth[player - 1])
