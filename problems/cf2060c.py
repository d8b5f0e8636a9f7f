"""Game of Mathletes (Codeforces 2060C): in each round P1 erases a number and then P2 does. If the two sum to k, the
score rises by 1. P1 wants it small and P2 large."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n k / a[n]"
LIMITS = {"T": (1, 10**4), "n": (2, 2 * 10**5), "k": (1, "2*n"), "a": (1, "n"), "sum(n)": (2, 2 * 10**5)}
SCORING = True
ASK = "second"


def start(a: tuple[int, ...]):
    return a, 0


def moves(a, held, *, k: int, player):
    for i, x in enumerate(a):
        rest = a[:i] + a[i + 1 :]
        yield Move((rest, x)) if player == 1 else Move((rest, 0), gain=1 if held + x == k else 0)


def valid(a):
    return len(a) % 2 == 0
