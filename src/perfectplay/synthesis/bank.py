"""Bottom-up enumeration: every cheap integer expression and truth, as columns over the samples.

Expressions with equal columns are merged, and the cheapest stands for them all.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.bitsets import Bitsets, pack
from perfectplay.synthesis.expr import Expr, Op, apply, opposite
from perfectplay.synthesis.features import Feature, runnable
from perfectplay.synthesis.grammar import ABOVE, EQUAL, GRAMMAR, LARGER, SMALLER
from perfectplay.synthesis.idioms import idioms

BLOCK = 1500
"""Rows computed at a time: few enough to stay in the processor's cache."""
MOST_COST = 11
SLOW_ROWS = 150
"""An operation that runs in Python gets only this many of the cheapest arguments of each cost."""


class Block(NamedTuple):
    """How some rows were made: `op` on rows `left` and `right`, or on `left` and a constant."""

    op: Op
    left: Array
    right: Array | None
    constant: Any = None


def fingerprints(rows: Array) -> Array:
    """A 64-bit hash of each row that is linear: that of a sum is the sum of theirs."""
    hashed: Array = rows @ _weights(rows.shape[-1]).view(np.uint64 if rows.dtype == np.uint64 else np.int64)
    return hashed


@cache
def _weights(count: int) -> Array:
    return np.random.default_rng(0).integers(-(2**63), 2**63 - 1, count) | 1


class Bank:
    """Integer expressions, cheapest first."""

    def __init__(self, features: Sequence[Feature], most: int) -> None:
        features = [*features, *idioms(features)]
        columns = [(expr, cost, column) for expr, cost, column in features if max(map(abs, column)) < 2**40]
        wide = any(not expr.op and max(map(abs, column)) > 20_000 for expr, _, column in columns)
        self._limit = 2**61 if wide else 2**29
        room = most + len(features) + BLOCK + 10
        self.rows = np.empty((room, len(features[0][2])), np.int64 if wide else np.int32)
        self.costs, self.count = np.empty(room, np.int64), 0
        self._positive, self._peak, self._squared = np.empty(room, bool), np.empty(room), np.empty(room, bool)
        self._recipes: list[Any] = []
        self._seen: set[int] = set()
        self.levels: dict[int, Array] = {}
        for cost in range(1, MOST_COST):
            began = self.count
            if own := [(expr, column) for expr, spent, column in columns if spent == cost]:
                squared = np.array([any(part.op and part.op.squares for part in expr.walk()) for expr, _ in own])
                self._add(np.array([column for _, column in own]), cost, squared, [expr for expr, _ in own])
            spare = sum(spent > cost for _, spent, _ in columns)
            for block, rows in self.productions("i", cost):
                if self.count + len(rows) + spare > room or self.count > most:
                    break
                squared = self._squared[block.left] | (block.op.squares and block.constant is None)
                if block.right is not None:
                    squared |= self._squared[block.right]
                self._add(rows, cost, squared, block)
            self.levels[cost] = np.arange(began, self.count)
        self.rows, self.costs = self.rows[: self.count], self.costs[: self.count]

    def expr(self, row: int) -> Expr:
        recipe = self._recipes[row]
        return recipe if isinstance(recipe, Expr) else self.made(*recipe)

    def made(self, block: Block, at: int) -> Expr:
        second = [self.expr(block.right[at])] if block.right is not None else [block.constant]
        return apply(block.op, self.expr(block.left[at]), *(arg for arg in second if arg is not None))

    def productions(self, result: str, cost: int) -> Iterator[tuple[Block, Array]]:
        """Everything of one type and cost that one more operation makes. Those of one argument come first."""
        ops = [op for op in GRAMMAR if op.signature in (f"i>{result}", f"ii>{result}")]
        singles = [(op, None, op.cost or 0) for op in ops if op.signature[1] == ">"]
        singles += [(op, value, spent) for op in ops for value, spent in op.constants.items()]
        early = [single for single in singles if single[2] > 1 or result == "b"]
        for op, value, spent in sorted(early, key=lambda single: -single[2]):
            yield from self._of_one(op, value, cost - spent)
        for op in ops:
            if op.signature[1] == "i" and op.cost is not None and op.cost < 2:
                yield from self._of_two(op, cost - op.cost, balanced=True)
        for op, value, spent in singles:
            if (op, value, spent) not in early:
                yield from self._of_one(op, value, cost - spent)
        for op in ops:
            if op.signature[1] == "i" and op.cost is not None:
                yield from self._of_two(op, cost - op.cost, balanced=False if op.cost < 2 else None)

    def _usable(self, op: Op, cost: int, grows: bool) -> Array:
        rows = self.levels.get(cost, np.zeros(0, np.int64))
        if not op.column:
            rows = rows[~self._squared[rows]][:SLOW_ROWS]
        if grows:
            rows = rows[~self._squared[rows] & (self._peak[rows] ** 2 < self._limit)]
        return rows

    def _of_one(self, op: Op, value: Any, cost: int) -> Iterator[tuple[Block, Array]]:
        usable = self._usable(op, cost, op.squares and value is None)
        for at in range(0, len(usable), BLOCK):
            left = usable[at : at + BLOCK]
            rows = self.rows[left]
            if op.column:
                yield Block(op, left, None, value), op.column(rows) if value is None else op.column(rows, value)
            else:
                small = self._peak[left] < 10**7
                yield Block(op, left[small], None), _by_value(op, rows[small])

    def _of_two(self, op: Op, total: int, balanced: bool | None) -> Iterator[tuple[Block, Array]]:
        """`balanced` picks the pairs with no bare variable or sum in them, or the others; None takes all."""
        assert op.column
        for first in sorted(range(1, total), key=lambda first: abs(2 * first - total)):
            if (op.symmetric and 2 * first < total) or balanced is (min(first, total - first) == 1 and total > 2):
                continue
            lefts, rights = self._usable(op, first, op.squares), self._usable(op, total - first, op.squares)
            rights = rights[self._positive[rights]] if op.divides else rights
            for at in range(0, len(lefts) * len(rights), BLOCK):
                pairs = np.arange(at, min(at + BLOCK, len(lefts) * len(rights)))
                left, right = lefts[pairs // len(rights)], rights[pairs % len(rights)]
                keep = left < right if op.symmetric and 2 * first == total else left != right
                left, right = left[keep], right[keep]
                yield Block(op, left, right), op.column(self.rows[left], self.rows[right])

    def _add(self, rows: Array, cost: int, squared: Array, source: Block | list[Expr]) -> None:
        if not len(rows):
            return
        low, high = rows.min(1), rows.max(1)
        peak = np.maximum(-low, high)
        new = []
        hashes = fingerprints(rows).tolist()
        for at in np.flatnonzero((low != high) & (peak < self._limit)).tolist():
            if hashes[at] not in self._seen:
                self._seen.add(hashes[at])
                new.append(at)
        to = slice(self.count, self.count + len(new))
        self.rows[to], self.costs[to], self._peak[to] = rows[new], cost, peak[new]
        self._positive[to], self._squared[to] = low[new] > 0, squared[new]
        self._recipes += [(source, at) if isinstance(source, Block) else source[at] for at in new]
        self.count += len(new)


@cache
def _remembered(op: Op) -> Any:
    return cache(runnable(op))


def _by_value(op: Op, rows: Array) -> Array:
    values, where = np.unique(rows, return_inverse=True)
    results: Array = np.array(
        list(map(_remembered(op), values.tolist())), bool if op.signature[-1] == "b" else np.int64
    )
    return results[where].reshape(rows.shape)


class Truths:
    """Truths as bitsets over the samples, cheapest first. Number 2k + 1 is the opposite of number 2k."""

    def __init__(self, bank: Bank, most: int, extra: Sequence[tuple[Expr, int, Array]] = ()) -> None:
        self._bank = bank
        self._sources: list[Block | Expr] = []
        self._starts: list[int] = []
        packed, costs, total = [], [], 0

        def add(source: Block | Expr, cost: int, rows: Array) -> None:
            nonlocal total
            self._sources.append(source)
            self._starts.append(total)
            packed.append(pack(rows))
            costs.append(np.full(len(rows), cost))
            total += len(rows)

        for cost in range(2, MOST_COST + 2):
            for block, rows in bank.productions("b", cost) if total < most else ():
                add(block, cost, rows)
                if total > most:
                    break
            for expr, _, row in (entry for entry in extra if min(entry[1], MOST_COST + 1) == cost):
                add(expr, cost, row[None])
        everything = pack(np.ones((1, bank.rows.shape[1]), bool))
        bits = np.concatenate(packed) if packed else everything[:0]
        upright = np.where(bits[:, :1] & np.uint64(1), bits ^ everything, bits)
        mixed = upright * np.uint64(0x9E3779B97F4A7C15)
        self._kept = np.sort(np.unique(fingerprints(mixed ^ (mixed >> np.uint64(29))), return_index=True)[1])
        self._kept = self._kept[upright[self._kept].any(1)]
        both = np.stack((bits[self._kept], bits[self._kept] ^ everything), 1).reshape(-1, bits.shape[1])
        self.bits = Bitsets(both, np.concatenate([*costs, np.zeros(0, int)])[self._kept].repeat(2))

    def expr(self, number: int) -> Expr:
        place = int(self._kept[number // 2])
        at = bisect_right(self._starts, place) - 1
        source = self._sources[at]
        expr = self._bank.made(source, place - self._starts[at]) if isinstance(source, Block) else source
        return opposite(_plainer(expr)) if number % 2 else _plainer(expr)


def _plainer(test: Expr) -> Expr:
    """x == min(x, y) is a long way to say x <= y."""
    for one, other in permutations(test.args) if test.op is EQUAL else ():
        if other.op in (SMALLER, LARGER) and one in other.args:
            rest = other.args[other.args[0] == one]
            return opposite(apply(ABOVE, one, rest) if other.op is SMALLER else apply(ABOVE, rest, one))
    return test
