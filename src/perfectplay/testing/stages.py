"""The stages of a check, and how they share its time."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from perfectplay.model.confidence import PROVED, Confidence
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Check, Counterexample, Proof
from perfectplay.model.rules import Rules
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Claim, Solved
from perfectplay.testing.comparison import Comparison
from perfectplay.testing.formulas import FormulaClaim
from perfectplay.testing.gaps.audit import Audit, constant_gaps
from perfectplay.testing.gaps.delayed_shortcuts import DelayedShortcuts
from perfectplay.testing.gaps.formula_audit import FormulaAudit
from perfectplay.testing.gaps.unfinished import unfinished_gap
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.playout import passes, play_out
from perfectplay.testing.shortcuts import Shortcuts

SECONDS = 5
COUNTED_SECONDS = 600
"""The time limit of a run that `max_cases` ends. It only stops one that can never get there."""
WORK = 1_000_000
"""The moves that one input may take, for each SECONDS of the budget."""

# When each stage ends, as a share of the budget.
SHORTCUTS_END, LONE_SHORTCUTS_END = 0.15, 0.5
LAST_END = 0.95
FOLLOW_UP = 0.2
"""The share of the time limit that shrinking and explaining a counterexample may add."""
AUDIT, FORMULA_AUDIT = 0.1, 0.25
"""The shares that are kept for the audit of a program, and for that of a formula."""
TABLE = 0.26
"""The share that a table may take from the later stages. It is enough from a time limit of 10 s on."""
AUDIT_SECONDS = 30
"""The time limit of an audit, whose fixed amount of work takes about a second."""


class StageEnds(NamedTuple):
    in_order: float
    aimed: float
    random: float
    """The end of the random stage. Mutation has the rest of the time."""


WITHOUT_MUTATION = StageEnds(in_order=0.55, aimed=0.8, random=LAST_END)
FOR_LISTS = StageEnds(in_order=0.45, aimed=0.7, random=0.85)
FOR_STRUCTURES = StageEnds(in_order=0.18, aimed=0.22, random=0.33)
"""The stages for trees, graphs and grids, which are too many for the order to get much further."""
FOR_CYCLES = StageEnds(in_order=0.1, aimed=0.12, random=0.18)
"""The stages for games that can go round, where solutions fail on how long play may take."""
PLAYED_CASES = 50


class CheckSettings(NamedTuple):
    """How much to try: for a time, or on a number of cases."""

    seconds: float | None = None
    max_cases: int | None = None
    seed: int | None = None


def check_claim(
    brute_force: BruteForce,
    claim: Claim | None,
    cases: Cases,
    settings: CheckSettings,
    prove: Callable[[], Proof] | None = None,
) -> Check:
    """Checks a claim, or the shortcuts of the rules alone if there is none. A proof spares it the audit.

    The audit needs a `brute_force` that records coverage. Without one, the check only looks for a counterexample.
    """
    began, rules = time.monotonic(), brute_force.rules
    seconds = settings.seconds or (COUNTED_SECONDS if settings.max_cases else SECONDS)
    most = settings.max_cases or sys.maxsize
    shortcuts = Shortcuts(rules, brute_force.command_budget)
    if claim is None and not shortcuts.names and "bound" not in rules.hooks:
        raise InputError(f"{rules.name} has no formula to check. Give --formula, --source, --run or --samples.")

    # These come first: the search that judges the claim relies on them.
    most_random = most // 4
    share, count = (SHORTCUTS_END, most_random + 1) if claim else (LONE_SHORTCUTS_END, most)
    if found := shortcuts.test_in_order(cases, began + share * seconds, count):
        return _concluded(shortcuts.summary(), found, shortcuts)
    if claim is None:  # Its comparison has only the rest of the time.
        began, seconds = time.monotonic(), (1 - LONE_SHORTCUTS_END) * seconds
    work = int(WORK * max(1, (settings.seconds or 0) / SECONDS))
    comparison = Comparison(cases, brute_force, claim or _ShortcutsClaim(rules), work)
    if brute_force.coverage:
        seconds *= 1 - (FORMULA_AUDIT if isinstance(claim, FormulaClaim) else AUDIT)
    table_seconds = TABLE * (settings.seconds or 0) if claim and not settings.max_cases else 0
    ends = _stage_ends(cases)
    found = comparison.in_order(began + ends.in_order * seconds, most - most_random)
    is_smallest = found is not None
    if not found and not comparison.complete:
        found = comparison.beyond_search(time.monotonic() + table_seconds, Random(settings.seed or 0))
        found = found or _beyond_order(comparison, ends, began, seconds, most_random, Random(settings.seed or 0))
    proof = prove() if prove and not found else None
    if proof is not None and proof.counterexample:
        return _concluded(comparison.summary(), proof.counterexample, shortcuts)
    confidence, audit = (
        PROVED if proof else Confidence("tested"),
        Audit(cases, brute_force, settings.seed or 0, work // 2),
    )
    if brute_force.coverage and not found and not proof and comparison.sample:
        found, confidence = _audited(audit, comparison, time.monotonic() + max(seconds, AUDIT_SECONDS))
    if found and not found.states:
        if not is_smallest:
            found = comparison.shrunk(found, max(began + seconds, time.monotonic() + FOLLOW_UP * seconds))
        found = _at_fault(found, shortcuts, audit, time.monotonic() + FOLLOW_UP * seconds)
    result = replace(comparison.summary(), confidence=confidence.level, gaps=() if found else confidence.gaps)
    if proof and result.checked:
        result = replace(result, verdict="agrees", proved=True, scope=proof.scope)
    return _concluded(result, found, shortcuts, audit.shortcuts)


class _ShortcutsClaim:
    """The claim of a rules file that has shortcuts and no formula. Their own tests judge it."""

    def __init__(self, rules: Rules) -> None:
        self.subject = " and ".join(name for name in ("canonical", "parts", "bound") if name in rules.hooks)

    def first_failure(self, solved: Sequence[Solved]) -> None:
        return None


def _audited(audit: Audit, comparison: Comparison, deadline: float) -> tuple[Counterexample | None, Confidence]:
    claim, rules, is_complete = comparison.claim, audit.cases.rules, comparison.complete and not comparison.left_out
    audit.test_rules(comparison.sample, deadline, is_complete)
    found, gaps = audit.shortcuts.failure or comparison.steered(audit.solved), audit.gaps
    if isinstance(claim, FormulaClaim) and not found and not is_complete:
        of_formula, known = FormulaAudit(audit, claim), len(audit.solved)
        of_formula.test(comparison.sample, deadline, is_own=True)
        found, gaps = audit.shortcuts.failure or comparison.steered(audit.solved[known:]), [*gaps, *of_formula.gaps]
    gaps = [*(unfinished_gap(rules, case) for case in comparison.left_out[:1]), *gaps]
    confidence = Confidence("exhaustive" if is_complete else "tested")
    return found, confidence.with_gaps(*gaps, *constant_gaps(audit.cases, comparison.summary().unreached))


def _at_fault(found: Counterexample, shortcuts: Shortcuts, audit: Audit, deadline: float) -> Counterexample:
    """Returns a shortcut's failure on the counterexample's input, if there is one, and else the counterexample."""
    if audit.shortcuts.names:
        audit.brute_force.until(deadline, lambda: audit.shortcuts.confirms(found.inputs, audit.work))
    return shortcuts.test([found.inputs], deadline) or audit.shortcuts.failure or found


def _stage_ends(cases: Cases) -> StageEnds:
    if not cases.from_shapes or not any(argument.shape.depth for argument in cases.free):
        return WITHOUT_MUTATION
    if not any(argument.shape.has_structure for argument in cases.free):
        return FOR_LISTS

    def has_cycles() -> bool:
        playouts = (play_out(cases.rules, case) for _, case in islice(cases.in_order(), PLAYED_CASES))
        return any(playout and playout.has_cycle for playout in playouts)

    return FOR_CYCLES if passes(has_cycles) else FOR_STRUCTURES


def _beyond_order(
    comparison: Comparison, ends: StageEnds, began: float, seconds: float, most: int, rng: Random
) -> Counterexample | None:
    if found := comparison.aimed(began + ends.aimed * seconds, most // 2):
        return found
    most -= comparison.summary().aimed
    if ends.random == LAST_END:
        return comparison.at_random(began + ends.random * seconds, most, rng)
    if found := comparison.at_random(began + ends.random * seconds, most - most // 2, rng):
        return found
    return comparison.mutated(began + LAST_END * seconds, most - comparison.summary().random, rng)


def _concluded(
    summary: Check, found: Counterexample | None, shortcuts: Shortcuts, later: DelayedShortcuts | None = None
) -> Check:
    tested = shortcuts.names if shortcuts.positions else ()
    has_a_true_bound = later and later.confirmed and "bound" in later.names
    return replace(
        summary,
        verdict="refuted" if found else "unknown" if summary.gaps else summary.verdict,
        counterexample=found,
        claims=(*tested, "bound") if has_a_true_bound else tested,
        claim_positions=shortcuts.positions + (later.confirmed if later else 0),
    )
