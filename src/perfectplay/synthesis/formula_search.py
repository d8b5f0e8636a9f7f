"""The loop of guess: solve small inputs, fit, try to break the fit, and go on with what broke it."""

import time
from collections.abc import Callable, Hashable, Iterator
from random import Random
from typing import Any

import numpy as np

from perfectplay.api.options import Options
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.evidence import Evidence
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.fit import EFFORTS, Effort, Fitter
from perfectplay.synthesis.formula import Formula, Rule, Writer
from perfectplay.synthesis.look_ahead import LookAhead
from perfectplay.synthesis.periodic import periodic
from perfectplay.synthesis.trial import objection

FITTED = 640
ADDED = 48
"""Counterexamples that join the fit at a time."""
REFITS = 4
"""At one effort."""
SHORT = 9
"""A formula that costs more than this is tested twice as long."""


class FormulaSearch:
    """Every round has an allowance of work, so the same seed gives the same data; its time is only a backstop."""

    def __init__(self, cases: Cases, options: Options, seconds: float, deadline: float) -> None:
        rules = cases.rules
        self.cases, self.options, self.deadline = cases, options, deadline
        self.rng = Random(options.seed or 0)
        self.evidence = Evidence(cases, BruteForce(rules, options), self.rng, deadline)
        self.what = "grundy" if options.grundy else "winner" if rules.asks_winner else "score"
        fixed = {name: cases.given.get(name, a.default) for name, a in rules.arguments.items() if a not in cases.free}
        self.writer = Writer(rules, fixed, self.what)
        self.fitted: dict[int, None] = {}
        """The indexes of the solved inputs that fitting may see, in the order they joined."""
        self.hints: list[Rule] = []
        self.doubt: str | None = None
        self.unconfirmed: Formula | None = None
        """The first that was refused only for want of evidence."""
        self._features = Features(cases.free, rules.alphabet)
        self._numbers_only = all(argument.kind.name not in ("list", "str") for argument in cases.free)
        self._one_number = self._numbers_only and len(cases.free) == 1
        self._seconds = seconds
        self._work = 50_000 * seconds * (3 if self._numbers_only else 1)
        self._rounds = 0
        self._upsets = 0  # How often new inputs broke a formula that fitted all the old.
        self._passed = 0  # The rounds of new inputs that the latest formula went through.
        self._refused: set[str] = set()

    def gather(self) -> None:
        """The first evidence, and the part of it to fit to."""
        self._tell("solving small inputs")
        evidence, work, seconds = self.evidence, self._work, self._seconds
        evidence.in_order(6000 if self._numbers_only else 1500, work * 0.4, seconds * 0.1)
        if not self._one_number:
            evidence.at_random(1500, work * 0.6, seconds * 0.12, int(work / 150))
        solved = sorted(range(len(evidence.solved)), key=evidence.sizes.__getitem__)
        if self._one_number:
            self.fitted = dict.fromkeys(solved[: min(FITTED, max(3 * len(solved) // 5, 1))])
            return
        # The smallest, and then each answer by turns, so that rare ones are well represented.
        smaller = solved[: len(solved) * 9 // 10 or 1]
        self.rng.shuffle(rest := smaller[FITTED // 6 :])
        by_answer: dict[object, list[int]] = {}
        for at in rest:
            answer = evidence.solved[at][1]
            by_answer.setdefault(answer if isinstance(answer, str) else 0, []).append(at)
        turns = [(rank, at) for ats in by_answer.values() for rank, at in enumerate(ats[: -(-len(ats) * 3 // 4)])]
        chosen = (smaller[: FITTED // 6] + [at for _, at in sorted(turns)])[: min(FITTED, len(smaller) * 3 // 4 + 1)]
        self.rng.shuffle(chosen)
        self.fitted = dict.fromkeys(chosen)

    def pursue(self, efforts: tuple[Effort, ...] = EFFORTS) -> Formula | None:
        for effort in efforts:
            for _ in range(REFITS):
                if not self.fitted or time.monotonic() > self._last_fit:
                    return None
                before = len(self.fitted)
                formulas = list(self._candidates(effort))
                long = formulas and min(formula.cost for formula in formulas) > SHORT
                if long and effort is EFFORTS[0] and not all(map(self.wrong, formulas[:3])):
                    formulas += self._candidates(EFFORTS[1])  # A plainer one may be just out of reach.
                if found := self.survivor(formulas):
                    return found
                if len(self.fitted) == before:
                    break
        return None

    def survivor(self, formulas: list[Formula]) -> Formula | None:
        """The shortest that stands up to every test. What breaks the others joins the fit."""
        broken: dict[int, None] = {}
        found = None
        for formula in sorted(formulas, key=lambda formula: formula.cost)[:8]:
            source = self.writer.python(formula)
            if source in self._refused or time.monotonic() > self._last_fit + 0.05 * self._seconds:
                continue
            wrong = self._tested(formula)
            if not wrong and self._passed:
                self.doubt = self._doubt(formula)
                if not self.doubt:
                    found = formula
                    break
            self._refused.add(source)
            wrong.sort(key=self.evidence.sizes.__getitem__)
            some = wrong[: ADDED // 4] + self.rng.sample(wrong, min(len(wrong), ADDED // 2))
            broken |= dict.fromkeys(at for at in some if self.evidence.sizes[at] < 10**9)
        if not found:
            self.fitted |= dict.fromkeys(list(broken)[: 2 * ADDED])
        return found

    def _doubt(self, formula: Formula) -> str | None:
        if doubt := objection(formula, self.writer.branch(formula), self.evidence, self.fitted):
            self.unconfirmed = self.unconfirmed or formula
            return doubt
        answer: Any = _guarded(self.writer.function(formula))
        recurrence = LookAhead(self.cases, self.evidence.truth, self.options.grundy, answer)
        recurrence.test(Random(self.options.seed or 0), min(self.deadline, time.monotonic() + 0.15 * self._seconds))
        if recurrence.broken:
            return "on larger inputs it contradicts itself from one move to the next"
        if recurrence.confirmed < 100 and formula.cost > 2 * SHORT and (self._upsets > 1 or self._passed < 2):
            return "it is long, and could not be tested enough to be more than a patchwork"
        return None

    def wrong(self, formula: Formula, first: int = 0) -> list[int]:
        """The solved inputs from number `first` on that the formula gets wrong."""
        answer = _guarded(self.writer.function(formula))
        return [at for at, (case, right) in enumerate(self.evidence.solved[first:], first) if answer(case) != right]

    @property
    def _last_fit(self) -> float:
        """After this there would be no time left to test a formula."""
        return self.deadline - 0.2 * self._seconds

    def _tested(self, formula: Formula) -> list[int]:
        """The inputs that break the formula: among those solved so far, or else among new and larger ones."""
        evidence = self.evidence
        wrong, self._passed = self.wrong(formula), 0
        answer, branch = _guarded(self.writer.function(formula)), _guarded(self.writer.branch(formula))

        def kind_of(case: Case) -> Hashable:
            return branch(case), answer(case) if self.what == "winner" else None

        # One that has only had to pass what broke its rivals is no less likely to be false: each gets new inputs.
        for _ in range(2 + (formula.cost > SHORT) + (formula.cost > 2 * SHORT)):
            if wrong or time.monotonic() > self.deadline - 0.05 * self._seconds:
                break
            self._tell(f"testing: {self.writer.words(formula)[:60]}")
            self._rounds += 1
            known, work, seconds = len(evidence.solved), self._work, self._seconds
            share = 0.85 if self._one_number else 0.5 if self._numbers_only else 0.25
            evidence.in_order(12_000 if self._numbers_only else 2500, work * share, seconds * 0.14 * share)
            each = int(work / 100 * min(self._rounds, 5))
            evidence.at_random(2500, work * (1 - share), seconds * 0.14 * (1 - share), each, kind_of)
            wrong = self.wrong(formula, known)
            self._upsets += bool(wrong)
            self._passed += 1
        return wrong

    def _candidates(self, effort: Effort) -> Iterator[Formula]:
        self._tell(f"fitting {len(self.fitted):,} inputs, effort {EFFORTS.index(effort) + 1} of {len(EFFORTS)}")
        cases, answers = zip(*(self.evidence.solved[at] for at in self.fitted), strict=True)
        bank = Bank(self._features.integers(cases, effort.list_cost), effort.integers)
        yield from _periods(bank, answers)
        fitter = Fitter(bank, answers, effort)
        yield from fitter.formulas(self._last_fit)
        self.hints += fitter.hints

    def _tell(self, doing: str) -> None:
        if self.options.progress:
            self.options.progress(f"{len(self.evidence.solved):,} inputs solved; {doing}")


def _periods(bank: Bank, answers: tuple[Answer, ...]) -> Iterator[Formula]:
    """Periodic formulas in each cheap quantity that alone decides the answer."""
    codes = np.unique(answers, return_inverse=True)[1]
    found = 0
    for row in range(min(bank.count, 300)):
        order = np.argsort(bank.rows[row], kind="stable")
        if not ((np.diff(bank.rows[row][order]) == 0) & (np.diff(codes[order]) != 0)).any():
            table = dict(zip(bank.rows[row].tolist(), answers, strict=True))
            if formula := periodic(bank.expr(row), int(bank.costs[row]), table):
                yield formula
            if (found := found + 1) == 2:
                return


def _guarded(function: Callable[[Case], Hashable]) -> Callable[[Case], Hashable]:
    def guarded(case: Case) -> Hashable:
        try:
            return function(case)
        except (ArithmeticError, ValueError):
            return None

    return guarded
