"""The best place in a row: the largest or the smallest, over all places, of what lies at, before and after each."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from perfectplay.compiler.backends.readable.prose import in_words
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.expr import INTEGER, ROWS, Expr, Op, apply, evaluate, typed, variable
from perfectplay.synthesis.features import VARIABLE_COST, Feature
from perfectplay.synthesis.formula import Formula, number_variable
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import FALLING, LENGTH, RUNNING_SUMS
from perfectplay.synthesis.items import MOST_COLUMNS, items_in
from perfectplay.synthesis.library import lists, rows
from perfectplay.synthesis.outline import Outline, blank_variable, item_of, substituted

EXPRESSIONS = 6000
LOOP_COST = 2
METHOD = "scan"
ROW = Op("ri>l", None, rows.row)
AROUND = {
    "sum_before": (Op("l>l", None, lists.sums_before), 1),
    "sum_after": (Op("l>l", None, lists.sums_after), 1),
    "sum_so_far": (RUNNING_SUMS, 2),
    "largest_so_far": (Op("l>l", None, lists.largest_so_far), 2),
    "smallest_so_far": (Op("l>l", None, lists.smallest_so_far), 2),
}
"""The operations that give what lies before and after each place, by name, each with its cost."""
PLACE = "index"


def value_at(at: int) -> int:
    return at


def largest_over_places(count: int) -> int:
    best = 0
    for at in range(count):
        value = value_at(at)
        best = value if at == 0 else max(best, value)
    return best


def smallest_over_places(count: int) -> int:
    best = 0
    for at in range(count):
        value = value_at(at)
        best = value if at == 0 else min(best, value)
    return best


BEST = {"largest": (largest_over_places, np.maximum), "smallest": (smallest_over_places, np.minimum)}


def by_best_place(search: FormulaSearch) -> Formula | None:
    if search.kind != "number":
        return None

    def fit() -> Iterator[Formula]:
        for columns in _rows_side_by_side(search):
            yield from _candidates(search, columns)

    return search.refined(fit)


def _rows_side_by_side(search: FormulaSearch) -> Iterator[Sequence[Expr]]:
    for items in items_in(search.cases, search.samples[0]):
        yield items.columns
        if len(items.columns) == 1:
            yield [apply(FALLING, items.columns[0])]
    for argument in search.cases.free:
        if argument.shape.grammar_type == ROWS:
            heights = {len(case[argument.name]) for case in search.samples[0]}
            if len(heights) == 1 and 0 < min(heights) <= MOST_COLUMNS:
                yield [apply(ROW, variable(argument.name), at) for at in range(min(heights))]


def _candidates(search: FormulaSearch, columns: Sequence[Expr]) -> Iterator[Formula]:
    samples = [(case, answer) for case, answer in zip(*search.samples, strict=True) if evaluate(columns[0], case)]
    counts = [len(evaluate(columns[0], case)) for case, _ in samples]
    if not samples or any(
        len(evaluate(one, case)) != count for one in columns for (case, _), count in zip(samples, counts, strict=True)
    ):
        return
    quantities = _quantities(columns)
    bank = Bank(list(_features(search, quantities, [case for case, _ in samples], counts)), EXPRESSIONS)
    starts, answers = np.cumsum([0, *counts[:-1]]), np.array([answer for _, answer in samples])
    for word, (loop, function) in BEST.items():
        for row in np.flatnonzero((function.reduceat(bank.rows, starts, axis=1) == answers).all(axis=1))[:1]:
            total = _looped(search, bank.expr(row), quantities, word, loop)
            yield Formula.of(total, LOOP_COST + int(bank.costs[row]), METHOD)


def _quantities(columns: Sequence[Expr]) -> dict[str, tuple[Expr, int]]:
    """For each name, a list with a number for each place, and its cost."""
    quantities = {}
    for at, column in enumerate(columns, 1):
        suffix = f"_{at}" if len(columns) > 1 else ""
        quantities[f"element{suffix}"] = column, VARIABLE_COST
        quantities |= {f"{name}{suffix}": (apply(op, column), cost) for name, (op, cost) in AROUND.items()}
    return quantities


def _features(
    search: FormulaSearch, quantities: dict[str, tuple[Expr, int]], cases: Sequence[Case], counts: Sequence[int]
) -> Iterator[Feature]:
    for name, (expr, cost) in quantities.items():
        yield Feature(blank_variable(name), cost, [number for case in cases for number in evaluate(expr, case)])
    yield Feature(blank_variable(PLACE), VARIABLE_COST, [at for count in counts for at in range(count)])
    for name in (one.name for one in search.cases.free if one.shape.grammar_type == INTEGER):
        yield Feature(variable(name), VARIABLE_COST, np.repeat([case[name] for case in cases], counts).tolist())


def _looped(
    search: FormulaSearch, value: Expr, quantities: dict[str, tuple[Expr, int]], word: str, loop: Callable[[int], int]
) -> Expr:
    outline, at = Outline(search.variables), blank_variable(PLACE)
    parts = set(value.walk())
    used = {name: expr for name, (expr, _) in quantities.items() if blank_variable(name) in parts}
    numbers = {str(blank_variable(name).name): item_of(outline.kept(name, expr), at) for name, expr in used.items()}
    spoken = {str(blank_variable(name).name): number_variable(name) for name in (*used, PLACE)}
    meanings = "".join(f" The values of {name} are {search.writer.said(expr)}." for name, expr in used.items())
    explanation = (
        f"The value at each {PLACE}, from 0, is {in_words(typed(value, {**search.variables, **spoken}))}.{meanings}"
    )
    count = apply(LENGTH, next(iter(quantities.values()))[0])
    blanks = {"value_at": outline.blank(substituted(value, numbers), at)}
    return outline.called(loop, [count], blanks, f"the {word} value at any {PLACE}", explanation)
