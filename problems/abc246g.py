"""Game on Tree 3 (AtCoder ABC246 G): vertices 2..n carry numbers, and a piece starts at the root, 1. Aoki (P1) sets a
number to 0, then Takahashi moves the piece to a child. He may then end the game, and at a leaf he must. The answer is
the number under the piece at the end, which Takahashi wants large and Aoki small."""

from perfectplay import Move, Tree

FORMAT = 2
LAYOUT = "n / a[n-1] / edges[n-1][2]"
LIMITS = {"n": (2, 2 * 10**5), "a": (1, 10**9)}
SCORING = True
ASK = "second"


def start(a: tuple[int, ...], *, edges: Tree):
    return a, 1, 0


def moves(a, here, parent, *, edges, player):
    def children(v, above):
        return [x + y - v for x, y in edges if v in (x, y) and above not in (x, y)]

    if here is None:
        return
    if player == 1:
        for i in range(len(a)):
            yield Move(((*a[:i], 0, *a[i + 1 :]), here, parent))
    else:
        for child in children(here, parent):
            yield Move((a, None, None), gain=a[child - 2])
            if children(child, here):
                yield Move((a, child, here))
