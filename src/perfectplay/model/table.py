"""What table returns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest

from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.model.shown import Shown


@dataclass(frozen=True)
class Period:
    length: int
    start: int
    """The pre-period ends here: the first input from which the pattern holds."""
    seen_up_to: int
    proved: bool = field(default=False, repr=False, compare=False)
    """Whether the period is proved for every larger valid input."""


@dataclass(frozen=True)
class Table(Shown):
    axes: dict[str, range]
    """Each range, under the name of what it varies. There are none if cases were listed by size."""
    holds: str
    """What the answers are: "winner", "score", "grundy", another value of ASK, or "answer" for the rules' own."""
    method: str
    bounded: bool
    counts: dict[Answer, int]
    answers: Sequence[Answer | None] = field(repr=False)
    """The answers, last axis fastest, with None where `valid` refuses. The option `count` leaves this empty."""
    period: Period | None
    size: int | None
    """The largest size of the cases, where they were listed by size."""
    _cases: Iterable[Case] = field(repr=False)
    _size_of: Callable[[Case], int] = field(repr=False, compare=False)
    trusted: tuple[str, ...] = ()
    """The file's `formula`, `bound`, `canonical` or `parts`, if the answers lean on it beyond plain search."""

    unfinished: int = 0
    """How many cells have no answer because a limit was reached. `answers` then stops early."""
    postponed: frozenset[int] = field(default=frozenset(), repr=False)
    """The indexes in `answers` of the unfinished cells that were passed over."""

    def rows(self) -> Iterator[tuple[Case, Answer]]:
        return ((case, answer) for case, answer in zip(self._cases, self.answers, strict=False) if answer is not None)

    def losing(self, most: int | None = None) -> list[Case]:
        """Returns the cases that P1 loses, smallest first."""
        if self.holds == "score":
            cases = (
                case for case, answer in self.rows() if (answer < 0 if isinstance(answer, int) else answer == "P2")
            )
        elif self.holds not in ("winner", "grundy", "moves"):
            return []
        else:
            cases = (case for case, answer in self.rows() if answer in ("P2", 0))
        return nsmallest(most or len(self.answers), cases, key=self._size_of)
