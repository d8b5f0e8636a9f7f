"""A closed form: a few guarded rules over the grammar's expressions, or a period in one of them."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.columns import VARIABLE_COST, Columns, Feature
from perfectplay.synthesis.expr import Expr
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.fit import EFFORTS, LONGEST, Effort, Fitter
from perfectplay.synthesis.formula import Formula, Rule
from perfectplay.synthesis.formula_search import SHORT, FormulaSearch
from perfectplay.synthesis.periodic import periods_in
from perfectplay.synthesis.screening import Screen

LEAST_SECONDS = 0.05
MIDDLING = 19
SCREENED_SAMPLES, RICHEST_SAMPLES = 128, 96
"""How many samples screening looks at, and how many of those are new. The others have mostly broken a formula."""
SCREENED_COST = 3
"""The most that a screened feature costs in the fit, which would not reach it otherwise. A formula pays in full."""
MOST_FRAME_COST = 2
MOST_PARTNERS = 5
LEAST_MISSES, SELDOM = 40, 0.3
"""The fewest inputs that the best feature must miss for a second screening, and the largest share."""


def by_closed_form(search: FormulaSearch, effort: Effort, longest: int | None = None) -> Formula | None:
    def fit() -> list[Formula]:
        limit = longest or _longest_at_first(search)
        formulas = list(_candidates(search, effort._replace(longest=limit)))
        are_long = formulas and min(formula.cost for formula in formulas) > SHORT
        if are_long and effort is EFFORTS[0] and not all(map(search.wrong, formulas[:3])):
            # A plainer one may be just out of reach.
            formulas += _candidates(search, EFFORTS[1]._replace(longest=limit))
        return formulas

    return None if search.kind == "several" else search.refined(fit)


def _longest_at_first(search: FormulaSearch) -> int:
    """Lists have so many features that long patchworks fit them, and testing one is slow. So those wait till last."""
    if search.evidence.numbers_only:
        return LONGEST
    return SHORT if search.audit.contradictions or any(cost > SHORT for cost in search.refuted_costs) else MIDDLING


def by_screening(search: FormulaSearch, size: int, effort: Effort, longest: int) -> Formula | None:
    """Seeks a closed form with the best of many comprehensions, from banks of this size."""
    refuted_before: int | None = None

    def fit() -> Iterable[Formula]:
        nonlocal refuted_before
        if refuted_before != len(search.refuted_costs):  # New inputs have broken what the last screening found.
            refuted_before = len(search.refuted_costs)
            search.screened = _screened(search, size)
        return _candidates(search, effort._replace(longest=longest)) if search.screened or effort in EFFORTS else ()

    return None if search.kind == "several" or search.cost_to_beat <= SHORT else search.refined(fit)


def _screened(search: FormulaSearch, size: int) -> dict[Expr, int]:
    if search.evidence.numbers_only:
        return {}
    search.fit_to_richest(RICHEST_SAMPLES)
    found = _best_on_last_samples(search, size, SCREENED_SAMPLES)
    if found and search.kind == "number":  # The answer may be the larger of two, of which one is seldom right.
        wrong = [at for at in search.wrong(Formula.of(next(iter(found)), 0)) if search.may_be_a_sample(at)]
        if LEAST_MISSES <= len(wrong) < SELDOM * len(search.solved):
            search.fit_last(missed := search.rng.sample(wrong, min(len(wrong) // 2, RICHEST_SAMPLES)))
            found = _best_on_last_samples(search, size, len(missed)) | found
    return found


def _best_on_last_samples(search: FormulaSearch, size: int, count: int) -> dict[Expr, int]:
    if not (features := _features(search, MOST_FRAME_COST, is_for_frames=True)):
        return {}
    search.report("screening comprehensions")
    cases, answers = search.samples[0][-count:], search.samples[1][-count:]
    columns, plain = Columns(cases, search.vocabulary.types), dict[bytes, Feature]()
    for feature in features.found:
        if feature.cost == VARIABLE_COST and np.ptp(feature.column):
            plain.setdefault(feature.column.tobytes(), feature._replace(column=feature.column[-count:]))
    subsets = [np.ones(len(cases), bool)]
    for rule in search.partial_rules[:1]:  # What a first rule leaves may need a feature that tells little overall.
        branch = search.writer.branch(Formula((rule, Rule((), rule.result)), 0))
        subsets.append(np.array([branch(case) != 0 for case in cases]))
    frames = chain.from_iterable(features.frames(columns, cost) for cost in range(MOST_FRAME_COST + 1))
    screen = Screen(answers, list(plain.values())[:MOST_PARTNERS], subsets)
    return screen.best(frames, size, search.fitting_deadline)


def bank_of(search: FormulaSearch, effort: Effort) -> Bank | None:
    """Enumerates expressions on the samples, or returns None if time runs out."""
    if not (features := _features(search, effort.list_cost)):
        return None
    for expr, cost in sorted(search.screened.items(), key=lambda item: item[1]):
        features.add(expr, min(cost, SCREENED_COST))
    return Bank(features.found, effort.integers) if features.found else None


def _features(search: FormulaSearch, list_cost: int, is_for_frames: bool = False) -> Features | None:
    cases, _ = search.samples
    for hint in search.hints:
        hint.require_values([*cases, *search.vocabulary.paired])
    clock = Budget(seconds=max(LEAST_SECONDS, search.fitting_deadline - time.monotonic()))
    try:
        return clock.run(lambda: Features(search.vocabulary, cases, list_cost, is_for_frames)) if cases else None
    except LimitError:
        return None


def _candidates(search: FormulaSearch, effort: Effort) -> Iterator[Formula]:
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
