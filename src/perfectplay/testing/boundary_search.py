"""Solving the boundary cases, as far up as search can go; and naming the constants that it did not pass."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from perfectplay.model.budget import Budget
from perfectplay.model.coverage import Extent
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.boundaries import SWEPT, Boundaries, NumberSlot
from perfectplay.testing.generators.cases import identity

LESSER_SHARE = 25
"""The work is divided by this for a case that is not beside a constant of the play."""
CASES_AT_A_VALUE = 12
LENGTH_A_MOVE = 20
"""The number of elements in a state that add one to the cost of a move."""
SLOW_SECONDS, SECONDS_A_MOVE = 0.25, 1e-4
"""The time that one value may take, and what each move adds. More is spent where no work is counted."""


class BoundarySearch:
    """Solves boundary cases by `answer`, which takes a case and its work and gives None if that is too little."""

    def __init__(
        self, boundaries: Boundaries, budget: Budget, answer: Callable[[Case, int], Answer | None], work: int
    ) -> None:
        self.boundaries, self.cases = boundaries, boundaries.cases
        self._budget, self._answer, self._work = budget, answer, work
        self._refused_from: dict[NumberSlot, int] = {}
        """The magnitude from which `valid` refused every case in a slot."""

    def solved(self, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        """Yields new cases with their answers, and None for each that search did not finish."""
        yield from self.beside_constants(seen)
        lone = [slot for slot in self.boundaries.slots if len(slot.arguments) == 1 and not slot.is_length]
        yield from _by_turns([self._sweep(slot, self._work // len(lone), seen) for slot in lone])

    def beside_constants(self, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        for case in self.boundaries.with_texts():
            if identity(case) not in seen:
                yield self._solve(case, self._work // LESSER_SHARE, seen)
        yield from _by_turns([self._climb(slot, seen) for slot in self.boundaries.slots])
        last = self._budget.work + self._work
        for case in self.boundaries.with_two_constants():
            if identity(case) not in seen and self._budget.work < last:
                yield self._solve(case, self._work // LESSER_SHARE, seen)

    def unreached(self, covered: Mapping[str, Extent], largest_size: int) -> tuple[int, ...]:
        """Returns the constants of the play that some input may pass, though none has."""
        ends = [abs(end) for extent in covered.values() for end in (*(extent.numbers or ()), *(extent.lengths or ()))]
        largest = max([largest_size, *ends])  # A constant may be compared with a sum.
        return tuple(
            constant
            for constant in self.cases.literals.numbers
            if abs(constant) > 2
            and (largest < abs(constant) or self.boundaries.is_unreached(constant, covered, self._refused_from))
        )

    def _climb(self, slot: NumberSlot, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        for number, matters in self.boundaries.values_for(slot):
            work = self._work if matters else self._work // LESSER_SHARE
            if slot.is_length:
                work //= 1 + number // LENGTH_A_MOVE
            began, work_before = time.thread_time(), self._budget.work
            solved, is_in_reach = self._at_value(slot, number, work, seen)
            is_slow = time.thread_time() - began > SLOW_SECONDS + SECONDS_A_MOVE * (self._budget.work - work_before)
            yield from solved
            if is_slow or not is_in_reach:
                return

    def _at_value(
        self, slot: NumberSlot, number: int, work: int, seen: set[tuple[object, ...]]
    ) -> tuple[list[Solved], bool]:
        """Solves the cases with a number in a slot, and says whether the smallest, which gets most work, finished."""
        cases = list(
            {identity(case): case for case in islice(self.boundaries.at(slot, number), CASES_AT_A_VALUE)}.values()
        )
        if not cases:
            self._refused_from.setdefault(slot, number)
            return [], True
        self._refused_from.pop(slot, None)
        smallest, *others = cases
        solved = []
        if identity(smallest) not in seen:
            if not (result := self._solve(smallest, work, seen)):
                return [], False
            solved.append(result)
        last = self._budget.work + work // LESSER_SHARE
        for case in (case for case in others if identity(case) not in seen):
            if not (result := self._solve(case, last - self._budget.work, seen)):
                break
            solved.append(result)
        return solved, True

    def _sweep(self, slot: NumberSlot, work: int, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        for number in SWEPT:
            case = next(self.boundaries.at(slot, number), None)
            if case and identity(case) not in seen:
                before = self._budget.work
                solved = self._solve(case, work, seen)
                work -= self._budget.work - before
                yield solved
                if solved is None:
                    return

    def _solve(self, case: Case, work: int, seen: set[tuple[object, ...]]) -> Solved | None:
        answer = self._answer(case, work)
        if answer is None:
            return None
        seen.add(identity(case))
        return case, answer


def _by_turns(sources: list[Iterator[Solved | None]]) -> Iterator[Solved | None]:
    """Takes one result from each source in turn, so that a slow one does not use up the time of the others."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        for result in islice(source, 1):
            waiting.append(source)
            yield result
