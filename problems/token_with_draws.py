"""Move a token along an edge of a directed graph, which may have cycles. Who cannot move loses, and endless play is a
draw. This is the textbook problem for retrograde analysis."""

from perfectplay import Digraph

FORMAT = 2
LAYOUT = "n m here / edges[m][2]"
LIMITS = {"n": (2, 2 * 10**5), "m": (1, 4 * 10**5), "here": (1, "n")}
SAY = ("Win", "Lose", "Draw")


def moves(here: int, *, edges: Digraph):
    for u, v in edges:
        if u == here:
            yield v
