"""The solved inputs that a guess is fitted to and tested on."""

import time
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from random import Random

from perfectplay.cases.sampler import Style, Variety
from perfectplay.cases.source import Cases, size_of
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.findings import Solved
from perfectplay.model.errors import RulesError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

GRACE = 1.0
"""How long one input may run past the end of its round."""


class Evidence:
    def __init__(self, cases: Cases, truth: BruteForce, rng: Random, deadline: float) -> None:
        self.cases, self.truth, self.rng, self.deadline = cases, truth, rng, deadline
        self.solved: list[Solved] = []
        self.sizes: list[int] = []
        self.reach = -1
        """The size up to which the inputs were taken in order."""
        self.complete = False
        self._seen: set[tuple[object, ...]] = set()
        self._order = cases.in_order()
        self._waiting: Case | None = None
        self._variety = Variety(cases, rng)

    def in_order(self, count: int, work: float, seconds: float) -> None:
        """The next smallest inputs, until any of the three allowances is spent."""
        budget = self.truth.budget
        last, stop = budget.work + int(work), time.monotonic() + seconds
        solving = False

        def gather() -> None:
            nonlocal solving
            for _ in range(count):
                if self._waiting is None:
                    solving = False
                    self._waiting = next(self._order, (0, None))[1]
                    self.complete = self._waiting is None and self.cases.exhausted
                solving = True
                if self._waiting is None or time.monotonic() > stop:
                    return
                if tuple(self._waiting.values()) not in self._seen and not self._solve(
                    self._waiting, last - budget.work
                ):
                    return  # It stays waiting, and what was searched of it is kept.
                self.reach, self._waiting = max(self.reach, size_of(self._waiting) - 1), None

        if not self.truth.until(min(self.deadline, stop + GRACE), gather) and not solving:
            self._order = (one for one in self.cases.in_order())  # The interruption ended the old one.

    def at_random(
        self, count: int, work: float, seconds: float, each: int, kind_of: Callable[[Case], Hashable] | None = None
    ) -> None:
        """Inputs of many shapes, and neighbours of those with rare answers. Rare kinds are preferred."""
        budget, rng, variety = self.truth.budget, self.rng, self._variety
        last, stop = budget.work + int(work), time.monotonic() + seconds
        kinds: Counter[Hashable] = Counter()
        families: dict[Hashable, list[Case]] = {}

        def family(case: Case, answer: Answer) -> list[Case]:
            return families.setdefault(
                (kind_of and kind_of(case), answer if isinstance(answer, str) else answer == 0), []
            )

        def draw() -> tuple[Case | None, Style | None]:
            if families and rng.random() < 0.4:
                parents = rng.choice(list(families.values()))
                return variety.near(parents[int(len(parents) * rng.random() ** 0.5)]), None
            style = rng.choice(variety.styles)
            return variety.fresh(style), style

        def gather() -> None:
            for case, answer in self.solved[:: 1 + len(self.solved) // 20_000]:
                family(case, answer).append(case)
            wanted = len(self.solved) + count
            for _ in range(4 * count):
                if len(self.solved) >= wanted or budget.work > last or time.monotonic() > stop:
                    return
                drawn = [
                    (case, style)
                    for _ in range(3 if kind_of else 1)
                    for case, style in [draw()]
                    if self._usable(case, style) and case
                ]
                if not drawn:
                    continue
                case, style = min(drawn, key=lambda one: kinds[kind_of(one[0])]) if kind_of else drawn[0]
                kinds[kind_of and kind_of(case)] += 1
                try:
                    finished = self._solve(case, each if style else each // 3)
                except RulesError:  # These inputs stray further than the rules' author may have meant.
                    continue
                if finished:
                    family(*self.solved[-1]).append(case)
                if style:
                    style.adapt(finished)

        if self.cases.free and not self.complete:
            self.truth.until(min(self.deadline, stop + GRACE), gather)

    def _usable(self, case: Case | None, style: Style | None) -> bool:
        if case and tuple(case.values()) in self._seen:
            if style:
                style.adapt(True, new=False)
            return False
        with suppress(RulesError):
            if case is not None and self.cases.valid(case):
                return True
        if style and not self.solved:  # `valid` may ask for more than the smallest sizes.
            style.adapt(True)
        return False

    def _solve(self, case: Case, work: int) -> bool:
        answer = self.truth.answer(case, work)
        if answer is not None:
            size = size_of(case)
            self.solved.append((case, answer))
            self.sizes.append(size)
            self._seen.add(tuple(case.values()))
        return answer is not None
