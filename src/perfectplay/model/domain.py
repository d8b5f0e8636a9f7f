"""Which values of a shape to make, and how large."""

from typing import NamedTuple

HUGE = 10**18
"""The number that stands for no limit. It is also the largest that contests use."""


class Span(NamedTuple):
    low: int
    high: int = HUGE

    def holds(self, number: int) -> bool:
        return self.low <= number <= self.high

    def clamp(self, number: int) -> int:
        return max(self.low, min(self.high, number))

    @property
    def origin(self) -> int:
        """The number in the span that is nearest to 0, and so the simplest."""
        return self.clamp(0)


class Domain(NamedTuple):
    """The values that an input may take in the cases that are made for it."""

    numbers: Span = Span(0)
    """The range of the innermost numbers."""
    lengths: tuple[Span, ...] = ()
    """The range of each length, outermost first. A length that is left out is 1 or more."""
    letters: str = "abc"
    more_letters: str = ""
    """Further letters for random strings. They are too many to go through in order."""
    usual_letters: str = ""
    """The letters that `valid` seems to take, if it takes only some. Random strings mostly keep to them."""
    single_letters: str = ""
    """The letters that `valid` seems to want exactly once, such as a start on a grid."""
    words: tuple[str, ...] = ()
    """The only texts that `valid` takes for a string, if it takes just a few."""
    vertices: int = 5

    @property
    def length(self) -> Span:
        return self.lengths[0] if self.lengths else Span(1)

    @property
    def inner(self) -> "Domain":
        """The domain of an element."""
        return self._replace(lengths=self.lengths[1:])


class Scale(NamedTuple):
    size: int
    """The size of a lone number, or the length of a string."""
    length: int
    top: int
    """The largest number in a list, or how many different letters a string has."""
    row: int | None = None
    """The longest row or word in a list, if that is not `length`."""


class Style(NamedTuple):
    """A part of the scale that stays fixed while the rest grows, as in short lists of large numbers."""

    length: int | None = None
    top: int | None = None
