"""Green Hackenbush on a rooted tree; own recursive formula."""

import sys

from perfectplay import Tree

sys.setrecursionlimit(10**6)
FORMAT = 2
LAYOUT = "n / edges[n-1][2]"
LIMITS = {"n": (2, 200000)}


def moves(edges: Tree):
    for e in edges:
        rest = [f for f in edges if f != e]
        seen = {1}
        for _ in rest:
            for u, v in rest:
                if u in seen or v in seen:
                    seen.add(u)
                    seen.add(v)
        yield tuple(f for f in rest if f[0] in seen)


def formula(edges):
    adj = [[] for _ in range(len(edges) + 2)]
    for u, v in edges:
        adj[u].append(v)
        adj[v].append(u)

    def g(v, p):
        x = 0
        for w in adj[v]:
            if w != p:
                x ^= g(w, v) + 1
        return x

    return g(1, 0) != 0
