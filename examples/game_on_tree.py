"""Game on Tree (AtCoder AGC017 D): cut an edge, and discard the piece without vertex 1. Who cannot move loses.

A state is the tree's shape: a vertex is the sorted tuple of its children.
"""

from collections import defaultdict

from perfectplay import Tree

FORMAT = 2
LAYOUT = "n / edges[n-1][2]"
LIMITS = {"n": (2, 100_000)}
SAY = ("Alice", "Bob")


def start(edges: Tree):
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


def formula(edges):
    near = defaultdict(list)
    for a, b in edges:
        near[a].append(b)
        near[b].append(a)
    order = [(1, 0)]
    for vertex, parent in order:
        order += [(child, vertex) for child in near[vertex] if child != parent]
    grundy = defaultdict(int)
    for vertex, parent in reversed(order):
        grundy[parent] ^= grundy[vertex] + 1
    return grundy[1] != 0
