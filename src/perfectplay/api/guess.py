"""guess: a formula, found from the rules alone."""

import time
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import OptionsLike, as_options, budget_of
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.coverage import Coverage
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Guess

SECONDS = 20
SEARCH_SHARE = 0.94
"""Of the budget. The rest is for the report."""


def guess(game: GameLike, /, *, options: OptionsLike = None, **given: Any) -> Guess:
    """Find a short formula for the answer, or with the option `grundy` for the Grundy value.

    Inputs and parameters that are given stay fixed.
    """
    began = time.monotonic()
    from perfectplay.proving.short import prover_for_guesses
    from perfectplay.synthesis.formula_search import FormulaSearch
    from perfectplay.synthesis.guessing import find_formula

    rules, options = find_rules(game).without_claims(), as_options(options)
    fixed = rules.given((), given)
    for name, argument in rules.arguments.items():
        is_usable = argument.shape.grammar_type and (
            argument.shape.derivable or rules.format > 1 or "cases" in rules.hooks
        )
        if name not in fixed and argument.required and not is_usable:
            why = f"Not supported: {name} is {argument.shape}. Give it a shape of format 2."
            return Guess("none", why)
    cases = Cases(rules, fixed)
    if not cases.free:
        raise InputError(f"every input of {rules.name} is fixed, so there is nothing for a formula to depend on")
    brute_force = BruteForce(
        rules, budget_of(options), compiled=options.compile, grundy=options.grundy, coverage=Coverage(rules)
    )
    seconds = options.seconds or SECONDS
    search = FormulaSearch(cases, brute_force, options.seed or 0, seconds, began + SEARCH_SHARE * seconds)
    search.prover = prover_for_guesses(cases, brute_force.limits, options.grundy, seconds, search.deadline)
    return find_formula(search)._of(rules, fixed)
