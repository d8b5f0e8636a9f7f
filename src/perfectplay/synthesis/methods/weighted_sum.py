"""A score as a sum of several features, which is too long to enumerate. A test may choose between two such sums."""

import time
from collections.abc import Iterator
from functools import partial

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.bitsets import as_row
from perfectplay.synthesis.conditions import Conditions
from perfectplay.synthesis.expr import Expr
from perfectplay.synthesis.fit import JOIN_COST, Effort
from perfectplay.synthesis.formula import Formula, Rule
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import ADD, MULTIPLY, SUBTRACT
from perfectplay.synthesis.linear import weighted_sum
from perfectplay.synthesis.methods.closed_form import bank_of
from perfectplay.synthesis.relations import divided, number_cost, sum_of_terms

EFFORTS = (
    Effort(list_cost=0, integers=1200, truths=3000, beam=0, splits=40),
    Effort(list_cost=2, integers=1500, truths=3000, beam=0, splits=40),
)
"""The two tries: many expressions of the plainest features, and then more features."""
DEAREST_TEST = 3
MOST_TERMS = 7
LEAST_SHARE = 0.1
"""The least share of the samples on each side of a test."""
FEWER_COLUMNS = (60, 300, None)
"""How many of the cheapest columns each try uses. Among few, the search is less often led astray."""


def by_weighted_sum(search: FormulaSearch) -> Formula | None:
    if search.kind != "number":
        return None
    found = (search.refined(partial(_candidates, search, effort)) for effort in EFFORTS)
    return next(filter(None, found), None)


def _candidates(search: FormulaSearch, effort: Effort) -> Iterator[Formula]:
    search.report("trying sums of features")
    bank, answers = bank_of(search, effort), np.array(search.samples[1])
    if not bank or not bank.count or answers.dtype == object:
        return
    terms = np.array([row for row in range(bank.count) if not _is_a_sum(bank.expr(row))])
    if whole := _sum_on(bank, terms, answers, np.ones(len(answers), bool)):
        yield Formula.of(*whole)
        return
    truths, tried = Conditions(bank, effort.truths), 0
    # A test of a bare number comes first: cases most often split on a parameter.
    cheapest = range(0, truths.bits.up_to(DEAREST_TEST), 2)
    for truth in sorted(cheapest, key=lambda truth: any(arg.op for arg in truths.expr(truth).args)):
        holds = as_row(truths.bits.mask(truth), len(answers))
        if tried == effort.splits or time.monotonic() > search.fitting_deadline:
            return
        if LEAST_SHARE < holds.mean() < 1 - LEAST_SHARE:
            tried += 1
            if (yes := _sum_on(bank, terms, answers, holds)) and (no := _sum_on(bank, terms, answers, ~holds)):
                rules = Rule((truths.expr(truth),), yes[0]), Rule((), no[0])
                yield Formula(rules, yes[1] + no[1] + JOIN_COST + int(truths.bits.costs[truth]))
                return


def _is_a_sum(expr: Expr) -> bool:
    """Whether an expression is a weighted sum of other rows, and so adds nothing."""
    return expr.op in (ADD, SUBTRACT) or (expr.op is MULTIPLY and expr.args[1].value is not None)


def _sum_on(bank: Bank, rows: Array, answers: Array, chosen: Array) -> tuple[Expr, int] | None:
    for count in FEWER_COLUMNS:
        found = weighted_sum(bank.rows[rows[:count]][:, chosen], bank.costs[rows[:count]], answers[chosen])
        if found and len(found.weights) <= MOST_TERMS:
            weights = {int(rows[place]): weight for place, weight in found.weights.items()}
            terms = [(weight, bank.expr(row)) for row, weight in weights.items()]
            cost = sum(int(bank.costs[row]) + number_cost(abs(weight) - 1) for row, weight in weights.items())
            return divided(sum_of_terms(terms, found.offset), found.divisor), cost + number_cost(found.offset)
    return None
