"""Rooted trees as lists of parents, in which a parent may have a higher number than its child."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random
from typing import Any

from perfectplay.model import annotations
from perfectplay.model.annotations import Edge
from perfectplay.model.domain import Domain, Scale
from perfectplay.model.shape import Shape, ShapeOf
from perfectplay.shapes.edges import edges_of, renamed, vertices_for
from perfectplay.shapes.parents import ParentsShape


class AnyParentsShape(ParentsShape):
    examples = (annotations.AnyParents,)

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls("a list of parents in any order") if annotation is annotations.AnyParents else None

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        children: dict[int, list[int]] = {}
        for child, parent in enumerate(value, 2):
            if not 1 <= parent <= len(value) + 1:
                return child - 2, f"the parent of vertex {child} is {parent}, outside 1..{len(value) + 1}"
            children.setdefault(parent, []).append(child)
        reached = [1]
        for vertex in reached:
            reached += children.pop(vertex, [])
        for left_over in children.values():
            return left_over[0] - 2, f"the parents of vertex {left_over[0]} go round, and never reach the root 1"
        return None

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        vertices = vertices_for(size)
        if vertices and domain.length.holds(vertices - 1):
            lists = product(range(1, vertices + 1), repeat=vertices - 1)
            yield from (parents for parents in lists if self.flaw(parents, None) is None)

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        is_relabelled, parents = rng.random() < 0.8, super().random(rng, scale, domain)
        if not is_relabelled:
            return parents
        names = [0, 1, *rng.sample(range(2, len(parents) + 2), len(parents))]
        return _parents_in(renamed(edges_of(parents), names.__getitem__))

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        yield from super().special_values(value, rng, domain)
        if value:
            yield (*range(3, len(value) + 2), 1)  # A path on which each parent comes after its child.

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        if not value or (domain.length.holds(len(value) + 1) and rng.random() < 0.3):
            return super().near(value, rng, domain)
        at = rng.randrange(len(value))
        changed = (*value[:at], rng.randint(1, len(value) + 1), *value[at + 1 :])
        return value if self.flaw(changed, None) else changed

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        return (parents for parents in super().smaller(value, domain) if self.flaw(parents, None) is None)


def _parents_in(edges: Iterable[Edge]) -> tuple[int, ...]:
    return tuple(parent for parent, _ in sorted(edges, key=lambda edge: edge[1]))
