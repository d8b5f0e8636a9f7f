"""Cells that follow each other in a table over ranges of integers, which native search can count through itself."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from math import prod
from typing import NamedTuple

from perfectplay.model.domain import HUGE
from perfectplay.model.move import Position


class CellRun(NamedTuple):
    """A run of `size` cells of a table, from cell number `first` on. The last span changes fastest."""

    spans: list[range]
    first: int
    size: int

    def inputs(self) -> Iterator[tuple[int, ...]]:
        number, end = self.first, self.first + self.size
        while number < end:
            row = self.spans[-1][number % len(self.spans[-1]) :][: end - number]
            yield from zip(*map(repeat, self._cell(number)[:-1]), row, strict=False)
            number += len(row)

    def buffer(self) -> list[int]:
        """Serializes the run as `cells` in `requests.hpp` reads it."""
        buffer = [self.size, min(prod(map(len, self.spans)), HUGE)]
        for at, span in zip(self._cell(self.first), self.spans, strict=True):
            buffer += at, span.start, span[-1], span.step
        return buffer

    def _cell(self, number: int) -> tuple[int, ...]:
        cell = []
        for span in reversed(self.spans):
            number, at = divmod(number, len(span))
            cell.append(span[at])
        return tuple(reversed(cell))


def as_positions(inputs: Iterable[tuple[int, ...]]) -> list[Position]:
    """Turns cells into positions, for rules with no `start`."""
    return [Position(cell if len(cell) > 1 else cell[0]) for cell in inputs]
