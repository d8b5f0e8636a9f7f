"""A scan: the answer for a row follows from its first items and the answers for the row without them.

Search supplies those answers, so the step is found as a closed form is. The row may first be turned round, sorted or
summed up.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Answer, as_number
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.expr import Expr, Op, apply, calling, constant, evaluate, variable
from perfectplay.synthesis.features import VARIABLE_COST, Feature
from perfectplay.synthesis.fit import Effort, Fitter
from perfectplay.synthesis.formula import Formula, number_variable
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import ADD, BACKWARDS, FALLING, LENGTH, RISING, RUNNING_SUMS, SUBTRACT
from perfectplay.synthesis.items import Item, ItemView, items_in, numbers_beside, spare_names
from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.lists import backwards, steps
from perfectplay.synthesis.library.totals import item_or_0
from perfectplay.synthesis.outline import Outline, blank_variable, code_words, decoded, item_of, winners_among
from perfectplay.testing.generators.cases import identity

EFFORT = Effort(list_cost=0, integers=2500, truths=15_000, beam=2, splits=100)
MOST_STEPS = 640
"""The most rows, each with its shorter ones, that a step is fitted to."""
ROW_WORK = 20_000
LONGEST_STEP = 20
"""The cost past which a step is most likely a patchwork."""
SCAN_COST = 2
OFFERED = 2
RARE_ACCUMULATOR_PENALTY = 1
"""The extra cost of the accumulators that few games need."""
TRADE_COST = 2
ITEM_OR_0 = Op("li>i", None, item_or_0)
METHOD = "scan"


def step_at(at: int, rest: int, earlier: int, total: int) -> int:
    return at + rest + earlier + total


def scanned(items: Numbers, empty: int) -> int:
    rest = empty
    earlier = empty
    total = 0
    for at in range(len(items) - 1, -1, -1):
        total += items[at]
        value = step_at(at, rest, earlier, total)
        earlier = rest
        rest = value
    return rest


class View(NamedTuple):
    op: Op | None
    restored: Callable[[Numbers], Numbers]
    """A function that undoes the view: it returns a list of which the given one is the view."""
    keeps_places: bool
    """Whether the view may be applied to several lists side by side."""


VIEWS = (
    View(None, list, keeps_places=True),
    View(BACKWARDS, backwards, keeps_places=True),
    View(RUNNING_SUMS, lambda sums: steps([0, *sums]), keeps_places=True),
    View(RISING, list, keeps_places=False),
    View(FALLING, list, keeps_places=False),
)


def by_scan(search: FormulaSearch) -> Formula | None:
    if search.kind == "several":
        return None
    for items in items_in(search.cases, search.samples[0]):
        others = numbers_beside(items.sources, search.cases)
        for view in VIEWS if others is not None else ():
            if view.keeps_places or len(items.names) == 1:
                search.report("trying a scan")
                if found := search.refined(_Scan(search, items, others or [], view).candidates):
                    return found
    return None


class _Scan:
    def __init__(self, search: FormulaSearch, items: ItemView, others: Sequence[str], view: View) -> None:
        self._search, self._items, self._others, self._view = search, items, others, view
        self._winners = winners_among(search.samples[1])
        self._own = spare_names(3, search.cases)[: len(items.names)]
        self._nexts = tuple(f"next_{name}" for name in self._own)
        self._rest, self._earlier, self._total, self._count = spare_names(4, search.cases, "rest earlier total count")
        self._empty = 0

    def candidates(self) -> Iterator[Formula]:
        scopes: list[Case] = []
        answers: list[Answer] = []
        with suppress(PerfectPlayError):  # A shorter row need not be a game at all.
            self._search.brute_force.until(self._search.fitting_deadline, lambda: self._gather(scopes, answers))
        if len(scopes) < MOST_STEPS // 10 or time.monotonic() > self._search.fitting_deadline:
            return
        dearer = {self._earlier, self._total, *self._nexts}
        features = [
            Feature(
                variable(name),
                VARIABLE_COST + RARE_ACCUMULATOR_PENALTY * (name in dearer),
                [scope[name] for scope in scopes],
            )
            for name in scopes[0]
        ]
        for trade in self._trades():
            features.append(Feature(trade, TRADE_COST, [evaluate(trade, scope) for scope in scopes]))
        found = Fitter(Bank(features, EFFORT.integers), answers, EFFORT).formulas(self._search.fitting_deadline)
        recurring = [step for step in found if step.cost <= LONGEST_STEP and step.names & {self._rest, self._earlier}]
        yield from map(self._formula, recurring[:OFFERED])

    def _trades(self) -> Iterator[Expr]:
        """Yields what a move may be worth that takes something, and leaves the other player a shorter row."""
        rest, earlier = variable(self._rest), variable(self._earlier)
        for taken in (*self._own, *self._nexts, self._total):
            yield apply(SUBTRACT, variable(taken), rest)
        for first, second in zip(self._own, self._nexts, strict=True):
            yield apply(SUBTRACT, apply(ADD, variable(first), variable(second)), earlier)

    def _gather(self, scopes: list[Case], answers: list[Answer]) -> None:
        """Collects each row's numbers and accumulators, and its answer."""
        seen = set()
        cases, sample_answers = self._search.samples
        self._empty = self._answer_for_none(cases[0])
        for case, right in zip(reversed(cases), reversed(sample_answers), strict=True):
            row = self._viewed(self._items.of(case), self._view.op.definition if self._view.op else None)
            values = [self._empty, self._empty]
            for at in reversed(range(len(row))):
                shorter = self._case(row[at:], case)
                answer = self._search.part_of(self._search.brute_force.answer(shorter, ROW_WORK))
                if answer is None:
                    break
                if (at == 0 and answer != right) or isinstance(answer, str) != bool(self._winners):
                    scopes.clear()  # The order matters, or the answers change their kind.
                    return
                if identity(shorter) not in seen:
                    seen.add(identity(shorter))
                    scopes.append(self._scope(row[at:], values, case))
                    answers.append(answer)
                values.append(self._code(answer))
            if len(scopes) > MOST_STEPS:
                return

    def _answer_for_none(self, case: Case) -> int:
        with suppress(PerfectPlayError):
            answer = self._search.part_of(self._search.brute_force.answer(self._case([], case), ROW_WORK))
            if answer is not None and isinstance(answer, str) == bool(self._winners):
                return self._code(answer)
        return 0

    def _code(self, answer: Answer) -> int:
        if isinstance(answer, str) and answer not in self._winners:
            self._winners.append(answer)
        return self._winners.index(answer) if isinstance(answer, str) else as_number(answer)

    def _viewed(self, row: Sequence[Item], change: Callable[[Numbers], Numbers] | None) -> list[Item]:
        columns = zip(*row, strict=True)
        return list(zip(*map(change or list, columns), strict=True))

    def _case(self, row: Sequence[Item], case: Case) -> Case:
        return self._items.put(self._viewed(row, self._view.restored), case, self._search.cases)

    def _scope(self, row: Sequence[Item], values: Sequence[int], case: Case) -> Case:
        scope = {self._rest: values[-1], **dict(zip(self._own, row[0], strict=True)), self._count: len(row)}
        scope |= {name: case[name] for name in self._others}
        scope |= dict(zip(self._nexts, row[1] if len(row) > 1 else [0] * len(row[0]), strict=True))
        return scope | {self._earlier: values[-2], self._total: sum(item[0] for item in row)}

    def _formula(self, step: Formula) -> Formula:
        search, view = self._search, self._view
        outline = Outline(search.variables)
        viewed = [apply(view.op, column) if view.op else column for column in self._items.columns]
        columns = [outline.kept("row", column) for column in viewed]
        at, rest, earlier, total = map(blank_variable, ("at", "rest", "earlier", "total"))
        terms: dict[str, Expr] = {self._rest: rest, self._earlier: earlier, self._total: total}
        terms[self._count] = apply(SUBTRACT, apply(LENGTH, columns[0]), at)
        for name, next_name, column in zip(self._own, self._nexts, columns, strict=True):
            terms[name], terms[next_name] = item_of(column, at), apply(ITEM_OR_0, column, apply(ADD, at, 1))
        used = {name: term for name, term in terms.items() if name in step.names}
        variables = {name: number_variable(name) for name in (*used, *self._others)}
        codes = {winner: code for code, winner in enumerate(self._winners)}
        function = step.inner("step", variables, "the value of a row", kept=len(used), say=codes)
        blanks = {"step_at": outline.blank(calling(function, *used.values()), at, rest, earlier, total)}
        phrase = f"the value of the row {search.writer.said(*viewed)}"
        value = outline.called(scanned, [columns[0], constant(self._empty)], blanks, phrase, self._legend(used))
        return decoded(value, self._winners, SCAN_COST + step.cost, METHOD)

    def _legend(self, used: dict[str, Expr]) -> str:
        meanings = {
            self._rest: "the value of the row without its first item",
            self._earlier: "the value without its first two",
            self._total: "its sum",
            self._count: "its length",
        }
        for place, (name, next_name) in enumerate(zip(self._own, self._nexts, strict=True)):
            which = f" in {self._items.names[place]}" if len(self._own) > 1 else ""
            meanings |= {name: f"its first number{which}", next_name: f"its second number{which}, or 0"}
        said = "; ".join(f"{name} is {meanings[name]}" for name in used)
        return f"The empty row has the value {self._empty}{code_words(self._winners)}. For any other, {said}."
