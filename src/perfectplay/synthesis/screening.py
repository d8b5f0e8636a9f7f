"""Screening: very many comprehensions are tried on a few samples, and those that tell most of the answer are kept."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, takewhile
from typing import Any, NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.move import Answer
from perfectplay.synthesis.bank import Bank, fingerprints
from perfectplay.synthesis.bitsets import pack
from perfectplay.synthesis.columns import Feature
from perfectplay.synthesis.comprehensions import Kind
from perfectplay.synthesis.conditions import Conditions
from perfectplay.synthesis.expr import Expr, Op, apply
from perfectplay.synthesis.fit import BITS
from perfectplay.synthesis.frames import NEAR, Frame
from perfectplay.synthesis.grammar import ADD, AT_EACH_PLACE, AT_THE_BEST_PLACE, FOLDS, SUBTRACT, TOTALS
from perfectplay.synthesis.guards import highest
from perfectplay.synthesis.ragged import Ragged
from perfectplay.synthesis.relations import divided, linear

KEPT = 40
"""How many features are kept for each set of samples that is to be explained."""
FEW_ANSWERS = 3
"""With more different answers, a feature is rated by how often it gives the answer, and not by how it splits them."""
COST_SHARE = 0.5
"""The share of its bits that a feature is charged in the rating. Its full cost is paid in the formula."""
FILTERED_VALUES, FILTERING_TESTS = 200, 400
"""How many of the cheapest values and tests are paired."""
MOST_PLACES = 1200
"""A frame with more places than this gets a smaller bank."""
WORK_FOR_A_ROW, RATING_WORK = 22_000, 600
"""The work in all for each row of a full bank, in places, and what rating a row adds to computing it."""


class Candidate(NamedTuple):
    rating: float
    expr: Expr
    cost: int


class Batch(NamedTuple):
    """Many features: a row of values and a cost for each, and a function from its number to its term."""

    rows: Array
    costs: Array
    expr: Callable[[int], Expr]


class Use(NamedTuple):
    """A way to use a feature: a test of it, or a change that may turn it into the answer."""

    holds: Callable[[Array], Array]
    """A function from features to the samples that pass the test, or on which the change gives the answer."""
    changed: Callable[[Expr], Expr] = lambda feature: feature
    cost: int = 0


class Screen:
    """Rates features on some samples. `partners` are plain features to compare them with or to add to them."""

    def __init__(self, answers: Sequence[Answer], partners: Sequence[Feature], subsets: Sequence[Array]) -> None:
        self._answers, self._subsets = np.array(answers), subsets
        self._classes = np.unique(self._answers)
        self._splits = len(self._classes) <= FEW_ANSWERS or self._answers.dtype.kind != "i"
        self._uses = list(_tests(partners) if self._splits else _changes(self._answers, partners))
        self._least_costs: dict[int, int] = {}
        """The least cost at which each row of values has come up, by its hash."""
        self._kept: list[dict[bytes, Candidate]] = [{} for _ in subsets]
        """For each subset, the best features by the samples that their best use holds on."""

    def best(self, frames: Iterator[Frame], size: int, deadline: float) -> dict[Expr, int]:
        """Returns comprehensions with their costs, best first. A frame of cost 0 or 1 gets banks of this size."""
        with ThreadPoolExecutor(1) as rater:  # NumPy lets one batch be rated while the next is made.
            rating: Future[None] = rater.submit(lambda: None)
            for batch in takewhile(lambda _: time.monotonic() < deadline, _all_batches(frames, size)):
                rating.result()
                rating = rater.submit(self._rate, batch)
            rating.result()
        ranked = (sorted(kept.values(), key=lambda one: -one.rating) for kept in self._kept)
        return {one.expr: one.cost for one in chain.from_iterable(ranked)}

    def _rate(self, batch: Batch) -> None:
        hashes = fingerprints(batch.rows).tolist()
        cheaper = []
        for at, (key, cost) in enumerate(zip(hashes, batch.costs.tolist(), strict=True)):
            if cost < self._least_costs.get(key, cost + 1):
                self._least_costs[key] = cost
                cheaper.append(at)
        new = np.array(cheaper, int)
        rows = batch.rows[new]
        holds = np.array([pack(use.holds(rows)) for use in self._uses])
        costs = batch.costs[new] + np.array([[use.cost] for use in self._uses])
        for kept, subset in zip(self._kept, self._subsets, strict=True):
            bits = self._information_gain(holds, subset) if self._splits else _count(holds, subset)
            ratings = bits - COST_SHARE * BITS * costs
            least = min((one.rating for one in kept.values()), default=0) if len(kept) == KEPT else 0
            for at in highest(ratings.max(axis=0), 3 * KEPT):
                use = ratings[:, at].argmax()
                rival = kept.get(key := holds[use, at].tobytes() + batch.costs[new[at]].tobytes())
                if ratings[use, at] > (rival.rating if rival else least):
                    kept[key] = Candidate(
                        ratings[use, at], self._uses[use].changed(batch.expr(new[at])), int(costs[use, at])
                    )
            for key in sorted(kept, key=lambda key: -kept[key].rating)[KEPT:]:
                del kept[key]

    def _information_gain(self, holds: Array, subset: Array) -> Array:
        counts = np.arange(len(subset) + 1)
        weighted = (counts * np.log2(np.maximum(counts, 1))).astype(np.float32)

        def split(members: Array) -> Array:
            total = members.sum()
            bits: Array = (weighted[total] - weighted[: total + 1] - weighted[total::-1]).take(_count(holds, members))
            return bits

        return split(subset) - sum(split(subset & (self._answers == one)) for one in self._classes)


def _tests(partners: Sequence[Feature]) -> Iterator[Use]:
    def is_odd_with(other: Any, rows: Array) -> Any:
        return (rows ^ other) & 1 == 1

    yield Use(lambda rows: rows & 2 == 0)
    for other, cost in ((0, 0), (1, 0), *((one.column, one.cost) for one in partners)):
        yield from (Use(partial(test, other), cost=cost) for test in (np.equal, np.less, np.greater, is_odd_with))


def _changes(answers: Array, partners: Sequence[Feature]) -> Iterator[Use]:
    for factor, offset in ((1, 0), (1, 1), (1, -1), (-1, 0), (2, 0)):
        wanted = (answers - offset) // factor
        yield Use(partial(np.equal, wanted), partial(linear, factor, offset=offset), (factor, offset) != (1, 0))
    yield Use(lambda rows: rows >> 1 == answers, partial(divided, by=2), 1)
    for expr, cost, column in partners:
        yield Use(partial(np.equal, answers - column), partial(apply, ADD, expr), cost)
        yield Use(partial(np.equal, column - answers), partial(apply, SUBTRACT, expr), cost)
        yield Use(partial(np.equal, answers + column), lambda one, expr=expr: apply(SUBTRACT, one, expr), cost)  # type: ignore[misc]


def _count(holds: Array, among: Array) -> Any:
    [words] = pack(among[np.newaxis])
    counts: Any = sum(np.bitwise_count(holds[..., at] & word) for at, word in enumerate(words))
    return counts


def _all_batches(frames: Iterator[Frame], size: int) -> Iterator[Batch]:
    work = 0
    for frame in frames:
        places = frame.places.values.size
        rows = size * min(places, MOST_PLACES) // places // max(frame.cost, 1)
        for variant, grammar in _with_grammars(frame):
            yield from _batches(variant, grammar, rows)
        if (work := work + rows * (places + RATING_WORK)) > WORK_FOR_A_ROW * size:
            return


def _with_grammars(frame: Frame) -> Iterator[tuple[Frame, Sequence[Op]]]:
    """Yields the elements with every operation, and all that surrounds them with the few plainest."""

    def near(quantities: list[Feature]) -> list[Feature]:
        return [one for one in quantities if one.cost == NEAR or one.expr.op not in (None, *TOTALS)]

    def flat(quantities: list[Feature]) -> list[Feature]:
        return [one._replace(cost=NEAR) for one in quantities if one.cost == NEAR or one.expr.op in (None, *TOTALS)]

    yield frame._replace(varying=near(frame.varying), fixed=near(frame.fixed)), AT_EACH_PLACE
    yield frame._replace(varying=flat(frame.varying), fixed=flat(frame.fixed), cost=frame.cost + 1), AT_THE_BEST_PLACE


def _varying(rows: Array, places: Ragged) -> Array:
    """Returns the numbers of the rows that vary within some list."""
    inner = np.flatnonzero(places.places)
    return np.flatnonzero((rows.take(inner, axis=1) != rows.take(inner - 1, axis=1)).any(axis=1))


def _batches(frame: Frame, grammar: Sequence[Op], size: int) -> Iterator[Batch]:
    """Yields folds of the values in a frame's bank, counts of its tests, and folds of the values that pass a test."""
    places = frame.places
    bank = Bank([*frame.varying, *frame.fixed], size, grammar)
    values, truths = _varying(bank.rows, places), Conditions(bank, size)
    holds = np.unpackbits(truths.bits.rows.view(np.uint8), axis=1, count=len(places.values), bitorder="little")
    numbers = _varying(holds, places)
    holds, test_costs = holds[numbers].view(bool), truths.bits.costs[numbers]

    def counted(at: int) -> Expr:
        return frame.term(Kind.COUNTED, test=truths.expr(numbers[at]))

    yield Batch(places.folded(np.add, holds), frame.cost + test_costs, counted)

    pair_costs = test_costs[:FILTERING_TESTS, np.newaxis] + bank.costs[values[:FILTERED_VALUES]] - 1
    tests, picked = np.unravel_index(np.argsort(pair_costs, axis=None, kind="stable")[: size // 2], pair_costs.shape)
    for op, join in FOLDS.items():

        def mapped(at: int, op: Op = op) -> Expr:
            return apply(op, frame.term(Kind.MAPPED, bank.expr(values[at])))

        def selected(at: int, op: Op = op) -> Expr:
            return apply(op, frame.term(Kind.SELECTED, bank.expr(values[picked[at]]), truths.expr(numbers[tests[at]])))

        yield Batch(places.folded(join, bank.rows[values]), frame.cost + bank.costs[values], mapped)
        rows = places.folded(join, bank.rows[values[picked]], holds[tests])
        yield Batch(rows, frame.cost + pair_costs[tests, picked], selected)
