"""Directed graphs without cycles."""

from collections.abc import Iterator
from random import Random
from typing import Any

from perfectplay.model import annotations
from perfectplay.model.domain import Domain
from perfectplay.model.shape import FlawFinder, Shape, ShapeOf
from perfectplay.shapes.graph import DigraphShape


class DagShape(DigraphShape):
    plural_noun = "graphs without cycles"
    examples = (annotations.Dag,)
    has_only_forward_edges = True

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls("a graph without cycles") if annotation is annotations.Dag else None

    @property
    def flaw_finders(self) -> tuple[FlawFinder, ...]:
        return DigraphShape.flaw, self.flaw

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        successors: dict[int, list[int]] = {}
        entering: dict[int, int] = {}
        for u, v in value:
            successors.setdefault(u, []).append(v)
            entering[v] = entering.get(v, 0) + 1
        removed = [u for u in successors if u not in entering]
        for u in removed:
            for v in successors.get(u, []):
                entering[v] -= 1
                if not entering[v]:
                    removed.append(v)
        if not any(entering.values()):
            return None
        # Each vertex that is left is entered from another that is left, so going backwards leads round a cycle.
        edge_into = {v: at for at, (u, v) in enumerate(value) if entering.get(u)}
        vertex, seen = min(edge_into), set()
        while vertex not in seen:
            seen.add(vertex)
            vertex = value[edge_into[vertex]][0]
        return edge_into[vertex], f"edge {value[edge_into[vertex]][0]} {vertex} lies on a cycle"

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        return filter(self._is_acyclic, super().of_size(size, domain))

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        return super().special_values([(min(edge), max(edge)) for edge in value], rng, domain)

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        return filter(self._is_acyclic, super().dropped(value, at, depth))

    def _is_acyclic(self, value: Any) -> bool:
        return self.flaw(value, None) is None
