"""Bottom-up enumeration: every cheap integer expression, as a row of its values on the samples.

Expressions with equal rows are merged, and the cheapest stands for them all.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse
from typing import Any, NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.columns import VARIABLE_COST, Feature
from perfectplay.synthesis.comprehensions import kind_of
from perfectplay.synthesis.expr import INTEGER, LIST, TRUTH, Expr, Op, apply, run_in_python
from perfectplay.synthesis.grammar import EQUAL, GRAMMAR, XOR, XOR_OF
from perfectplay.synthesis.idioms import idioms

BLOCK = 1500
"""How many rows are computed at a time: few enough to stay in the processor's cache."""
SPARE_ROWS = BLOCK + 10
MOST_COST = 10
"""The highest cost of an integer expression. The bank is usually full well before this."""
CHEAP_OPERATION = 1
"""The cost of the commonest operations, such as + and min."""

SLOW_ROWS = 150
"""How many of the cheapest arguments of each cost an operation gets, if it runs in Python."""
SLOW_LIMIT = 10**7
"""The largest value for an operation that runs in Python, which may have to factorise it."""

FEATURE_LIMIT = 2**40
"""A feature that reaches this size is left out, so that there is room to compute with the rest."""
LARGEST_NARROW_INPUT = 20_000
"""The largest input for rows of 32 bits, which are faster. Its square is below NARROW_LIMIT."""
NARROW_LIMIT = 2**29
"""Values in rows of 32 bits stay below this, so that one more sum or small multiple cannot overflow."""
WIDE_LIMIT = 2**61
"""Values in rows of 64 bits stay below this."""


class RowBatch(NamedTuple):
    """How some rows were made: `op` on rows `left` and `right`, on `left` and a constant, or on `left` alone."""

    op: Op
    left: Array
    right: Array | None = None
    constant: Any = None


class Unary(NamedTuple):
    """An operation that needs one row: it has one argument, or its second is a constant."""

    op: Op
    constant: Any
    cost: int


def fingerprints(rows: Array) -> Array:
    """A 64-bit hash of each row that is linear: that of a sum is the sum of theirs."""
    weights = _weights(rows.shape[-1])
    if rows.dtype == np.uint64:
        weights = weights.view(np.uint64)  # With mixed signs NumPy would compute in floats.
    hashed: Array = rows @ weights
    return hashed


@cache
def _weights(count: int) -> Array:
    """Random but always the same, and odd, so that multiplying by one loses no bits."""
    return np.random.default_rng(0).integers(-(2**63), 2**63 - 1, count) | 1


class Bank:
    """About `most` integer expressions, cheapest first. Each has a number: its place in `rows` and `costs`."""

    def __init__(self, features: Sequence[Feature], most: int, grammar: Sequence[Op] = GRAMMAR) -> None:
        self._grammar = grammar
        features = [*features, *(idioms(features, most) if grammar is GRAMMAR else ())]
        samples = len(features[0].column)
        room = most + len(features) + SPARE_ROWS
        features = [feature for feature in features if _magnitude(feature) < FEATURE_LIMIT]
        inputs = [feature for feature in features if feature.cost <= VARIABLE_COST]
        wide = any(_magnitude(feature) > LARGEST_NARROW_INPUT for feature in inputs)

        self.count = 0
        self.rows = np.empty((room, samples), np.int64 if wide else np.int32)
        self.costs = np.empty(room, np.int64)
        self._limit = WIDE_LIMIT if wide else NARROW_LIMIT
        self._positive = np.empty(room, bool)
        """Whether a row is above 0 on every sample, and so may be a divisor."""
        self._peak = np.empty(room)
        self._squared = np.empty(room, bool)
        """Whether a row has used its one operation that doubles the digits."""
        self._is_xor = np.zeros(room, bool)
        self._recipes: list[Expr | tuple[RowBatch, int]] = []
        """A row's expression, or its block and its place there: most expressions are never asked for."""
        self._seen: set[int] = set()
        self._rows_by_cost: dict[int, Array] = {}

        for cost in range(1, MOST_COST + 1):
            first_row = self.count
            of_this_cost = [feature for feature in features if feature.cost == cost]
            # Of equal rows the first is kept, and max(a) + 1 is plainer than max(x + 1 for x in a).
            mapped = list(filter(_folds_a_comprehension, of_this_cost))
            self._add_features(list(filterfalse(_folds_a_comprehension, of_this_cost)), cost)
            dearer_features = sum(feature.cost > cost for feature in features)
            self._add_productions(
                cost, most + sum(feature.cost <= cost for feature in features), room - dearer_features - len(mapped)
            )
            self._add_features(mapped, cost)
            self._rows_by_cost[cost] = np.arange(first_row, self.count)
        self.rows = self.rows[: self.count]
        self.costs = self.costs[: self.count]

    def expr(self, row: int) -> Expr:
        recipe = self._recipes[row]
        if isinstance(recipe, Expr):
            return recipe
        block, place = recipe
        return self.expr_in_block(block, place)

    def expr_in_block(self, block: RowBatch, place: int) -> Expr:
        left = self.expr(block.left[place])
        if block.right is not None:
            return apply(block.op, left, self.expr(block.right[place]))
        if block.constant is not None:
            return apply(block.op, left, block.constant)
        return apply(block.op, left)

    def productions(self, result: str, cost: int) -> Iterator[tuple[RowBatch, Array]]:
        """Yields all rows of one type and cost that one more operation makes.

        The caller stops when it is full, so the operations on the dearest rows, which are the most numerous, come last.
        """
        ops = [op for op in self._grammar if op.takes[0] == INTEGER and op.gives == result]
        binary = [(op, op.cost) for op in ops if op.signature.startswith("ii") and op.cost is not None]
        early, late = [], []
        for unary in unary_operations(ops):
            if unary.cost > CHEAP_OPERATION or result == TRUTH:
                early.append(unary)
            else:
                late.append(unary)

        for unary in sorted(early, key=lambda unary: -unary.cost):
            yield from self._of_one(unary, cost - unary.cost)
        for op, op_cost in binary:
            if op_cost <= CHEAP_OPERATION:
                for left_cost, right_cost in _cost_pairs(op, cost - op_cost):
                    if not _is_lopsided(left_cost, right_cost):
                        yield from self._of_two(op, left_cost, right_cost)
        for unary in late:
            yield from self._of_one(unary, cost - unary.cost)
        for op, op_cost in binary:
            for left_cost, right_cost in _cost_pairs(op, cost - op_cost):
                if op_cost > CHEAP_OPERATION or _is_lopsided(left_cost, right_cost):
                    yield from self._of_two(op, left_cost, right_cost)

    def _arguments(self, op: Op, cost: int, squares: bool) -> Array:
        """The numbers of the rows of one cost that `op` may take."""
        numbers = self._rows_by_cost.get(cost, np.zeros(0, np.int64))
        if not op.column:
            numbers = numbers[~self._squared[numbers]][:SLOW_ROWS]
        if squares:
            square_fits = self._peak[numbers] ** 2 < self._limit
            numbers = numbers[~self._squared[numbers] & square_fits]
        return numbers

    def _of_one(self, unary: Unary, argument_cost: int) -> Iterator[tuple[RowBatch, Array]]:
        op, constant = unary.op, unary.constant
        arguments = self._arguments(op, argument_cost, squares=op.squares and constant is None)
        for start in range(0, len(arguments), BLOCK):
            left = arguments[start : start + BLOCK]
            if not op.column:
                left = left[self._peak[left] < SLOW_LIMIT]
                yield RowBatch(op, left), run_in_python(op, self.rows[left])
            elif constant is None:
                yield RowBatch(op, left), op.column(self.rows[left])
            else:
                yield RowBatch(op, left, constant=constant), op.column(self.rows[left], constant)

    def _of_two(self, op: Op, left_cost: int, right_cost: int) -> Iterator[tuple[RowBatch, Array]]:
        assert op.column
        lefts = self._arguments(op, left_cost, op.squares)
        rights = self._arguments(op, right_cost, op.squares)
        if op not in (EQUAL, XOR):  # The size of an xor means nothing, and formulas that use it are riddles.
            lefts, rights = lefts[~self._is_xor[lefts]], rights[~self._is_xor[rights]]
        if op.divides:
            rights = rights[self._positive[rights]]
        pair_count = len(lefts) * len(rights)
        comes_both_ways = op.symmetric and left_cost == right_cost
        for start in range(0, pair_count, BLOCK):
            pairs = np.arange(start, min(start + BLOCK, pair_count))
            left, right = lefts[pairs // len(rights)], rights[pairs % len(rights)]
            keep = left < right if comes_both_ways else left != right
            left, right = left[keep], right[keep]
            yield RowBatch(op, left, right), op.column(self.rows[left], self.rows[right])

    def _add_features(self, features: Sequence[Feature], cost: int) -> None:
        rows = np.array([feature.column for feature in features]) + 0  # Truths become numbers.
        squared = np.array([_has_square(feature.expr) for feature in features])
        for place in self._add_new_rows(rows, cost, squared):
            self._is_xor[len(self._recipes)] = features[place].expr.op is XOR_OF and self._grammar is GRAMMAR
            self._recipes.append(features[place].expr)

    def _add_productions(self, cost: int, most: int, room: int) -> None:
        """Adds rows of one cost until there are more than `most`, or the next block might not fit in `room`."""
        for block, rows in self.productions(INTEGER, cost):
            if self.count > most or self.count + len(rows) > room:
                break
            squares = block.op.squares and block.constant is None
            squared = self._squared[block.left] | squares
            if block.right is not None:
                squared |= self._squared[block.right]
            self._recipes += [(block, place) for place in self._add_new_rows(rows, cost, squared)]

    def _add_new_rows(self, rows: Array, cost: int, squared: Array) -> list[int]:
        """Keeps the rows that are new, not constant and not too large. Returns their places in `rows`."""
        if not len(rows):
            return []
        low, high = rows.min(axis=1), rows.max(axis=1)
        peak = np.maximum(-low, high)
        hashes = fingerprints(rows).tolist()
        new = []
        for place in np.flatnonzero((low != high) & (peak < self._limit)).tolist():
            if hashes[place] not in self._seen:
                self._seen.add(hashes[place])
                new.append(place)
        slots = slice(self.count, self.count + len(new))
        self.rows[slots] = rows[new]
        self.costs[slots] = cost
        self._peak[slots] = peak[new]
        self._positive[slots] = low[new] > 0
        self._squared[slots] = squared[new]
        self.count += len(new)
        return new


def _magnitude(feature: Feature) -> int:
    return int(np.abs(feature.column).max())


def _folds_a_comprehension(feature: Feature) -> bool:
    return any(arg.op and kind_of(arg) and arg.op.gives == LIST for arg in feature.expr.args)


def _has_square(expr: Expr) -> bool:
    return any(part.op and part.op.squares for part in expr.walk())


def unary_operations(ops: Sequence[Op]) -> Iterator[Unary]:
    for op in ops:
        if op.signature.startswith("i>"):
            yield Unary(op, constant=None, cost=op.cost or 0)
    for op in ops:
        for constant, cost in op.constants.items():
            yield Unary(op, constant, cost)


def _cost_pairs(op: Op, total: int) -> list[tuple[int, int]]:
    """The ways to share a cost between two arguments, the most even first."""
    pairs = [(left, total - left) for left in range(1, total)]
    if op.symmetric:
        pairs = [(left, right) for left, right in pairs if left >= right]
    return sorted(pairs, key=lambda pair: abs(pair[0] - pair[1]))


def _is_lopsided(left_cost: int, right_cost: int) -> bool:
    """Whether one argument is as cheap as a bare variable, and the other is not."""
    return min(left_cost, right_cost) == 1 and left_cost != right_cost
