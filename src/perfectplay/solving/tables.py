"""Filling a table: by a sweep or natively where they apply, and else case by case."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice
from math import prod
from typing import Any, NamedTuple

from perfectplay.formats.ranges import CaseRanges, points
from perfectplay.model.errors import LimitError
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position, answer_order
from perfectplay.model.results import Method
from perfectplay.model.rules import Case
from perfectplay.model.table import Period, Table
from perfectplay.search.solver import Undecided
from perfectplay.search.sweep import Sweep, can_sweep
from perfectplay.solving.answers import Answers
from perfectplay.solving.period import find_period
from perfectplay.solving.spot_check import SpotCheck, trusted_by

LONGEST_FOR_PERIOD = 10**7
JIT_POLL_INTERVAL = 256
"""How many cells are filled in Python before the table looks whether search has gone native."""
LARGEST_NATIVE = 2**62


class TableCells(NamedTuple):
    """The cells that have been filled so far."""

    only_count: bool
    answers: list[Answer | None]
    """The answers, with None where `valid` refuses. The list is empty if they are only counted."""
    counts: Counter[Any]
    postponed: dict[int, Case]
    """The cells of a game that looks infinite which were not decided at once. They come after all the others."""
    methods: set[Method]
    is_cut: bool = False

    def add(self, answers: Iterable[Answer | None]) -> list[Answer | None]:
        """Adds the next cells, and returns them. Those that are finished stay if a limit is reached meanwhile."""
        found: list[Answer | None] = []
        try:
            found.extend(answers)
        finally:
            self.answers.extend(() if self.only_count else found)
            self.counts.update(found)
        return found


def table_over_ranges(answers: Answers, ranges: CaseRanges, only_count: bool) -> Table:
    def fill(cells: TableCells) -> None:
        if spans := _input_spans(answers, ranges):
            with suppress(Undecided):
                _over_integers(answers, ranges, spans, cells)
                # Where a gain lies on a cycle, a cell may have no score. Only the general way checks for that.
                if not answers.solver(answers.game(next(iter(ranges)))).gains_on_cycles:
                    return
            cells.answers.clear()
            cells.counts.clear()
        _fill_case_by_case(answers, ranges, cells)

    def table_of(cells: TableCells) -> Table:
        axes = dict(zip(ranges.names, ranges.spans, strict=True))
        period = _period(cells.answers, ranges.spans[0]) if len(axes) == 1 and not cells.postponed else None
        return replace(_table(answers, ranges, cells, prod(map(len, ranges.spans))), axes=axes, period=period)

    return _within_the_budget(answers, fill, table_of, only_count)


def table_of_cases(answers: Answers, cases: list[Case], size: int, only_count: bool) -> Table:
    def table_of(cells: TableCells) -> Table:
        return replace(_table(answers, cases, cells, len(cases)), size=size)

    return _within_the_budget(answers, partial(_fill_case_by_case, answers, cases), table_of, only_count)


def _within_the_budget(
    answers: Answers, fill: Callable[[TableCells], None], table_of: Callable[[TableCells], Table], only_count: bool
) -> Table:
    """Fills a table. If a limit is reached, the error holds the cells that were finished."""
    cells = TableCells(only_count, [], Counter(), {}, set())

    def work() -> Table:
        answers.budget.postpones = True
        fill(cells)
        answers.budget.postpones = False
        for at, case in list(cells.postponed.items()):
            answer = answers.answer(case)
            if not only_count:
                cells.answers[at] = answer
            cells.counts[answer] += 1
            del cells.postponed[at]
        return table_of(cells)

    try:
        return answers.budget.run(work)
    except LimitError as error:
        if any(answer is not None for answer in cells.counts):
            error.table = table_of(cells._replace(is_cut=True))
        raise


def _table(answers: Answers, cases: Iterable[Case], cells: TableCells, total: int) -> Table:
    rules = answers.rules
    holds = "grundy" if answers.grundy else rules.question
    counted = cells.counts.keys() - {None}
    if holds == "winner":
        counted |= {"P1", "P2"}
    by_formula = cells.methods == {"formula"}
    is_confirmed = not cells.is_cut and _is_confirmed(answers, cases, cells, "formula" if by_formula else "search")
    return Table(
        axes={},
        holds=holds,
        method="formula" if by_formula else "search",
        bounded="bound" in rules.hooks and not by_formula,
        counts={answer: cells.counts[answer] for answer in sorted(counted, key=answer_order)},
        answers=cells.answers,
        period=None,
        size=None,
        unfinished=total - cells.counts.total() + len(cells.postponed),
        postponed=frozenset(cells.postponed),
        _cases=cases,
        _size_of=rules.size_of,
        trusted=() if is_confirmed else trusted_by(rules, "formula" if by_formula else "search"),
    )


def _is_confirmed(answers: Answers, cases: Iterable[Case], cells: TableCells, method: Method) -> bool:
    """Whether plain search gives every answer too. Raises RulesError where it gives another."""
    spot_check, is_whole = SpotCheck(answers.rules, answers.grundy), True
    for case, answer in zip(cases, cells.answers or _case_by_case(answers, cases, set()), strict=False):
        if spot_check.is_spent:
            return False
        if answer is not None and not spot_check.confirms(case, answer, method):
            is_whole = False
    return is_whole


def _fill_case_by_case(answers: Answers, cases: Iterable[Case], cells: TableCells) -> None:
    coming = _case_by_case(answers, cases, cells.methods, cells.postponed)
    for first in coming:
        cells.add(chain([first], islice(coming, JIT_POLL_INTERVAL)))


def _case_by_case(
    answers: Answers, cases: Iterable[Case], methods: set[Method], postponed: dict[int, Case] | None = None
) -> Iterator[Answer | None]:
    for at, case in enumerate(cases):
        answer = None
        if answers.game(case).valid(case):
            try:
                answer = answers.answer(case)
            except Undecided:
                if postponed is None:
                    raise
                postponed[at] = case
            methods.add(answers.method)
        yield answer


def _input_spans(answers: Answers, ranges: CaseRanges) -> list[range] | None:
    """Returns a range for each input, if the table is over one game's integer inputs and search must fill it."""
    rules, first = answers.rules, next(iter(ranges))
    names = [argument.name for argument in rules.inputs]
    has_formula = "formula" in rules.hooks and (rules.expert or not answers.grundy)
    if (has_formula and not answers.approach.search) or not rules.asks_value or not set(ranges.names) <= set(names):
        return None
    if rules.global_state or not ranges.is_plain or not all(isinstance(first[name], int) for name in names):
        return None
    return [ranges.template[name] if name in ranges.names else range(first[name], first[name] + 1) for name in names]


def _over_integers(answers: Answers, ranges: CaseRanges, spans: list[range], cells: TableCells) -> None:
    """Fills the cells in Python until search goes native, and again wherever native search fails."""
    game = answers.game(next(iter(ranges)))

    def in_python(first: int) -> Iterator[Answer | None]:
        if can_sweep(game) and not answers.grundy:
            yield from _swept(answers, game, islice(points(spans), first, None))
        else:
            yield from _case_by_case(answers, islice(ranges, first, None), cells.methods)

    done, total = 0, prod(map(len, spans))
    fit_64_bits = all(abs(end) < LARGEST_NATIVE for span in spans for end in (span.start, span.stop))
    coming = in_python(0)
    example: Position | None = None
    while done < total:
        block = None
        if example and fit_64_bits and answers.jit.is_due:
            from perfectplay.solving.native_table import native_block

            block = native_block(answers, game, spans, done, example, cells.only_count)
        if block:
            done += block.size
            coming = in_python(done)
            cells.answers.extend(block.answers)
            cells.counts.update(block.counts)
            continue
        answers.jit.watch()
        found = cells.add(islice(coming, JIT_POLL_INTERVAL))
        if not example and (valid := [at for at, answer in enumerate(found, done) if answer is not None]):
            example = game.start(next(islice(ranges, valid[0], None)))
        done += len(found)


def _swept(answers: Answers, game: Game, cells: Iterable[tuple[int, ...]]) -> Iterator[Answer | None]:
    states: Iterable[tuple[int, ...] | None] = cells
    if game.rules.restricts_inputs:
        states = (state if game.takes(state) else None for state in cells)
    sweep = Sweep(answers.solver(game))
    answers.budget.count = lambda: sweep.cells + sweep.solver.positions

    @lru_cache(1024)  # A call of Python for each cell would show in the time.
    def answer(value: int | None) -> Answer | None:
        return None if value is None else game.answer(value)

    return map(answer, sweep.values(states))


def _period(answers: Sequence[Answer | None], span: range) -> Period | None:
    if span.step != 1 or len(answers) > LONGEST_FOR_PERIOD or all(answer is None for answer in answers):
        return None
    last = next(at for at in reversed(range(len(answers))) if answers[at] is not None)  # Refusals are no pattern.
    return find_period(answers[: last + 1], span.start)
