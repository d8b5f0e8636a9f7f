"""Game On Leaves (Codeforces 1363C): remove a leaf of a tree. Who removes the marked vertex x wins."""

from perfectplay import Move, Tree

FORMAT = 2
LAYOUT = "T / n x / edges[n-1][2]"
LIMITS = {"T": (1, 10), "n": (1, 1000), "x": (1, "n")}
SAY = ("Ayush", "Ashish")


def start(n: int, x: int, edges: Tree):
    return frozenset(range(1, n + 1)), x, edges


def outcome(vertices, x, edges):
    return None if x in vertices else "loss"


def moves(vertices, x, edges):
    for vertex in sorted(vertices):
        rest = tuple(edge for edge in edges if vertex not in edge)
        if len(edges) - len(rest) <= 1:
            yield Move((vertices - {vertex}, x, rest), name=f"remove {vertex}")


def show(vertices, x, edges):
    return Tree(edges, marks={x: "x"} if x in vertices else {})


def formula(n, x, edges):
    return n % 2 == 0 or sum(x in edge for edge in edges) <= 1
