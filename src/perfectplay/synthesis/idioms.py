"""Combinations that real formulas use so often that they cost less than their parts."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from perfectplay.synthesis.expr import Expr, Op, apply, constant
from perfectplay.synthesis.features import Feature, runnable
from perfectplay.synthesis.grammar import (
    ADD,
    DISTANCE,
    DIVIDE,
    GOLDEN,
    LARGER,
    LEADING_DIGIT,
    MODULO,
    MULTIPLY,
    SMALLER,
    SUBTRACT,
)


def idioms(features: Sequence[Feature]) -> Iterator[Feature]:
    # Siblings differ in one name or constant: two heaps, the counts of two letters, the sums of two lists.
    families: dict[object, list[Feature]] = {}
    for feature in features:
        if feature[1] <= 2:
            families.setdefault(_shape(feature[0]), []).append(feature)
    for family in families.values():
        for a, b in combinations(family[:5], 2):
            for op in (SMALLER, LARGER, DISTANCE, ADD):
                yield _joined(op, a, b, max(a[1], b[1]) + 1)
    numbers = [feature for feature in features if not feature[0].op][:4]
    for a, b in combinations(numbers, 2):
        for expr, _, column in (_joined(op, a, b, 0) for op in (SMALLER, DISTANCE)):
            yield apply(GOLDEN, expr), 3, list(map(runnable(GOLDEN), column))
    if len(features) == len(numbers) == 1:  # Where moves multiply or divide, answers repeat at each power of a base.
        for value in (numbers[0], _joined(SUBTRACT, numbers[0], 1, 2)):
            yield from (_joined(LEADING_DIGIT, value, base, value[1] + 3) for base in range(3, 37))
    for number in numbers:  # One number goes round in a period that the others set.
        others = [other for other in numbers if other is not number]
        periods = [_joined(op, other, by, 0) for other in others for op, by in ((ADD, 1), (ADD, 2), (MULTIPLY, 2))]
        periods += [_joined(ADD, a, b, 0) for a, b in combinations(others, 2)]
        for period in (period for period in periods if min(period[2]) > 0):
            yield (rest := _joined(MODULO, number, period, 3))
            yield from (_joined(DIVIDE, rest, other, 4) for other in others if min(other[2]) > 0)
            yield _joined(MODULO, _joined(SUBTRACT, number, 1, 0), period, 4)
            yield _joined(MODULO, _joined(ADD, number, 1, 0), period, 4)


def _shape(expr: Expr) -> object:
    return expr.op and (expr.op, tuple(map(_shape, expr.args)))


def _joined(op: Op, a: Feature, b: Feature | int, cost: int) -> Feature:
    if isinstance(b, int):
        b = constant(b), 0, [b] * len(a[2])
    return apply(op, a[0], b[0]), cost, list(map(runnable(op), a[2], b[2]))
