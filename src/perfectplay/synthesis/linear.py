"""A few columns, out of many, of which a target is exactly a weighted sum.

Columns are added one at a time, each the one that leaves the least unexplained, until nothing is left. The sum is then
made cheaper by exchanging its columns for others.
"""

from typing import NamedTuple

import numpy as np

from perfectplay.model.expert import Array

MOST_STEPS = 90
SAMPLES_A_STEP = 3
"""The samples that each column of a sum needs. With fewer, a sum would fit by chance."""
COST_DISCOUNT = 0.9
"""The factor by which each unit of a column's cost reduces its gain."""
SCALING_COLUMNS = 12
TINY = 1e-7
DIVISORS = (1, 2)
LARGEST_WEIGHT = 12


class WeightedSum(NamedTuple):
    """The value (the sum of weight * column, plus the offset) / divisor."""

    weights: dict[int, int]
    offset: int
    divisor: int


def weighted_sum(columns: Array, costs: Array, target: Array) -> WeightedSum | None:
    """Finds the target as a weighted sum of a few `columns`, each of which has a value for each sample."""
    scale = 1 / (1 + np.abs(target) + np.abs(columns[:SCALING_COLUMNS]).max(axis=0))  # Else large samples rule.
    scaled = np.vstack([columns, np.ones(len(target))]) * scale
    costs = np.append(costs, 1)
    chosen = _spanning(scaled, costs, target * scale)
    if chosen is None:
        return None
    weights = _cheapest(scaled, costs, chosen, target * scale)
    for divisor in DIVISORS:
        whole = {row: round(weight * divisor) for row, weight in weights.items()}
        offset = whole.pop(len(columns), 0)
        total = sum((weight * columns[row].astype(np.int64) for row, weight in whole.items()), np.int64(offset))
        if max(map(abs, [offset, *whole.values()])) <= LARGEST_WEIGHT and (total == divisor * target).all():
            return WeightedSum({row: weight for row, weight in whole.items() if weight}, offset, divisor)
    return None


def _spanning(columns: Array, costs: Array, target: Array) -> list[int] | None:
    sizes = np.einsum("ij,ij->i", columns, columns)
    left_of_columns, along = sizes.copy(), columns @ target
    left_of_target, discounts = target.copy(), COST_DISCOUNT**costs
    chosen: list[int] = []
    directions = np.zeros((0, len(target)))
    for _ in range(min(MOST_STEPS, len(target) // SAMPLES_A_STEP)):
        is_new = left_of_columns > TINY * sizes
        shares = np.where(is_new, along**2 / np.where(is_new, left_of_columns, 1), 0)
        is_last = shares > (1 - TINY) * (left_of_target @ left_of_target)
        row = int(np.argmax((shares + is_last * shares.max() / TINY) * discounts))
        if not is_new[row]:
            return None
        direction = columns[row] - directions.T @ (directions @ columns[row])
        direction /= np.linalg.norm(direction)
        overlaps, step = columns @ direction, direction @ left_of_target
        left_of_columns -= overlaps**2
        along -= overlaps * step
        left_of_target -= step * direction
        chosen.append(row)
        directions = np.vstack([directions, direction])
        if np.abs(left_of_target).max() < TINY:
            return chosen
    return None


def _cheapest(columns: Array, costs: Array, chosen: list[int], target: Array) -> dict[int, float]:
    inverse = np.linalg.pinv(columns[chosen])
    spelt = columns @ inverse
    in_span = np.flatnonzero(np.abs(spelt @ columns[chosen] - columns).max(axis=1) < TINY)
    spelt, weights = spelt[in_span], target @ inverse

    def prices(costs: Array, weights: Array) -> Array:
        total: Array = ((costs + 1 + (np.abs(np.abs(weights) - 1) > TINY)) * (np.abs(weights) > TINY)).sum(axis=-1)
        return total

    while True:
        best, exchange = float(prices(costs[chosen], weights)), None
        for place in np.flatnonzero(np.abs(weights) > TINY).tolist():
            others = np.flatnonzero(np.abs(spelt[:, place]) > TINY)
            factors = weights[place] / spelt[others, place]
            changed, its_costs = (
                weights - factors[:, np.newaxis] * spelt[others],
                np.tile(costs[chosen], (len(others), 1)),
            )
            changed[:, place], its_costs[:, place] = factors, costs[in_span[others]]
            if (found := prices(its_costs, changed)).min(initial=best) < best:
                best, other = found.min(), found.argmin()
                exchange = [*chosen[:place], int(in_span[others[other]]), *chosen[place + 1 :]], changed[other]
        if exchange is None:
            return {row: float(weight) for row, weight in zip(chosen, weights, strict=True) if abs(weight) > TINY}
        chosen, weights = exchange
        spelt = columns[in_span] @ np.linalg.pinv(columns[chosen])
