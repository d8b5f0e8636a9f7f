"""A program for the judge, in several languages."""

from dataclasses import dataclass, field
from typing import NamedTuple

from perfectplay.model.confidence import Confidence


@dataclass
class Sources:
    """What has become of a program in each language."""

    texts: dict[str, str] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)
    """Why a language is missing."""
    overflows: dict[str, str] = field(default_factory=dict)
    """Why a source is not known to have enough bits."""

    def with_python(self, python: str | None) -> "Sources":
        return Sources(self.texts | ({"python": python} if python else {}), self.refusals, self.overflows)


class Submission(NamedTuple):
    method: str
    words: str
    """The program's rule in plain words."""
    known_by: str
    sources: Sources
    is_search: bool = False
    """Whether the program's time depends on more than the size of the input."""
    confidence: Confidence = Confidence("tested")
    steps: int | None = None
    """The states times the moves at the limits, where those can be counted."""
    why: str = ""
    """Why the rule holds, where a person has proved it."""
