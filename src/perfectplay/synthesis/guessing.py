"""Trying the methods in turn, and reporting what came of it."""

import time
from collections import Counter
from dataclasses import replace
from itertools import islice

from perfectplay.formats.display import write_case
from perfectplay.model.findings import Guess
from perfectplay.model.rules import Case
from perfectplay.synthesis.formula import Formula, Rule
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.insight import insight_into
from perfectplay.synthesis.methods.order import METHODS
from perfectplay.synthesis.within_answer import formula_within_answer
from perfectplay.testing.gaps.unfinished import seems_infinite, unfinished_gap
from perfectplay.testing.larger_inputs import solved_by_a_table

TABLE_SECONDS = 4
"""The most time that goes to testing a formula against a table."""
LISTED_LOSING = 60
WALKED = 20
"""How many of the first inputs are tried for endless play, where search finishes none."""
PATTERN_SAMPLE = 8000
"""About how many of the solved inputs patterns are tried on."""
TRIED_PATTERNS, LISTED_PATTERNS = 8, 3
MOST_PATTERN_OPERATIONS = 4
LEAST_EXPLAINED = 0.05
"""A pattern must explain this share of the inputs beyond those before it."""
ONE_SIDED = 0.98
"""The share of one answer past which any rule would seem to hold."""


def find_formula(search: FormulaSearch) -> Guess:
    cases = search.cases
    search.gather()
    search.audit_rules()
    found = search.vouched_for(METHODS)
    if found and not search.proofs.get(found) and not _holds_beyond_search(found, search):
        search.outrun, search.doubted, found = found, None, None
    within = formula_within_answer(search) if search.kind == "other" else None
    evidence, writer = search.evidence, search.writer
    result = Guess(
        verdict="none",
        words="",
        fitted=len(search.fitted),
        largest_size=max(evidence.sizes, default=0),
        bounded="bound" in cases.rules.hooks,
        covered=evidence.covered,
        unreached=evidence.unreached,
    )
    if within and within.confidence.gaps:
        words = f"This rule fits every test, but the tests have gaps: {within.words}"
        return replace(result, words=words, gaps=within.confidence.gaps)
    if within:
        result = replace(result, verdict="found", words=within.words, method=within.method, python=within.python)
        return replace(result, confidence=within.confidence.level, fitted=within.fitted, tested=len(evidence.solved))
    if not found:
        result = replace(result, words=why_none(search), losing=_losing(search), patterns=_patterns(search))
        return replace(result, gaps=gaps_of(search), **insight_into(search)._asdict())
    proof = search.proofs.get(found)
    return replace(
        result,
        confidence=search.confidence(found).level,
        verdict="found",
        proved=bool(proof),
        scope=proof.scope if proof else None,
        words=writer.words(found),
        method=found.method,
        python=writer.python(found),
        cpp=writer.cpp(found),
        tested=len(evidence.solved) - len(search.fitted),
    )


def _holds_beyond_search(formula: Formula, search: FormulaSearch) -> bool:
    """Tests a formula on larger inputs, where the rules have a table."""
    known, deadline = len(search.solved), min(search.deadline, time.monotonic() + TABLE_SECONDS)
    if not search.evidence.complete:
        for case, answer in solved_by_a_table(search.cases, search.brute_force, search.rng, deadline):
            search.evidence.add_aimed(case, answer)
    return not search.wrong(formula, known)


def gaps_of(search: FormulaSearch) -> tuple[str, ...]:
    """Returns the gaps of the formula that was refused for them, or else those that any formula would have."""
    doubted = search.unrefuted_doubt()
    return (doubted[1] if doubted else search.rules_confidence).gaps


def why_none(search: FormulaSearch) -> str:
    if not search.evidence.solved:
        first = (case for _, case in islice(search.cases.in_order(), WALKED))
        if endless := next((case for case in first if seems_infinite(search.cases.rules, case)), None):
            return unfinished_gap(search.cases.rules, endless)
        return (
            "Search finished no valid input: either valid allows only large ones, or small ones take too long. "
            "Loosen valid, shorten ALPHABET, or add cases(size)."
        )
    if search.kind == "other" and "answer" in search.cases.rules.hooks:
        return "The answers are texts or lists, and no formula was found for the `solve` that `answer` calls."
    if search.kind == "other":
        return (
            "Not supported: a formula gives a winner, a whole number or a fixed number of those. "
            "The answers here are of other kinds, or of mixed ones, as where some scores are infinite."
        )
    if doubted := search.unrefuted_doubt():
        return f"This rule fits every test, but the tests have gaps: {search.writer.words(doubted[0])}"
    if (formula := search.outrun) is not None:
        words = search.writer.words(formula)
        broken_by = min((search.evidence.solved[at][0] for at in search.wrong(formula)), key=search.cases.rules.size_of)
        return f"Small inputs suggest this, but {write_case(search.cases.rules, broken_by)} breaks it: {words}"
    why = f"No short formula fits all {len(search.evidence.solved):,} inputs that were solved."
    cases = search.cases
    if cases.letters and not (cases.rules.alphabet or cases.hook):
        why += " If some of the letters tried cannot occur, set ALPHABET."
    return why


def _losing(search: FormulaSearch) -> tuple[Case, ...]:
    lost = 0 if search.brute_force.grundy else "P2"
    cases = [case for case, answer in search.evidence.solved if answer == lost]
    return tuple(sorted(cases, key=search.cases.rules.size_of)[:LISTED_LOSING])


def _is_simple(rule: Rule) -> bool:
    """Whether a rule is so short that it can hardly be right on all the tests by chance."""
    parts = Formula((rule,), 0).parts
    return len(rule.guard) == 1 and sum(part.op is not None for part in parts) <= MOST_PATTERN_OPERATIONS


def _patterns(search: FormulaSearch) -> tuple[str, ...]:
    writer = search.writer
    if search.unrefuted_doubt():
        return ()
    solved = search.evidence.solved[:: 1 + len(search.evidence.solved) // PATTERN_SAMPLE]
    if max(Counter(answer for _, answer in solved).values(), default=0) > ONE_SIDED * len(solved):
        return ()
    patterns: list[str] = []
    explained: set[int] = set()
    simple_rules = [rule for rule in dict.fromkeys(search.partial_rules) if _is_simple(rule)]
    for rule in simple_rules[:TRIED_PATTERNS]:
        formula = Formula((rule, Rule((), rule.result)), 0)
        answer, branch = writer.function(formula), writer.branch(formula)
        is_right = {at: answer(case) == right for at, (case, right) in enumerate(solved) if branch(case) == 0}
        if all(is_right.values()) and len(is_right.keys() - explained) > LEAST_EXPLAINED * len(solved):
            explained |= is_right.keys()
            sentence = writer.words(formula).partition(" Otherwise")[0]
            patterns.append(f"{sentence} ({len(is_right) / len(solved):.0%} of the inputs; tested, not proved)")
    return tuple(patterns[:LISTED_PATTERNS])
