"""The interface of a claim, such as a formula or a program, that `check` compares with the rules."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from perfectplay.model.findings import Counterexample
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

Solved = tuple[Case, Answer]


class Failure(NamedTuple):
    place: int
    counterexample: Counterexample


class Claim(Protocol):
    subject: str

    def first_failure(self, solved: Sequence[Solved]) -> Failure | None:
        """Returns the first case that the claim gets wrong, or None."""
