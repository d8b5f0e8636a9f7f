"""Play on benders (HackerRank): move one of k soldiers along an edge of a graph without cycles. Who cannot move loses.
All games of a file are played on one graph."""

from perfectplay import Dag

FORMAT = 2
LAYOUT = "n m / paths[m][2] / T : k / soldiers[k]"
LIMITS = {"n": (2, 10**5), "m": (1, 10**6), "T": (1, 10**5), "k": (1, 100), "soldiers": (1, "n")}
SAY = ("Bumi", "Iroh")


def moves(soldiers: tuple[int, ...], *, paths: Dag):
    for i, here in enumerate(soldiers):
        for u, v in paths:
            if u == here:
                yield (*soldiers[:i], v, *soldiers[i + 1 :])
