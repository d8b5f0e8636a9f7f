"""Black and White Tree (AtCoder AGC014 D): P1 paints a vertex white and P2 one black, until all are painted. Then every
white vertex beside a black one turns black, all at once. P1 wins if a white one is left."""

from perfectplay import Tree

FORMAT = 2
LAYOUT = "n / edges[n-1][2]"
LIMITS = {"n": (2, 10**5)}
SAY = ("First", "Second")


def start(*, edges: Tree):
    return (0,) * (len(edges) + 1)


def outcome(colour, *, edges):
    if 0 in colour:
        return None
    white = [c == 1 for c in colour]
    for u, v in edges:
        if colour[u - 1] == 2 or colour[v - 1] == 2:
            white[u - 1] = white[v - 1] = False
    return "P1" if any(white) else "P2"


def moves(colour, *, player):
    for i, c in enumerate(colour):
        if not c:
            yield (*colour[:i], player, *colour[i + 1 :])
