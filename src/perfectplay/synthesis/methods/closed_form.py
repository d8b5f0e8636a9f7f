"""A closed form: a few guarded rules over the grammar's expressions, or a period in one of them."""

import time
from collections.abc import Iterator
from dataclasses import replace

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.fit import EFFORTS, LONGEST, Effort, Fitter
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import SHORT, FormulaSearch
from perfectplay.synthesis.periodic import periods_in

LEAST_SECONDS = 0.05
MIDDLING = 19
SCREENED_COST = 3
"""The most that a screened feature costs in the fit, which would not reach it otherwise. A formula pays in full."""


def by_closed_form(search: FormulaSearch, effort: Effort, longest: int | None = None) -> Formula | None:
    def fit() -> list[Formula]:
        limit = longest or _longest_at_first(search)
        formulas = list(closed_forms(search, effort._replace(longest=limit)))
        are_long = formulas and min(formula.cost for formula in formulas) > SHORT
        if are_long and effort is EFFORTS[0] and not all(map(search.wrong, formulas[:3])):
            # A plainer one may be just out of reach.
            formulas += closed_forms(search, EFFORTS[1]._replace(longest=limit))
        return formulas

    return None if search.kind == "several" else search.refined(fit)


def _longest_at_first(search: FormulaSearch) -> int:
    """Lists have so many features that long patchworks fit them, and testing one is slow. So those wait till last."""
    if search.evidence.numbers_only:
        return LONGEST
    return SHORT if search.audit.contradictions or any(cost > SHORT for cost in search.refuted_costs) else MIDDLING


def bank_of(search: FormulaSearch, effort: Effort) -> Bank | None:
    """Enumerates expressions on the samples, or returns None if time runs out."""
    if not (features := features_of(search, effort.list_cost)):
        return None
    for expr, cost in sorted(search.screened.items(), key=lambda item: item[1]):
        features.add(expr, min(cost, SCREENED_COST))
    return Bank(features.found, effort.integers) if features.found else None


def features_of(search: FormulaSearch, list_cost: int, is_for_frames: bool = False) -> Features | None:
    cases, _ = search.samples
    for hint in search.hints:
        hint.require_values([*cases, *search.vocabulary.paired])
    clock = Budget(seconds=max(LEAST_SECONDS, search.fitting_deadline - time.monotonic()))
    try:
        return clock.run(lambda: Features(search.vocabulary, cases, list_cost, is_for_frames)) if cases else None
    except LimitError:
        return None


def closed_forms(search: FormulaSearch, effort: Effort) -> Iterator[Formula]:
    search.report(f"fitting {len(search.fitted):,} inputs with {effort.integers:,} expressions")
    _, answers = search.samples
    if bank := bank_of(search, effort):
        yield from periods_in(bank, answers)
        fitter = Fitter(bank, answers, effort)
        for formula in fitter.formulas(search.fitting_deadline):
            unpaid = (max(search.screened.get(part, 0) - SCREENED_COST, 0) for part in formula.parts)
            yield replace(formula, cost=formula.cost + sum(unpaid))
        search.partial_rules += fitter.partial_rules
        search.near_misses |= dict.fromkeys(fitter.near_misses())
