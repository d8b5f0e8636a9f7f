"""Answers that follow from those of related games: each of several alone, the score, the length, or a shared part."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from perfectplay.compiler.builders import record
from perfectplay.compiler.frontend.assembly import call
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.rules import Rules
from perfectplay.synthesis.expr import INTEGER, TRUTH, Expr, Op, apply, calling, constant, variable
from perfectplay.synthesis.fit import EFFORTS
from perfectplay.synthesis.formula import AS_TRUTHS, Formula, Rule, WinnerChoice
from perfectplay.synthesis.formula_search import FormulaSearch, Method
from perfectplay.synthesis.grammar import ABOVE, EQUAL, ONE_IF
from perfectplay.synthesis.methods.closed_form import by_closed_form
from perfectplay.synthesis.vocabulary import CostedTerm
from perfectplay.testing.game_lengths import asking_the_length, equally_long_inputs
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.shared_moves import with_shared_moves

ORDINALS = ("first", "second", "third", "fourth")
"""The names of the parts of an answer. An answer with more parts gets no formula."""
RELATED_SHARE = 0.4
"""The share of the budget that a related game's evidence is measured by."""
WALKING_SECONDS = 0.3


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
    if not (related := _solved(search, replace(rules, ask="score"), methods)):
        return None
    _, found = related
    score = calling(found.inner("score", search.variables, "the score"))
    is_ahead = WinnerChoice(apply(ABOVE, score, 0), "P1", "P2")
    whole = Formula((Rule((apply(EQUAL, score, constant(0)),), "draw"), Rule((), is_ahead)), found.cost, found.method)
    return None if search.wrong(whole) else whole


def by_length(search: FormulaSearch, methods: Sequence[Method]) -> Formula | None:
    """Where every game from an input is equally long, one game gives that length, at any size. The winner follows."""
    rules = search.cases.rules
    if search.kind != "winner" or not equally_long_inputs(search.brute_force, search.samples[0], WALKING_SECONDS):
        return None
    related = _solved(search, asking_the_length(rules), methods)
    return related and _around(search, *related, "game_length", "the number of moves in a game")


def by_shared_moves(search: FormulaSearch, methods: Sequence[Method]) -> Formula | None:
    """Where the players' own moves cancel out, the impartial game of the moves that both have decides."""
    shared = with_shared_moves(search.cases.rules, search.samples[0]) if search.kind == "winner" else None
    related = _solved(search, shared, methods) if shared else None
    return related and _around(search, *related, "wins_shared_game", "the game of the shared moves is won")


def _solved(search: FormulaSearch, rules: Rules, methods: Sequence[Method]) -> tuple[FormulaSearch, Formula] | None:
    try:
        inner = search.inner(Cases(rules, search.cases.given), grundy=False, share=RELATED_SHARE)
        found = inner.first_of(methods)
    except PerfectPlayError:  # For example, some games have a winner and no finite score.
        return None
    return (inner, found) if found else None


def _around(search: FormulaSearch, inner: FormulaSearch, found: Formula, name: str, subject: str) -> Formula | None:
    """Adds the formula of a related game to the grammar, and seeks the guards and the test around it."""
    function = found.inner(name, search.variables, subject, kept=len(search.variables), say=AS_TRUTHS)
    answer, gives = inner.writer.function(found), TRUTH if found.winners else INTEGER
    if found.winners:
        function.explanation = f"In the game of the moves that both players have: {function.explanation}"

    def value(*values: Any) -> Any:
        result = answer(search.cases.held | dict(zip(search.variables, values, strict=True)))
        return result == "P1" if found.winners else result or 0

    op = Op(f"{''.join(search.vocabulary.types.values())}>{gives}", None, value, builder=partial(call, function))
    term = apply(op, *map(variable, search.variables))
    search.vocabulary.given.append(CostedTerm(apply(ONE_IF, term) if found.winners else term, 0, INTEGER))
    whole = by_closed_form(search, EFFORTS[0])
    return whole and replace(whole, method=found.method)
