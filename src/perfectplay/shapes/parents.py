"""Rooted trees, as the parent of each vertex from 2 on."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import Any, ClassVar

from perfectplay.model import annotations
from perfectplay.model.board import Network
from perfectplay.model.domain import Domain, Scale
from perfectplay.model.shape import Shape, ShapeOf
from perfectplay.shapes.edges import Structure, edges_of, path_and_star, random_parents, vertices_for, without_vertex
from perfectplay.shapes.integer import Integer


class ParentsShape(Structure):
    plural_noun = "lists of parents"
    examples: ClassVar[tuple[object, ...]] = (annotations.Parents,)
    usual_length = "n-1"

    def __init__(self, noun: str) -> None:
        super().__init__(Integer(), noun)
        self.grammar_type = "p"

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls("a list of parents") if annotation is annotations.Parents else None

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        for child, parent in enumerate(value, 2):
            if not 1 <= parent < child:
                return child - 2, f"the parent of vertex {child} is {parent}, outside 1..{child - 1}"
        return None

    def panel(self, name: str, value: Any, marks: Mapping[Any, str]) -> Network:
        return Network(name, edges_of(value), marks, "tree")

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        vertices = vertices_for(size)
        if vertices and domain.length.holds(vertices - 1):
            yield from product(*(range(1, child) for child in range(2, vertices + 1)))

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        return tuple(random_parents(rng, domain.length.clamp(scale.length) + 1))

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        return iter(path_and_star(len(value) + 1))

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        if domain.length.holds(len(value) + 1) and rng.random() < 0.3:
            return self.extended(value, 0, rng, domain)
        at = rng.randrange(len(value) or 1)
        return (*value[:at], rng.randint(1, at + 1), *value[at + 1 :])[: len(value)]

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        if domain.length.holds(len(value) - 1):
            for at in range(len(value), 0, -1):
                yield from self.dropped(value, at, 0)
        for at, parent in enumerate(value):
            for lower in dict.fromkeys((1, parent - 1)) if parent > 1 else ():
                yield (*value[:at], lower, *value[at + 1 :])

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        if 1 <= at <= len(value):  # The root stays.
            yield tuple(parent for parent, _ in without_vertex(edges_of(value), at + 1, heir=value[at - 1]))

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        return (*value, rng.randint(1, len(value) + 1))
