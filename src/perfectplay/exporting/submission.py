"""A program for the judge, in both languages, and the comment that heads it."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from perfectplay.compiler.backends.readable.text import LINE_LENGTH
from perfectplay.model.checksum import sealed
from perfectplay.model.confidence import Confidence

_LINE_JOINERS = ("\\", "??/")
"""The endings after which C++ would take the next line for a part of the comment."""


class Submission(NamedTuple):
    method: str
    words: str
    """The program's rule in plain words."""
    known_by: str
    cpp: str | None
    python: str | None
    why_not: str = ""
    """Why a language is missing."""
    is_search: bool = False
    """Whether the program's time depends on more than the size of the input."""
    confidence: Confidence = Confidence("tested")
    overflow: str = ""
    """Why the C++ is not known to have enough bits, if it is not."""

    steps: int | None = None
    """The states times the moves at the limits, where those can be counted."""

    def headed(self, language: str, name: str, warning: str) -> str | None:
        source: str | None = getattr(self, language)
        gaps = (f"Gap: {gap}" for gap in self.confidence.gaps)
        paragraphs = [f"Rule: {self.words}", f"Known by: {self.known_by}.", *gaps, warning]
        lines = ["Written by perfectplay export.", "", f"Game: {name}", *filter(None, paragraphs)]
        return source and sealed(f"{_comment(lines, '//' if language == 'cpp' else '#')}\n{source}")


def _comment(paragraphs: Sequence[str], mark: str) -> str:
    """Writes a comment that no text can leave. Python reads an encoding from its first two lines."""
    plain = ("".join(one if one.isprintable() else " " for one in text) for text in paragraphs)
    bound = (re.sub(r" ([-+*/]) ", "\0\\1\0", text) for text in plain)  # A line does not break inside a sum.
    wrapped = (textwrap.wrap(text, LINE_LENGTH - len(mark) - 1, break_on_hyphens=False) for text in bound)
    lines = [line.replace("\0", " ") for paragraph in wrapped for line in paragraph or [""]]
    closed = (f"{line} ." if line.endswith(_LINE_JOINERS) else line for line in lines)
    return "".join(f"{mark} {line}".rstrip() + "\n" for line in closed)
