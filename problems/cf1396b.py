"""Stoned Game (Codeforces 1396B): take one stone from a pile, but not from the pile that the opponent has just used.
Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 100), "n": (1, 100), "a": (1, 100)}
SAY = ("T", "HL")


def start(a: tuple[int, ...]):
    return a, -1


def moves(a, last):
    for i, size in enumerate(a):
        if size and i != last:
            yield (*a[:i], size - 1, *a[i + 1 :]), i
