"""What the learner of recurrences needs to know of a way to split an input."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import Expr
from perfectplay.synthesis.outline import Outline

Piece = Any
"""An input, or a part of one, in the split's own hashable form."""
Measure = Callable[[Piece], int]
Step = Callable[[Mapping[str, Expr]], Expr]
"""A function that makes the call of a fitted step, from the term that stands for each of its variables."""


class Recurrence(NamedTuple):
    step: Step
    carry: Step | None
    """The step of the one more value that is carried along."""
    first_values: Sequence[int]
    first_carried: int
    used: frozenset[str]
    """The variables that the steps read."""


class Split(ABC):
    """The variables of a step are a piece's own numbers, and the values of its parts."""

    method: str
    sources: tuple[str, ...]
    """The arguments that a piece stands for."""
    meanings: dict[str, str]
    """What each variable of a step is, in words."""
    parts_values: tuple[str, ...]
    """The variables that hold the values of the parts."""
    carried = ""
    """The variable that holds what is carried along from the parts, if the split can carry anything."""
    carried_meaning = ""
    in_a_whole = ""
    """The words for a piece's value as the part of the first of its `wholes`."""
    rare: tuple[str, ...] = ()
    """The variables that few recurrences need."""
    bases: Sequence[Piece] = ()
    """The pieces that are not split, whose values are listed."""
    has_lists = False
    """Whether there is any number of parts, so that their values come as a list."""

    @abstractmethod
    def piece_of(self, case: Case) -> Piece:
        """Returns an input as a piece."""

    @abstractmethod
    def arguments(self, piece: Piece) -> Case:
        """Returns the values of the `sources` for which a piece is the whole input."""

    @abstractmethod
    def parts(self, piece: Piece) -> Sequence[Piece]:
        """Returns the smaller pieces whose values the step may read."""

    @abstractmethod
    def numbers(self, piece: Piece) -> dict[str, int]:
        """Returns the numbers that a piece has beside its parts."""

    @abstractmethod
    def looped(self, outline: Outline, recurrence: Recurrence, explanation: str) -> Expr:
        """Returns the term that computes the value of the whole input."""

    def wholes(self, piece: Piece) -> Sequence[Piece]:
        """Returns the few smallest pieces of which this one is the first part."""
        return ()

    def symbols(self) -> Iterator[tuple[Expr, int]]:
        """Yields classes of a piece's own numbers that a table may be indexed by, each with how many there are."""
        return iter(())

    def measures(self) -> dict[str, Measure]:
        """Returns quantities of a piece that may be worth carrying along, by their names in words."""
        return {}
