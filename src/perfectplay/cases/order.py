"""Every way to give some arguments values whose sizes add up to a total."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from perfectplay.model.domain import Domain
from perfectplay.model.rules import Argument


def values_of_size(
    size: int, arguments: Sequence[Argument], domains: Mapping[str, Domain]
) -> Iterator[tuple[Any, ...]]:
    if not arguments:
        if size == 0:
            yield ()
        return
    first, *others = arguments
    for own_size in range(size + 1) if others else [size]:
        for value in first.shape.of_size(own_size, domains[first.name]):
            for rest in values_of_size(size - own_size, others, domains):
                yield (value, *rest)
