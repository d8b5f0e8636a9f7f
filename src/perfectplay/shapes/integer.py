"""Whole numbers, of any size."""

import operator
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, ClassVar

from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Scale, Span
from perfectplay.model.shape import Shape, ShapeOf, Token
from perfectplay.shapes.brackets import is_group, read_one, ungroup_first
from perfectplay.shapes.numerals import integer, refuse_grouped_digits, refuse_mixed_separators, tidy

EXACT_FLOATS = 2**53
"""The size from which a float may already have been rounded."""
SHORT_STEPS = 12
"""Shrinking tries every step up to this one, so that it can keep a remainder."""


class Integer(Shape):
    noun = "a whole number"
    plain_type: Any = int
    plural_noun = "whole numbers"
    examples: ClassVar[tuple[object, ...]] = (int,)
    token: Token = "integer"
    has_free_numbers = True
    grammar_type = "i"

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls() if annotation is int else None

    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if hasattr(value, "__index__") and not isinstance(value, bool):
            return operator.index(value)
        if isinstance(value, float) and value.is_integer() and abs(value) < EXACT_FLOATS:
            return int(value)
        raise self.misfit(value, name, index)

    def read_token(self, token: str, name: str) -> Any:
        return integer(token, name)

    def read(self, tokens: Sequence[str], name: str) -> Any:
        return read_one(tidy(" ".join(tokens)), self, name)

    def read_cell(self, cell: str, name: str) -> Any:
        refuse_grouped_digits(cell)
        return super().read_cell(cell, name)

    def take_tokens(self, tokens: deque[str], name: str, earlier: int, later: int) -> list[str]:
        if later and is_group(tokens[0]):
            refuse_mixed_separators(" ".join(islice(tokens, 2)))
            ungroup_first(tokens, name, unwrap=True)
        return [tokens.popleft()] if tokens else []

    def write_cell(self, value: Any) -> str:
        return self.write(value)

    def size(self, value: Any) -> int:
        return int(abs(value))

    def table_axis(self, span: Span, count: int) -> range:
        return range(span.origin, min(span.origin + count, span.high + 1))

    def within(self, value: Any, domain: Domain) -> bool:
        return domain.numbers.holds(value)

    def sizes(self, domain: Domain) -> Span:
        span = domain.numbers
        return Span(abs(span.origin), max(-span.low, span.high))

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        return filter(domain.numbers.holds, (size, -size) if size else (0,))

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        least = rng.choice((0, scale.size // 2))
        return _placed(rng.randint(least, scale.size), rng, domain.numbers)

    def random_items(self, rng: Random, count: int, scale: Scale, domain: Domain) -> list[Any]:
        least = 1 if rng.random() < 0.8 else 0
        [pattern] = rng.choices(("any", "mostly least", "distinct", "multiples"), weights=(68, 10, 15, 7))
        has_a_twin, factor = rng.random() < 0.4, rng.choice((2, 2, 3))
        items = [rng.randint(least, scale.top) for _ in range(count)]
        if pattern == "mostly least":
            items = [item if rng.random() < 0.3 else least for item in items]
        elif pattern == "distinct" and count:
            items = rng.sample(range(least, least + max(scale.top, count + rng.randint(0, 2))), count)
            if has_a_twin:
                items[0] = rng.choice(items)
        elif pattern == "multiples":
            items = [item + -item % factor for item in items]
        return [_placed(item, rng, domain.numbers) for item in items]

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        step = rng.choice((-2, -1, 1, 1, 2, 2, 3, 4, rng.randint(1, 12), min(value, 50), -(value // 2)))
        return domain.numbers.clamp(value + step)

    def alike(self, value: Any, rng: Random, domain: Domain) -> Any:
        return domain.numbers.clamp(value * rng.choice((1, 1, 2)) + rng.randint(-2, 2))

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        origin = domain.numbers.origin
        distance = abs(value - origin)
        halvings = [distance >> shift for shift in range(distance.bit_length())]
        for step in dict.fromkeys([*halvings, *range(min(distance, SHORT_STEPS), 0, -1)]):
            yield value - step if value > origin else value + step

    def larger(self, value: Any, step: int, most: int, rng: Random, domain: Domain) -> Iterator[Any]:
        if value + step <= min(most, domain.numbers.high):
            yield value + step

    def collect(self, value: Any, contents: Contents) -> None:
        contents.numbers.add(value)

    def map_numbers(self, value: Any, change: Callable[[int], int]) -> Any:
        return change(value)

    def with_number(self, value: Any, number: int) -> Iterator[Any]:
        yield number


def _placed(distance: int, rng: Random, span: Span) -> int:
    """Returns the number at this distance from the span's origin. It wraps round, so as not to pile up at an end."""
    if span.low > span.high:  # One limit depends on another, and leaves no room. The case is then not valid.
        return span.low
    if span.low < span.origin and (span.high == span.origin or rng.random() < 0.5):
        return span.origin - distance % (span.origin - span.low + 1)
    return span.origin + distance % (span.high - span.origin + 1)
