"""The solved inputs that a guess is fitted to and tested on."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from random import Random

from perfectplay.cases.coverage import Coverage
from perfectplay.cases.probes import Probes
from perfectplay.cases.sampler import Drawn, Sampler
from perfectplay.cases.source import Cases, identity
from perfectplay.checking.aim import Aim
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.claim import Solved
from perfectplay.model.coverage import Extent
from perfectplay.model.errors import RulesError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

GRACE = 1.0
"""How long one input may run past the end of its round."""
LARGEST = 10**6
"""For random numbers. Columns of larger ones would be twice as wide."""
NEIGHBOURS = 0.4
"""The share of random inputs that are small changes to solved ones."""
MOST_PARENTS = 20_000
DRAWS_FOR_EACH = 4
"""A round of random inputs ends after so many draws for each that it wants."""
RIVALS = 3
"""Where rare kinds are preferred, the rarest of so many draws is solved."""


class Evidence:
    def __init__(self, cases: Cases, brute_force: BruteForce, rng: Random, deadline: float) -> None:
        self.cases, self.brute_force, self.rng, self.deadline = cases, brute_force, rng, deadline
        self.solved: list[Solved] = []
        self.sizes: list[int] = []
        self.reach = -1
        """The size up to which the inputs were taken in order."""
        self.complete = False
        self.numbers_only = all(argument.shape.grammar_type == "i" for argument in cases.free)
        self.one_number = self.numbers_only and len(cases.free) == 1
        self._seen: set[tuple[object, ...]] = set()
        self._order = cases.in_order()
        self._waiting: Case | None = None
        self._sampler = Sampler(cases, rng, LARGEST)
        self._coverage = Coverage(cases.free)
        self._aim: Aim | None = None
        self._aimed: set[int] = set()

    @property
    def covered(self) -> dict[str, Extent]:
        return self._coverage.extents

    @property
    def unreached(self) -> tuple[int, ...]:
        if self.complete or not self._aim:
            return ()
        return self._aim.unreached(self.covered, max(self.sizes, default=0))

    def in_order(self, count: int, work: float, seconds: float) -> None:
        """The next smallest inputs, until any of the three allowances is spent."""
        budget = self.brute_force.budget
        last, stop = budget.work + int(work), time.monotonic() + seconds
        is_enumerating = False

        def gather() -> None:
            nonlocal is_enumerating
            for _ in range(count):
                if self._waiting is None:
                    is_enumerating = True
                    _, self._waiting = next(self._order, (0, None))
                    is_enumerating = False
                case = self._waiting
                if case is None:
                    self.complete = self.cases.exhausted
                    return
                if time.monotonic() > stop:
                    return
                if identity(case) not in self._seen and not self._solve(case, last - budget.work):
                    return  # It stays waiting, and what was searched of it is kept.
                self.reach = max(self.reach, self.cases.rules.size_of(case) - 1)
                self._waiting = None

        if not self.brute_force.until(min(self.deadline, stop + GRACE), gather) and is_enumerating:
            self._order = self.cases.in_order()  # The interruption ended the old one.

    def aimed(self, work: float, seconds: float) -> None:
        """Inputs at what the rules mention."""

        def answer(case: Case, work: int) -> Answer | None:
            with suppress(RulesError):  # These inputs stray further than the rules' author may have meant.
                if self._solve(case, work):
                    return self.solved[-1][1]
            return None

        self._aim = aim = Aim(Probes(self.cases), self.brute_force.budget, answer, int(work))
        if not self.complete:
            before = len(self.solved)
            self.brute_force.until(min(self.deadline, time.monotonic() + seconds), lambda: list(aim.solved(self._seen)))
            self._aimed.update(range(before, len(self.solved)))

    def add_proved(self, case: Case, answer: Answer) -> None:
        """An input whose answer is known by a proof."""
        if identity(case) not in self._seen:
            self._aimed.add(len(self.solved))
            self._add(case, answer)

    def is_outpost(self, index: int) -> bool:
        """Whether a solved input lies far from the rest. A fit to such a few would be an untested patchwork."""
        return index in self._aimed and self.sizes[index] > self.reach

    def at_random(
        self, count: int, work: float, seconds: float, work_each: int, kind_of: Callable[[Case], Hashable] | None = None
    ) -> None:
        """Inputs in many styles, and neighbours of those with rare answers. Rare kinds are preferred."""
        budget = self.brute_force.budget
        last, stop = budget.work + int(work), time.monotonic() + seconds
        wanted = len(self.solved) + count
        kinds: Counter[Hashable] = Counter()
        families: dict[Hashable, list[Case]] = {}

        def kind(case: Case) -> Hashable:
            return kind_of(case) if kind_of else None

        def adopt(case: Case, answer: Answer) -> None:
            result = answer if isinstance(answer, str) else answer == 0
            families.setdefault((kind(case), result), []).append(case)

        def draws() -> Iterator[Drawn]:
            for _ in range(DRAWS_FOR_EACH * count):
                if len(self.solved) >= wanted or budget.work > last or time.monotonic() > stop:
                    return
                rivals = list(filter(None, (self._draw(families) for _ in range(RIVALS if kind_of else 1))))
                if rivals:
                    drawn = min(rivals, key=lambda rival: kinds[kind(rival.case)])
                    kinds[kind(drawn.case)] += 1
                    yield drawn

        def gather() -> None:
            for index in range(0, len(self.solved), 1 + len(self.solved) // MOST_PARENTS):
                if not self.is_outpost(index):
                    adopt(*self.solved[index])
            for drawn in self.brute_force.ahead(draws(), work_each):
                if identity(drawn.case) not in self._seen and self._solve_drawn(drawn, work_each):
                    adopt(*self.solved[-1])

        if self.cases.free and not self.complete:
            self.brute_force.until(min(self.deadline, stop + GRACE), gather)

    def _draw(self, families: Mapping[Hashable, list[Case]]) -> Drawn | None:
        """A new valid input, if this try gives one."""
        rng, series = self.rng, None
        if families and rng.random() < NEIGHBOURS:
            parents = rng.choice(list(families.values()))
            case = self._sampler.near(parents[int(len(parents) * rng.random() ** 0.5)])  # More often a later one.
        else:
            series = rng.choice(self._sampler.series)
            case = self._sampler.draw(series)
        if case and identity(case) in self._seen:
            if series:
                series.hurry()
            return None
        with suppress(RulesError):
            if case and self.cases.valid(case):
                return Drawn(case, series)
        if series and not self.solved:  # `valid` may ask for more than the smallest sizes.
            series.grow()
        return None

    def _solve_drawn(self, drawn: Drawn, work: int) -> bool:
        try:
            finished = self._solve(drawn.case, work if drawn.series else work // 3)
        except RulesError:  # These inputs stray further than the rules' author may have meant.
            return False
        if drawn.series and finished:
            drawn.series.grow()
        elif drawn.series:
            drawn.series.fall_back()
        return finished

    def _solve(self, case: Case, work: int) -> bool:
        answer = self.brute_force.answer(case, work)
        if answer is not None:
            self._add(case, answer)
        return answer is not None

    def _add(self, case: Case, answer: Answer) -> None:
        size = self.cases.rules.size_of(case)
        self.solved.append((case, answer))
        self.sizes.append(size)
        self._seen.add(identity(case))
        self._coverage.add(case)
