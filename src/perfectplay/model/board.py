"""A board, which is a state as a few panels that can be drawn."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

EMPTY, WALL = ".", "#"
TOKEN = "token"


class Row(NamedTuple):
    name: str
    items: tuple[str, ...]
    kind: Literal["heaps", "cards", "letters"]
    labels: tuple[str, ...] = ()
    """The names of the items. Without them, the items are numbered from 1."""


class GridPanel(NamedTuple):
    name: str
    rows: tuple[tuple[str, ...], ...]
    marks: Mapping[Any, str] = {}
    """The marks on cells, by (row, column) from 0."""
    first: int = 1
    """The number that the rules give to the first row and column."""

    @property
    def by_place(self) -> dict[tuple[int, int], str]:
        return {(y, x): cell for y, row in enumerate(self.rows) for x, cell in enumerate(row)}


class Network(NamedTuple):
    name: str
    edges: tuple[tuple[int, int], ...]
    marks: Mapping[Any, str] = {}
    kind: Literal["tree", "graph", "digraph", "unnumbered tree"] = "graph"
    labels: Mapping[tuple[int, int], str] = {}
    """The weight or the letter of each edge that has one."""

    @property
    def vertices(self) -> list[Any]:
        return list(dict.fromkeys([*(vertex for edge in self.edges for vertex in edge), *self.marks]))

    def edge_key(self, edge: tuple[int, int]) -> tuple[int, int]:
        return edge if self.kind == "digraph" else (min(edge), max(edge))


class Caption(NamedTuple):
    name: str
    text: str


Panel = Row | GridPanel | Network | Caption
Board = tuple[Panel, ...]


def piece(panel: int, *place: object) -> str:
    """Returns the name of an item, a cell, a vertex or an edge of a panel."""
    return f"{panel}:{','.join(map(str, place))}"
