"""guess: a closed-form answer, found from the rules alone."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from perfectplay.api.describe import GameLike, find_rules
from perfectplay.api.options import OptionsLike, as_options
from perfectplay.cases.source import Cases, derivable, size_of
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Case

if TYPE_CHECKING:
    from perfectplay.synthesis.formula_search import FormulaSearch

SECONDS = 20
LISTED = 60


@dataclass(frozen=True)
class Guess:
    """True exactly when a formula was found. It has been tested, not proved."""

    verdict: Literal["found", "none"]
    words: str
    """The rule in plain words, or why there is none."""
    python: str | None = None
    cpp: str | None = None
    fitted: int = 0
    tested: int = 0
    """Inputs that it was not fitted to, and got right."""
    largest_size: int = 0
    bounded: bool = False
    losing: tuple[Case, ...] = ()
    """With no formula: the smallest losing inputs."""
    patterns: tuple[str, ...] = ()
    """With no formula: rules that held on every solved input, but explain only a part or lack evidence."""

    def __bool__(self) -> bool:
        return self.verdict == "found"


def guess(game: GameLike, /, *, options: OptionsLike = None, **given: Any) -> Guess:
    """Find a short formula for the answer, or with the option `grundy` for the Grundy value.

    Inputs and parameters that are given stay fixed.
    """
    began = time.monotonic()
    from perfectplay.synthesis.fit import EFFORTS
    from perfectplay.synthesis.formula_search import FormulaSearch
    from perfectplay.synthesis.heaps import by_heaps

    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    for name, argument in rules.arguments.items():
        if name not in fixed and argument.required and not derivable(argument.kind):
            return Guess(
                "none", f"Not supported: {name} is {argument.kind}. guess takes integers, lists of them and strings."
            )
    # Out of reach, so that nothing below can lean on them.
    hooks = {name: hook for name, hook in rules.hooks.items() if name != "formula"}
    cases = Cases(replace(rules, hooks=hooks, doc="", expert=None), fixed)
    if not cases.free:
        raise InputError(f"every input of {rules.name} is fixed, so there is nothing for a formula to depend on")
    seconds = options.seconds or SECONDS
    quest = FormulaSearch(cases, options, seconds, began + 0.94 * seconds)
    quest.gather()
    found = quest.pursue(EFFORTS[:1])
    if not found and (summed := by_heaps(quest, seconds)):
        found = quest.survivor([summed])
    found = found or quest.pursue(EFFORTS[1:])
    solved, writer = quest.evidence.solved, quest.writer
    result = Guess("none", "", None, None, len(quest.fitted), 0, max(quest.evidence.sizes, default=0), "bound" in hooks)
    if found:
        texts = {"words": writer.words(found), "python": writer.python(found), "cpp": writer.cpp(found)}
        return replace(result, verdict="found", tested=len(solved) - len(quest.fitted), **texts)  # type: ignore[arg-type]
    lost = "P2" if quest.what == "winner" else 0 if quest.what == "grundy" else None
    losing = sorted((case for case, answer in solved if answer == lost), key=size_of)[:LISTED]
    return replace(result, words=_why_none(quest), losing=tuple(losing), patterns=_patterns(quest))


def _why_none(quest: "FormulaSearch") -> str:
    if not quest.evidence.solved:
        return (
            "Search finished no valid input: either valid allows only large ones, or small ones take too long. "
            "Loosen valid, shorten ALPHABET, or add cases(size)."
        )
    if quest.doubt:
        return f"A formula fitted, but {quest.doubt}."
    return f"No short formula fits all {len(quest.evidence.solved):,} inputs that were solved."


def _patterns(quest: "FormulaSearch") -> tuple[str, ...]:
    from perfectplay.synthesis.formula import Formula, Rule
    from perfectplay.synthesis.formula_search import SHORT

    if (formula := quest.unconfirmed) and formula.cost <= SHORT and not quest.wrong(formula):
        return (f"{quest.writer.words(formula)} (unconfirmed, though no solved input breaks it)",)
    patterns, explained = [], set[int]()
    solved = quest.evidence.solved[:: 1 + len(quest.evidence.solved) // 8000]
    if 50 * len(solved) < 51 * max(Counter(answer for _, answer in solved).values(), default=0):
        return ()  # With nearly one answer throughout, any rule would seem to hold.
    for rule in [rule for rule in dict.fromkeys(quest.hints) if len(rule.guard) == 1][:8]:
        formula = Formula((rule, Rule((), rule.result)), 0)
        answer, branch = quest.writer.function(formula), quest.writer.branch(formula)
        try:
            covered = {at: answer(case) == right for at, (case, right) in enumerate(solved) if branch(case) == 0}
        except ArithmeticError:
            continue
        if all(covered.values()) and 20 * len(covered.keys() - explained) > len(solved):
            explained |= covered.keys()
            sentence = quest.writer.words(formula).partition(" Otherwise")[0]
            patterns.append(f"{sentence} ({len(covered) / len(solved):.0%} of the inputs)")
    return tuple(patterns[:3])
