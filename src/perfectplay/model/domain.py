"""Which values of a shape to make, and how large."""

from typing import NamedTuple

HUGE = 10**18
"""Stands for no limit. It is also the largest number that contests use."""


class Span(NamedTuple):
    """The whole numbers from `low` to `high`, both included."""

    low: int
    high: int = HUGE

    def holds(self, number: int) -> bool:
        return self.low <= number <= self.high

    def clamp(self, number: int) -> int:
        return max(self.low, min(self.high, number))

    @property
    def origin(self) -> int:
        """The number nearest to 0: the simplest one."""
        return self.clamp(0)


class Domain(NamedTuple):
    """The values that an input may take in the cases that are made for it."""

    numbers: Span = Span(0)
    """For the innermost numbers."""
    lengths: tuple[Span, ...] = ()
    """Outermost first. Those left out are 1 or more."""
    letters: str = "abc"
    more_letters: str = ""
    """Random strings use these too. They are too many to go through in order."""
    usual_letters: str = ""
    """Where `valid` seems to take only some of the letters: those. Random strings mostly keep to them."""
    single_letters: str = ""
    """Those that `valid` seems to want exactly once, as a start on a grid."""
    vertices: int = 5
    """For a graph."""

    @property
    def length(self) -> Span:
        return self.lengths[0] if self.lengths else Span(1)

    @property
    def inner(self) -> "Domain":
        """The domain of an element."""
        return self._replace(lengths=self.lengths[1:])


class Scale(NamedTuple):
    """How large a random value is to be."""

    size: int
    """A lone number, or the length of a string."""
    length: int
    """The length of a list."""
    top: int
    """The numbers in a list, or how many different letters a string has."""
    row: int | None = None
    """The longest row or word in a list, if that is not `length`."""


class Style(NamedTuple):
    """Holds a part of the scale fixed while the rest grows: short lists of large numbers, or long ones of small."""

    length: int | None = None
    top: int | None = None
