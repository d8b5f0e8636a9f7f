"""Fitting: the shortest list of guarded rules that gives every sample's answer.

A beam search peels off one rule at a time. A rule earns its place only if the answers that it explains would
take more bits to list than the rule takes to state.
"""

import time
from collections.abc import Iterator, Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.move import Answer
from perfectplay.synthesis.bank import Bank, Truths
from perfectplay.synthesis.bitsets import Bitsets, Mask, as_mask, pack
from perfectplay.synthesis.expr import Expr, apply, constant
from perfectplay.synthesis.formula import Choice, Formula, Rule
from perfectplay.synthesis.grammar import DIFFER
from perfectplay.synthesis.relations import equations, exact_sums, number_cost

BITS = 3.0
"""Bits in one unit of a formula's cost."""
LONGEST = 34
MOST_RULES = 5
DIFFER_COST = 4
"""An exclusive or is hard to read, so a formula without one is preferred."""


class Effort(NamedTuple):
    list_cost: int
    integers: int
    truths: int
    beam: int
    splits: int
    """How many of the cheapest truths are tried as a guard, whatever they seem to gain."""


EFFORTS = (Effort(1, 1000, 12_000, 3, 150), Effort(3, 8000, 120_000, 3, 300), Effort(3, 30_000, 500_000, 4, 500))


class Leaf(NamedTuple):
    result: Expr | Choice | str
    cost: float


class Step(NamedTuple):
    guard: tuple[int, ...]
    leaf: Leaf


class Partial(NamedTuple):
    score: float
    cost: float
    left: Mask
    steps: tuple[Step, ...]


class Fitter:
    def __init__(self, bank: Bank, answers: Sequence[Answer], effort: Effort) -> None:
        self.bank, self.effort = bank, effort
        column = np.array(answers)
        self.numeric = isinstance(answers[0], int)
        self.everything = (1 << len(answers)) - 1
        self.classes = {answer: as_mask(column == answer) for answer in sorted(set(answers))}
        rare = (
            [] if self.numeric else [a for a, mask in self.classes.items() if 3 * mask.bit_count() < 2 * len(answers)]
        )
        self.truths = Truths(bank, effort.truths, [found for a in rare for found in equations(bank, column == a)])
        self.bits = self.truths.bits
        self.hints: list[Rule] = []
        """Rules that each explain a part of the samples."""
        if self.numeric:
            self.target = column
            self.agreeing = Bitsets(pack(bank.rows == column), bank.costs)

    def formulas(self, deadline: float) -> list[Formula]:
        """Those that fit, shortest first."""
        found: list[Formula] = []
        beam = [Partial(0, 0, self.everything, ())]
        limit = float(LONGEST)
        for _ in range(MOST_RULES + 1):
            following: dict[Mask, Partial] = {}
            for at, partial in enumerate(beam):
                for leaf in self._exact(partial.left, limit - partial.cost, thorough=at < 2 * self.effort.beam):
                    rules = (*map(self._rule, partial.steps), Rule((), leaf.result))
                    found.append(Formula(rules, partial.cost + leaf.cost))
                    limit = min(limit, found[-1].cost + 1)
            for partial in beam[: self.effort.beam]:
                if partial.cost + 3 > limit or time.monotonic() > deadline or len(partial.steps) == MOST_RULES:
                    continue
                for step in self._steps(partial.left, limit - partial.cost):
                    longer = self._extended(partial, step)
                    known = following.get(longer.left)
                    gains = longer.score < BITS * (partial.cost + 2) + self._bits(partial.left)
                    if gains and longer.cost < limit and longer.left and (not known or longer.cost < known.cost):
                        following[longer.left] = longer
            beam = sorted(following.values(), key=lambda partial: partial.score)[: 10 * self.effort.beam]
            self.hints = self.hints or [self._rule(partial.steps[0]) for partial in beam]
        return sorted((formula for formula in found if formula.cost <= limit + 2), key=lambda formula: formula.cost)

    def _rule(self, step: Step) -> Rule:
        return Rule(tuple(map(self.truths.expr, step.guard)), step.leaf.result)

    def _bits(self, mask: Mask) -> float:
        """What listing these samples' answers would take."""
        sizes = [size for of in self.classes.values() if (size := (mask & of).bit_count())]
        return sum(size * log2(mask.bit_count() / size) for size in sizes) + 2 * BITS * (len(sizes) > 1)

    def _extended(self, partial: Partial, step: Step) -> Partial:
        covered = partial.left
        for number in step.guard:
            covered &= self.bits.mask(number)
        cost = partial.cost + step.leaf.cost + sum(1 + int(self.bits.costs[number]) for number in step.guard)
        left = partial.left & ~covered
        return Partial(BITS * cost + self._bits(left), cost, left, (*partial.steps, step))

    def _constant(self, answer: Answer) -> Leaf:
        return Leaf(answer, 0) if isinstance(answer, str) else Leaf(constant(answer), 1 + number_cost(answer))

    def _exact(self, mask: Mask, limit: float, thorough: bool = False, most: int = 3) -> Iterator[Leaf]:
        """Results that are right on all of these samples."""
        present = [answer for answer, of in self.classes.items() if of & mask]
        if len(present) == 1:
            yield self._constant(present[0])
        elif self.numeric:
            for row in self.agreeing.matching(mask, mask, self.agreeing.up_to(limit))[:most]:
                yield Leaf(self.bank.expr(row), int(self.bank.costs[row]))
            chosen = np.array([mask >> at & 1 for at in range(len(self.target))] if thorough else [], bool)
            for expr, cost, column in exact_sums(self.bank, self.target, chosen) if thorough else ():
                if cost <= limit and (column == self.target)[chosen].all():
                    yield Leaf(expr, cost)
        elif len(present) == 2:
            yes, no, wanted = str(present[0]), str(present[1]), self.classes[present[0]]
            singles = self.bits.matching(mask, wanted, self.bits.up_to(limit))[:most]
            for number in singles:
                yield Leaf(Choice(self.truths.expr(number), yes, no), int(self.bits.costs[number]))
            if thorough and len(self.bits) and (pair := self.bits.differing_pair(mask, wanted, 60_000)):
                test = apply(DIFFER, *map(self.truths.expr, pair))
                if (cost := int(self.bits.costs[list(pair)].sum()) + DIFFER_COST) <= limit:
                    yield Leaf(Choice(test, yes, no), cost)

    def _steps(self, mask: Mask, limit: float) -> Iterator[Step]:
        """Rules that are right wherever they apply among these samples."""
        most = self.bits.up_to(limit - 1)
        common = sorted(self.classes, key=lambda answer: -(self.classes[answer] & mask).bit_count())[:3]
        for answer in common:
            if self.classes[answer] & mask:
                for guard in self._guards(mask, self.classes[answer], most, 3):
                    yield Step(guard, self._constant(answer))
        for leaf, right in self._near(mask, common):
            for guard in self._guards(mask, right, most, 1):
                yield Step(guard, leaf)
        seen: set[Mask] = set()
        for number in range(min(most, 4 * self.effort.splits)):
            part = mask & self.bits.mask(number)
            if part not in seen and part != mask and self._bits(part) > 6 * BITS and len(seen) < self.effort.splits:
                seen.add(part)
                for leaf in self._exact(part, min(limit - 3, self._bits(part) / BITS - 2), most=1):
                    yield Step((number,), leaf)

    def _near(self, mask: Mask, common: Sequence[Answer]) -> Iterator[tuple[Leaf, Mask]]:
        """The results that are most often right, each with where it is."""
        if self.numeric:
            scores = self.agreeing.counts(mask, len(self.agreeing)) - 4 * self.bank.costs
            for row in _best(scores, 8):
                yield Leaf(self.bank.expr(row), int(self.bank.costs[row])), self.agreeing.mask(row)
        elif len(common) > 1:
            yes, no = (self.classes[answer] for answer in common[:2])
            count = len(self.bits)
            scores = self.bits.counts(mask & yes, count) - self.bits.counts(mask & no, count) - 4 * self.bits.costs
            for number in _best(scores, 6):
                holds = self.bits.mask(number)
                choice = Choice(self.truths.expr(number), str(common[0]), str(common[1]))
                yield Leaf(choice, int(self.bits.costs[number])), holds & yes | no & ~holds

    def _guards(self, mask: Mask, right: Mask, most: int, longest: int) -> Iterator[tuple[int, ...]]:
        """Up to `longest` truths that together hold on many of the `right` samples, and on no other."""
        good, bad = mask & right, mask & ~right
        pure = self.bits.matching(bad, 0, most)
        covered = self.bits.counts(good, pure)
        for weight in (1, 6):
            yield from ((int(pure[at]),) for at in _best(covered - weight * self.bits.costs[pure], 2) if covered[at])
        if longest == 1 or not bad:
            return
        # Quinlan's FOIL gain picks the first of several truths.
        most = min(most, 80_000)
        kept, wrong = self.bits.counts(good, most), self.bits.counts(bad, most)
        before = log2(good.bit_count() / mask.bit_count())
        gain = kept * (np.log2((kept + 1e-9) / (kept + wrong + 1e-9)) - before) - 2 * BITS * self.bits.costs[:most]
        gain[(wrong == 0) | (kept == 0)] = -np.inf
        cheap = _best(gain[:60], 3 * (longest - 1) ** 2)
        for rank, first in enumerate(dict.fromkeys([*_best(gain, 2 * longest - 2), *cheap])):
            if gain[first] > -np.inf:
                inner = mask & self.bits.mask(first)
                for rest in self._guards(inner, right, most, longest - 1 if rank < 1 else 1):
                    yield (first, *rest)


def _best(scores: Array, count: int) -> list[int]:
    """The places of the highest scores; of equal ones, the first."""
    if len(scores) > count:
        places = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    else:
        places = np.arange(len(scores))
    best: list[int] = places[np.argsort(-scores[places], kind="stable")[:count]].tolist()
    return best
