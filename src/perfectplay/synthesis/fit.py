"""Fitting: the shortest list of guarded rules that gives every sample's answer.

A beam search peels off one rule at a time. A rule earns its place only if the answers that it explains would
take more bits to list than the rule takes to state.
"""

import time
from collections.abc import Iterator, Sequence
from itertools import islice
from math import log2
from typing import NamedTuple

import numpy as np

from perfectplay.model.move import Answer, as_number
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.bitsets import Bitsets, Mask, as_mask, as_row, pack
from perfectplay.synthesis.columns import VARIABLE_COST
from perfectplay.synthesis.conditions import CHEAPEST_TRUTH, Conditions
from perfectplay.synthesis.expr import Expr, apply, constant
from perfectplay.synthesis.extremes import exact_extremes
from perfectplay.synthesis.formula import Formula, Rule, WinnerChoice
from perfectplay.synthesis.grammar import DIFFER
from perfectplay.synthesis.guards import Guard, guards, highest
from perfectplay.synthesis.relations import Found, equations, exact_sums, number_cost

# What things cost.
BITS = 3.0
"""The bits in one unit of a formula's cost."""
JOIN_COST = 1
"""The cost of the `if` or the `and` before each truth of a guard."""
CHEAPEST_RULE = JOIN_COST + CHEAPEST_TRUTH
"""The cost of a rule with one test, and a winner as its result."""
CHEAPEST_RESULT = 2
"""The least cost of a result that tells winners apart."""
DIFFER_COST = 4
"""The cost of an exclusive or, which is high because it is hard to read."""

# The beam search.
LONGEST = 34
"""The cost at which the search gives up: a longer formula is most likely a patchwork."""
MOST_RULES = 5
"""The most guarded rules in a formula. A longer list is most likely a patchwork."""
SEARCH_SLACK = 1
"""Once a formula fits, the search goes on for those that cost this much more, in case it fails on new inputs."""
KEEP_SLACK = 2
"""Formulas found earlier are still offered if they cost at most this much beyond SEARCH_SLACK."""
ALLOWED_LOSS = 2
"""A rule may cost this much more than it saves, since it can clear the way for a later one."""
KEPT_BEAMS = 10
"""Finishing a draft is much quicker than extending it, so this many times the beam are given the chance."""
THOROUGH_BEAMS = 2
"""This many times the beam of drafts get the slow search, for sums, extremes and exclusive ors."""

# Results.
MOST_ENDINGS = 3
"""The most last rules for one draft. They agree on these samples, but may not on new ones."""
MOST_DIFFERING = 60_000
"""How many of the cheapest truths are paired in an exclusive or. Among more, pairs would fit by chance."""
DOMINANT_SHARE = 2 / 3
"""Equations are sought for each winner of less than this share of the samples: they describe thin sets."""
COMMON_ANSWERS = 3
"""How many of the commonest answers are tried as a rule's constant result."""
NEAR_NUMBERS, NEAR_CHOICES = 8, 6
"""How many results that are often right, but not always, are given a search for a guard."""
SAMPLES_PER_COST = 4
"""How many more samples a result that is often right must get right for each unit of its cost."""

NEAR_MISS_RULES, NEAR_MISS_ENDINGS = 1, 2
"""The most guarded rules in a near miss, which must be easy to read, and how many last rules each draft gets."""

# Guards.
LONGEST_GUARD = 3
"""The most conditions in the guard of a constant result. Any other result gets one."""
TRUTHS_PER_SPLIT = 4
"""Many truths repeat a split or are too one-sided, so this many are looked at for each split that is wanted."""
LEAST_SPLIT_BITS = 6 * BITS
"""A part with fewer bits in its answers could hardly pay for a guard and a result."""


class Effort(NamedTuple):
    list_cost: int
    """The cost of the dearest list that features are read from."""
    integers: int
    truths: int
    beam: int
    """How many drafts are extended by a rule in each round."""
    splits: int
    """How many of the cheapest truths are tried as a guard, whatever they seem to gain."""
    longest: float = LONGEST


EFFORTS = (
    Effort(list_cost=1, integers=1000, truths=12_000, beam=3, splits=150),
    Effort(list_cost=3, integers=8000, truths=120_000, beam=3, splits=300),
    Effort(list_cost=3, integers=30_000, truths=500_000, beam=4, splits=500),
)


class Leaf(NamedTuple):
    result: Expr | WinnerChoice | str
    cost: float


class DraftRule(NamedTuple):
    """A rule whose guard is not yet written out."""

    guard: Guard
    leaf: Leaf


class Draft(NamedTuple):
    """The first rules of a formula."""

    steps: tuple[DraftRule, ...]
    cost: float
    unexplained: Mask
    """The samples that none of the steps applies to."""
    total_bits: float
    """The bits to state the steps, and to list the unexplained answers. Fewer is better."""


class Fitter:
    def __init__(self, bank: Bank, answers: Sequence[Answer], effort: Effort) -> None:
        self.bank, self.effort = bank, effort
        self._answers = np.array(answers)
        self._numeric = isinstance(answers[0], int)
        self._samples_with = {answer: as_mask(self._answers == answer) for answer in sorted(set(answers))}
        self.truths = Conditions(bank, effort.truths, extra=self._winner_equations())
        self.bits = self.truths.bits
        self.partial_rules: list[Rule] = []
        """Rules that each explain a part of the samples."""
        self._best_drafts: list[Draft] = []
        if self._numeric:
            self._agreeing = Bitsets(pack(bank.rows == self._answers), bank.costs)
            """For each row of the bank, the samples on which it is the answer."""

    def formulas(self, deadline: float) -> list[Formula]:
        """Returns the formulas that fit, shortest first."""
        found: list[Formula] = []
        all_samples = (1 << len(self._answers)) - 1
        drafts = [Draft(steps=(), cost=0, unexplained=all_samples, total_bits=0)]
        limit = float(self.effort.longest)
        for _ in range(MOST_RULES + 1):
            for rank, draft in enumerate(drafts):
                thorough = rank < THOROUGH_BEAMS * self.effort.beam
                for formula in self._finished(draft, limit, thorough):
                    found.append(formula)
                    limit = min(limit, formula.cost + SEARCH_SLACK)
            self._best_drafts += [draft for draft in drafts[: self.effort.beam] if len(draft.steps) <= NEAR_MISS_RULES]
            drafts = self._next_drafts(drafts[: self.effort.beam], limit, deadline)
            if not self.partial_rules:
                self.partial_rules = [self._rule(draft.steps[0]) for draft in drafts]
        short = [formula for formula in found if formula.cost <= limit + KEEP_SLACK]
        return sorted(short, key=lambda formula: formula.cost)

    def near_misses(self) -> Iterator[Formula]:
        """Yields the best short drafts that `formulas` met, each with a last rule that is often right."""
        for draft in self._best_drafts:
            rules = [self._rule(step) for step in draft.steps]
            for leaf, _ in islice(self._near_leaves(draft.unexplained), NEAR_MISS_ENDINGS):
                yield Formula((*rules, Rule((), leaf.result)), draft.cost + leaf.cost)

    def _winner_equations(self) -> list[Found]:
        """Conditions that enumeration would not reach, each aimed at the samples of one winner."""
        if self._numeric:
            return []
        found = []
        for winner, samples in self._samples_with.items():
            if samples.bit_count() / len(self._answers) < DOMINANT_SHARE:
                found += equations(self.bank, self._answers == winner)
        return found

    # Drafts.

    def _finished(self, draft: Draft, limit: float, thorough: bool) -> Iterator[Formula]:
        """Yields a draft with each last rule that explains all that is left."""
        for leaf in self._exact_leaves(draft.unexplained, limit - draft.cost, MOST_ENDINGS, thorough):
            rules = [self._rule(step) for step in draft.steps]
            yield Formula((*rules, Rule((), leaf.result)), draft.cost + leaf.cost)

    def _next_drafts(self, drafts: Sequence[Draft], limit: float, deadline: float) -> list[Draft]:
        """Returns the best drafts with one more rule. Of any that leave the same samples, the cheapest is kept."""
        cheapest: dict[Mask, Draft] = {}
        for draft in drafts:
            if draft.cost + CHEAPEST_RULE > limit or len(draft.steps) == MOST_RULES or time.monotonic() > deadline:
                continue
            for longer in self._worthwhile_extensions(draft, limit):
                rival = cheapest.get(longer.unexplained)
                if rival is None or longer.cost < rival.cost:
                    cheapest[longer.unexplained] = longer
        ranked = sorted(cheapest.values(), key=lambda draft: draft.total_bits)
        return ranked[: KEPT_BEAMS * self.effort.beam]

    def _worthwhile_extensions(self, draft: Draft, limit: float) -> Iterator[Draft]:
        bits_to_beat = BITS * (draft.cost + ALLOWED_LOSS) + self._listing_bits(draft.unexplained)
        for step in self._steps(draft.unexplained, limit - draft.cost):
            longer = self._extended(draft, step)
            # A rule that leaves nothing unexplained needs no guard, and is a last rule.
            if longer.total_bits < bits_to_beat and longer.cost < limit and longer.unexplained:
                yield longer

    def _extended(self, draft: Draft, step: DraftRule) -> Draft:
        covered = draft.unexplained
        guard_cost = 0
        for truth in step.guard:
            covered &= self.bits.mask(truth)
            guard_cost += JOIN_COST + int(self.bits.costs[truth])
        cost = draft.cost + step.leaf.cost + guard_cost
        unexplained = draft.unexplained & ~covered
        total_bits = BITS * cost + self._listing_bits(unexplained)
        return Draft((*draft.steps, step), cost, unexplained, total_bits)

    def _listing_bits(self, samples: Mask) -> float:
        """Returns the bits that listing these samples' answers would take."""
        total = samples.bit_count()
        counts = [(samples & having).bit_count() for having in self._samples_with.values()]
        counts = [count for count in counts if count]
        if len(counts) <= 1:
            return 0
        return sum(count * log2(total / count) for count in counts) + CHEAPEST_RESULT * BITS

    def _rule(self, step: DraftRule) -> Rule:
        return Rule(tuple(self.truths.expr(truth) for truth in step.guard), step.leaf.result)

    # Results that are right on all of some samples.

    def _exact_leaves(self, samples: Mask, limit: float, most: int, thorough: bool) -> Iterator[Leaf]:
        """Yields the cheapest results that are right on these samples. If `thorough`, they may join two parts."""
        present = [answer for answer, having in self._samples_with.items() if having & samples]
        if len(present) == 1:
            yield _constant_leaf(present[0])
        elif self._numeric:
            for row in self._agreeing.matching(samples, samples, self._agreeing.up_to(limit))[:most]:
                yield self._number_leaf(row)
            if thorough:
                yield from self._joined_leaves(samples, limit)
        elif len(present) == 2:
            yes, no = present
            for truth in self.bits.matching(samples, self._samples_with[yes], self.bits.up_to(limit))[:most]:
                yield self._choice_leaf(truth, yes, no)
            if thorough:
                leaf = self._differ_leaf(samples, yes, no)
                if leaf is not None and leaf.cost <= limit:
                    yield leaf

    def _joined_leaves(self, samples: Mask, limit: float) -> Iterator[Leaf]:
        chosen = as_row(samples, len(self._answers))
        for found in (*exact_sums(self.bank, self._answers, chosen), *exact_extremes(self.bank, self._answers, chosen)):
            if found.cost <= limit and (found.column == self._answers)[chosen].all():
                yield Leaf(found.expr, found.cost)

    def _differ_leaf(self, samples: Mask, yes: Answer, no: Answer) -> Leaf | None:
        """Finds a choice of the winner by the exclusive or of two truths."""
        if not len(self.bits):
            return None
        pair = self.bits.differing_pair(samples, self._samples_with[yes], MOST_DIFFERING)
        if pair is None:
            return None
        first, second = pair
        test = apply(DIFFER, self.truths.expr(first), self.truths.expr(second))
        cost = int(self.bits.costs[first] + self.bits.costs[second]) + DIFFER_COST
        return Leaf(WinnerChoice(test, str(yes), str(no)), cost)

    def _number_leaf(self, row: int) -> Leaf:
        return Leaf(self.bank.expr(row), int(self.bank.costs[row]))

    def _choice_leaf(self, truth: int, yes: Answer, no: Answer) -> Leaf:
        return Leaf(WinnerChoice(self.truths.expr(truth), str(yes), str(no)), int(self.bits.costs[truth]))

    # Rules that are right wherever they apply among some samples.

    def _steps(self, samples: Mask, limit: float) -> Iterator[DraftRule]:
        """Yields rules: likely results with guards to suit them, and cheap guards with results to suit them."""
        affordable = self.bits.up_to(limit - JOIN_COST)
        for answer in self._by_frequency(samples)[:COMMON_ANSWERS]:
            right = self._samples_with[answer]
            if right & samples:
                for guard in guards(self.bits, samples, right, affordable, LONGEST_GUARD):
                    yield DraftRule(guard, _constant_leaf(answer))
        for leaf, right in self._near_leaves(samples):
            for guard in guards(self.bits, samples, right, affordable, longest=1):
                yield DraftRule(guard, leaf)
        yield from self._splits(samples, limit, affordable)

    def _by_frequency(self, samples: Mask) -> list[Answer]:
        return sorted(self._samples_with, key=lambda answer: -(self._samples_with[answer] & samples).bit_count())

    def _near_leaves(self, samples: Mask) -> Iterator[tuple[Leaf, Mask]]:
        """Yields the results that are most often right, each with the samples on which it is."""
        if self._numeric:
            scores = self._agreeing.counts(samples) - SAMPLES_PER_COST * self.bank.costs
            for row in highest(scores, NEAR_NUMBERS):
                yield self._number_leaf(row), self._agreeing.mask(row)
        elif len(self._samples_with) > 1:
            yes, no = self._by_frequency(samples)[:2]
            yes_samples, no_samples = self._samples_with[yes], self._samples_with[no]
            lead = self.bits.counts(samples & yes_samples) - self.bits.counts(samples & no_samples)
            for truth in highest(lead - SAMPLES_PER_COST * self.bits.costs, NEAR_CHOICES):
                holds = self.bits.mask(truth)
                yield self._choice_leaf(truth, yes, no), (yes_samples & holds) | (no_samples & ~holds)

    def _splits(self, samples: Mask, limit: float, affordable: int) -> Iterator[DraftRule]:
        """Yields each of the cheapest truths as a guard, if one result explains the part where it holds."""
        tried: set[Mask] = set()
        for truth in range(min(affordable, TRUTHS_PER_SPLIT * self.effort.splits)):
            if len(tried) >= self.effort.splits:
                return
            part = samples & self.bits.mask(truth)
            if part in tried or part == samples:
                continue
            saved_bits = self._listing_bits(part)
            if saved_bits <= LEAST_SPLIT_BITS:
                continue
            tried.add(part)
            leaf_limit = min(limit - CHEAPEST_RULE, saved_bits / BITS - CHEAPEST_TRUTH)
            for leaf in self._exact_leaves(part, leaf_limit, most=1, thorough=False):
                yield DraftRule((truth,), leaf)


def _constant_leaf(answer: Answer) -> Leaf:
    """Makes a constant result. A winner is free, and a number costs as a variable does, or more if large."""
    if isinstance(answer, str):
        return Leaf(answer, 0)
    return Leaf(constant(answer), VARIABLE_COST + number_cost(as_number(answer)))
