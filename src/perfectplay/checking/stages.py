"""The stages of a check, and how they share its time."""

import sys
import time
from dataclasses import replace
from random import Random
from typing import NamedTuple

from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.claim import Claim
from perfectplay.checking.comparison import Comparison
from perfectplay.checking.shortcuts import Shortcuts
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Check, Counterexample

SECONDS = 5
COUNTED_SECONDS = 600
"""With `max_cases` the count ends the run; this only stops one that can never get there."""
WORK = 1_000_000
"""The moves that one input may take, for each SECONDS of the budget."""

# When each stage ends, as a share of the budget.
SHORTCUTS_END = 0.15
IN_ORDER_END = 0.55
AIMED_END = 0.8
RANDOM_END = 0.95
FOLLOW_UP = 0.2
"""What shrinking and explaining a counterexample may add."""


class Allowance(NamedTuple):
    """How much to try: for a time, or on a number of cases."""

    seconds: float | None = None
    max_cases: int | None = None
    seed: int | None = None


def check_claim(brute_force: BruteForce, claim: Claim | None, cases: Cases, allowance: Allowance) -> Check:
    """Without a claim, the shortcuts of the rules file are checked alone."""
    began, rules = time.monotonic(), brute_force.rules
    seconds = allowance.seconds or (COUNTED_SECONDS if allowance.max_cases else SECONDS)
    most = allowance.max_cases or sys.maxsize
    shortcuts = Shortcuts(rules, brute_force.limits)
    if claim is None:
        if not shortcuts.names:
            raise InputError(
                f"{rules.name} has no formula to check. Give --formula EXPR, --run COMMAND or --samples FILE."
            )
        found = shortcuts.test_in_order(cases, began + seconds, most)
        return _concluded(shortcuts.summary(), found, shortcuts)

    # These come first: the search that judges the claim relies on them.
    most_random = most // 4
    if found := shortcuts.test_in_order(cases, began + SHORTCUTS_END * seconds, most_random + 1):
        return _concluded(shortcuts.summary(), found, shortcuts)
    comparison = Comparison(cases, brute_force, claim, work=int(WORK * max(1, (allowance.seconds or 0) / SECONDS)))
    found = comparison.in_order(began + IN_ORDER_END * seconds, most - most_random)
    if not found and not comparison.complete:
        found = comparison.aimed(began + AIMED_END * seconds, most_random // 2)
        if not found:
            left = most_random - comparison.summary().aimed
            found = comparison.at_random(began + RANDOM_END * seconds, left, Random(allowance.seed or 0))
        if found:
            found = comparison.shrunk(found, max(began + seconds, time.monotonic() + FOLLOW_UP * seconds))
    if found:  # The fault may lie with a shortcut after all.
        found = shortcuts.test([found.inputs], time.monotonic() + FOLLOW_UP * seconds) or found
    return _concluded(comparison.summary(), found, shortcuts)


def _concluded(summary: Check, found: Counterexample | None, shortcuts: Shortcuts) -> Check:
    return replace(
        summary,
        verdict="refuted" if found else summary.verdict,
        counterexample=found,
        claims=shortcuts.names if shortcuts.positions else (),
        claim_positions=shortcuts.positions,
    )
