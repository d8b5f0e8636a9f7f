"""Filling a table: by a sweep or by the compiled engine where they apply, and else case by case."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from perfectplay.model.game import Game
from perfectplay.model.move import Answer, answer_order
from perfectplay.model.results import Method
from perfectplay.model.rules import Case
from perfectplay.model.table import Period, Table
from perfectplay.notation.ranges import Ranges, points
from perfectplay.search.sweep import Sweep, can_sweep
from perfectplay.solving.answers import Answers
from perfectplay.solving.period import find_period

LONGEST_FOR_PERIOD = 10**7


class Cells(NamedTuple):
    answers: list[Answer | None]
    """None where `valid` refuses. Empty if they are only counted."""
    counts: Counter[Any]


def table_over_ranges(answers: Answers, ranges: Ranges, only_count: bool) -> Table:
    methods: set[Method] = set()
    game = answers.game(next(iter(ranges)))
    spans = _input_spans(answers, ranges)
    if spans and answers.approach.compiled:
        cells = _compiled(answers, game, spans, only_count)
    elif spans and can_sweep(game) and not answers.grundy:
        cells = _collected(_swept(answers, game, spans), only_count)
    else:
        cells = _collected(_case_by_case(answers, ranges, methods), only_count)
    axes = dict(zip(ranges.names, ranges.spans, strict=True))
    period = _period(cells.answers, ranges.spans[0]) if len(axes) == 1 else None
    return replace(_table(answers, ranges, cells, methods), axes=axes, period=period)


def table_of_cases(answers: Answers, cases: list[Case], size: int, only_count: bool) -> Table:
    methods: set[Method] = set()
    cells = _collected(_case_by_case(answers, cases, methods), only_count)
    return replace(_table(answers, cases, cells, methods), size=size)


def _table(answers: Answers, cases: Iterable[Case], cells: Cells, methods: set[Method]) -> Table:
    rules = answers.rules
    holds = "grundy" if answers.grundy else rules.question
    counted = cells.counts.keys() - {None}
    if holds == "winner":
        counted |= {"P1", "P2"}
    by_formula = methods == {"formula"}
    return Table(
        axes={},
        holds=holds,
        method="formula" if by_formula else "search",
        bounded="bound" in rules.hooks and not by_formula,
        counts={answer: cells.counts[answer] for answer in sorted(counted, key=answer_order)},
        answers=cells.answers,
        period=None,
        size=None,
        _cases=cases,
        _size_of=rules.size_of,
    )


def _collected(answers: Iterator[Answer | None], only_count: bool) -> Cells:
    if only_count:
        return Cells([], Counter(answers))
    kept = list(answers)
    return Cells(kept, Counter(kept))


def _case_by_case(answers: Answers, cases: Iterable[Case], methods: set[Method]) -> Iterator[Answer | None]:
    for case in cases:
        if answers.game(case).valid(case):
            yield answers.answer(case)
            methods.add(answers.method)
        else:
            yield None


def _input_spans(answers: Answers, ranges: Ranges) -> list[range] | None:
    """A range for each input, if the table is one game's integer inputs and search must fill it."""
    rules, first = answers.rules, next(iter(ranges))
    names = [argument.name for argument in rules.inputs]
    has_formula = "formula" in rules.hooks and (rules.expert or not answers.grundy)
    if (has_formula and not answers.approach.search) or not rules.asks_value or not set(ranges.names) <= set(names):
        return None
    if rules.leftovers or (rules.limits and rules.scoring) or not all(isinstance(first[name], int) for name in names):
        return None
    return [ranges.template[name] if name in ranges.names else range(first[name], first[name] + 1) for name in names]


def _swept(answers: Answers, game: Game, spans: list[range]) -> Iterator[Answer | None]:
    states: Iterable[tuple[int, ...] | None] = points(spans)
    if game.rules.restricts_inputs:
        states = (state if game.takes(state) else None for state in points(spans))
    sweep = Sweep(answers.solver(game))
    answers.budget.count = lambda: sweep.cells + sweep.solver.positions

    @lru_cache(1024)  # A call of Python for each cell would show in the time.
    def answer(value: int | None) -> Answer | None:
        return None if value is None else game.answer(value)

    return map(answer, sweep.values(states))


def _compiled(answers: Answers, game: Game, spans: list[range], only_count: bool) -> Cells:
    import numpy as np

    solver: Any = answers.solver(game)  # First, as it words the error if Numba is missing.
    from perfectplay.search.compiled.table import blocks

    cells = Cells([], Counter())
    for values, valid in blocks(solver, spans, answers.grundy):
        distinct, times = np.unique(values, return_counts=True)
        said = distinct.tolist() if answers.grundy else list(map(game.answer, distinct.tolist()))
        for answer, count in zip(said, times.tolist(), strict=True):
            cells.counts[answer] += count
        if not only_count:
            block = np.full(len(values if valid is None else valid), None, object)
            block[slice(None) if valid is None else valid] = np.array(said, object)[np.searchsorted(distinct, values)]
            cells.answers.extend(block.tolist())
    return cells


def _period(answers: Sequence[Answer | None], span: range) -> Period | None:
    if span.step != 1 or len(answers) > LONGEST_FOR_PERIOD or all(answer is None for answer in answers):
        return None
    return find_period(answers, span.start)
