"""What the rules mention, and how much of it a set of cases covers."""

from dataclasses import dataclass
from typing import NamedTuple


class Mentions(NamedTuple):
    """The constants in the rules. Answers often change there."""

    numbers: tuple[int, ...]
    lengths: frozenset[int]
    """Those of the numbers that stand beside a `len`."""
    words: tuple[str, ...]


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

    @classmethod
    def of(cls, contents: Contents) -> "Extent":
        return cls(_ends(contents.numbers), _ends(contents.lengths), "".join(sorted(contents.letters)))


def _ends(numbers: set[int]) -> tuple[int, int] | None:
    return (min(numbers), max(numbers)) if numbers else None
