"""Solving the probes, as far up as search can go; and naming the constants that it did not pass."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from perfectplay.cases.probes import SAFE, SWEPT, Probes, Slot
from perfectplay.cases.source import identity
from perfectplay.checking.claim import Solved
from perfectplay.model.budget import Budget
from perfectplay.model.coverage import Extent
from perfectplay.model.domain import HUGE
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

LESSER_SHARE = 25
"""A probe that is not beside a constant of the play gets the work divided by this."""
CASES_AT_A_RUNG = 12
LENGTH_A_MOVE = 20
"""A move costs one more for each so many elements in its state."""
SLOW_SECONDS, SECONDS_A_MOVE = 0.25, 1e-4
"""A rung that takes longer than these allow spends its time outside the moves, where no work is counted."""


class Aim:
    """`answer` takes a case and the work for it, and gives None if search cannot finish."""

    def __init__(self, probes: Probes, budget: Budget, answer: Callable[[Case, int], Answer | None], work: int) -> None:
        self.probes, self.cases = probes, probes.cases
        self._budget, self._answer, self._work = budget, answer, work
        self._ceilings: dict[Slot, int] = {}
        """The magnitude from which `valid` refused every probe in a slot."""

    def solved(self, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        """New cases with their answers, and None for each that search did not finish."""
        yield from self.beside_constants(seen)
        lone = [slot for slot in self.probes.slots if len(slot.arguments) == 1 and not slot.is_length]
        yield from _by_turns([self._sweep(slot, self._work // len(lone), seen) for slot in lone])

    def beside_constants(self, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        for case in self.probes.with_words():
            if identity(case) not in seen:
                yield self._solve(case, self._work // LESSER_SHARE, seen)
        yield from _by_turns([self._climb(slot, seen) for slot in self.probes.slots])

    def unreached(self, covered: Mapping[str, Extent], largest_size: int) -> tuple[int, ...]:
        """The constants of the play that some input may pass, and did not."""
        mentions, slots = self.cases.mentions, [slot for slot in self.probes.slots if len(slot.arguments) == 1]

        def is_unreached(constant: int) -> bool:
            magnitude = abs(constant)
            if constant in self.cases.limit_mentions.numbers and magnitude <= largest_size:
                return False  # It is an input's limit as well, so nothing lies past it.
            for slot in slots:
                is_compared = not slot.is_length or constant in mentions.lengths or slot.arguments[0].shape.textual
                if is_compared and _highest(slot, covered) <= magnitude < self._ceilings.get(slot, HUGE + 1) - 1:
                    return True
            return largest_size <= magnitude

        return tuple(constant for constant in mentions.numbers if abs(constant) > 2 and is_unreached(constant))

    def _climb(self, slot: Slot, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        for number, matters in self.probes.rungs(slot):
            work = self._work if matters else self._work // LESSER_SHARE
            if slot.is_length:
                work //= 1 + number // LENGTH_A_MOVE
            began, work_before = time.thread_time(), self._budget.work
            results = self._at_rung(slot, number, work, seen)
            is_slow = time.thread_time() - began > SLOW_SECONDS + SECONDS_A_MOVE * (self._budget.work - work_before)
            yield from results
            if is_slow or (results == [None] and (matters or number >= SAFE)):
                return

    def _at_rung(self, slot: Slot, number: int, work: int, seen: set[tuple[object, ...]]) -> list[Solved | None]:
        cases = list({identity(case): case for case in islice(self.probes.at(slot, number), CASES_AT_A_RUNG)}.values())
        if cases:
            self._ceilings.pop(slot, None)
        else:
            self._ceilings.setdefault(slot, number)
        results: list[Solved | None] = []
        last = self._budget.work + work // LESSER_SHARE
        for at, case in enumerate(cases):
            if identity(case) not in seen:
                results.append(self._solve(case, last - self._budget.work if at else work, seen))
                if results[-1] is None:
                    return results if at == 0 else results[:-1]
        return results

    def _sweep(self, slot: Slot, work: int, seen: set[tuple[object, ...]]) -> Iterator[Solved | None]:
        for number in SWEPT:
            case = next(self.probes.at(slot, number), None)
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


def _highest(slot: Slot, covered: Mapping[str, Extent]) -> int:
    extent = covered.get(slot.arguments[0].name)
    ends = extent and (extent.lengths if slot.is_length else extent.numbers)
    return max(slot.sign * end for end in ends) if ends else 0


def _by_turns(sources: list[Iterator[Solved | None]]) -> Iterator[Solved | None]:
    """One from each in turn, so that a slow one does not use up the time of the others."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        for result in islice(source, 1):
            waiting.append(source)
            yield result
