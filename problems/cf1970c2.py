"""Game on Tree (Medium) (Codeforces 1970C2): a stone starts at u. Move it to a neighbour that it has not visited. Who
cannot move loses. There is one round, so t is 1."""

from perfectplay import Tree

FORMAT = 2
LAYOUT = "n t / edges[n-1][2] / u"
LIMITS = {"n": (2, 2 * 10**5), "t": (1, 1), "u": (1, "n")}
SAY = ("Ron", "Hermione")


def start(u: int, *, edges: Tree):
    return u, frozenset([u])


def moves(here, seen, *, edges):
    for edge in edges:
        to = sum(edge) - here
        if here in edge and to not in seen:
            yield to, seen | {to}
