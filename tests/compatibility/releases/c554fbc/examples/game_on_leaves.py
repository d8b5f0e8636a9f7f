"""Game On Leaves (Codeforces 1363C): remove a leaf of a tree. Who removes the marked vertex x wins."""

from itertools import product

from perfectplay import Move

LAYOUT = "T n x edges[n-1][2]"


def start(n: int, x: int, edges: tuple[tuple[int, int], ...]):
    return frozenset(range(1, n + 1)), x, edges


def outcome(vertices, x, edges):
    return None if x in vertices else "loss"


def moves(vertices, x, edges):
    for vertex in vertices:
        rest = tuple(edge for edge in edges if vertex not in edge)
        if len(edges) - len(rest) <= 1:
            yield Move((vertices - {vertex}, x, rest), name=f"remove {vertex}")


def cases(n):
    """Every tree, with each vertex joined to an earlier one."""
    for parents in product(*(range(1, vertex) for vertex in range(2, n + 1))):
        for x in range(1, n + 1):
            yield {"n": n, "x": x, "edges": list(zip(parents, range(2, n + 1), strict=True))}


def formula(n, x, edges):
    return n % 2 == 0 or sum(x in edge for edge in edges) <= 1
