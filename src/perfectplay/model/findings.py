"""What check, guess, prove, export and tests return."""

from dataclasses import dataclass, field
from typing import Literal

from perfectplay.model.confidence import Level
from perfectplay.model.coverage import Extent
from perfectplay.model.move import Answer, State
from perfectplay.model.results import Advice
from perfectplay.model.rules import Case
from perfectplay.model.shown import Shown


@dataclass(frozen=True)
class Counterexample:
    inputs: Case
    """The inputs and the parameters."""
    expected: Answer
    got: Answer | None
    """The claimed answer, or None if no answer came."""
    kind: str = "answer"
    """What failed: "answer", "crash", "hang", "output", "bound", "canonical", "parts", "strategy" or "sample"."""
    detail: str = ""
    after: tuple[Case, ...] = ()
    """The cases that must come first in the same run, if the input does not fail alone."""
    states: tuple[State, ...] = ()
    """The states at fault, for a claim of the rules file."""
    smallest: bool = False
    """Whether every smaller input was checked."""
    stdin: str | None = None
    """What the program was fed."""
    line: tuple[Advice, ...] | None = None
    line_end: str | None = None
    replay: str | None = None
    call: str | None = None
    """How the function was called."""


@dataclass(frozen=True)
class Check(Shown):
    """The result of `check`. It is true exactly when the verdict is "agrees", so a test can `assert check(...)`."""

    verdict: Literal["agrees", "refuted", "unknown"]
    subject: str
    checked: int
    counterexample: Counterexample | None = None
    exhaustive_size: int | None = None
    """The size up to which every valid input was checked."""
    random: int = 0
    largest_size: int = 0
    unfinished: int = 0
    """Inputs that were too large for search. They are not among the checked."""
    claims: tuple[str, ...] = ()
    """What else of the rules file was tested, on `claim_positions` positions."""
    claim_positions: int = 0
    bounded: bool = False
    left_out: int = 0
    """The unfinished inputs that had to be checked. With any, the verdict cannot be "agrees"."""
    aimed: int = 0
    """Inputs made from what the rules mention."""
    mutated: int = 0
    """Inputs made from others, towards long games and rare answers."""
    covered: dict[str, Extent] = field(default_factory=dict, hash=False)
    unreached: tuple[int, ...] = ()
    """Constants in the rules that no checked input passed."""
    proved: bool = False
    scope: str | None = None
    """What the proof covers, if there is one."""
    steered: int = 0
    """Inputs beyond the checked ones, made for the rare cases of the rules and of the formula."""
    confidence: Level = "tested"
    gaps: tuple[str, ...] = ()
    """What the tests did not reach. With any, the verdict cannot be "agrees"."""
    unread: str | None = None
    """What a program printed that cannot be read, and the flags that would read it. The verdict is then "unknown"."""

    def __bool__(self) -> bool:
        return self.verdict == "agrees"


@dataclass(frozen=True)
class Fact:
    """Something that holds of a game for which no formula was found."""

    words: str
    known_by: str


@dataclass(frozen=True)
class Unexplained:
    inputs: Case
    answer: Answer
    """The answer of search, which the near miss does not give."""


@dataclass(frozen=True)
class NearMiss:
    """A short rule that is right on most inputs."""

    words: str
    right: int
    tried: int
    unexplained: tuple[Unexplained, ...]
    """The smallest inputs on which it is wrong, a few for each answer."""


@dataclass(frozen=True)
class Guess(Shown):
    """The result of `guess`. It is true exactly when a formula was found, which has been tested and perhaps proved."""

    verdict: Literal["found", "none"]
    words: str
    """The rule in plain words, or why there is none."""
    python: str | None = None
    cpp: str | None = None
    fitted: int = 0
    tested: int = 0
    """The inputs that the formula was not fitted to, and got right."""
    largest_size: int = 0
    bounded: bool = False
    losing: tuple[Case, ...] = ()
    """The smallest losing inputs, if there is no formula."""
    patterns: tuple[str, ...] = ()
    """Rules that held on every solved input but explain only a part or lack evidence, if there is no formula."""
    covered: dict[str, Extent] = field(default_factory=dict, hash=False)
    unreached: tuple[int, ...] = ()
    """Constants in the rules that no solved input passed."""
    method: str | None = None
    """How the formula was found, such as "closed form" or "scan"."""
    proved: bool = False
    scope: str | None = None
    """What the proof covers, if there is one."""
    confidence: Level = "tested"
    gaps: tuple[str, ...] = ()
    """What keeps a formula that fits every test from being offered."""
    facts: tuple[Fact, ...] = ()
    near_miss: NearMiss | None = None
    next: tuple[str, ...] = ()
    """Commands that are worth running, if there is no formula."""

    def __bool__(self) -> bool:
        return self.verdict == "found"


@dataclass(frozen=True)
class Proof(Shown):
    """The result of `prove`. It is true exactly when the verdict is "proved"."""

    verdict: Literal["proved", "refuted", "unknown"]
    scope: str
    """The inputs for which the formula is proved, in words. Empty if there are none."""
    counterexample: Counterexample | None = None
    reason: str | None = None
    """Why the verdict is "unknown"."""
    formula: str | None = None
    python: str | None = None
    """The formula, if it was guessed."""
    position: str | None = None
    """A position at which a step of the proof fails. Play may never get there, so it is no counterexample."""
    length: int | None = None
    """The total length of the lists and strings up to which a partial proof holds."""
    steps: tuple[tuple[str, str], ...] = ()
    """The steps of the proof for a person to read, each as a label and a text."""
    smt: str | None = field(default=None, repr=False)
    """The queries that the proof rests on, if the option `smt` asked for them."""
    confirmed: str | None = None
    """How far search has confirmed a built-in game's proof. That proof is written, and no machine has checked it."""

    def __bool__(self) -> bool:
        return self.verdict == "proved"


@dataclass(frozen=True)
class WrittenTests:
    files: dict[str, int]
    """Each .in file, with its number of cases."""
    counts: dict[Answer, int]
    undefeated: tuple[str, ...]
    """The solutions given in the option `against` that pass every test."""
    defeats: dict[str, list[str]] = field(default_factory=dict)
    """The .in files that each solution in the option `against` fails."""
    others: tuple[str, ...] = ()
    """The rest of the package that was written."""


@dataclass(frozen=True)
class Export:
    """The result of `export`. It is true exactly when the verdict, on the program in `language`, is "fits"."""

    verdict: Literal["fits", "doubtful", "partial", "none"]
    language: str
    method: str | None = None
    cpp: str | None = None
    python: str | None = None
    known_by: str = ""
    words: str = ""
    """The program's rule in plain words."""
    reason: str = ""
    """Why the program does not fit, or why there is none."""
    cpp_fits: bool = False
    python_fits: bool = False
    cpp_seconds: float | None = None
    """The time of the C++ on the slowest of the largest inputs, if it finished them all."""
    python_seconds: float | None = None
    proved: bool = False
    """Whether the program's formula is proved."""
    confidence: Level = "tested"
    gaps: tuple[str, ...] = ()
    """What the tests did not reach: of this program, or else of the formula that it was preferred to."""
    steps: int | None = None
    """The most states times moves in one case at the limits, for a table whose moves can be counted."""
    needs_64_bits: bool = False
    """Whether the C++ uses `__int128`, which a 32-bit compiler lacks."""
    facts: tuple[Fact, ...] = ()
    near_miss: NearMiss | None = None
    next: tuple[str, ...] = ()
    """Commands that are worth running, if no program fits."""
    source: str | None = None
    """The program in `language`."""
    seconds: float | None = None
    was_run: bool = True
    """Whether the tools for `language` are installed. If not, the program was tested only in another language."""

    def __bool__(self) -> bool:
        return self.verdict == "fits"
