"""How well a formula or a program is known to follow the rules. check, guess and export share it."""

from dataclasses import dataclass, replace
from typing import Literal

Level = Literal["proved", "exhaustive", "tested"]


@dataclass(frozen=True)
class Confidence:
    level: Level
    """"exhaustive" means that the rules gave the answer for every valid input."""
    gaps: tuple[str, ...] = ()
    """A sentence for each thing that the tests did not reach. A result with a gap is not vouched for."""

    def with_gaps(self, *gaps: str) -> "Confidence":
        return replace(self, gaps=tuple(dict.fromkeys([*self.gaps, *gaps])))


PROVED = Confidence("proved")
UNPROVED = {"exhaustive": "no valid input is left", "tested": "not proved"}
"""What a report adds to its count of tests."""
