"""A closed form: a few guarded rules over the grammar's expressions, or a period in one of them."""

import time
from collections.abc import Iterator

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.fit import EFFORTS, Effort, Fitter
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import SHORT, FormulaSearch
from perfectplay.synthesis.periodic import periods_in

LEAST_SECONDS = 0.05


def by_closed_form(search: FormulaSearch, effort: Effort) -> Formula | None:
    def fit() -> list[Formula]:
        formulas = list(_candidates(search, effort))
        are_long = formulas and min(formula.cost for formula in formulas) > SHORT
        if are_long and effort is EFFORTS[0] and not all(map(search.wrong, formulas[:3])):
            formulas += _candidates(search, EFFORTS[1])  # A plainer one may be just out of reach.
        return formulas

    return None if search.kind == "several" else search.refined(fit)


def bank_of(search: FormulaSearch, effort: Effort) -> Bank | None:
    """Enumerates expressions on the samples, or returns None if time runs out."""
    cases, _ = search.samples
    if not cases:
        return None
    clock = Budget(seconds=max(LEAST_SECONDS, search.fitting_deadline - time.monotonic()))
    try:
        features = clock.run(lambda: search.features.integers(cases, effort.list_cost))
    except LimitError:
        search.features.forget()  # Its columns are half made.
        return None
    return Bank(features, effort.integers) if features else None


def _candidates(search: FormulaSearch, effort: Effort) -> Iterator[Formula]:
    search.report(f"fitting {len(search.fitted):,} inputs, effort {EFFORTS.index(effort) + 1} of {len(EFFORTS)}")
    _, answers = search.samples
    if bank := bank_of(search, effort):
        yield from periods_in(bank, answers)
        fitter = Fitter(bank, answers, effort)
        yield from fitter.formulas(search.fitting_deadline)
        search.partial_rules += fitter.partial_rules
        search.near_misses |= dict.fromkeys(fitter.near_misses())
