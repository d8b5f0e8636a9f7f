"""Game on Tree (AtCoder AGC017 D): cut an edge, and discard the piece without vertex 1. Who cannot move loses.

A state is the edges that are left, each from parent to child.
"""

from collections import defaultdict

from perfectplay import Move, Tree

FORMAT = 2
LAYOUT = "n / edges[n-1][2]"
LIMITS = {"n": (2, 100_000)}
SAY = ("Alice", "Bob")


def start(edges: Tree):
    def below(vertex, parent):
        children = [a + b - vertex for a, b in edges if vertex in (a, b) and parent not in (a, b)]
        return tuple(edge for child in children for edge in ((vertex, child), *below(child, vertex)))

    return below(1, 0)


def shape(tree, vertex):
    """What hangs from the vertex, without the numbers."""
    return "1" + "".join(sorted(shape(tree, child) for parent, child in tree if parent == vertex)) + "0"


def branch(tree, top):
    """The edge that `top` hangs from, and all below it, the simplest branches first."""
    children = sorted((child for parent, child in tree if parent == top), key=lambda child: shape(tree, child))
    above = tuple(edge for edge in tree if edge[1] == top)
    return above + tuple(edge for child in children for edge in branch(tree, child))


def moves(tree):
    for parent, child in branch(tree, 1):
        gone = branch(tree, child)
        yield Move(tuple(edge for edge in tree if edge not in gone), name=f"cut {parent}-{child}")


def parts(tree):
    return [branch(tree, child) for parent, child in tree if parent == 1]


def canonical(tree):
    return shape(tree, 1)


def show(tree):
    return Tree(tree, marks={1: "root"})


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
