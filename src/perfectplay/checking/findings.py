"""What check reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from perfectplay.model.move import Answer, State
from perfectplay.model.results import Advice
from perfectplay.model.rules import Case

Solved = tuple[Case, Answer]


@dataclass(frozen=True)
class Counterexample:
    inputs: Case
    """The inputs and the parameters."""
    expected: Answer
    got: Answer | None
    """None if no answer came."""
    kind: str = "answer"
    """answer, crash, hang or output; or the faulty claim: canonical, parts, strategy or sample."""
    detail: str = ""
    after: tuple[Case, ...] = ()
    """The cases that must come first in the same run, if it does not fail alone."""
    states: tuple[State, ...] = ()
    """The states at fault, for a claim of the rules file."""
    smallest: bool = False
    """Whether every smaller input was checked."""
    stdin: str | None = None
    """What the program was fed."""
    line: tuple[Advice, ...] | None = None
    line_end: str | None = None
    replay: str | None = None


@dataclass(frozen=True)
class Check:
    """True exactly when the verdict is "agrees", so a test can `assert check(...)`."""

    verdict: Literal["agrees", "refuted", "unknown"]
    subject: str
    checked: int
    counterexample: Counterexample | None = None
    exhaustive_size: int | None = None
    """Every valid input up to this size was checked."""
    random: int = 0
    largest_size: int = 0
    unfinished: int = 0
    """Inputs that search could not finish. They are not among the checked."""
    claims: tuple[str, ...] = ()
    """What else of the rules file was tested, on `claim_positions` positions."""
    claim_positions: int = 0
    bounded: bool = False

    def __bool__(self) -> bool:
        return self.verdict == "agrees"


class Claim(Protocol):
    """Something that claims to know the answers."""

    subject: str

    def first_failure(self, solved: Sequence[Solved]) -> tuple[int, Counterexample] | None:
        """The first case that it gets wrong, with its index."""
