"""Cat and Mouse (LeetCode 913): the mouse (P1, at vertex 2) and the cat (P2, at 3) step along edges by turns.

The mouse wins on reaching the hole at 1, where the cat may not go. The cat wins by meeting the mouse.
Endless play is a draw. The original counts its vertices from 0.
"""

from perfectplay import Graph, Move

FORMAT = 2
LAYOUT = "T / n m / edges[m][2]"
LIMITS = {"T": (1, 100), "n": (3, 50), "m": (2, "n * (n - 1) // 2")}
SAY = ("1", "2", "0")
HOLE = 1


def start(*, n: int, edges: Graph):
    return 2, 3


def outcome(mouse, cat):
    if mouse == HOLE:
        return "P1"
    return "P2" if mouse == cat else None


def moves(mouse, cat, *, edges, player):
    if player == 1:
        return [Move((to, cat), name=f"mouse to {to}") for to in neighbours(mouse, edges)]
    return [Move((mouse, to), name=f"cat to {to}") for to in neighbours(cat, edges) if to != HOLE]


def neighbours(vertex, edges):
    return [u + v - vertex for u, v in edges if vertex in (u, v)]


def valid(*, edges):
    return len(neighbours(2, edges)) > 0 and any(to != HOLE for to in neighbours(3, edges))


def show(mouse, cat, *, edges):
    return Graph(edges, marks={HOLE: "hole", mouse: "mouse", cat: "cat"})
