"""The comment that heads an exported program: its rule, how that is known, and what it reads and prints."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from perfectplay.compiler.backends.readable.text import LINE_LENGTH
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.submission import Submission
from perfectplay.model.checksum import sealed
from perfectplay.model.languages import LANGUAGES
from perfectplay.model.limits import Limit
from perfectplay.model.wording import QUESTIONS, RESULTS, as_a_power

_LINE_JOINERS = ("\\", "??/")
"""The endings after which C and C++ would take the next line for a part of the comment."""
_FOR_JAVA = str.maketrans("\\{}", "/()")
"""Java reads escapes even in a comment, and Codeforces wants no brace before the class."""


def headed(program: Submission, problem: Problem, language: str, warning: str = "") -> str:
    paragraphs = [
        "Written by perfectplay export.",
        "",
        f"Game: {problem.rules.name}",
        f"Rule: {program.words}",
        *([f"Why: {program.why}"] if program.why else []),
        *_input_and_output(problem),
        f"Known by: {program.known_by}.",
        *(f"Gap: {gap}" for gap in program.confidence.gaps),
        *filter(None, [warning]),
    ]
    if language == "java":
        paragraphs = [one.translate(_FOR_JAVA).encode("ascii", "replace").decode() for one in paragraphs]
    return sealed(f"{_comment(paragraphs, LANGUAGES[language].comment)}\n{program.sources.texts[language]}")


def _input_and_output(problem: Problem) -> Iterator[str]:
    rules, words = problem.rules, problem.output_format
    if not problem.function:
        yield f"Input: {problem.layout.text}" + (", where T counts the cases." if problem.layout.counted else "")
    if problem.limits.each:
        yield f"Limits: {', '.join(map(_limit, problem.limits.each))}."
    results = (f"{words.spelled(one)} if {RESULTS[one]}" for one in RESULTS if one != "draw" or one in words.spellings)
    answer = QUESTIONS.get(rules.question) or ", ".join(results)
    prefix = f", after {words.prefix.strip()!r}" if words.prefix else ""
    yield f"{'Returns' if problem.function else 'Output'}: {answer}{prefix}."


def _limit(limit: Limit) -> str:
    low, high = (end.text if end.names else as_a_power(end.value({})) for end in (limit.low, limit.high))
    return f"{low}\0<=\0{limit.key}\0<=\0{high}"


def _comment(paragraphs: Sequence[str], mark: str) -> str:
    """Writes a comment that no text can leave. Python reads an encoding from its first two lines."""
    plain = ("".join(one if one.isprintable() or one == "\0" else " " for one in text) for text in paragraphs)
    bound = (re.sub(r" ([-+*/]) ", "\0\\1\0", text) for text in plain)  # A line does not break inside a sum.
    wrapped = (textwrap.wrap(text, LINE_LENGTH - len(mark) - 1, break_on_hyphens=False) for text in bound)
    lines = [line.replace("\0", " ").rstrip() for paragraph in wrapped for line in paragraph or [""]]
    closed = (f"{line} ." if line.endswith(_LINE_JOINERS) else line for line in lines)
    return "".join(f"{mark} {line}".rstrip() + "\n" for line in closed)
