"""Lists side by side, with the quantities that a comprehension over them may use at each place."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from perfectplay.synthesis.bank import unary_operations
from perfectplay.synthesis.columns import Columns, Feature
from perfectplay.synthesis.comprehensions import Kind, comprehension, side_by_side
from perfectplay.synthesis.expr import (
    INTEGER,
    LIST,
    ROWS,
    STRING,
    TRUTH,
    Expr,
    apply,
    blank_variable,
    on_arrays,
    opposite,
    substituted,
)
from perfectplay.synthesis.grammar import (
    ADD,
    AROUND,
    AT_EACH_PLACE,
    EARLIER_LETTER,
    LETTER_AMONG,
    MULTIPLY,
    OF_EACH_ROW,
    ONE_IF,
    REVERSED_TEXT,
    RISING,
    SAME_LETTER,
    SUBTRACT,
    TOTALS,
)
from perfectplay.synthesis.ragged import Ragged
from perfectplay.synthesis.terms import Term

ELEMENT_NAMES = "xyzuvwpqrst"
MOST_SIDE_BY_SIDE = 5
"""The most lists that stand side by side."""
MOST_WITH_SURROUNDINGS = 2
"""How many of those also give their totals, and what lies before and after each place."""
NEAR, FAR = 1, 2
"""The cost of an element or an input, and that of any other quantity."""


class Frame(NamedTuple):
    lists: Mapping[str, Expr]
    """The list that each name runs over."""
    cost: int
    places: Ragged
    varying: list[Feature]
    """The quantities that differ from place to place."""
    fixed: list[Feature]
    names: Sequence[str]

    def term(self, kind: Kind, value: Expr | None = None, test: Expr | None = None) -> Expr:
        """Makes a comprehension over the lists that it reads, whose elements get the first names."""
        read = {part for body in (value, test) if body for part in body.walk()}
        is_window = len(set(self.lists.values())) < len(self.lists)
        used = [name for name in self.lists if is_window or blank_variable(name) in read] or self.names[:1]
        renamed = {blank_variable(old).name: blank_variable(new) for old, new in zip(used, self.names, strict=False)}
        lists = {new: self.lists[old] for old, new in zip(used, self.names, strict=False)}
        return comprehension(kind, lists, value and substituted(value, renamed), test and substituted(test, renamed))


def element_names(taken: Sequence[str]) -> list[str]:
    free = [name for name in ELEMENT_NAMES if name not in taken]
    return [*free, *(f"{name}_" for name in ELEMENT_NAMES)]


def frame_of(
    lists: Sequence[Expr],
    cost: int,
    columns: Columns,
    numbers: Sequence[Feature],
    terms: Sequence[Term],
    names: list[str],
) -> Frame:
    """Makes the frame of some lists of one length, or that of the neighbours in a list which is given twice."""
    own = dict(zip(names, lists[:MOST_SIDE_BY_SIDE], strict=False))
    is_window, named = len(set(lists)) < len(lists), dict(own)
    fixed = {number.expr: number.cost for number in numbers}
    for name, one in list(own.items())[: 1 if is_window else MOST_WITH_SURROUNDINGS]:
        fixed |= {apply(op, one.args[0] if one.op is RISING else one): FAR for op in TOTALS}
        named |= {} if is_window else {f"{at} {name}": apply(op, one) for at, op in enumerate(AROUND)}
    laid_out = side_by_side([columns[one] for one in named.values()], is_window)
    places, elements = laid_out[0], list(map(blank_variable, own))
    scope = {blank_variable(name).name: one.values for name, one in zip(named, laid_out, strict=True)}
    scope |= {one.expr.name: places.spread(one.column) for one in numbers if one.expr.name}
    costs = {blank_variable(name): NEAR if name in own else FAR for name in named}
    if is_window:
        costs[apply(SUBTRACT, *elements[::-1])] = NEAR
    varying = [Feature(expr, its_cost, on_arrays(expr, scope)) for expr, its_cost in costs.items()]
    for term in terms:
        varying += term.features(elements[:MOST_WITH_SURROUNDINGS], lambda expr: on_arrays(expr, scope))
    same_everywhere = [Feature(expr, its_cost, places.spread(columns[expr])) for expr, its_cost in fixed.items()]
    return Frame(named, cost, places, varying, same_everywhere, names)


def of_one_operation(frame: Frame, most_cost: int) -> Iterator[tuple[Expr, int]]:
    """Yields the comprehensions whose value or test is one operation on an element, with their costs."""
    elements = [one.expr for one in frame.varying if one.cost == NEAR]
    for body, gives, body_cost in _bodies(frame, elements):
        if (cost := frame.cost + body_cost) > most_cost:
            continue
        if gives == INTEGER:
            yield frame.term(Kind.MAPPED, body), cost
            continue
        for test in (body, opposite(body)):
            yield frame.term(Kind.COUNTED, test=test), cost + 1
            yield frame.term(Kind.LEADING, test=test), cost + 2
            for element in elements:
                yield frame.term(Kind.SELECTED, element, test), cost + (element not in test.args)


def _bodies(frame: Frame, elements: Sequence[Expr]) -> Iterator[tuple[Expr, str, int]]:
    for element in elements:
        for op, number, cost in unary_operations(AT_EACH_PLACE):
            yield apply(op, element, *([] if number is None else [number])), op.gives, cost
    for one in frame.varying:
        if one.expr.op:  # It is one of the game's own terms.
            yield (one.expr.args[0], TRUTH, FAR) if one.expr.op is ONE_IF else (one.expr, INTEGER, one.cost)
    # Several lists have too many pairs with what surrounds them. Screening tries those.
    quantities = [one for one in (*frame.varying, *frame.fixed) if one.cost == NEAR or len(elements) == 1]
    binary = [(op, op.cost) for op in AT_EACH_PLACE if op.takes == 2 * INTEGER and op.cost is not None]
    for pair in combinations(quantities, 2):
        for op, cost in binary if pair[0].expr in elements else ():
            if op.family in (ADD, SUBTRACT, MULTIPLY) and pair[1].expr.op in TOTALS:
                continue  # That is plainer outside the comprehension.
            for left, right in [pair] if op.symmetric else [pair, pair[::-1]]:
                if not op.divides or (right.column > 0).all():
                    yield apply(op, left.expr, right.expr), op.gives, cost + left.cost + right.cost - 1


def letter_counts(text: Expr, letters: Sequence[str], names: Sequence[str]) -> Iterator[tuple[Expr, int]]:
    """Yields counts of a string's letters, with their costs. Letters are only compared, never computed with."""
    x, y = map(blank_variable, names[:2])
    backwards = apply(REVERSED_TEXT, text)

    def count(kind: Kind, test: Expr, *lists: Expr) -> Expr:
        return comprehension(kind, dict(zip(names, lists, strict=False)), test=test, over=STRING)

    for letter in letters:
        test = apply(LETTER_AMONG if letter[1:] else SAME_LETTER, x, letter)
        yield count(Kind.COUNTED, test, text), 1
        yield from ((count(Kind.LEADING, test, one), 2) for one in (text, backwards))
    is_same = apply(SAME_LETTER, x, y)
    for test, cost in ((is_same, 2), (opposite(is_same), 2), (apply(EARLIER_LETTER, x, y), 3)):
        for other in (backwards, text):
            yield from ((count(kind, test, text, other), cost) for kind in (Kind.COUNTED, Kind.LEADING))


def of_each_row(rows: Expr, names: Sequence[str]) -> Iterator[tuple[Expr, int]]:
    """Yields the lists that a fold or a slice of each row gives, with their costs."""
    name = "row" if rows.name != "row" else names[0]
    for op, cost in OF_EACH_ROW.items():
        kind = Kind.JOINED if op.gives == LIST else Kind.MAPPED
        yield comprehension(kind, {name: rows}, apply(op, blank_variable(name)), over=ROWS), cost
