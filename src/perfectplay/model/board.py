"""A state as things to draw, and which of those a move touches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

EMPTY, WALL = ".", "#"
TOKEN = "token"
"""The mark of a token that has no name."""


class Row(NamedTuple):
    name: str
    items: tuple[str, ...]
    kind: Literal["heaps", "cards", "letters"]
    labels: tuple[str, ...] = ()
    """Where the items have names. Else they count from 1."""


class Cells(NamedTuple):
    name: str
    rows: tuple[tuple[str, ...], ...]
    marks: Mapping[Any, str] = {}
    """By (row, column), from 0."""
    first: int = 1
    """The number that the rules give to the first row and column."""


class Network(NamedTuple):
    name: str
    edges: tuple[tuple[int, int], ...]
    marks: Mapping[Any, str] = {}
    kind: Literal["tree", "graph", "digraph", "unnumbered tree"] = "graph"

    @property
    def vertices(self) -> list[Any]:
        return list(dict.fromkeys([*(vertex for edge in self.edges for vertex in edge), *self.marks]))

    def edge_key(self, edge: tuple[int, int]) -> tuple[int, int]:
        return edge if self.kind == "digraph" else (min(edge), max(edge))


class Caption(NamedTuple):
    name: str
    text: str


Panel = Row | Cells | Network | Caption
Board = tuple[Panel, ...]


def piece(panel: int, *place: object) -> str:
    """The name of an item, a cell, a vertex or an edge."""
    return f"{panel}:{','.join(map(str, place))}"


def touched(before: Board, after: Board) -> list[str]:
    """The pieces of the first board that a person would point at for this change."""
    if len(before) != len(after):
        return []
    pieces = []
    for number, (old, new) in enumerate(zip(before, after, strict=True)):
        places: Sequence[tuple[Any, ...]] = ()
        if isinstance(old, Row) and isinstance(new, Row):
            places = [(at,) for at in changed_items(old.items, new.items, has_places=bool(old.labels))]
        elif isinstance(old, Cells) and isinstance(new, Cells):
            places = _changed_cells(old, new)
        elif isinstance(old, Network) and isinstance(new, Network) and old.kind != "unnumbered tree":
            places = _changed_in_network(old, new)
        pieces += [piece(number, *place) for place in places]
    return pieces


def changed_items(old: Sequence[Any], new: Sequence[Any], has_places: bool = False) -> list[int]:
    """The indexes in the old row."""
    if len(old) == len(new):
        in_place = [at for at, (one, other) in enumerate(zip(old, new, strict=True)) if one != other]
        if has_places or len(in_place) < 2:
            return in_place
    if len(new) < len(old):  # Where neighbours are equal, any of them may be the one that is gone.
        gone = len(old) - len(new)
        starts = [at for at in range(len(new) + 1) if (*old[:at], *old[at + gone :]) == tuple(new)]
        if starts:
            return list(range(starts[0], starts[-1] + gone))
    lost = Counter(old) - Counter(new)
    if len(old) == len(new) and (len(lost) != 1 or (len(in_place) <= 2 and lost.total() > 1)):
        return in_place
    return [at for at, item in enumerate(old) if item in lost]


def _arrivals(old: Mapping[Any, str], new: Mapping[Any, str]) -> list[Any]:
    """The places that have a mark which they had not."""
    return [
        place for place, mark in new.items() if mark not in old.get(place, "").split(", ") and mark != old.get(place)
    ]


def _changed_cells(old: Cells, new: Cells) -> list[tuple[int, int]]:
    if list(map(len, old.rows)) != list(map(len, new.rows)):
        return []
    places = [(y, x) for y, row in enumerate(old.rows) for x, cell in enumerate(row) if cell != new.rows[y][x]]
    return _arrivals(old.marks, new.marks) or places


def _changed_in_network(old: Network, new: Network) -> list[tuple[Any, ...]]:
    vertices = old.vertices
    if arrivals := [vertex for vertex in _arrivals(old.marks, new.marks) if vertex in vertices]:
        return [(vertex,) for vertex in arrivals]
    kept, kept_edges = set(new.vertices), set(map(new.edge_key, new.edges))
    cut = [edge for edge in map(old.edge_key, old.edges) if edge not in kept_edges]
    gone = [vertex for vertex in vertices if vertex not in kept]
    # Where a whole branch falls, it is the edge that held it, and the vertex that hung from that.
    held = [edge for edge in cut if not kept.isdisjoint(edge)] or cut
    return [*((vertex,) for vertex in gone if any(vertex in edge for edge in held) or not cut), *held]


def twins(board: Board, afters: Sequence[Board]) -> dict[str, list[str]]:
    """Where every move leaves the heaps in order, equal heaps stand for each other."""
    found = {}
    for number, row in enumerate(board):
        if not isinstance(row, Row) or row.kind != "heaps" or row.labels:
            continue
        rows = [one[number] for one in (board, *afters) if len(one) == len(board)]
        lists = [[(len(item), item) for item in one.items] for one in rows if isinstance(one, Row)]
        if any(all(one == sorted(one, reverse=is_falling) for one in lists) for is_falling in (False, True)):
            for at, item in enumerate(row.items):
                found[piece(number, at)] = [piece(number, to) for to, other in enumerate(row.items) if other == item]
    return found
