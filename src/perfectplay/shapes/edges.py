"""What trees and graphs have in common: a list of edges on the vertices 1..n."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from perfectplay.model.annotations import Edge
from perfectplay.model.board import Network
from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Span, Style
from perfectplay.model.errors import InputError
from perfectplay.model.shape import Shape
from perfectplay.model.wording import plural
from perfectplay.shapes.integer import Integer
from perfectplay.shapes.list import List

Edges = tuple[Edge, ...]


class Structure(List):
    """A list whose elements are not free, so that nothing a plain list does to make cases applies."""

    has_structure = True
    usual_length: str
    styles = tuple(Style(top=top) for top in (2, 6, 40))

    def __init__(self, item: Shape, noun: str) -> None:
        super().__init__(item)
        self.noun = noun
        self.has_free_numbers = False

    def default_lengths(self, name: str) -> tuple[str, ...]:
        return (self.usual_length, *super().default_lengths(name)[1:])

    def size(self, value: Any) -> int:
        return pairs_among(len(value) + 1)

    def sizes(self, domain: Domain) -> Span:
        return Span(pairs_among(domain.length.low + 1), pairs_among(domain.length.high + 1))

    def within(self, value: Any, domain: Domain) -> bool:
        return domain.length.holds(len(value)) and self.flaw_in(value, domain.vertices) is None

    def collect(self, value: Any, contents: Contents) -> None:
        contents.lengths.add(len(value))

    # A list's ways to change its numbers or its length would break the structure.
    larger = Shape.larger
    map_numbers = Shape.map_numbers
    with_number = Shape.with_number
    with_length = Shape.with_length


class EdgeList(Structure):
    is_directed = False

    def __init__(self, noun: str, edge: Shape | None = None) -> None:
        super().__init__(edge or List(Integer(), 2), noun)
        self.grammar_type = "e"

    def read(self, tokens: Sequence[str], name: str) -> Any:
        words, width = " ".join(tokens).replace(",", " ").split(), 3 if self.label else 2
        if not all(map(str.isdecimal, words[::width] + words[1::width])):
            return super().read(tokens, name)
        if len(words) % width:  # They stand as a judge writes them, or as 1,2 2,3.
            taken = "three" if self.label else "two"
            raise InputError(f"{name} has {plural(len(words), 'number')}, but each edge takes {taken}", name)
        values = [self.leaf.read_token(word, name) for word in words]
        return self.conform([values[at : at + width] for at in range(0, len(values), width)], name)

    def write_field(self, value: Any) -> str:
        has_a_comma = any(edge[-1] == "," for edge in value)
        return self.write(value) if has_a_comma or not value else " ".join(",".join(map(str, edge)) for edge in value)

    def panel(self, name: str, value: Any, marks: Mapping[Any, str]) -> Network:
        edges = tuple((u, v) for u, v, *_ in value)
        labels = {(u, v): str(label[0]) for u, v, *label in value if label}
        kind: Any = "digraph" if self.is_directed else "graph" if self.needs_vertices else "tree"
        return Network(name, edges, marks, kind, labels)

    def show(self, value: Any, marks: Mapping[Any, str]) -> str:
        sign = ">" if self.is_directed else "-"
        edges = (f"{u}{sign}{v}" + (f"({label[0]})" if label else "") for u, v, *label in value)
        lines = [" ".join(edges) or "no edge"]
        if marks:
            lines.append(", ".join(f"{mark} at {vertex}" for vertex, mark in marks.items()))
        return "\n".join(lines)

    def in_order(self, edges: Iterable[Edge]) -> Edges:
        """Sorts edges into the one form in which graphs are enumerated."""
        return tuple(sorted(edges if self.is_directed else ((min(edge), max(edge)) for edge in edges)))

    def jumbled(self, edges: Iterable[Edge], rng: Random) -> Edges:
        listed = [(u, v) if self.is_directed or rng.random() < 0.5 else (v, u) for u, v in edges]
        rng.shuffle(listed)
        return tuple(listed)


def pairs_among(vertices: int) -> int:
    """The size of a tree or a graph. There are so many of each that the next vertex must weigh more than a number."""
    return vertices * (vertices - 1) // 2


def vertices_for(pairs: int) -> int | None:
    vertices = (1 + math.isqrt(1 + 8 * pairs)) // 2
    return vertices if pairs_among(vertices) == pairs else None


def renamed(edges: Iterable[Edge], name_of: Callable[[int], int]) -> Edges:
    return tuple((name_of(u), name_of(v)) for u, v in edges)


def relabelled(edges: Iterable[Edge], vertices: int, rng: Random) -> Edges:
    return renamed(edges, [0, *rng.sample(range(1, vertices + 1), vertices)].__getitem__)


def with_two_swapped(edges: Iterable[Edge], vertices: int, rng: Random) -> Edges:
    one, other = rng.randint(1, vertices), rng.randint(1, vertices)
    return renamed(edges, lambda vertex: {one: other, other: one}.get(vertex, vertex))


def neighbours_of(vertex: int, edges: Iterable[Edge]) -> list[int]:
    return [u + v - vertex for u, v in edges if vertex in (u, v)]


def without_vertex(edges: Iterable[Edge], gone: int, heir: int | None = None) -> Edges:
    """Removes a vertex. Its edges go to the `heir`, if there is one, and later vertices move down by one."""
    kept = renamed(edges, lambda vertex: heir if vertex == gone and heir else vertex)
    kept = tuple((u, v) for u, v in kept if u != v and gone not in (u, v))
    return renamed(kept, lambda vertex: vertex - 1 if vertex > gone else vertex)


def random_parents(rng: Random, vertices: int) -> list[int]:
    """Draws the parents of the vertices from 2 on, in one of the forms of tree that break solutions."""
    form = rng.choice(("path", "star", "caterpillar", "broom", "spider", "binary", "deep", "shallow", "shallow"))
    spine, legs = 1 + int(vertices * rng.random()), rng.choice((2, 3, 3, 4, 5))
    parent_of: dict[str, Callable[[int], int]] = {
        "path": lambda child: child - 1,
        "star": lambda child: 1,
        "caterpillar": lambda child: child - 1 if child <= spine else rng.randint(1, spine),
        "broom": lambda child: min(child - 1, spine),
        "spider": lambda child: max(1, child - legs),
        "binary": lambda child: child // 2,
        "deep": lambda child: rng.randint(max(1, child - legs), child - 1),
        "shallow": lambda child: rng.randint(1, child - 1),
    }
    return list(map(parent_of[form], range(2, vertices + 1)))


def path_and_star(vertices: int) -> tuple[tuple[int, ...], ...]:
    """Returns the parents in the deepest tree and in the widest one."""
    return tuple(range(1, vertices)), (1,) * (vertices - 1)


def edges_of(parents: Sequence[int]) -> Edges:
    return tuple((parent, child) for child, parent in enumerate(parents, 2))
