"""Cat and Mouse (LeetCode 913): the mouse (P1, at vertex 1) and the cat (P2, at 2) step along edges by turns.

The mouse wins on reaching the hole at 0, where the cat may not go. The cat wins by meeting the mouse.
Endless play is a draw. `graph` lists each vertex's neighbours.
"""

from itertools import combinations

from perfectplay import Move


def start(graph: tuple[tuple[int, ...], ...]):
    return graph, 1, 2


def outcome(graph, mouse, cat, *, player):
    if mouse not in (0, cat):
        return None
    return "win" if player == (1 if mouse == 0 else 2) else "loss"


def moves(graph, mouse, cat, *, player):
    if player == 1:
        return [Move((graph, to, cat), name=f"mouse to {to}") for to in graph[mouse]]
    return [Move((graph, mouse, to), name=f"cat to {to}") for to in graph[cat] if to != 0]


def valid(graph):
    return len(graph) >= 3 and bool(graph[1]) and any(graph[2]) and all(0 <= v < len(graph) for n in graph for v in n)


def cases(n):
    pairs = list(combinations(range(n), 2))
    for chosen in range(2 ** len(pairs)):
        edges = [pair for bit, pair in enumerate(pairs) if chosen >> bit & 1]
        yield {"graph": [[a + b - v for a, b in edges if v in (a, b)] for v in range(n)]}
