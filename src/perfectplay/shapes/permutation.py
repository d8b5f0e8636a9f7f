"""The numbers 1..n in some order."""

from collections.abc import Iterator
from itertools import pairwise, permutations
from random import Random
from typing import Any

from perfectplay.model import annotations
from perfectplay.model.domain import Domain, Scale
from perfectplay.model.shape import Shape, ShapeOf
from perfectplay.shapes.edges import Structure, vertices_for
from perfectplay.shapes.integer import Integer


class PermutationShape(Structure):
    plural_noun = "permutations"
    examples = (annotations.Permutation,)
    usual_length = "n"

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls(Integer(), "a permutation") if annotation is annotations.Permutation else None

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        seen = set()
        for at, item in enumerate(value):
            if not 1 <= item <= len(value):
                return at, f"{item} is outside 1..{len(value)}"
            if item in seen:
                return at, f"{item} stands in it twice"
            seen.add(item)
        return None

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        past_the_end = vertices_for(size)
        if past_the_end and domain.length.holds(past_the_end - 1):
            yield from permutations(range(1, past_the_end))

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        [form] = rng.choices(("any", "rising", "falling", "rotated"), weights=(5, 2, 2, 1))
        swaps = rng.choice((0, 0, 1, 2))
        values = list(range(1, domain.length.clamp(scale.length) + 1))
        if form == "any":
            rng.shuffle(values)
        elif form == "falling":
            values.reverse()
        elif form == "rotated":
            cut = rng.randint(0, len(values))
            values = values[cut:] + values[:cut]
        for _ in range(swaps):
            _swap_two(values, rng)
        return tuple(values)

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        if domain.length.holds(len(value) + 1) and rng.random() < 0.3:
            return self.extended(value, 0, rng, domain)
        values = list(value)
        _swap_two(values, rng)
        return tuple(values)

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        if domain.length.holds(len(value) - 1):
            for at in range(len(value)):
                yield from self.dropped(value, at, 0)
        for at, (one, following) in enumerate(pairwise(value)):
            if one > following:
                yield (*value[:at], following, one, *value[at + 2 :])

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        if at < len(value):
            gone = value[at]
            yield tuple(item - 1 if item > gone else item for item in value if item != gone)

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        at = rng.randint(0, len(value))
        return (*value[:at], len(value) + 1, *value[at:])


def _swap_two(values: list[int], rng: Random) -> None:
    if len(values) > 1:
        one, other = rng.sample(range(len(values)), 2)
        values[one], values[other] = values[other], values[one]
