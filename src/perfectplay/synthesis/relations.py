"""Linear relations, found by hashing instead of by trying coefficients."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.bank import Bank, fingerprints
from perfectplay.synthesis.expr import Expr, apply, constant
from perfectplay.synthesis.grammar import ADD, DIVIDE, EQUAL, MULTIPLY, NEGATE, SUBTRACT

Found = tuple[Expr, int, Array]
"""An expression, its cost and its column."""
LARGEST_FACTOR = 12


def number_cost(value: int) -> int:
    return (abs(value) > 0) + (abs(value) > 2) + (abs(value) > 9)


def scaled(factor: int, expr: Expr) -> Expr:
    return expr if factor == 1 else apply(MULTIPLY, factor, expr)


def shifted(expr: Expr, by: int) -> Expr:
    return apply(ADD if by > 0 else SUBTRACT, expr, abs(by)) if by else expr


def linear(factor: int, expr: Expr, offset: int) -> Expr:
    """factor * expr + offset."""
    if factor < 0:
        return apply(SUBTRACT, offset, scaled(-factor, expr)) if offset else apply(NEGATE, scaled(-factor, expr))
    return shifted(scaled(factor, expr), offset) if factor else constant(offset)


def _shapes(rows: Array) -> tuple[Array, Array]:
    """A hash that rows share if they differ only in offset and scale; and each row's scale, 0 if it is constant."""
    moved = rows.astype(np.int64) - rows[:, :1]
    scale = np.gcd.reduce(moved, axis=1) * np.sign(moved[np.arange(len(rows)), (moved != 0).argmax(1)])
    return fingerprints(moved // np.where(scale, scale, 1)[:, None]), scale


def equations(bank: Bank, chosen: Array, most: int = 12) -> list[Found]:
    """Truths a * f == b * g + c that hold on the chosen samples, and on few of the others."""
    places = np.flatnonzero(chosen)
    if len(places) < 8:
        return []
    places = places[np.linspace(0, len(places) - 1, min(48, len(places))).astype(int)]
    hashes, scale = _shapes(bank.rows[:, places])
    groups: dict[int, list[int]] = {}
    for row in np.flatnonzero(scale).tolist():
        groups.setdefault(int(hashes[row]), []).append(row)
    pairs = [pair for rows in groups.values() for pair in combinations(rows[:5], 2)]
    found: list[tuple[int, int, int, Expr, Array]] = []
    for f, g in sorted(pairs, key=lambda pair: bank.costs[pair[0]] + bank.costs[pair[1]])[:1500]:
        common = int(np.gcd(scale[f], scale[g]) * np.sign(scale[g]))
        a, b = int(scale[g]) // common, int(scale[f]) // common
        sides = a * bank.rows[f].astype(np.int64) - b * bank.rows[g].astype(np.int64)
        c = int(sides[places[0]])
        holds = sides == c
        if max(a, abs(b), abs(c)) <= LARGEST_FACTOR and holds[~chosen].mean() < 0.3:
            cost = int(bank.costs[f] + bank.costs[g]) + 1 + (a > 1) + (b != 1) + number_cost(c)
            expr = apply(EQUAL, scaled(a, bank.expr(f)), linear(b, bank.expr(g), c))
            found.append((holds[~chosen].sum(), cost, len(found), expr, holds))
    return [(expr, cost, holds) for _, cost, _, expr, holds in sorted(found)[:most]]


def exact_sums(bank: Bank, target: Array, chosen: Array) -> Iterator[Found]:
    """Expressions (a * f + c) / d, and a * f + b * g + c, that equal the target on the chosen samples."""
    places = np.flatnonzero(chosen)[:: max(1, int(chosen.sum()) // 64)]
    rows, wanted = bank.rows[:, places].astype(np.int64), target[places]
    if len(places) < 12 or len(set(wanted.tolist())) < 3:
        return

    def column(row: int) -> Array:
        return np.asarray(bank.rows[row], np.int64)

    hashes, scale = _shapes(np.concatenate((wanted[None], rows)))
    for f in np.flatnonzero(hashes[1:] == hashes[0])[:2].tolist():
        common = int(np.gcd(scale[0], scale[f + 1]) * np.sign(scale[f + 1]))
        a, d = int(scale[0]) // common, int(scale[f + 1]) // common
        c = int(d * wanted[0] - a * rows[f, 0])
        expr = linear(a, bank.expr(f), c)
        cost = int(bank.costs[f]) + number_cost(abs(a) - 1) + number_cost(d - 1) + number_cost(c)
        yield apply(DIVIDE, expr, d) if d > 1 else expr, cost, (a * column(f) + c) // d
    hashes, goal = fingerprints(rows - rows[:, :1]), fingerprints((wanted - wanted[0])[None])
    values, firsts = np.unique(hashes, return_index=True)
    for d, b in ((1, 1), (1, -1), (1, 2), (1, -2), (2, 1), (2, -1)):
        needed = d * goal - b * values
        at = np.searchsorted(values, needed).clip(max=len(values) - 1)
        hit = values[at] == needed
        fs, gs = firsts[at[hit]], firsts[hit]
        for best in np.argsort(bank.costs[fs] + bank.costs[gs], kind="stable")[:1]:
            f, g = int(fs[best]), int(gs[best])
            c = int(d * wanted[0] - rows[f, 0] - b * rows[g, 0])
            expr = shifted(apply(ADD if b > 0 else SUBTRACT, bank.expr(f), scaled(abs(b), bank.expr(g))), c)
            cost = int(bank.costs[f] + bank.costs[g]) + abs(b) + d - 1 + number_cost(c)
            yield apply(DIVIDE, expr, d) if d > 1 else expr, cost, (column(f) + b * column(g) + c) // d
