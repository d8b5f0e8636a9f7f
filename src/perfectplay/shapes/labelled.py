"""Trees and graphs whose edges each end in a weight or a letter, as in `Tree[int]` or `Digraph[str]`."""

import typing
from collections.abc import Callable, Iterable, Iterator
from random import Random
from types import GenericAlias
from typing import Any

from perfectplay.model import annotations
from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Scale, Span
from perfectplay.model.errors import InputError
from perfectplay.model.shape import FlawFinder, Shape, ShapeOf
from perfectplay.shapes.edges import EdgeList, Edges
from perfectplay.shapes.integer import Integer
from perfectplay.shapes.list import List
from perfectplay.shapes.numerals import INTEGER, integer
from perfectplay.shapes.string import String

SMALL = Scale(size=2, length=2, top=2)


class LetteredEdge(List):
    """Two vertices and a letter. In a file, all three are read as text."""

    def __init__(self) -> None:
        super().__init__(String(), 3)
        self.noun, self.plain_type = "two vertices and a letter", tuple[int, int, str]
        self.depth, self.spare_dimensions = 1, 0

    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        try:
            *ends, letter = value
            u, v = (integer(end) if isinstance(end, str) and INTEGER.match(end) else end for end in ends)
            if isinstance(letter, str) and len(letter) == 1:
                return Integer().conform(u, name), Integer().conform(v, name), letter
        except (TypeError, ValueError, InputError):
            pass
        raise self.misfit(value, name, index)

    def write_inside(self, value: Any) -> str:
        return f"[{value[0]},{value[1]},{self.item.write_inside(value[2])}]"

    def lines(self, value: Any) -> list[list[str]]:
        return [list(map(str, value))]


class LabelledEdges(EdgeList):
    """The structure is left to the `bare` shape, and the labels, in the order of the edges, to a list or a string."""

    plural_noun = "lists of edges"
    examples = tuple(
        GenericAlias(kind, label)
        for kind, label in ((annotations.Tree, int), (annotations.Graph, str), (annotations.Dag, str))
    )

    def __init__(self, bare: EdgeList, has_weights: bool) -> None:
        edge = List(Integer(), 3) if has_weights else LetteredEdge()
        super().__init__(f"{bare.noun} with {'weights' if has_weights else 'letters'}", edge)
        self.bare, self.is_a_tree = bare, bare.is_a_tree
        self.label = Integer() if has_weights else String()
        self._labels = List(Integer()) if has_weights else String()
        self.has_free_numbers, self.grammar_type = has_weights, "r" if has_weights else None
        self.needs_vertices, self.is_directed = bare.needs_vertices, bare.is_directed
        self.usual_length = bare.usual_length

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
        bare = shape_of(origin) if origin and arguments in ((int,), (str,)) else None
        return cls(bare, has_weights=arguments == (int,)) if isinstance(bare, EdgeList) else None

    @property
    def flaw_finders(self) -> tuple[FlawFinder, ...]:
        return self.bare.flaw_finders

    def size(self, value: Any) -> int:
        return self.bare.size(_ends(value)) + self._labels.size(self._labels_of(value)) - len(value)

    def sizes(self, domain: Domain) -> Span:
        edges, labels, count = self.bare.sizes(domain), self._labels.sizes(domain), domain.length
        return Span(edges.low + labels.low - count.low, edges.high + labels.high - count.high)

    def within(self, value: Any, domain: Domain) -> bool:
        return self.bare.within(_ends(value), domain) and self._labels.within(self._labels_of(value), domain)

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        for own_size in range(size + 1) if self.has_free_numbers else [size]:
            for edges in self.bare.of_size(own_size, domain):
                every = self._labels.of_size(size - own_size + len(edges), _of_length(domain, len(edges)))
                yield from (_joined(edges, labels) for labels in every)

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        edges = self.bare.random(rng, scale, domain)
        return _joined(edges, self._labels.random(rng, scale, _of_length(domain, len(edges))))

    def random_length(self, rng: Random, scale: Scale, domain: Domain, depth: int) -> int:
        return self.bare.random_length(rng, scale, domain, depth)

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        if value and rng.random() < 0.5:
            labels = self._labels.near(self._labels_of(value), rng, _of_length(domain, len(value)))
            return _joined(_ends(value), labels)
        return self._moved(value, self.bare.near(_ends(value), rng, domain), self._any_label(rng, domain))

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        yield from (self._moved(value, edges) for edges in self.bare.smaller(_ends(value), domain))
        simpler = self._labels.smaller(self._labels_of(value), _of_length(domain, len(value)))
        yield from (_joined(_ends(value), labels) for labels in simpler)

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        specials = self.bare.special_values(_ends(value), rng, domain)
        return (_joined(edges, self._labels_of(value)) for edges in specials)

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        return (self._moved(value, edges) for edges in self.bare.dropped(_ends(value), at, depth))

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        return self._moved(value, self.bare.extended(_ends(value), depth, rng, domain), self._any_label(rng, domain))

    def collect(self, value: Any, contents: Contents) -> None:
        self._labels.collect(self._labels_of(value), contents)

    def map_numbers(self, value: Any, change: Callable[[int], int]) -> Any:
        return _joined(_ends(value), self._labels.map_numbers(self._labels_of(value), change))

    def with_number(self, value: Any, number: int) -> Iterator[Any]:
        return (_joined(_ends(value), labels) for labels in self._labels.with_number(self._labels_of(value), number))

    def with_text(self, value: Any, text: str) -> Iterator[Any]:
        every = self._labels.with_text(self._labels_of(value), text)
        return (_joined(_ends(value), labels) for labels in every)

    def in_order(self, edges: Iterable[Any]) -> Any:
        listed = tuple(edges)
        return self._moved(listed, self.bare.in_order(_ends(listed)))

    def _labels_of(self, value: Any) -> Any:
        labels = [edge[2] for edge in value]
        return tuple(labels) if self.has_free_numbers else "".join(labels)

    def _any_label(self, rng: Random, domain: Domain) -> Any:
        return self._labels.random(rng, SMALL, _of_length(domain, 1))[0]

    def _moved(self, value: Any, edges: Edges, spare: Any = None) -> Any:
        """Gives other edges the labels of a value. A new edge gets one that is left over, or else the `spare`."""
        key = tuple if self.is_directed else frozenset
        by_edge = {key(edge[:2]): edge[2] for edge in value}
        kept = [by_edge.pop(key(edge), None) for edge in edges]
        left_over = iter(by_edge.values())
        return _joined(edges, [next(left_over, spare) if label is None else label for label in kept])


def _ends(value: Any) -> Edges:
    return tuple([(edge[0], edge[1]) for edge in value])


def _joined(edges: Edges, labels: Iterable[Any]) -> Any:
    return tuple([(u, v, label) for (u, v), label in zip(edges, labels, strict=False)])


def _of_length(domain: Domain, length: int) -> Domain:
    return domain._replace(lengths=(Span(length, length),))
