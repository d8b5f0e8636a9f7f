"""Painters' Duel (Google Kick Start 2020): step to a touching free cell of a triangle, and claim it.

Row r has the cells (r, 1) to (r, 2r - 1), and c cells are closed. Who cannot step is skipped.
The answer is P1's cells minus P2's.
"""

from perfectplay import Grid, Move

FORMAT = 2
LAYOUT = "T / s ra pa rb pb c / (r p)[c]"
LIMITS = {
    "T": (1, 100),
    "s": (2, 6),
    "c": (0, "s * s - 2"),
    "ra": (1, "s"),
    "pa": (1, "2 * ra - 1"),
    "rb": (1, "s"),
    "pb": (1, "2 * rb - 1"),
    "r": (1, "s"),
    "p": (1, "2 * s - 1"),
}
PREFIX = "Case #{case}: "
SCORING = True
STUCK = "pass"


def start(s: int, ra: int, pa: int, rb: int, pb: int, r: tuple[int, ...], p: tuple[int, ...]):
    cells = frozenset((row, place) for row in range(1, s + 1) for place in range(1, 2 * row))
    return cells - {(ra, pa), (rb, pb), *zip(r, p, strict=True)}, (ra, pa), (rb, pb)


def moves(free, first, second, *, player):
    row, place = first if player == 1 else second
    across = (row + 1, place + 1) if place % 2 else (row - 1, place - 1)
    for to in ((row, place - 1), (row, place + 1), across):
        if to in free:
            painters = (to, second) if player == 1 else (first, to)
            yield Move((free - {to}, *painters), gain=1, name=f"step to {to[0]},{to[1]}")


def valid(s, ra, pa, rb, pb, r, p):
    cells = [(ra, pa), (rb, pb), *zip(r, p, strict=True)]
    return len(set(cells)) == len(cells) and all(place < 2 * row for row, place in cells)


def show(free, first, second):
    rows = range(1, max(row for row, _ in (*free, first, second)) + 1)
    cells = [
        "".join("." if (row, place) in free | {first, second} else "#" for place in range(1, 2 * row)) for row in rows
    ]
    marks = {(row - 1, place - 1): name for name, (row, place) in (("P1", first), ("P2", second))}
    return Grid([row.ljust(len(cells[-1])) for row in cells], marks)
