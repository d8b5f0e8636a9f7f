"""A score as the best of a few options: the largest or the smallest of two or three enumerated expressions."""

from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.expr import apply
from perfectplay.synthesis.grammar import LARGER, SMALLER
from perfectplay.synthesis.relations import Found

MOST_OPTIONS = 3
FIRST_OPTIONS = 5
"""How many expressions are tried as the first option. The others follow greedily."""
FIRST_LOOK = 24
"""How many samples are looked at first. Most rows already fail on those."""


def exact_extremes(bank: Bank, answers: Array, chosen: Array) -> Iterator[Found]:
    samples = np.flatnonzero(chosen)
    for op, is_within in ((LARGER, np.less_equal), (SMALLER, np.greater_equal)):
        rows = np.arange(bank.count)
        for some in (samples[:FIRST_LOOK], samples):
            rows = rows[is_within(bank.rows[np.ix_(rows, some)], answers[some]).all(axis=1)]
        hits = bank.rows[np.ix_(rows, samples)] == answers[samples]
        for first in np.argsort(-hits.sum(axis=1), kind="stable")[:FIRST_OPTIONS]:
            if options := rows[_covering(hits, first)].tolist():
                assert op.column
                expr = reduce(partial(apply, op), map(bank.expr, options))
                cost = int(bank.costs[options].sum()) + len(options) - 1
                yield Found(expr, cost, reduce(op.column, bank.rows[options]))


def _covering(hits: Array, first: int) -> list[int]:
    """Picks rows of which one is right on each sample, or returns none."""
    options, left = [first], ~hits[first]
    while left.any() and len(options) < MOST_OPTIONS:
        options.append(int(np.argmax(hits[:, left].sum(axis=1))))
        left &= ~hits[options[-1]]
    return options if len(options) > 1 and not left.any() else []
