"""A list of numbers for each sample, laid end to end in one array, so that NumPy can work on all at once."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from perfectplay.model.expert import Array

LARGEST = 2**61
"""Where numbers pass 64 bits, they are cut to this. No feature of that size is used."""
NEUTRAL: dict[np.ufunc, int] = {np.maximum: -LARGEST, np.minimum: LARGEST}


def as_array(numbers: Sequence[int]) -> Array:
    try:
        return np.array(numbers, np.int64)
    except OverflowError:
        return np.array([max(-LARGEST, min(number, LARGEST)) for number in numbers])


class Ragged:
    def __init__(self, values: Array, lengths: Array) -> None:
        self.values, self.lengths = values, lengths

    @classmethod
    def of(cls, rows: Sequence[Any]) -> "Ragged":
        """Lays out lists of numbers, or the codes of strings."""
        values = list(map(ord, "".join(rows))) if isinstance(rows[0], str) else list(chain.from_iterable(rows))
        ragged = cls(as_array(values), np.array(list(map(len, rows))))
        ragged.rows = rows
        return ragged

    @cached_property
    def rows(self) -> Sequence[Any]:
        values = self.values.tolist()
        return [values[start:end] for start, end in pairwise([*self.starts.tolist(), len(values)])]

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.lengths) - self.lengths
        return starts

    @cached_property
    def places(self) -> Array:
        """The index of each value in its own list."""
        places: Array = np.arange(len(self.values)) - self.spread(self.starts)
        return places

    def spread(self, numbers: Array) -> Array:
        """Repeats each sample's number for each place in its list."""
        return np.repeat(numbers, self.lengths)

    def where(self, kept: Array) -> "Ragged":
        return Ragged(self.values[kept], self.folded(np.add, kept))

    def cut(self, lengths: Array) -> "Ragged":
        return self if np.array_equal(lengths, self.lengths) else self.where(self.places < self.spread(lengths))

    def at(self, places: Array | int) -> Array:
        """Returns the item at a place in each list, or 0 where there is none."""
        is_there = (places >= 0) & (places < self.lengths)
        return np.append(self.values, 0)[np.where(is_there, self.starts + places, -1)]

    def folded(self, join: np.ufunc, values: Array | None = None, kept: Array | None = None) -> Array:
        """Joins the values of each list, or those of them that are `kept`. An empty list gives 0.

        Other `values` may be given for the same places, and several rows of them at once.
        """
        values = self.values if values is None else values
        if kept is not None:
            folded = self.folded(join, np.where(kept, values, np.int64(NEUTRAL.get(join, 0))))
            return np.where(np.abs(folded) == LARGEST, 0, folded)
        folded = np.zeros((*values.shape[:-1], len(self.lengths)), np.int64)
        if values.size:
            folded[..., self.lengths > 0] = join.reduceat(values, self.starts[self.lengths > 0], -1, np.int64)
        return folded

    def leading(self, holds: Array) -> Array:
        """Counts the places at the start of each list where a test holds."""
        return self.folded(np.minimum, np.where(holds, self.spread(self.lengths), self.places))
