"""The pieces of a board that a person would point at to make a move, from the boards before and after it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from perfectplay.model.board import Board, GridPanel, Network, Panel, Row, piece

Place = tuple[Any, ...]


def touched(before: Board, after: Board) -> list[str]:
    pieces = []
    for number, old, new in _alike(before, after):
        places: Sequence[Place] = ()
        if isinstance(old, Row) and isinstance(new, Row):
            places = [(at,) for at in _changed_items(old.items, new.items, has_places=bool(old.labels))]
        elif isinstance(old, GridPanel) and isinstance(new, GridPanel):
            places = _arrivals(old.marks, new.marks) or _changed_cells(old, new)
        elif isinstance(old, Network) and isinstance(new, Network) and old.kind != "unnumbered tree":
            places = _changed_in_network(old, new)
        pieces += [piece(number, *place) for place in places]
    return pieces


def vacated(before: Board, after: Board) -> list[str]:
    """Returns the cells and vertices that have lost their marks."""
    return [
        piece(number, *place) if isinstance(old, GridPanel) else piece(number, place)
        for number, old, new in _alike(before, after)
        if isinstance(old, GridPanel | Network) and isinstance(new, GridPanel | Network)
        for place in old.marks
        if place not in new.marks
    ]


def shared_out(board: Board, afters: Sequence[Board], pieces: Sequence[list[str]]) -> list[list[str]]:
    """Refines what each move touches, by comparing it with all the other moves of its position."""
    for number, row in enumerate(board):
        rows = [after[number] for after in afters if len(after) == len(board)]
        lists = [one.items for one in rows if isinstance(one, Row)]
        if not isinstance(row, Row) or row.labels or len(lists) != len(afters):
            continue
        if all(items == row.items or _ends_gone(row.items, items) for items in lists):
            pieces = [
                _within(own, number, _ends_gone(row.items, items)) for own, items in zip(pieces, lists, strict=True)
            ]
        elif row.kind == "heaps" and _are_in_order([row.items, *lists]):
            pieces = [_within(own, number, _twins(row, number, own)) for own in pieces]
    return _narrowed(pieces)


def _alike(before: Board, after: Board) -> Iterator[tuple[int, Panel, Panel]]:
    if len(before) == len(after):
        yield from zip(range(len(before)), before, after, strict=True)


def _changed_items(old: Sequence[str], new: Sequence[str], has_places: bool) -> list[int]:
    """Returns the indexes in the old row of the items that have changed or gone."""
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


def _changed_cells(old: GridPanel, new: GridPanel) -> list[Place]:
    """Returns the cells that differ. A grid that shrinks is taken to keep its top left corner."""
    now = new.by_place
    return [place for place, cell in old.by_place.items() if cell != now.get(place)]


def _changed_in_network(old: Network, new: Network) -> list[Place]:
    vertices = old.vertices
    if arrivals := [vertex for vertex in _arrivals(old.marks, new.marks) if vertex in vertices]:
        return [(vertex,) for vertex in arrivals]
    kept, kept_edges = set(new.vertices), set(map(new.edge_key, new.edges))
    cut = [edge for edge in map(old.edge_key, old.edges) if edge not in kept_edges]
    gone = [vertex for vertex in vertices if vertex not in kept]
    # Where a whole branch falls, it is the edge that held it, and the vertex that hung from that.
    held = [edge for edge in cut if not kept.isdisjoint(edge)] or cut
    return [*((vertex,) for vertex in gone if any(vertex in edge for edge in held) or not cut), *held]


def _ends_gone(old: Sequence[str], new: Sequence[str]) -> list[int]:
    """The indexes that are cut off, if the new row is the start or the end of the old."""
    gone = len(old) - len(new)
    at_the_start = range(gone) if old[gone:] == new else ()
    at_the_end = range(len(new), len(old)) if old[: len(new)] == new else ()
    return sorted({*at_the_start, *at_the_end})


def _are_in_order(rows: Sequence[Sequence[str]]) -> bool:
    keys = [[(len(item), item) for item in row] for row in rows]
    return any(all(row == sorted(row, reverse=is_falling) for row in keys) for is_falling in (False, True))


def _twins(row: Row, panel: int, pieces: list[str]) -> list[int]:
    """Returns all heaps that equal a touched one. In a sorted row, equal heaps stand for each other."""
    values = {item for at, item in enumerate(row.items) if piece(panel, at) in pieces}
    return [at for at, item in enumerate(row.items) if item in values]


def _within(pieces: list[str], panel: int, indexes: list[int]) -> list[str]:
    """Replaces the pieces that lie in one panel by those at these indexes."""
    return [piece(panel, at) for at in indexes] + [one for one in pieces if not one.startswith(piece(panel))]


def _narrowed(pieces: Sequence[list[str]]) -> list[list[str]]:
    """Gives each piece to the smallest moves that touch it, as with bites in Chomp. No move is left with none."""
    sets = set(map(frozenset, pieces))
    taken = {own: set().union(*(other for other in sets if other < own)) for own in sets}
    return [[one for one in own if one not in taken[frozenset(own)]] or own for own in pieces]
