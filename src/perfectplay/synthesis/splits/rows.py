"""A row without its first item, or without either end. It may first be turned round, sorted or summed up."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import Expr, Op, apply, blank_variable, constant, variable
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import (
    ADD,
    BACKWARDS,
    FALLING,
    LENGTH,
    MODULO,
    RISING,
    RUNNING_SUMS,
    SMALLER,
    SUBTRACT,
)
from perfectplay.synthesis.items import ItemView, items_in, letters_in, spare_names
from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.lists import backwards, steps
from perfectplay.synthesis.library.totals import item_or_0
from perfectplay.synthesis.outline import Outline, item_of
from perfectplay.synthesis.splits.split import Measure, Piece, Recurrence, Split

MOST_SYMBOLS = 4
ITEM_OR_0 = Op("li>i", None, item_or_0)


def step(at: int, best: int, earlier: int, carried: int) -> int:
    return at + best + earlier + carried


def carry(at: int, best: int, earlier: int, carried: int) -> int:
    return at + best + earlier + carried


def scanned(count: int, empty: int, empty_carried: int) -> int:
    best = empty
    earlier = empty
    carried = empty_carried
    for at in range(count - 1, -1, -1):
        value = step(at, best, earlier, carried)
        carried = carry(at, best, earlier, carried)
        earlier = best
        best = value
    return best


def join(low: int, high: int, without_first: int, without_last: int, without_both: int) -> int:
    return low + high + without_first + without_last + without_both


def by_intervals(count: int, empty: int) -> int:
    values = [empty] * (count + 1)
    shorter = [empty] * (count + 1)
    for length in range(1, count + 1):
        for low in range(count - length + 1):
            value = join(low, low + length - 1, values[low + 1], values[low], shorter[low + 1])
            shorter[low] = values[low]
            values[low] = value
        shorter[count - length + 1] = values[count - length + 1]
    return values[0]


class View(NamedTuple):
    op: Op | None
    restored: Callable[[Numbers], Numbers]
    """A function that undoes the view: it returns a list of which the given one is the view."""


AS_GIVEN = View(None, list)
OF_ANY_ITEMS = (AS_GIVEN, View(BACKWARDS, backwards))
OF_NUMBERS = (View(RUNNING_SUMS, lambda sums: steps([0, *sums])), View(RISING, list), View(FALLING, list))


def first_items(search: FormulaSearch) -> Iterator[Split]:
    for items in items_in(search.cases, search.samples[0]):
        views = (*OF_ANY_ITEMS, *OF_NUMBERS[: len(OF_NUMBERS) if len(items.names) == 1 else 1])
        yield from (FirstItem(search, items, view) for view in views)
    for items in letters_in(search.cases):
        yield from (FirstItem(search, items, view) for view in OF_ANY_ITEMS)


def intervals(search: FormulaSearch) -> Iterator[Split]:
    for items in (*items_in(search.cases, search.samples[0]), *letters_in(search.cases)):
        if len(items.names) == 1:
            yield EitherEnd(search, items, AS_GIVEN)


class _Row(Split):
    method, bases = "scan", ((),)

    def __init__(self, search: FormulaSearch, items: ItemView, view: View) -> None:
        self.sources, self._search, self._items, self._view = items.sources, search, items, view
        self._columns = [apply(view.op, column) if view.op else column for column in items.columns]
        self._own = spare_names(len(items.names), search.cases)
        [self._count] = spare_names(1, search.cases, "count")

    def piece_of(self, case: Case) -> Piece:
        return self._changed(self._items.of(case), self._view.op.definition if self._view.op else list)

    def arguments(self, piece: Piece) -> Case:
        return self._items.values_for(self._changed(piece, self._view.restored))

    def _changed(self, row: Piece, change: Callable[[Numbers], Numbers]) -> Piece:
        return tuple(zip(*map(change, zip(*row, strict=True)), strict=True))

    @property
    def _phrase(self) -> str:
        return f"the value of the row {'p' if self._is_named else self._search.writer.said(*self._columns)}"

    @property
    def _is_named(self) -> bool:
        return any(column.op for column in self._columns) and "p" not in self._search.variables

    def _explained(self, recurrence: Recurrence, explanation: str) -> str:
        named = f"Let p be {self._search.writer.said(*self._columns)}. " if self._is_named else ""
        return f"{named}The empty row has the value {recurrence.first_values[0]}. For any other row, {explanation}"


class FirstItem(_Row):
    carried_meaning = "the extra value without its first item"
    in_a_whole = "which is the value with one more item in front"

    def __init__(self, search: FormulaSearch, items: ItemView, view: View) -> None:
        super().__init__(search, items, view)
        self._nexts = tuple(f"next_{name}" for name in self._own)
        best, earlier, self.carried = spare_names(3, search.cases, "rest earlier extra")
        self.parts_values, self.rare = (best, earlier), (earlier, self._count, *self._nexts)
        self.meanings = {best: "the value without its first item", earlier: "the value without its first two"}
        self.meanings[self._count] = "its length"
        for name, own, following in zip(items.names, self._own, self._nexts, strict=True):
            which = f" in {name}" if self._own[1:] else ""
            self.meanings |= {own: f"its first number{which}", following: f"its second number{which}, or 0"}
        self._smallest = sorted({item for case in search.samples[0] for item in self.piece_of(case)})[:MOST_SYMBOLS]

    def parts(self, piece: Piece) -> Sequence[Piece]:
        return piece[1:], piece[2:]

    def numbers(self, piece: Piece) -> dict[str, int]:
        second = piece[1] if piece[1:] else [0] * len(self._own)
        return dict(zip((*self._own, *self._nexts, self._count), (*piece[0], *second, len(piece)), strict=True))

    def wholes(self, piece: Piece) -> Sequence[Piece]:
        return [(item, *piece) for item in self._smallest] if self._view in OF_ANY_ITEMS else ()

    def symbols(self) -> Iterator[tuple[Expr, int]]:
        if len(self._own) == 1 and self._view in OF_ANY_ITEMS and self._smallest and self._smallest[0][0] >= 0:
            x = variable(self._own[0])
            for kinds in range(2, MOST_SYMBOLS + 1):
                yield from ((apply(MODULO, x, kinds), kinds), (apply(SMALLER, x, kinds - 1), kinds))

    def measures(self) -> dict[str, Measure]:
        def measure(fold: Callable[[list[int]], int]) -> Measure:
            return lambda piece: fold([item[0] for item in piece] or [0])

        return {"which is its sum": measure(sum), "which is its largest number": measure(max)}

    def looped(self, outline: Outline, recurrence: Recurrence, explanation: str) -> Expr:
        columns = [outline.kept("row", column) for column in self._columns]
        at, *values = blanks = list(map(blank_variable, ("at", "best", "earlier", "carried")))
        count = apply(LENGTH, columns[0])
        terms = dict(zip((*self.parts_values, self.carried), values, strict=True))
        terms[self._count] = apply(SUBTRACT, count, at)
        for own, following, column in zip(self._own, self._nexts, columns, strict=True):
            terms[own], terms[following] = item_of(column, at), apply(ITEM_OR_0, column, apply(ADD, at, 1))
        filling = {"step": recurrence.step, "carry": recurrence.carry}
        return outline.called(
            scanned,
            [count, constant(recurrence.first_values[0]), constant(recurrence.first_carried)],
            {name: outline.blank(one(terms), *blanks) for name, one in filling.items() if one},
            self._phrase,
            self._explained(recurrence, explanation),
            unused=[
                ours
                for ours, name in (("earlier", self.rare[0]), ("carried", self.carried))
                if name not in recurrence.used
            ],
        )


class EitherEnd(_Row):
    def __init__(self, search: FormulaSearch, items: ItemView, view: View) -> None:
        super().__init__(search, items, view)
        self._ends = spare_names(2, search.cases, "first last")
        self.parts_values = spare_names(3, search.cases, "right left inner")
        self.rare = self.parts_values[2], self._count
        without = (f"the value without {what}" for what in ("its first item", "its last item", "both"))
        self.meanings = dict(zip(self.parts_values, without, strict=True))
        self.meanings |= {
            self._ends[0]: "its first number",
            self._ends[1]: "its last number",
            self._count: "its length",
        }

    def parts(self, piece: Piece) -> Sequence[Piece]:
        return piece[1:], piece[:-1], piece[1:-1]

    def numbers(self, piece: Piece) -> dict[str, int]:
        return {self._ends[0]: piece[0][0], self._ends[1]: piece[-1][0], self._count: len(piece)}

    def looped(self, outline: Outline, recurrence: Recurrence, explanation: str) -> Expr:
        row = outline.kept("row", self._columns[0])
        low, high, *values = blanks = list(map(blank_variable, ("low", "high", "right", "left", "inner")))
        terms = dict(
            zip((*self._ends, *self.parts_values), (item_of(row, low), item_of(row, high), *values), strict=True)
        )
        terms[self._count] = apply(ADD, apply(SUBTRACT, high, low), 1)
        return outline.called(
            by_intervals,
            [apply(LENGTH, row), constant(recurrence.first_values[0])],
            {"join": outline.blank(recurrence.step(terms), *blanks)},
            self._phrase,
            self._explained(recurrence, explanation),
            unused=[] if self.rare[0] in recurrence.used else ["shorter"],
        )
