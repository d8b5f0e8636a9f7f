"""Annotations for inputs with a structure. The rules get plain tuples; `show` may return one of these, with marks.

`Tree[int]` has edges (u, v, weight), and `Tree[str]` edges (u, v, letter). So have the graphs.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Self

Edge = tuple[int, int]


class Drawing(tuple[Any, ...]):
    marks: dict[Any, str]

    def __new__(cls, items: Iterable[Any] = (), marks: Mapping[Any, object] | None = None) -> Self:
        drawing = super().__new__(cls, items)
        drawing.marks = {place: str(mark) for place, mark in (marks or {}).items()}
        return drawing


class Tree(Drawing):
    """The n - 1 edges (u, v) of a tree on 1..n. `marks` are by vertex."""


class Graph(Drawing):
    """Edges (u, v) on 1..n, with no loop and no repeat. n is the input or parameter of that name."""


class Digraph(Drawing):
    """Edges (u, v) on 1..n that lead from u to v, with no loop and no repeat."""


class Dag(Drawing):
    """Edges (u, v) on 1..n that lead from u to v, with no cycle and no repeat."""


class Grid(Drawing):
    """Rows of equal length, each a string. `marks` are by (row, column), from 0."""


class Parents(tuple[int, ...]):
    """The parents of vertices 2..n of a tree rooted at 1, each a smaller number than its child."""


class AnyParents(tuple[int, ...]):
    """The parents of vertices 2..n of a tree rooted at 1, whose vertices are numbered in any order."""


class Permutation(tuple[int, ...]):
    """The numbers 1..n in some order."""
