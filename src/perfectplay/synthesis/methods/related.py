"""Answers that follow from others: several at once from each alone, and a winner from the score."""

from collections.abc import Sequence
from dataclasses import replace

from perfectplay.compiler.builders import record
from perfectplay.model.errors import PerfectPlayError
from perfectplay.synthesis.expr import Expr, apply, calling, constant
from perfectplay.synthesis.formula import Formula, Rule, WinnerChoice
from perfectplay.synthesis.formula_search import FormulaSearch, Method
from perfectplay.synthesis.grammar import ABOVE, EQUAL
from perfectplay.testing.generators.cases import Cases

ORDINALS = ("first", "second", "third", "fourth")
"""The names of the parts of an answer. An answer with more parts gets no formula."""


def by_each_place(search: FormulaSearch, methods: Sequence[Method]) -> Formula | None:
    first_answer = search.solved[0][1]
    if not isinstance(first_answer, tuple) or len(first_answer) > len(ORDINALS):
        return None
    found = []
    for place in range(len(first_answer)):
        inner = search.for_place(place, share=1 / len(first_answer))
        formula = inner.first_of(methods)
        search.fitted |= inner.fitted
        if formula is None:
            return None
        found.append(formula)
    parts = [
        calling(formula.inner(f"{ordinal}_part", search.variables, f"the {ordinal} part"))
        for ordinal, formula in zip(ORDINALS, found, strict=False)
    ]
    together = Expr(None, tuple(parts), made=lambda *operands: record(operands))
    whole = Formula.of(together, sum(formula.cost for formula in found), found[0].method)
    return None if search.wrong(whole) else whole  # The later parts have added to the evidence.


def by_score(search: FormulaSearch, methods: Sequence[Method]) -> Formula | None:
    """Finds the winner from a formula for the score, which is easier to find and to test."""
    rules = search.cases.rules
    if not (rules.scoring and rules.asks_winner) or search.brute_force.grundy:
        return None
    try:
        inner = search.inner(Cases(replace(rules, ask="score"), search.cases.given), grundy=False, share=0.6)
        found = inner.first_of(methods)
    except PerfectPlayError:  # Some games have a winner and no finite score.
        return None
    if found is None:
        return None
    score = calling(found.inner("score", search.variables, "the score"))
    is_ahead = WinnerChoice(apply(ABOVE, score, 0), "P1", "P2")
    whole = Formula((Rule((apply(EQUAL, score, constant(0)),), "draw"), Rule((), is_ahead)), found.cost, found.method)
    return None if search.wrong(whole) else whole
