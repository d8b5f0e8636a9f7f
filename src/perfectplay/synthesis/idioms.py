"""Combinations that real formulas use so often that they cost less than their parts."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

import numpy as np

from perfectplay.synthesis.columns import Feature
from perfectplay.synthesis.expr import EDGES, LIST, ROWS, WORDS, Expr, Op, apply, constant, shape_of
from perfectplay.synthesis.grammar import (
    ADD,
    DISTANCE,
    DIVIDE,
    LARGER,
    LEADING_DIGIT,
    LENGTH,
    MODULO,
    MULTIPLY,
    SMALLER,
    SUBTRACT,
    SUM,
    XOR_OF,
)
from perfectplay.synthesis.ragged import as_array

DEAREST_SIBLING = 3
"""The highest cost of a feature that is paired with its siblings. Dearer ones are seldom compared."""
MOST_SIBLINGS = 6
"""The most siblings of one family that are paired, since the pairs grow as the square."""
PAIRED_SHARE, MOST_PAIRS = 0.15, 600
"""The number of pairs of siblings as a share of the bank's size, and the most."""
MOST_NUMBERS = 4
"""The most integer arguments that are combined, since the remainders grow as the fourth power."""
BASES = range(3, 37)
"""The bases whose leading digit is tried. In base 2 it is always 1."""

LEADING_DIGIT_COST = 3
"""What taking a leading digit, in any base, adds to a number's cost."""
REMAINDER_COST = 3
"""The cost of a remainder, as if its period were a bare variable."""
ADJUSTED_REMAINDER_COST = REMAINDER_COST + 1
"""The cost of a remainder with one more step, before it or after it."""


def idioms(features: Sequence[Feature], bank_size: int) -> Iterator[Feature]:
    numbers = [feature for feature in features if not feature.expr.op][:MOST_NUMBERS]
    yield from _sibling_pairs(features, min(int(PAIRED_SHARE * bank_size), MOST_PAIRS))
    if len(numbers) == 1 and all(numbers[0].expr in feature.expr.walk() for feature in features):
        yield from _leading_digits(numbers[0])
    for number in numbers:
        others = [other for other in numbers if other is not number]
        yield from _remainders(number, others)


def _sibling_pairs(features: Sequence[Feature], most: int) -> Iterator[Feature]:
    """Combines features that differ only in names or constants, such as the counts of two letters."""
    families: dict[Hashable, list[Feature]] = {}
    for feature in sorted(features, key=lambda feature: feature.cost):
        is_paired = any(part.op and part.op.takes.startswith(2 * LIST) for part in feature.expr.walk())
        if feature.cost <= DEAREST_SIBLING and not is_paired and feature.expr.op is not XOR_OF:
            families.setdefault(shape_of(feature.expr), []).append(feature)
            if (across := _without_source(feature.expr)) != feature.expr:
                families.setdefault(across, []).append(feature)
    pairs = [pair for family in families.values() for pair in combinations(family[:MOST_SIBLINGS], 2)]
    for first, second in sorted(pairs, key=_rank)[:most]:
        for op in (SMALLER, LARGER, SUBTRACT, DISTANCE, ADD):
            yield _combined(op, first, second, cost=max(first.cost, second.cost) + 1)


def _rank(pair: tuple[Feature, Feature]) -> tuple[int, bool]:
    """Orders pairs: the cheapest first, and among those the counts and sums."""
    op = pair[0].expr.op
    return max(feature.cost for feature in pair), op is not None and not op.builder and op not in (LENGTH, SUM)


def _leading_digits(number: Feature) -> Iterator[Feature]:
    """Yields a number's leading digits. Where moves multiply or divide, answers repeat at each power."""
    one_less = _combined(SUBTRACT, number, 1, cost=number.cost + 1)
    for value in (number, one_less):
        for base in BASES:
            yield _combined(LEADING_DIGIT, value, base, cost=value.cost + LEADING_DIGIT_COST)


def _remainders(number: Feature, others: Sequence[Feature]) -> Iterator[Feature]:
    """Yields the remainders of one number by periods that the other numbers set."""
    for period in _periods(others):
        if not _is_positive(period):
            continue
        remainder = _combined(MODULO, number, period, cost=REMAINDER_COST)
        yield remainder
        for other in others:
            if _is_positive(other):
                yield _combined(DIVIDE, remainder, other, cost=ADJUSTED_REMAINDER_COST)
        for op in (SUBTRACT, ADD):
            yield _combined(MODULO, _combined(op, number, 1), period, cost=ADJUSTED_REMAINDER_COST)


def _periods(numbers: Sequence[Feature]) -> Iterator[Feature]:
    for number in numbers:
        yield _combined(ADD, number, 1)
        yield _combined(ADD, number, 2)
        yield _combined(MULTIPLY, number, 2)
    for first, second in combinations(numbers, 2):
        yield _combined(ADD, first, second)


def _is_positive(feature: Feature) -> bool:
    return bool(feature.column.min() > 0)


def _without_source(expr: Expr) -> Expr:
    """Removes the origin of a list, so that a grid's rows and its columns give sibling features."""
    if expr.op and expr.op.gives == LIST and expr.op.takes[0] in (ROWS, WORDS, EDGES):
        return constant(None)
    return expr._replace(args=tuple(map(_without_source, expr.args)))


def _combined(op: Op, first: Feature, second: Feature | int, *, cost: int = 0) -> Feature:
    """Applies `op` to two features. An idiom is priced as a whole, so its inner parts need no `cost`."""
    if isinstance(second, int):
        second = Feature(constant(second), 0, np.full(len(first.column), second))
    if op.column:
        column = op.column(first.column, second.column)
    else:
        column = as_array(list(map(op.definition, first.column.tolist(), second.column.tolist())))
    return Feature(apply(op, first.expr, second.expr), cost, column)
