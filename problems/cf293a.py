"""Weird Game (Codeforces 293A): P1 has the binary word s and P2 has t, both of length 2n. Choose a place that nobody
has chosen, and write down your own word's digit there. Who can arrange the larger number from their digits wins."""

FORMAT = 2
LAYOUT = "n / s[2*n] / t[2*n]"
LIMITS = {"n": (1, 10**6)}
ALPHABET = "01"
SAY = ("First", "Second", "Draw")


def start(*, s: str, t: str):
    return frozenset(range(len(s))), "", ""


def outcome(free, first, second):
    if free:
        return None
    x, y = int(first), int(second)
    return "P1" if x > y else "P2" if y > x else "draw"


def moves(free, first, second, *, s, t, player):
    for k in free:
        if player == 1:
            yield free - {k}, "".join(sorted(first + s[k], reverse=True)), second
        else:
            yield free - {k}, first, "".join(sorted(second + t[k], reverse=True))
