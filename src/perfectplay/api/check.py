"""check: the smallest input on which a formula or a program is wrong."""

import shlex
import sys
import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, takewhile
from random import Random
from typing import Any

from perfectplay.api.describe import GameLike, find_rules
from perfectplay.api.options import Options, OptionsLike, as_options
from perfectplay.api.solve import solve
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.comparison import Comparison
from perfectplay.checking.findings import Check, Claim, Counterexample
from perfectplay.checking.formulas import Formula, FormulaClaim
from perfectplay.checking.programs import ProgramClaim
from perfectplay.checking.samples import check_samples
from perfectplay.checking.shortcuts import Shortcuts
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.rules import Case, Rules
from perfectplay.notation.write import case_words

SECONDS = 5
COUNTED_SECONDS = 600
"""With `max_cases` the count ends the run; this only stops one that can never get there."""
WORK = 1_000_000
"""The moves that one input may take, for each 5 seconds of the budget."""


def check(game: GameLike, formula: Formula | None = None, /, *, options: OptionsLike = None, **given: Any) -> Check:
    """Hold a claim to the rules: the game's own formula, an expression or a function, or the option `run`.

    Inputs and parameters that are given stay fixed. With the option `samples`, the rules are the claim.
    """
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    if sum(claim is not None for claim in (formula, options.run, options.samples)) > 1:
        raise InputError("check one thing at a time: a formula, a program or samples")
    truth = BruteForce(rules, options)
    if options.samples is not None:
        result = check_samples(truth, options.samples, fixed, options, options.seconds or SECONDS)
    else:
        result = _hunt(truth, _claim(rules, formula, options, fixed), Cases(rules, fixed), options)
    found = result.counterexample
    if found and found.kind not in ("canonical", "parts", "strategy"):
        found = _shown(rules, found, options)
    return replace(result, counterexample=found, bounded="bound" in rules.hooks)


def _claim(rules: Rules, formula: Formula | None, options: Options, given: Case) -> Claim | None:
    if options.run is not None:
        return ProgramClaim(rules, options.run, options, given)
    return FormulaClaim(rules, formula, options) if formula is not None or "formula" in rules.hooks else None


def _hunt(truth: BruteForce, claim: Claim | None, cases: Cases, options: Options) -> Check:
    began, rules = time.monotonic(), truth.rules
    seconds = options.seconds or (COUNTED_SECONDS if options.max_cases else SECONDS)
    most = options.max_cases or sys.maxsize
    shortcuts = Shortcuts(rules, options)
    if not claim and not shortcuts.names:
        raise InputError(f"{rules.name} has no formula to check. Give --formula EXPR, --run COMMAND or --samples FILE.")
    # These come first: the search that judges the claim relies on them.
    found = _test_shortcuts(
        shortcuts, cases, began + seconds * (0.15 if claim else 1), most // 4 + 1 if claim else most
    )
    result = Check("unknown", " and ".join(shortcuts.names), shortcuts.inputs)
    if claim and not found:
        work = int(WORK * max(1, (options.seconds or SECONDS) / SECONDS))
        hunt = Comparison(cases, truth, claim, work, options.progress)
        found = hunt.exhaustively(began + seconds * 0.65, most - most // 4)
        if not found and not hunt.complete:
            found = hunt.randomly(began + seconds * 0.95, most // 4, Random(options.seed or 0))
            found = found and hunt.shrunk(found, max(began + seconds, time.monotonic() + seconds / 5))
        if found and shortcuts.names:
            found = _test_shortcuts(shortcuts, found.inputs, time.monotonic() + seconds / 5, 1) or found
        result = Check(
            "unknown",
            claim.subject,
            hunt.checked,
            None,
            hunt.exhaustive_size,
            hunt.random,
            hunt.largest,
            hunt.unfinished,
        )
    return replace(
        result,
        verdict="refuted" if found else "agrees" if result.checked else "unknown",
        counterexample=found,
        claims=shortcuts.names if shortcuts.positions else (),
        claim_positions=shortcuts.positions,
    )


def _test_shortcuts(shortcuts: Shortcuts, cases: Cases | Case, deadline: float, most: int) -> Counterexample | None:
    found: list[Counterexample] = []

    def test() -> None:
        each: Iterable[Case] = [cases] if isinstance(cases, dict) else (case for _, case in cases.in_order())
        each = each if most == 1 else takewhile(lambda _: not shortcuts.spent, each)
        found.extend(islice(filter(None, map(shortcuts.failure, islice(each, most))), 1))

    if shortcuts.names and not shortcuts.truth.until(deadline, test):
        shortcuts.forget()
    return found[0] if found else None


def _shown(rules: Rules, found: Counterexample, options: Options) -> Counterexample:
    """With the line of play that shows the truth, and a command that replays it."""
    words = ["perfectplay", "solve", rules.origin, *case_words(rules, found.inputs), "--search", "--line"]
    found = replace(found, replay=shlex.join(words) if rules.origin else None)
    try:
        limits = Options(
            search=True, line=True, limit=20, seconds=max(1, (options.seconds or SECONDS) / 3), note=lambda _: None
        )
        solution = solve(rules, options=limits, **found.inputs)
    except LimitError:
        return found
    return replace(found, line=solution.line, line_end=solution.line_end)
