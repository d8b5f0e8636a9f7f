"""Linear relations, found by hashing instead of by trying coefficients.

Throughout, f and g are the numbers of rows of the bank, and a, b, c and d are the integers of the relation.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.bank import Bank, fingerprints
from perfectplay.synthesis.bitsets import find_sorted
from perfectplay.synthesis.expr import Expr, apply, constant
from perfectplay.synthesis.grammar import ADD, DIVIDE, EQUAL, MULTIPLY, NEGATE, SUBTRACT, XOR

NUMBER_COST_STEPS = (0, 2, 9)
"""A number costs one for each of these that it is above: small numbers are likelier in a true formula."""

LEAST_EQUATION_SAMPLES = 8
"""The fewest samples for an equation. On fewer, equations hold by chance."""
EQUATION_SAMPLES = 24
"""Twice this many samples are hashed to find equations: enough to rule out chance, and far fewer than all."""
ROWS_PER_SHAPE = 8
"""Only the cheapest rows of one shape are paired, since the pairs grow as the square."""
MOST_PAIRS = 1500
"""How many of the cheapest pairs are checked on all the samples, which is the slow step."""
LARGEST_FACTOR = 12
"""The largest integer in an equation. One with a larger integer is likely a coincidence."""
MOST_STRAY_SHARE = 0.3
"""An equation that holds on this share of the other samples says too little about the chosen ones."""
MOST_EQUATIONS = 12
"""The most equations that are offered. They bypass the limit on truths, so they are few."""

LEAST_SUM_SAMPLES = 12
"""The fewest samples for a sum. On fewer, sums fit by chance."""
LEAST_SUM_VALUES = 3
"""The fewest different values for a sum, as a line goes through any two."""
SUM_SAMPLES = 64
"""About how many samples are hashed to find sums."""
MOST_SCALED_ROWS = 2
"""How many rows are offered as a multiple of the target, in case the first is a coincidence."""
DIVISORS_AND_FACTORS = ((1, 1), (1, -1), (1, 2), (1, -2), (2, 1), (2, -1))
"""The d and b that are tried in (f + b * g + c) / d. Each takes a pass over the bank."""


class Found(NamedTuple):
    expr: Expr
    cost: int
    column: Array


def number_cost(value: int) -> int:
    return sum(abs(value) > step for step in NUMBER_COST_STEPS)


def scaled(factor: int, expr: Expr) -> Expr:
    return expr if factor == 1 else apply(MULTIPLY, factor, expr)


def shifted(expr: Expr, by: int) -> Expr:
    if by == 0:
        return expr
    return apply(ADD if by > 0 else SUBTRACT, expr, abs(by))


def divided(expr: Expr, by: int) -> Expr:
    return apply(DIVIDE, expr, by) if by > 1 else expr


def linear(factor: int, expr: Expr, offset: int) -> Expr:
    """Writes factor * expr + offset as a person would."""
    if factor == 0:
        return constant(offset)
    if factor > 0:
        return shifted(scaled(factor, expr), offset)
    if offset == 0:
        return apply(NEGATE, scaled(-factor, expr))
    return apply(SUBTRACT, offset, scaled(-factor, expr))


def sum_of_terms(terms: Sequence[tuple[int, Expr]], offset: int) -> Expr:
    """Writes a weighted sum as a person would."""
    if not terms:
        return constant(offset)
    (weight, first), *others = sorted(terms, key=lambda term: term[0] < 0)
    total = linear(weight, first, 0)
    for weight, term in others:
        total = apply(ADD if weight > 0 else SUBTRACT, total, scaled(abs(weight), term))
    return shifted(total, offset)


def equations(bank: Bank, chosen: Array) -> list[Found]:
    """Conditions a * f == b * g + c that hold on the chosen samples, and on few of the others: the fewest first."""
    places = np.flatnonzero(chosen)
    if len(places) < LEAST_EQUATION_SAMPLES:
        return []
    places = _some_of(places)
    shapes, scales = _shapes_and_scales(bank.rows[:, places])
    others = ~chosen
    found = []
    overall, _ = _shapes_and_scales(bank.rows[:, [*places, *_some_of(np.flatnonzero(~chosen))]])
    distinct = np.unique(shapes ^ overall >> 1, return_index=True)[1]  # Rows that are linear everywhere tell nothing.
    for f, g in _pairs_of_one_shape(bank, shapes, np.sort(distinct[scales[distinct] != 0])):
        b, a = _lowest_terms(scales[f], scales[g])
        difference = a * _wide_row(bank, f) - b * _wide_row(bank, g)
        c = int(difference[places[0]])
        holds = difference == c
        if max(a, abs(b), abs(c)) <= LARGEST_FACTOR and holds[others].mean() < MOST_STRAY_SHARE:
            written_factors = sum(factor != 1 for factor in (a, b))
            cost = int(bank.costs[f] + bank.costs[g]) + 1 + written_factors + number_cost(c)
            expr = apply(EQUAL, scaled(a, bank.expr(f)), linear(b, bank.expr(g), c))
            found.append(Found(expr, cost, holds))
    found.sort(key=lambda equation: (equation.column[others].sum(), equation.cost))
    return found[:MOST_EQUATIONS]


def _some_of(places: Array) -> Array:
    """Picks samples from all over, and the last few, which have broken earlier formulas."""
    return np.union1d(places[:: 1 + len(places) // EQUATION_SAMPLES], places[-EQUATION_SAMPLES:])


def _pairs_of_one_shape(bank: Bank, shapes: Array, among: Array) -> list[tuple[int, int]]:
    """The cheapest pairs, among some rows, that are linear in each other."""
    rows_by_shape: dict[int, list[int]] = {}
    for row in among.tolist():
        rows_by_shape.setdefault(int(shapes[row]), []).append(row)
    pairs: list[tuple[int, int]] = []
    for rows in rows_by_shape.values():
        pairs += combinations(rows[:ROWS_PER_SHAPE], 2)
    pairs.sort(key=lambda pair: bank.costs[pair[0]] + bank.costs[pair[1]])
    return pairs[:MOST_PAIRS]


def exact_sums(bank: Bank, target: Array, chosen: Array) -> Iterator[Found]:
    """Expressions (a * f + c) / d, (f + b * g + c) / d and f ^ g that equal the target on the chosen samples.

    Only some of those samples are looked at, so the caller must check the column.
    """
    stride = max(1, int(chosen.sum()) // SUM_SAMPLES)
    places = np.flatnonzero(chosen)[::stride]
    wanted = target[places]
    if len(places) < LEAST_SUM_SAMPLES or len(set(wanted.tolist())) < LEAST_SUM_VALUES:
        return
    rows = bank.rows[:, places].astype(np.int64)
    yield from _sums_of_one_row(bank, rows, wanted)
    yield from _sums_of_two_rows(bank, rows, wanted)
    yield from _xor_of_two_rows(bank, rows, wanted)


def _sums_of_one_row(bank: Bank, rows: Array, wanted: Array) -> Iterator[Found]:
    """Yields (a * f + c) / d. `rows` are the bank's, cut down to the samples of `wanted`."""
    shapes, scales = _shapes_and_scales(rows)
    [wanted_shape], [wanted_scale] = _shapes_and_scales(wanted[np.newaxis])
    for f in np.flatnonzero(shapes == wanted_shape)[:MOST_SCALED_ROWS].tolist():
        a, d = _lowest_terms(wanted_scale, scales[f])
        c = int(d * wanted[0] - a * rows[f, 0])
        expr = divided(linear(a, bank.expr(f), c), d)
        cost = int(bank.costs[f]) + number_cost(abs(a) - 1) + number_cost(d - 1) + number_cost(c)
        yield Found(expr, cost, (a * _wide_row(bank, f) + c) // d)


def _sums_of_two_rows(bank: Bank, rows: Array, wanted: Array) -> Iterator[Found]:
    """Yields the cheapest (f + b * g + c) / d for each d and b, on the samples of `wanted`."""
    # Taking away the first sample removes c. The hash is linear, so g's hash then tells what f's must be.
    hashes = fingerprints(rows - rows[:, :1])
    wanted_hash = fingerprints((wanted - wanted[0])[np.newaxis])
    distinct, cheapest = np.unique(hashes, return_index=True)
    for d, b in DIVISORS_AND_FACTORS:
        has_partner, partners = find_sorted(distinct, d * wanted_hash - b * distinct)
        if not len(partners):
            continue
        f_rows, g_rows = cheapest[partners], cheapest[has_partner]
        best = np.argmin(bank.costs[f_rows] + bank.costs[g_rows])
        f, g = int(f_rows[best]), int(g_rows[best])
        c = int(d * wanted[0] - rows[f, 0] - b * rows[g, 0])
        both = apply(ADD if b > 0 else SUBTRACT, bank.expr(f), scaled(abs(b), bank.expr(g)))
        cost = int(bank.costs[f] + bank.costs[g]) + abs(b) + d - 1 + number_cost(c)
        column = (_wide_row(bank, f) + b * _wide_row(bank, g) + c) // d
        yield Found(divided(shifted(both, c), d), cost, column)


def _xor_of_two_rows(bank: Bank, rows: Array, wanted: Array) -> Iterator[Found]:
    """The cheapest f ^ g, which is how Grundy values add up."""
    distinct, cheapest = np.unique(fingerprints(rows), return_index=True)
    has_partner, partners = find_sorted(distinct, fingerprints(rows[cheapest] ^ wanted))
    if len(partners):
        f_rows, g_rows = cheapest[has_partner], cheapest[partners]
        best = np.argmin(bank.costs[f_rows] + bank.costs[g_rows])
        f, g = int(f_rows[best]), int(g_rows[best])
        cost = int(bank.costs[f] + bank.costs[g]) + (XOR.cost or 0)
        yield Found(apply(XOR, bank.expr(f), bank.expr(g)), cost, _wide_row(bank, f) ^ _wide_row(bank, g))


def _shapes_and_scales(rows: Array) -> tuple[Array, Array]:
    """A hash that rows share if they differ only in offset and scale; and each row's scale, 0 if it is constant."""
    from_zero = rows.astype(np.int64) - rows[:, :1]
    first_change = from_zero[np.arange(len(rows)), (from_zero != 0).argmax(axis=1)]
    scales = np.gcd.reduce(from_zero, axis=1) * np.sign(first_change)
    divisors = np.where(scales, scales, 1)
    return fingerprints(from_zero // divisors[:, np.newaxis]), scales


def _lowest_terms(numerator: int, denominator: int) -> tuple[int, int]:
    common = int(np.gcd(numerator, denominator) * np.sign(denominator))
    return int(numerator) // common, int(denominator) // common


def _wide_row(bank: Bank, row: int) -> Array:
    """Returns a row in 64 bits, to leave room for multiples."""
    return np.asarray(bank.rows[row], np.int64)
