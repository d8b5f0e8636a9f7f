"""Telling a program whose words we cannot read from one that is wrong, and finding the flags that would read it."""

import shlex
import time
from collections import Counter
from collections.abc import Mapping
from itertools import islice, takewhile

from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.move import Answer
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.programs import ProgramClaim

MOST_SOLVED, WORK, SECONDS = 200, 20_000, 2
RUNS_FOR_AN_ANSWER, MOST_ANSWERS = 5, 3
SHOWN_OUTPUT = 120


def why_unread(claim: ProgramClaim, failed: Solved, cases: Cases, brute_force: BruteForce) -> str | None:
    """Says what a program printed, and how it could be read. Returns None if its words are readable as a rule."""
    printed: dict[Answer, Counter[str]] = {}
    for case, answer in [failed, *_first_solved(cases, brute_force)]:
        if answer in printed or len(printed) < MOST_ANSWERS:
            outputs = printed.setdefault(answer, Counter())
            if outputs.total() < RUNS_FOR_AN_ANSWER:
                outputs[" ".join(claim.output_for(case).split())] += 1
    usual = {answer: outputs.most_common(1)[0][0] for answer, outputs in printed.items()}
    unread = [text for text in usual.values() if _read(text, claim.output_format, claim.rules) is None]
    if not any(usual.values()):
        return "It printed nothing. If it is only a function, add --function NAME."
    # A judge's word for one winner may be ours by chance. Numbers are all written alike.
    if not all(unread) or len(unread) < (1 if claim.rules.asks_winner else len(usual)):
        return None
    flags = _flags_for(usual, claim)
    advice = (
        f"Add {flags}."
        if flags
        else "It must print each answer and nothing else. --say names its words, and --prefix what stands before them."
    )
    return f"It printed {brief(unread[0], SHOWN_OUTPUT)}, which cannot be read as an answer. {advice}"


def _first_solved(cases: Cases, brute_force: BruteForce) -> list[Solved]:
    solved: list[Solved] = []

    def solve() -> None:
        for _, case in islice(cases.in_order(), MOST_SOLVED):
            if (answer := brute_force.answer(case, WORK)) is not None:
                solved.append((case, answer))

    brute_force.until(time.monotonic() + SECONDS, solve)
    return solved


def _read(text: str, output_format: OutputFormat, rules: Rules) -> Answer | None:
    said, rest = output_format.split(text, 1, rules)
    return output_format.read(said[0], rules) if said and not rest else None


def _flags_for(usual: Mapping[Answer, str], claim: ProgramClaim) -> str | None:
    """Returns the flags with which each usual output reads as its answer, if there are such."""
    columns = zip(*(text.split()[:-1] for text in usual.values()), strict=False)
    prefix = " ".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))
    if claim.rules.asks_winner and "1" not in prefix and not prefix.endswith(":"):  # It belongs to the words.
        prefix = ""
    words = [usual[winner].removeprefix(prefix).strip() for winner in ("P1", "P2", "draw") if winner in usual]
    say = words if claim.rules.asks_winner else None
    if claim.rules.asks_winner and (len(set(words)) < 2 or not all(words) or any("," in word for word in words)):
        return None
    prefix = prefix and prefix.replace("1", "{case}", claim.layout.has_many_cases) + " "
    candidate = OutputFormat(say, prefix)
    if any(_read(text, candidate, claim.rules) != answer for answer, text in usual.items()):
        return None
    flags = {"--prefix": prefix, "--say": ",".join(say or ())}
    return " ".join(f"{flag} {shlex.quote(value)}" for flag, value in flags.items() if value)
