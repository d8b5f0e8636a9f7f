"""Game on Tree (AtCoder AGC017 D): cut an edge, and discard the piece without vertex 1. Who cannot move loses.

A state is the tree's shape: a vertex is the sorted tuple of its children.
"""

from itertools import product

LAYOUT = "n edges[n-1][2]"


def start(edges: tuple[tuple[int, int], ...]):
    def shape(vertex, parent):
        neighbours = [a + b - vertex for a, b in edges if vertex in (a, b)]
        return tuple(sorted(shape(child, vertex) for child in neighbours if child != parent))

    return shape(1, None)


def moves(tree):
    for i, child in enumerate(tree):
        others = tree[:i] + tree[i + 1 :]
        yield others
        for pruned in moves(child):
            yield tuple(sorted((*others, pruned)))


def parts(tree):
    return [(child,) for child in tree]


def cases(size):
    for parents in product(*(range(1, vertex) for vertex in range(2, size + 2))):
        yield {"edges": [(parent, child) for child, parent in enumerate(parents, 2)]}


def formula(edges):
    def grundy(tree):
        total = 0
        for child in tree:
            total ^= grundy(child) + 1
        return total

    return grundy(start(edges)) != 0
