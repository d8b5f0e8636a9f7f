"""Trees, as their edges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from perfectplay.model import annotations
from perfectplay.model.domain import Domain, Scale
from perfectplay.model.shape import Shape, ShapeOf
from perfectplay.shapes.edges import (
    EdgeList,
    edges_of,
    neighbours_of,
    path_and_star,
    random_parents,
    relabelled,
    vertices_for,
    with_two_swapped,
    without_vertex,
)


class TreeShape(EdgeList):
    is_a_tree = True
    plural_noun = "trees"
    examples = (annotations.Tree,)
    usual_length = "n-1"

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls("a tree") if annotation is annotations.Tree else None

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        vertices = len(value) + 1
        leader = list(range(vertices + 1))
        for at, edge in enumerate(value):
            ends = []
            for vertex in edge:
                if not 1 <= vertex <= vertices:
                    return at, f"vertex {vertex} is outside 1..{vertices}"
                while leader[vertex] != vertex:
                    leader[vertex] = leader[leader[vertex]]
                    vertex = leader[vertex]
                ends.append(vertex)
            if ends[0] == ends[1]:
                return at, f"edge {edge[0]} {edge[1]} closes a cycle"
            leader[ends[0]] = ends[1]
        return None

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        """Yields every labelled tree, with its edges in one order."""
        vertices = vertices_for(size)
        if vertices and domain.length.holds(vertices - 1):
            for code in product(range(1, vertices + 1), repeat=max(0, vertices - 2)):
                yield self.in_order(_from_pruefer(code, vertices))

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        is_relabelled, is_jumbled = rng.random() < 0.7, rng.random() < 0.6
        vertices = domain.length.clamp(scale.length) + 1
        edges = edges_of(random_parents(rng, vertices))
        if is_relabelled:
            edges = relabelled(edges, vertices, rng)
        return self.jumbled(edges, rng) if is_jumbled else self.in_order(edges)

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        return map(edges_of, path_and_star(len(value) + 1))

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        vertices = len(value) + 1
        [how] = rng.choices(("rejoin", "swap", "extend"), weights=(5, 2, 2))
        if how == "extend" and domain.length.holds(vertices):
            return self.extended(value, 0, rng, domain)
        if how == "swap" or not value:
            return self.in_order(with_two_swapped(value, vertices, rng))
        rest = list(value)
        side = _reached(rest.pop(rng.randrange(len(rest)))[0], rest)
        others = [vertex for vertex in range(1, vertices + 1) if vertex not in side]
        return self.in_order([*rest, (rng.choice(sorted(side)), rng.choice(others))])

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        if domain.length.holds(len(value) - 1):
            for at in reversed(range(len(value) + 1)):
                yield from self.dropped(value, at, 0)
        if self.in_order(value) != value:
            yield self.in_order(value)

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        for heir in neighbours_of(at + 1, value)[:1]:
            edges = without_vertex(value, at + 1, heir)
            yield self.in_order(edges) if self.in_order(value) == value else edges

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        return (*value, (rng.randint(1, len(value) + 1), len(value) + 2))


def _from_pruefer(code: Sequence[int], vertices: int) -> Iterator[annotations.Edge]:
    """Decodes a Prüfer sequence, which names again and again the neighbour of the least leaf."""
    left = list(range(1, vertices + 1))
    for at, neighbour in enumerate(code):
        leaf = next(vertex for vertex in left if vertex not in code[at:])
        left.remove(leaf)
        yield leaf, neighbour
    if len(left) == 2:
        yield left[0], left[1]


def _reached(start: int, edges: Iterable[annotations.Edge]) -> set[int]:
    neighbours = defaultdict(list)
    for u, v in edges:
        neighbours[u].append(v)
        neighbours[v].append(u)
    found, waiting = {start}, [start]
    while waiting:
        new = set(neighbours[waiting.pop()]) - found
        found |= new
        waiting += new
    return found
