"""Every cheap truth about a bank's integers, as the set of samples on which it holds.

Conditions with equal or opposite sets are merged, and the cheapest stands for them all.
"""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from itertools import permutations

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.bank import MOST_COST, Bank, RowBatch, fingerprints
from perfectplay.synthesis.bitsets import Bitsets, pack
from perfectplay.synthesis.expr import TRUTH, Expr, apply, constant, evaluate, opposite
from perfectplay.synthesis.grammar import ABOVE, DISTANCE, EQUAL, LARGER, ONE_IF, SMALLER, SUBTRACT, XOR
from perfectplay.synthesis.relations import Found

CHEAPEST_TRUTH = 2
"""The cost of one test of one variable."""
DEAREST_TRUTH = MOST_COST + 2
"""The cost of a test of the bank's dearest integers. No extra truth is counted at more."""
MIX_FACTOR = np.uint64(0x9E3779B97F4A7C15)
"""2^64 over the golden ratio: multiplying by it spreads each bit over the higher ones."""
MIX_SHIFT = np.uint64(29)
"""The shift, of about 32 bits, that brings the high bits of a hash back down."""


class Conditions:
    """About `most` truths and the `extra` ones, cheapest first. Number 2k + 1 is the opposite of number 2k."""

    def __init__(self, bank: Bank, most: int, extra: Sequence[Found] = ()) -> None:
        self._bank = bank
        # Candidates are the truths before merging. They come in batches: a block, or one extra truth.
        self._sources: list[RowBatch | Expr] = []
        self._starts: list[int] = []
        """The place of each batch's first candidate."""
        all_samples = pack(np.ones((1, bank.rows.shape[1]), bool))
        sets, costs = self._candidates(most, extra)
        self._kept = _distinct(sets, all_samples)
        """The place of the candidate behind truths 2k and 2k + 1."""
        kept_sets = sets[self._kept]
        with_opposites = np.stack((kept_sets, kept_sets ^ all_samples), axis=1).reshape(-1, sets.shape[1])
        self.bits = Bitsets(with_opposites, costs[self._kept].repeat(2))

    def expr(self, number: int) -> Expr:
        place = int(self._kept[number // 2])
        batch = bisect_right(self._starts, place) - 1
        source = self._sources[batch]
        if isinstance(source, RowBatch):
            source = self._bank.expr_in_block(source, place - self._starts[batch])
        test = _plainer(source)
        return opposite(test) if number % 2 else test

    def _candidates(self, most: int, extra: Sequence[Found]) -> tuple[Array, Array]:
        """Returns the packed sets and the costs of all candidate truths, cheapest first."""
        # Each list starts with an empty array, to give the result its shape if there are no candidates.
        sets = [pack(np.zeros((0, self._bank.rows.shape[1]), bool))]
        costs = [np.zeros(0, int)]
        count = 0

        def add(source: RowBatch | Expr, cost: int, rows: Array) -> None:
            nonlocal count
            self._sources.append(source)
            self._starts.append(count)
            count += len(rows)
            sets.append(pack(rows))
            costs.append(np.full(len(rows), cost))

        for cost in range(CHEAPEST_TRUTH, DEAREST_TRUTH + 1):
            if count < most:
                for block, rows in self._bank.productions(TRUTH, cost):
                    add(block, cost, rows)
                    if count > most:
                        break
            for truth in extra:
                if min(truth.cost, DEAREST_TRUTH) == cost:
                    add(truth.expr, cost, truth.column[np.newaxis])
        return np.concatenate(sets), np.concatenate(costs)


def _distinct(sets: Array, all_samples: Array) -> Array:
    """The places of the sets that are neither empty nor full, nor equal or opposite to an earlier one."""
    # A set and its opposite become the same: whichever of the two lacks the first sample.
    has_first_sample = sets[:, :1] & np.uint64(1)
    normal = np.where(has_first_sample, sets ^ all_samples, sets)
    # The hash is linear, so unless the words are mixed, differences in their high bits often cancel.
    mixed = normal * MIX_FACTOR
    mixed ^= mixed >> MIX_SHIFT
    _, firsts = np.unique(fingerprints(mixed), return_index=True)
    firsts = np.sort(firsts)
    distinct: Array = firsts[normal[firsts].any(axis=1)]
    return distinct


def _plainer(test: Expr) -> Expr:
    """Rewrites a test as a person would put it: x - y > 0 as x > y, and x == min(x, y) as x <= y."""
    relation, first = _family(test), test.args[0]
    number = test.args[-1].value
    if first.op is ONE_IF and not any(arg.op or arg.name for arg in test.args[1:]):
        [truth] = first.args
        return truth if evaluate(test._replace(args=(constant(1), *test.args[1:])), {}) else opposite(truth)
    if number == 0 and _family(first) in (DISTANCE, XOR, SUBTRACT) and relation is EQUAL:
        return apply(EQUAL, *first.args)
    if relation is ABOVE and number == 0 and _family(first) is DISTANCE:
        return opposite(apply(EQUAL, *first.args))
    if relation is ABOVE and number in (0, -1) and _family(first) is SUBTRACT:
        return apply(ABOVE, *first.args) if number == 0 else opposite(apply(ABOVE, *first.args[::-1]))
    for side, extreme in permutations(test.args) if relation is EQUAL else ():
        if _family(extreme) in (SMALLER, LARGER) and side in extreme.args:
            rival = extreme.args[extreme.args[0] == side]
            return opposite(apply(ABOVE, *((side, rival) if _family(extreme) is SMALLER else (rival, side))))
    return test


def _family(expr: Expr) -> Hashable:
    return expr.op and (expr.op.family or expr.op)
