"""The stages of a check, and how they share its time."""

import sys
import time
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from perfectplay.cases.playout import passes, play_out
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
LAST_END = 0.95
FOLLOW_UP = 0.2
"""What shrinking and explaining a counterexample may add."""


class StageEnds(NamedTuple):
    in_order: float
    aimed: float
    random: float
    """Mutation has the rest."""


WITHOUT_MUTATION = StageEnds(in_order=0.55, aimed=0.8, random=LAST_END)
FOR_LISTS = StageEnds(in_order=0.45, aimed=0.7, random=0.85)
FOR_STRUCTURES = StageEnds(in_order=0.18, aimed=0.22, random=0.33)
"""Trees, graphs and grids are so many that more time would not take the order one size further."""
FOR_CYCLES = StageEnds(in_order=0.1, aimed=0.12, random=0.18)
"""Where play can go round, solutions fail on how long it may take."""
PLAYED_CASES = 50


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
    ends = _stage_ends(cases)
    found = comparison.in_order(began + ends.in_order * seconds, most - most_random)
    if not found and not comparison.complete:
        found = _beyond_order(comparison, ends, began, seconds, most_random, Random(allowance.seed or 0))
        if found:
            found = comparison.shrunk(found, max(began + seconds, time.monotonic() + FOLLOW_UP * seconds))
    if found:  # The fault may lie with a shortcut after all.
        found = shortcuts.test([found.inputs], time.monotonic() + FOLLOW_UP * seconds) or found
    return _concluded(comparison.summary(), found, shortcuts)


def _stage_ends(cases: Cases) -> StageEnds:
    if not cases.from_shapes or not any(argument.shape.styles for argument in cases.free):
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


def _concluded(summary: Check, found: Counterexample | None, shortcuts: Shortcuts) -> Check:
    return replace(
        summary,
        verdict="refuted" if found else summary.verdict,
        counterexample=found,
        claims=shortcuts.names if shortcuts.positions else (),
        claim_positions=shortcuts.positions,
    )
