"""Tree Tag (Codeforces 1404B): Alice at a jumps at most da edges, and Bob at b at most db. Either may stay.
Alice wins if they ever share a vertex, and Bob if they never do."""

from perfectplay import Tree

FORMAT = 2
LAYOUT = "T / n a b da db / edges[n-1][2]"
LIMITS = {
    "T": (1, 10**4),
    "n": (2, 10**5),
    "a": (1, "n"),
    "b": (1, "n"),
    "da": (1, "n-1"),
    "db": (1, "n-1"),
    "sum(n)": (2, 10**5),
}
SAY = ("Alice", "Bob")
ENDLESS = "P2"


def within(edges, source, distance):
    seen = {source}
    for _ in range(distance):
        seen |= {v for u, v in edges if u in seen} | {u for u, v in edges if v in seen}
    return seen


def outcome(a, b):
    return "P1" if a == b else None


def moves(a: int, b: int, *, da: int, db: int, edges: Tree, player):
    if player == 1:
        return [(to, b) for to in within(edges, a, da)]
    return [(a, to) for to in within(edges, b, db)]


def valid(a, b):
    return a != b
