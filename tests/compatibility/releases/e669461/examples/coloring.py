"""Coloring Game (Google Kick Start 2022, round E): paint cells of a row, never next to a painted one.

P1 must paint the leftmost cell that is allowed. P2 paints any, and wants P1 to paint few. The answer is how
many P1 paints. A state is the lengths of the runs of cells that can still be painted, left to right.
"""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 10**6)}
PREFIX = "Case #{case}: "
SCORING = True


def start(n: int):
    return (n,)


def moves(runs, *, player):
    cells = [(i, at) for i, size in enumerate(runs) for at in range(size)]
    for i, at in cells[:1] if player == 1 else cells:
        pieces = [size for size in (at - 1, runs[i] - at - 2) if size > 0]
        yield Move((*runs[:i], *pieces, *runs[i + 1 :]), gain=1 if player == 1 else 0)


def formula(n):
    return (n + 4) // 5
