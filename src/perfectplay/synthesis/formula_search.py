"""The loop of guess: solve small inputs, fit, try to break the fit, and go on with what broke it."""

import time
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.game import WINNERS
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import LARGEST_NARROW_INPUT, Bank
from perfectplay.synthesis.evidence import Evidence
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.fit import EFFORTS, Effort, Fitter
from perfectplay.synthesis.formula import Formula, Rule, Writer
from perfectplay.synthesis.look_ahead import LookAhead
from perfectplay.synthesis.periodic import periodic
from perfectplay.synthesis.trial import objection

WORK_A_SECOND = 50_000
"""The moves in one round of evidence, for each second of the budget."""
LONGEST_WORK = 600
"""Seconds beyond these add no work to a round, so that each comes to an end."""
NUMBERS_SPEED_UP = 3
"""Moves are so much quicker where states are numbers."""
FITTED = 640
ADDED = 48
"""Counterexamples that join the fit at a time."""
LARGEST_FITTED = 10**9
"""Larger inputs would overflow the columns."""
REFITS = 4
"""At one effort."""
TESTED_FORMULAS = 8
"""Of one fit."""
SHORT = 9
"""A formula that costs more than this is tested for a round longer, and for another past twice this."""
LEAST_CONFIRMED = 100
"""Positions at which a long formula must agree with itself, unless its tests went smoothly."""

# Shares of the time.
FIRST_IN_ORDER, FIRST_RANDOM = 0.1, 0.12
AIMED = 0.12
TEST_ROUND = 0.14
LOOK_AHEAD = 0.15
TESTING_RESERVE = 0.2
"""With less left there would be no time to test a new formula."""
LAST_ROUND = 0.05


class FormulaSearch:
    """Every round has an allowance of work, so the same seed gives the same data; its time is only a backstop."""

    def __init__(self, cases: Cases, brute_force: BruteForce, seed: int, seconds: float, deadline: float) -> None:
        rules = cases.rules
        self.cases, self.brute_force = cases, brute_force
        self.seed, self.seconds, self.deadline = seed, seconds, deadline
        self.rng = Random(seed)
        self.evidence = Evidence(cases, brute_force, self.rng, deadline)
        self.what = "grundy" if brute_force.grundy else "winner" if rules.asks_winner else "score"
        may_be_empty = {name for name, domain in cases.domains.items() if domain.length.low == 0}
        self.writer = Writer(rules, cases.held, self.what, may_be_empty)
        self.fitted: dict[int, None] = {}
        """The indexes of the solved inputs that fitting may see, in the order they joined."""
        self.hints: list[Rule] = []
        self.has_other_answers = False
        """Than all winners, or all whole numbers."""
        self.doubt: str | None = None
        self.unconfirmed: Formula | None = None
        """The first that was refused only for want of evidence."""
        self.outrun: Formula | None = None
        """The first that only aimed inputs broke."""
        self._features = Features(cases.free, cases.letters)
        self._working_seconds = min(seconds, LONGEST_WORK)
        self._work = WORK_A_SECOND * self._working_seconds * (NUMBERS_SPEED_UP if self.evidence.numbers_only else 1)
        self._rounds = 0
        self._upsets = 0  # How often new inputs broke a formula that fitted all the old.
        self._passed = 0  # The rounds of new inputs that the latest formula went through.
        self._refused: set[str] = set()

    def gather(self) -> None:
        """The first evidence, and the part of it to fit to."""
        self._report("solving small inputs")
        evidence, work = self.evidence, self._work
        evidence.in_order(6000 if evidence.numbers_only else 1500, 0.4 * work, FIRST_IN_ORDER * self.seconds)
        if not evidence.one_number:
            evidence.at_random(1500, 0.6 * work, FIRST_RANDOM * self.seconds, work_each=int(work / 150))
        if self.cases.rules.has_free_answers and self.what != "grundy":
            are_winners = all(answer in WINNERS.values() for _, answer in evidence.solved)
            self.what = self.writer.what = "winner" if are_winners else "score"
        if not all(self._is_fittable(answer) for _, answer in evidence.solved):
            self.has_other_answers = True
            return
        by_size = sorted(range(len(evidence.solved)), key=evidence.sizes.__getitem__)
        if self.cases.rules.limits:  # Numbers from the far end of the limits serve to test.
            by_size = [at for at in by_size if evidence.sizes[at] < LARGEST_NARROW_INPUT] or by_size
        if evidence.one_number:  # The larger two fifths are kept for testing.
            self.fitted = dict.fromkeys(by_size[: min(FITTED, max(3 * len(by_size) // 5, 1))])
        else:  # The largest tenth is.
            self.fitted = dict.fromkeys(self._balanced(by_size[: max(len(by_size) * 9 // 10, 1)]))
        evidence.aimed(WORK_A_SECOND * self._working_seconds, AIMED * self.seconds)

    def fit(self, efforts: tuple[Effort, ...] = EFFORTS) -> Formula | None:
        for effort in efforts:
            for _ in range(REFITS):
                if not self.fitted or self._has_less_than(TESTING_RESERVE):
                    return None
                before = len(self.fitted)
                formulas = list(self._candidates(effort))
                are_long = formulas and min(formula.cost for formula in formulas) > SHORT
                if are_long and effort is EFFORTS[0] and not all(map(self.wrong, formulas[:3])):
                    formulas += self._candidates(EFFORTS[1])  # A plainer one may be just out of reach.
                if found := self.survivor(formulas):
                    return found
                if len(self.fitted) == before:
                    break
        return None

    def survivor(self, formulas: list[Formula]) -> Formula | None:
        """The shortest that stands up to every test. What breaks the others joins the fit."""
        sizes = self.evidence.sizes
        breakers: dict[int, None] = {}
        for formula in sorted(formulas, key=lambda formula: formula.cost)[:TESTED_FORMULAS]:
            source = self.writer.python(formula)
            if source in self._refused or self._has_less_than(TESTING_RESERVE - LAST_ROUND):
                continue
            wrong = self._tested(formula)
            if not wrong and self._passed:
                self.doubt = self._doubt(formula)
                if not self.doubt:
                    return formula
            self._refused.add(source)
            if wrong and all(map(self.evidence.is_outpost, wrong)):
                self.outrun = self.outrun or formula
            wrong = sorted((at for at in wrong if not self.evidence.is_outpost(at)), key=sizes.__getitem__)
            some = wrong[: ADDED // 4] + self.rng.sample(wrong, min(len(wrong), ADDED // 2))
            breakers |= dict.fromkeys(
                at for at in some if sizes[at] < LARGEST_FITTED and self._is_fittable(self.evidence.solved[at][1])
            )
        self.fitted |= dict.fromkeys(list(breakers)[: 2 * ADDED])
        return None

    def wrong(self, formula: Formula, first: int = 0) -> list[int]:
        """The solved inputs from number `first` on that the formula gets wrong."""
        answer = _guarded(self.writer.function(formula))
        return [at for at, (case, right) in enumerate(self.evidence.solved[first:], first) if answer(case) != right]

    def _is_fittable(self, answer: Answer) -> bool:
        return answer in WINNERS.values() if self.what == "winner" else isinstance(answer, int)

    def _balanced(self, by_size: list[int]) -> list[int]:
        """The smallest, and then each answer by turns, so that rare ones are well represented.

        A quarter of each answer's inputs is kept for testing.
        """
        smallest, rest = by_size[: FITTED // 6], by_size[FITTED // 6 :]
        self.rng.shuffle(rest)
        by_answer: dict[object, list[int]] = {}
        for at in rest:
            answer = self.evidence.solved[at][1]
            by_answer.setdefault(answer if self.what == "winner" else None, []).append(at)
        turns = [turn for group in by_answer.values() for turn in enumerate(group[: len(group) - len(group) // 4])]
        chosen = (smallest + [at for _, at in sorted(turns)])[: min(FITTED, len(by_size) * 3 // 4 + 1)]
        self.rng.shuffle(chosen)
        return chosen

    def _doubt(self, formula: Formula) -> str | None:
        if doubt := objection(formula, self.writer.branch(formula), self.evidence, self.fitted):
            self.unconfirmed = self.unconfirmed or formula
            return doubt
        look_ahead = LookAhead(self.cases, self.brute_force, _guarded(self.writer.function(formula)))
        look_ahead.test(Random(self.seed), min(self.deadline, time.monotonic() + LOOK_AHEAD * self.seconds))
        if look_ahead.broken:
            return "on larger inputs it contradicts itself from one move to the next"
        went_smoothly = self._upsets <= 1 and self._passed >= 2
        if formula.cost > 2 * SHORT and look_ahead.confirmed < LEAST_CONFIRMED and not went_smoothly:
            return "it is long, and could not be tested enough to be more than a patchwork"
        return None

    def _has_less_than(self, share: float) -> bool:
        return time.monotonic() > self.deadline - share * self.seconds

    def _tested(self, formula: Formula) -> list[int]:
        """The inputs that break the formula: among those solved so far, or else among new and larger ones."""
        wrong, self._passed = self.wrong(formula), 0
        rounds = 4 if formula.cost > 2 * SHORT else 3 if formula.cost > SHORT else 2
        # One that has only had to pass what broke its rivals is no less likely to be false: each gets new inputs.
        while self._passed < rounds and not wrong and not self._has_less_than(LAST_ROUND):
            self._report(f"testing: {self.writer.words(formula)[:60]}")
            known = len(self.evidence.solved)
            self._gather_against(formula)
            wrong = self.wrong(formula, known)
            if wrong:
                self._upsets += 1
            self._passed += 1
        return wrong

    def _gather_against(self, formula: Formula) -> None:
        """One round of new evidence, aimed at the formula's rarest branches."""
        evidence = self.evidence
        answer, branch = _guarded(self.writer.function(formula)), _guarded(self.writer.branch(formula))

        def kind_of(case: Case) -> Hashable:
            return branch(case), answer(case) if self.what == "winner" else None

        self._rounds += 1
        work, seconds = self._work, TEST_ROUND * self.seconds
        in_order = 0.85 if evidence.one_number else 0.5 if evidence.numbers_only else 0.25
        evidence.in_order(12_000 if evidence.numbers_only else 2500, in_order * work, in_order * seconds)
        work_each = int(work / 100 * min(self._rounds, 5))  # Later rounds reach further.
        evidence.at_random(2500, (1 - in_order) * work, (1 - in_order) * seconds, work_each, kind_of)

    def _candidates(self, effort: Effort) -> Iterator[Formula]:
        self._report(f"fitting {len(self.fitted):,} inputs, effort {EFFORTS.index(effort) + 1} of {len(EFFORTS)}")
        cases, answers = zip(*(self.evidence.solved[at] for at in self.fitted), strict=True)
        clock = Budget(seconds=max(LAST_ROUND, self.deadline - TESTING_RESERVE * self.seconds - time.monotonic()))
        try:
            features = clock.run(lambda: self._features.integers(cases, effort.list_cost))
        except LimitError:
            self._features = Features(self.cases.free, self.cases.letters)  # Its columns are half made.
            return
        bank = Bank(features, effort.integers)
        yield from _periods(bank, answers)
        fitter = Fitter(bank, answers, effort)
        yield from fitter.formulas(self.deadline - TESTING_RESERVE * self.seconds)
        self.hints += fitter.hints

    def _report(self, doing: str) -> None:
        self.brute_force.report(f"{len(self.evidence.solved):,} inputs solved; {doing}")


def _periods(bank: Bank, answers: tuple[Answer, ...], cheapest: int = 300, most: int = 2) -> Iterator[Formula]:
    """Periodic formulas in the first quantities that alone decide the answer."""
    codes = np.unique(answers, return_inverse=True)[1]

    def decides(row: int) -> bool:
        order = np.argsort(bank.rows[row], kind="stable")
        return not ((np.diff(bank.rows[row][order]) == 0) & (np.diff(codes[order]) != 0)).any()

    for row in islice(filter(decides, range(min(bank.count, cheapest))), most):
        table = dict(zip(bank.rows[row].tolist(), answers, strict=True))
        if formula := periodic(bank.expr(row), int(bank.costs[row]), table):
            yield formula


def _guarded(function: Callable[[Case], Any]) -> Callable[[Case], Any]:
    """None where the function fails, as by a division by zero."""

    def guarded(case: Case) -> Any:
        try:
            return function(case)
        except (ArithmeticError, ValueError):
            return None

    return guarded
