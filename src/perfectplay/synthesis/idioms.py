"""Combinations that real formulas use so often that they cost less than their parts."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from perfectplay.synthesis.expr import EDGES, LIST, ROWS, WORDS, Expr, Op, apply, constant
from perfectplay.synthesis.features import Feature
from perfectplay.synthesis.grammar import (
    ADD,
    DISTANCE,
    DIVIDE,
    GOLDEN,
    GRAMMAR,
    LARGER,
    LEADING_DIGIT,
    MODULO,
    MULTIPLY,
    SMALLER,
    SUBTRACT,
)

DEAREST_SIBLING = 2
"""The highest cost of a feature that is paired with its siblings. Dearer ones are seldom compared."""
MOST_SIBLINGS = 5
"""The most siblings of one family that are paired, since the pairs grow as the square."""
MOST_PAIRS = 500
MOST_NUMBERS = 4
"""The most integer arguments that are combined, since the remainders grow as the fourth power."""
BASES = range(3, 37)
"""The bases whose leading digit is tried. In base 2 it is always 1."""

GOLDEN_COST = 3
"""The cost of floor(x * phi), as if x were a bare variable."""
LEADING_DIGIT_COST = 3
"""What taking a leading digit, in any base, adds to a number's cost."""
REMAINDER_COST = 3
"""The cost of a remainder, as if its period were a bare variable."""
ADJUSTED_REMAINDER_COST = REMAINDER_COST + 1
"""The cost of a remainder with one more step, before it or after it."""


def idioms(features: Sequence[Feature]) -> Iterator[Feature]:
    numbers = [feature for feature in features if not feature.expr.op][:MOST_NUMBERS]
    yield from _sibling_pairs(features)
    yield from _golden_multiples(numbers)
    if len(features) == len(numbers) == 1:
        yield from _leading_digits(numbers[0])
    for number in numbers:
        others = [other for other in numbers if other is not number]
        yield from _remainders(number, others)


def _sibling_pairs(features: Sequence[Feature]) -> Iterator[Feature]:
    """Combines features that differ only in names or constants, such as the counts of two letters."""
    families: dict[Hashable, list[Feature]] = {}
    for feature in features:
        is_paired = any(part.op and part.op.takes == 2 * LIST for part in feature.expr.walk())
        if feature.cost <= DEAREST_SIBLING and not is_paired:
            families.setdefault(_shape(feature.expr), []).append(feature)
            if (across := _without_source(feature.expr)) != feature.expr:
                families.setdefault(across, []).append(feature)
    pairs = [pair for family in families.values() for pair in combinations(family[:MOST_SIBLINGS], 2)]
    for first, second in sorted(pairs, key=_rank)[:MOST_PAIRS]:
        for op in (SMALLER, LARGER, DISTANCE, ADD):
            yield _combined(op, first, second, cost=max(first.cost, second.cost) + 1)


def _rank(pair: tuple[Feature, Feature]) -> tuple[int, int]:
    """Orders pairs: the cheapest first, and among those the counts and sums."""
    op = pair[0].expr.op
    return max(feature.cost for feature in pair), GRAMMAR.index(op) if op else 0


def _golden_multiples(numbers: Sequence[Feature]) -> Iterator[Feature]:
    """Yields multiples of the golden ratio, which Wythoff's game and its relatives turn on."""
    for first, second in combinations(numbers, 2):
        for op in (SMALLER, DISTANCE):
            yield _combined(GOLDEN, _combined(op, first, second), cost=GOLDEN_COST)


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
    return bool(min(feature.column) > 0)


def _shape(expr: Expr) -> Hashable:
    """The operations of an expression, without its names and constants."""
    if expr.op is None:
        return None
    return expr.op, tuple(_shape(arg) for arg in expr.args)


def _without_source(expr: Expr) -> Expr:
    """Removes the origin of a list, so that a grid's rows and its columns give sibling features."""
    if expr.op and expr.op.gives == LIST and expr.op.takes[0] in (ROWS, WORDS, EDGES):
        return constant(None)
    return expr._replace(args=tuple(map(_without_source, expr.args)))


def _combined(op: Op, first: Feature, second: Feature | int | None = None, *, cost: int = 0) -> Feature:
    """Applies `op` to one feature or two. An idiom is priced as a whole, so its inner parts need no `cost`."""
    if isinstance(second, int):
        second = Feature(constant(second), 0, [second] * len(first.column))
    if second is None:
        return Feature(apply(op, first.expr), cost, list(map(op.definition, first.column)))
    return Feature(apply(op, first.expr, second.expr), cost, list(map(op.definition, first.column, second.column)))
