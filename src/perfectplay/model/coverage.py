"""The literals that the rules mention, and the numbers, lengths and letters that a set of cases covers."""

from dataclasses import dataclass
from typing import NamedTuple


class Literals(NamedTuple):
    """The literals in the rules. Answers often change at them."""

    numbers: tuple[int, ...]
    lengths: frozenset[int]
    """The numbers that stand beside a call of `len`."""
    texts: tuple[str, ...]
    only_compared: frozenset[int] = frozenset()
    """The numbers that stand only where a probe sees their effect, as in `n > 1000` or `min(n, 1000)`."""


class Contents:
    """The numbers, lengths and letters that have turned up in some values."""

    def __init__(self) -> None:
        self.numbers: set[int] = set()
        self.lengths: set[int] = set()
        self.letters: set[str] = set()


@dataclass(frozen=True)
class Extent:
    """The least and the greatest of one input's numbers and lengths, where it has any, and its letters."""

    numbers: tuple[int, int] | None
    lengths: tuple[int, int] | None
    letters: str
    number_count: int = 0
    """How many different numbers there were. They need not fill their range."""
    length_count: int = 0

    @classmethod
    def of(cls, contents: Contents) -> "Extent":
        numbers, lengths = contents.numbers, contents.lengths
        return cls(_ends(numbers), _ends(lengths), "".join(sorted(contents.letters)), len(numbers), len(lengths))


def _ends(numbers: set[int]) -> tuple[int, int] | None:
    return (min(numbers), max(numbers)) if numbers else None
