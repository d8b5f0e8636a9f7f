"""What check holds to the rules."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from perfectplay.model.findings import Counterexample
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

Solved = tuple[Case, Answer]


class Failure(NamedTuple):
    place: int
    """Which of the cases, from 0."""
    counterexample: Counterexample


class Claim(Protocol):
    """Something that claims to know the answers."""

    subject: str

    def first_failure(self, solved: Sequence[Solved]) -> Failure | None:
        """The first case that it gets wrong."""
