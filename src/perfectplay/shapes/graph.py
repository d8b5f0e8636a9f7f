"""Graphs, with directions or without, as their edges. The domain gives the number of vertices."""

from collections.abc import Iterator
from itertools import combinations, permutations
from random import Random
from typing import Any, ClassVar

from perfectplay.model import annotations
from perfectplay.model.annotations import Edge
from perfectplay.model.domain import Domain, Scale, Span
from perfectplay.model.shape import VERTEX_DEPTH, Shape, ShapeOf
from perfectplay.shapes.edges import (
    EdgeList,
    Edges,
    edges_of,
    neighbours_of,
    pairs_among,
    path_and_star,
    random_parents,
    relabelled,
    vertices_for,
    with_two_swapped,
    without_vertex,
)
from perfectplay.shapes.sequences import shortened

DENSEST = 30
"""The most edges for each vertex in a random graph."""


class GraphShape(EdgeList):
    plural_noun = "graphs"
    examples: ClassVar[tuple[object, ...]] = (annotations.Graph,)
    usual_length = "m"
    needs_vertices = True
    has_only_forward_edges = True
    """Whether the vertices can be numbered so that each edge leads upwards, as in a graph with no directions."""

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls("a graph") if annotation is annotations.Graph else None

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        seen: set[tuple[int, int]] = set()
        for at, (u, v) in enumerate(value):
            if not (1 <= u <= n and 1 <= v <= n):
                return at, f"edge {u} {v} has a vertex outside 1..{n}"
            if u == v:
                return at, f"edge {u} {v} is a loop"
            if (u, v) in seen:
                return at, f"edge {u} {v} stands in it twice"
            seen |= {(u, v), (v, u)}
        return None

    def size(self, value: Any) -> int:
        return self._possible_count(max(map(max, value), default=0))

    def sizes(self, domain: Domain) -> Span:
        return Span(domain.length.low, self._possible_count(domain.vertices))

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        """Yields every labelled graph, with its edges in one order."""
        highest = vertices_for(size // 2 if self.is_directed else size)
        if highest and self._possible_count(highest) == size and highest <= domain.vertices:
            for count in range(domain.length.low, min(domain.length.high, self._most_edges(highest)) + 1):
                chosen = combinations(self._all_edges(highest), count)
                yield from (edges for edges in chosen if self.size(edges) == size)

    def random_length(self, rng: Random, scale: Scale, domain: Domain, depth: int) -> int:
        vertices, most = domain.vertices, self._most_edges(domain.vertices)
        if depth == VERTEX_DEPTH:
            return max(2, scale.length)
        most = min(most, DENSEST * vertices)
        counts = (vertices - 1, vertices, rng.randint(vertices, 2 * vertices), rng.randint(0, most), most)
        return min(most, *rng.choices(counts, weights=(2, 2, 9, 6, 1)))

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        is_connected, is_forward = rng.random() < 0.7, rng.random() < 0.5
        is_relabelled, is_jumbled = rng.random() < 0.7, rng.random() < 0.6
        vertices = domain.vertices
        spanning = list(edges_of(random_parents(rng, vertices)))
        count = min(domain.length.clamp(self.random_length(rng, scale, domain, 0)), self._most_edges(vertices))
        # Without directions, forward edges are all that there are. With them, they make a graph with no cycle.
        is_forward = self.has_only_forward_edges or (is_forward and count <= pairs_among(vertices))
        edges = _filled(spanning[:count] if is_connected else [], count, vertices, is_forward, rng)
        if is_relabelled:
            edges = relabelled(edges, vertices, rng)
        return self.jumbled(edges, rng) if is_jumbled else self.in_order(edges)

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        """Yields a path and a star, each with enough of the value's other edges to keep their number."""
        for parents in path_and_star(domain.vertices):
            spanning = edges_of(parents)[: len(value)]
            taken = {frozenset(edge) for edge in spanning}
            yield (*spanning, *(edge for edge in value if frozenset(edge) not in taken))[: len(value)]

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        vertices = domain.vertices
        [how] = rng.choices(("add", "remove", "move", "swap"), weights=(3, 3, 3, 2))
        if vertices < 2:
            return value
        if how == "swap":
            return self.in_order(with_two_swapped(value, vertices, rng))
        edges = list(self.in_order(value))
        ends = rng.sample(range(1, vertices + 1), 2)
        if edges and (how != "add" or not domain.length.holds(len(edges) + 1)):
            gone = edges.pop(rng.randrange(len(edges)))
            if how == "remove" and domain.length.holds(len(edges)):
                return tuple(edges)
            kept = rng.randrange(2)
            ends[kept] = gone[kept]
        changed = self.in_order([*edges, (ends[0], ends[1])])
        return changed if self.within(changed, domain) else value

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        yield from shortened(value, domain.length.low)
        used = {vertex for edge in value for vertex in edge}
        for unused in sorted(set(range(1, max(used, default=0))) - used)[:1]:
            yield without_vertex(value, unused)
        if self.in_order(value) != value:
            yield self.in_order(value)

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        if depth != VERTEX_DEPTH:
            yield from super().dropped(value, at, depth)
            return
        for heir in (None, *neighbours_of(at + 1, value)[:2]):
            yield tuple(dict.fromkeys(self.in_order(without_vertex(value, at + 1, heir))))

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        if depth != VERTEX_DEPTH:
            return self.near(value, rng, domain._replace(lengths=(Span(len(value), len(value) + 1),)))
        new = domain.vertices + 1
        if value and rng.random() < 0.5:  # In the middle of an edge.
            u, v = split = rng.choice(value)
            return self.in_order([*(edge for edge in value if edge != split), (u, new), (new, v)])
        return self.in_order([*value, (rng.randint(1, new - 1), new)]) if new > 1 else value

    def _most_edges(self, vertices: int) -> int:
        return pairs_among(vertices) * (1 if self.has_only_forward_edges else 2)

    def _possible_count(self, vertices: int) -> int:
        return pairs_among(vertices) * (2 if self.is_directed else 1)

    def _all_edges(self, vertices: int) -> list[Edge]:
        return _possible_edges(vertices, is_forward=not self.is_directed)


class DigraphShape(GraphShape):
    plural_noun = "directed graphs"
    examples: ClassVar[tuple[object, ...]] = (annotations.Digraph,)
    is_directed = True
    has_only_forward_edges = False

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls("a directed graph") if annotation is annotations.Digraph else None

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        seen = set()
        for at, (u, v) in enumerate(value):
            if not (1 <= u <= n and 1 <= v <= n):
                return at, f"edge {u} {v} has a vertex outside 1..{n}"
            if u == v:
                return at, f"edge {u} {v} is a loop"
            if (u, v) in seen:
                return at, f"edge {u} {v} stands in it twice"
            seen.add((u, v))
        return None


def _possible_edges(vertices: int, is_forward: bool) -> list[Edge]:
    numbers = range(1, vertices + 1)
    return list(combinations(numbers, 2) if is_forward else permutations(numbers, 2))


def _filled(edges: list[Edge], count: int, vertices: int, is_forward: bool, rng: Random) -> Edges:
    chosen = dict.fromkeys(edges)
    if 2 * count > pairs_among(vertices):  # Drawing would mostly hit those that are there.
        others = [edge for edge in _possible_edges(vertices, is_forward) if edge not in chosen]
        return (*chosen, *rng.sample(others, count - len(chosen)))
    while len(chosen) < count:
        ends = iter(rng.choices(range(1, vertices + 1), k=2 * (count - len(chosen))))
        for u, v in zip(ends, ends, strict=True):
            if u != v:
                chosen[(v, u) if is_forward and v < u else (u, v)] = None
    return tuple(chosen)
