"""The integers that lists and strings give: the grammar's list operations, run on the samples."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.rules import Case
from perfectplay.synthesis.columns import VARIABLE_COST, Columns, Feature
from perfectplay.synthesis.comprehensions import Kind, kind_of
from perfectplay.synthesis.expr import (
    INTEGER,
    LETTER,
    LIST,
    PARENTS,
    ROWS,
    STRING,
    VERTEX,
    Expr,
    Op,
    apply,
    variable,
)
from perfectplay.synthesis.frames import (
    FAR,
    Frame,
    element_names,
    frame_of,
    letter_counts,
    of_each_row,
    of_one_operation,
)
from perfectplay.synthesis.grammar import ADD, DIGITS, FALLING, FIRST, GRAMMAR, LAST, LENGTH, RISING
from perfectplay.synthesis.ragged import Ragged
from perfectplay.synthesis.vocabulary import CostedTerm, Vocabulary

NESTING_COST = 1
"""An operation on a list that was itself made from a list costs this much more, unless it is a plain fold."""
LAST_STEP_COST = 2
"""An integer may cost this much more than the costliest list, to pay for the step from the list to the integer."""
LEAST_DIGITS = 100
"""A number's digits are looked at only if it gets this large."""
LARGEST_VERTEX = 1000
MOST_NUMBERS = 4
"""The most integer arguments that a comprehension may use."""
LEAST_KEPT_VALUES = 4
"""A feature with fewer different values may seem to be kept by every move only because it seldom changes."""
MOST_FRAMES = 12
MOST_LISTS = 1000
"""The most lists. The features of costlier ones would take longer than the fit."""


class Features:
    """The integer arguments, and the integers read from strings and from lists that cost at most `list_cost`."""

    def __init__(
        self, vocabulary: Vocabulary, cases: Sequence[Case], list_cost: int, is_for_frames: bool = False
    ) -> None:
        self._vocabulary, self._count, self._list_cost = vocabulary, len(cases), list_cost
        self._most_frames = 0 if is_for_frames else MOST_FRAMES
        self._columns = Columns([*cases, *vocabulary.paired], vocabulary.types)
        self._first_move = len(cases) + 2 * len(vocabulary.twins)
        self._names = element_names(list(vocabulary.types))
        self._terms = vocabulary.terms if list_cost > 1 else ()  # The plainest formulas do without.
        self._seen: set[int] = set()
        self._inputs: list[CostedTerm] = []
        self.found: list[Feature] = []
        self._plain_lists: list[CostedTerm] = []
        """The lists that at most one operation has made, which frames are made of."""
        given = [CostedTerm(variable(name), 0, its_type) for name, its_type in vocabulary.types.items()]
        given += [one._replace(type=LIST) for one in given if one.type == PARENTS] + vocabulary.given
        self._numbers = [one.expr for one in given if one.type == INTEGER]
        for number in self._numbers:
            self.add(number, VARIABLE_COST)
        waiting = [one for one in given if one.type != INTEGER]
        waiting += [CostedTerm(one.expr, one.cost, INTEGER) for one in self.found if one.column.max() >= LEAST_DIGITS]
        inputs = [number for number in self._numbers if number.name]
        for term in self._terms:
            for expr, cost, _ in term.features(inputs[:MOST_NUMBERS], self._columns.__getitem__, is_whole=True):
                self.add(expr, cost)
        self._enumerate(waiting)

    def add(self, expr: Expr, cost: int) -> None:
        """Adds an integer to those that were found, unless it tells twins apart."""
        column = self._columns[expr]
        if self._is_same_on_twins(column):
            before, after = column[self._first_move :: 2], column[self._first_move + 1 :: 2]
            is_steady = len(set((after - before).tolist())) == 1 and len(set(before.tolist())) >= LEAST_KEPT_VALUES
            if is_steady and cost > VARIABLE_COST + 1:
                cost -= 1
            self.found.append(Feature(expr, cost, column[: self._count]))

    def frames(self, columns: Columns, cost: int) -> Iterator[Frame]:
        """Yields the frames of the plain lists of one cost: those of one length side by side, then the neighbours."""
        numbers = [one for one in self._numbers if one.name not in self._vocabulary.lengths][:MOST_NUMBERS]
        costs = dict.fromkeys(numbers, VARIABLE_COST) | {apply(ADD, number, 1): FAR for number in numbers}
        costs |= {apply(ADD, *pair): FAR for pair in combinations(numbers, 2)}
        fixed = [Feature(expr, its_cost, columns[expr]) for expr, its_cost in costs.items()]
        groups: dict[bytes, list[Expr]] = {}
        for term in self._plain_lists:
            if term.cost == cost and term.expr.op is not FALLING:  # That is the mirror image of another.
                groups.setdefault(self._columns[term.expr].lengths.tobytes(), []).append(term.expr)
        windows = [[one, one] for group in groups.values() for one in group]
        for lists in (*groups.values(), *windows):
            its_cost = cost - 1 if lists[0].op is RISING else cost
            if lists in windows:
                its_cost += 1
            are_inputs = all(one.name or (one.op is RISING and one.args[0].name) for one in lists)
            terms = self._terms if are_inputs else ()  # They have been tried only on the inputs' numbers.
            if (frame := frame_of(lists, its_cost, columns, fixed, terms, self._names)).places.values.size:
                yield frame

    def _enumerate(self, waiting: list[CostedTerm]) -> None:
        """Extends each term when its cost comes up, so that of lists with equal columns the cheapest is kept."""
        for cost in range(self._list_cost + 1):
            while ready := [term for term in waiting if term.cost <= cost]:
                waiting = [term for term in waiting if term.cost > cost]
                for term in filter(self._is_new, ready):
                    waiting += self._kept(self._extensions(term))
            most_cost = min(self._list_cost, FAR)  # Screening looks further.
            for frame in islice(self.frames(self._columns, cost), self._most_frames if cost < most_cost else 0):
                waiting += self._kept(_costed(of_one_operation(frame, most_cost), depth=2))

    def _kept(self, terms: Iterator[CostedTerm]) -> list[CostedTerm]:
        """Adds the integers among some terms to the features, and returns the others."""
        others = []
        for term in terms:
            if term.type != INTEGER:
                others.append(term)
            elif term.cost <= self._list_cost + LAST_STEP_COST:
                self.add(term.expr, term.cost)
        return others

    def _is_new(self, term: CostedTerm) -> bool:
        """Whether a term is no list that is always empty, has come before, or tells twins apart by more than order."""
        if term.type != LIST:
            return True
        if len(self._seen) > MOST_LISTS:
            return False
        column: Ragged = self._columns[term.expr]
        key = hash((column.values.tobytes(), column.lengths.tobytes()))
        if key in self._seen or not column.values.size:
            return False
        if not self._is_same_on_twins(column.folded(np.add, (column.values + 1) * (2 * column.values + 1))):
            return False
        self._seen.add(key)
        if term.depth <= 1:
            self._plain_lists.append(term._replace(cost=max(term.cost, term.depth)))
        return True

    def _is_same_on_twins(self, column: Array) -> bool:
        twins = column[self._count : self._first_move]
        return twins[::2].tobytes() == twins[1::2].tobytes()

    def _extensions(self, term: CostedTerm) -> Iterator[CostedTerm]:
        """Yields all that one more operation makes of a list or a string, and the lists of a number."""
        if term.type == STRING:
            counts = letter_counts(term.expr, self._vocabulary.letters, self._names)
            yield from _costed((count, term.cost + cost) for count, cost in counts)
        if term.type == ROWS:
            yield from _costed(of_each_row(term.expr, self._names))
        is_input = term.type == LIST and not term.depth
        is_order_free = is_input and not self._is_same_on_twins(self._columns[apply(FIRST, term.expr)])
        for op in (op for op in GRAMMAR if op.takes[0] == term.type and self._is_worth_a_try(op, term)):
            depth = term.depth + 1 if term.type in (LIST, INTEGER) and op.takes != 2 * LIST else term.depth
            for expr, cost in self._applications(op, term.expr):
                if is_order_free and op in (RISING, FALLING):  # Any order is then as good as the given one.
                    cost = 0
                if term.depth and (term.cost if op.gives == LIST else cost > 1):
                    cost += NESTING_COST
                yield CostedTerm(expr, term.cost + cost, op.gives, depth)
        if is_input and not term.cost:
            self._inputs.append(term)

    def _is_worth_a_try(self, op: Op, term: CostedTerm) -> bool:
        if op is DIGITS:
            return self._vocabulary.has_digits
        if term.type == INTEGER:
            return op.gives == LIST
        if term.type == STRING:  # Of a slice, only the letters are counted.
            return not term.cost or op.gives == INTEGER
        kind = kind_of(term.expr)
        if (op is LENGTH and kind) or (op in (FIRST, LAST) and kind is Kind.MAPPED and term.depth):
            return False  # A count, or the plain item, says it better.
        runs_in_python = op.gives == INTEGER and not op.column
        return not (runs_in_python and term.depth and term.cost > 1)

    def _applications(self, op: Op, first: Expr) -> Iterator[tuple[Expr, int]]:
        """Yields `op` on `first` and each further argument that is worth a try, with the cost that this adds."""
        for value, cost in op.constants.items():
            yield apply(op, first, value), cost
        if op.cost is None:
            return
        numbers = [one for one in self._numbers if one.name not in self._vocabulary.lengths]
        others: Sequence[object] = ()
        if op.takes[1:2] == VERTEX:
            others = [
                one for one in numbers if 0 < min(self._columns[one]) <= max(self._columns[one]) <= LARGEST_VERTEX
            ]
        elif op.takes[1:2] == LETTER:
            others = self._vocabulary.letters
        elif op.takes[1:2] == INTEGER:
            others = numbers
        elif op.takes[1:2] == LIST and not first.op:
            others = [one.expr for one in self._inputs]
        for chosen in combinations(others, len(op.takes) - 1):
            yield apply(op, first, *chosen), op.cost


def _costed(terms: Iterator[tuple[Expr, int]], depth: int = 0) -> Iterator[CostedTerm]:
    return (CostedTerm(expr, cost, expr.op.gives, depth) for expr, cost in terms if expr.op)
