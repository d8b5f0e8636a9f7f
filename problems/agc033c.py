"""Removing Coins (AtCoder AGC033 C): every vertex of a tree has a coin. Choose a vertex with coins and remove them; all
other coins move one edge towards it. Who cannot move loses."""

from perfectplay import Tree

FORMAT = 2
LAYOUT = "n / edges[n-1][2]"
LIMITS = {"n": (1, 2 * 10**5)}
SAY = ("First", "Second")


def start(*, edges: Tree):
    return tuple(range(1, len(edges) + 2))


def moves(coins, *, edges):
    for v in coins:
        towards, queue = {v: v}, [v]
        for here in queue:
            for edge in edges:
                to = sum(edge) - here
                if here in edge and to not in towards:
                    towards[to] = here
                    queue.append(to)
        yield tuple(sorted({towards[u] for u in coins if u != v}))
