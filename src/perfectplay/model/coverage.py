"""What the rules mention, and how much of it a set of cases covers."""

from dataclasses import dataclass
from typing import NamedTuple


class Mentions(NamedTuple):
    """The constants in the rules. Answers often change there."""

    numbers: tuple[int, ...]
    lengths: frozenset[int]
    """Those of the numbers that stand beside a `len`."""
    words: tuple[str, ...]
    only_compared: frozenset[int] = frozenset()
    """The numbers that stand only where a probe sees their effect, as in `n > 1000` or `min(n, 1000)`."""


class Contents:
    """All that has turned up in some values."""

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
