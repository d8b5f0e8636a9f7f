"""The function `guess`, which finds a formula from the rules alone."""

import time
from functools import partial
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.notebook import with_picture
from perfectplay.api.options import Options, OptionsLike, as_options, budget_of
from perfectplay.api.table import table
from perfectplay.model.errors import InputError, PerfectPlayError
from perfectplay.model.findings import Guess
from perfectplay.model.rules import Case, Rules
from perfectplay.model.table import Table
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.coverage import Coverage
from perfectplay.testing.generators.cases import Cases

SECONDS = 20
TABLE_SECONDS = 1
SEARCH_SHARE = 0.94
"""The share of the time limit that goes to finding a formula. The rest is for the report."""


def guess(game: GameLike, /, *, options: OptionsLike = None, **given: Any) -> Guess:
    """Find a short formula for the answer, or with the option `grundy` for the Grundy value.

    Inputs and parameters that are given stay fixed.
    """
    began = time.monotonic()
    from perfectplay.proving.short import prover_for_guesses
    from perfectplay.synthesis.formula_search import FormulaSearch
    from perfectplay.synthesis.guessing import find_formula
    from perfectplay.synthesis.hints import read_hints

    rules, options = find_rules(game).without_claims(), as_options(options)
    fixed = rules.given((), given)
    for name, argument in rules.arguments.items():
        is_usable = argument.shape.grammar_type and (argument.is_generated or "cases" in rules.hooks)
        if name not in fixed and argument.required and not is_usable:
            advice = "" if argument.is_generated else " Give it a shape of format 2."
            return Guess("none", f"Not supported: {name} is {argument.shape}.{advice}")
    cases = Cases(rules, fixed)
    if not cases.free:
        raise InputError(f"every input of {rules.name} is fixed, so there is nothing for a formula to depend on")
    brute_force = BruteForce(
        rules, budget_of(options), compiled=options.compile, grundy=options.grundy, coverage=Coverage(rules)
    )
    seconds = options.seconds or SECONDS
    hints = brute_force.command_budget.run(lambda: read_hints(options.hint, cases))
    search = FormulaSearch(cases, brute_force, options.seed or 0, seconds, began + SEARCH_SHARE * seconds, hints)
    search.prover = prover_for_guesses(cases, brute_force.command_budget, options.grundy, seconds, search.deadline)
    return with_picture(find_formula(search), rules, fixed, partial(_small_table, rules, fixed))


def _small_table(rules: Rules, fixed: Case) -> Table | None:
    """Returns the answers for small inputs, which a notebook draws beside the formula."""
    try:
        return table(rules, options=Options(seconds=TABLE_SECONDS, search=True), **fixed)
    except PerfectPlayError:
        return None
