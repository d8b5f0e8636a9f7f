"""Solving every input in order, and telling those that are too large from those that are left out."""

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from perfectplay.cases.source import Cases
from perfectplay.checking.claim import Solved
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

GIVE_UP = 5
"""After this many unfinished inputs in a row, the rest are taken to be beyond search too."""
LAST_TRIES, LAST_SHARE = 25, 25
"""To make sure, it goes on until so many more are unfinished, each with the work divided by this."""


class Unfinished(NamedTuple):
    size: int
    case: Case


class InOrder:
    def __init__(self, cases: Cases, answer: Callable[[Case, int], Answer | None], work: int) -> None:
        self.cases, self._answer, self._work = cases, answer, work
        self.reached: list[int] = []
        """For each input that was solved, the size that the order had come to."""
        self.too_large: list[Unfinished] = []
        self.left_out: list[Unfinished] = []
        """Unfinished, though all of a larger size finished, or no input is larger."""
        self.has_ended = False

    @property
    def first_gap(self) -> int:
        return min((gap.size for gap in self.left_out + self.too_large), default=sys.maxsize)

    def solved(self) -> Iterator[Solved | None]:
        """None for an input that search did not finish."""
        in_a_row, tries_left = 0, None
        for size, case in self.cases.in_order():
            if self.too_large and self.reached and self.too_large[-1].size < self.reached[-1] < size:
                yield from self._retried()
                tries_left = None
            self.too_large.append(
                Unfinished(size, case)
            )  # First, so that an input which the clock cuts short counts too.
            answer = self._answer(case, self._work if tries_left is None else self._work // LAST_SHARE)
            if answer is not None:
                self.too_large.pop()
                self.reached.append(size)
                in_a_row = 0
                yield case, answer
                continue
            yield None
            in_a_row += 1
            if tries_left == 1:
                return
            if tries_left:
                tries_left -= 1
            elif in_a_row == GIVE_UP:
                tries_left = LAST_TRIES
        self.has_ended = True
        yield from self._retried()

    def _retried(self) -> Iterator[Solved]:
        """Once more each, as the table has grown since."""
        gaps, self.too_large = self.too_large, []
        self.left_out += gaps
        for gap in gaps:
            if (answer := self._answer(gap.case, self._work)) is not None:
                self.left_out.remove(gap)
                self.reached.append(max([gap.size, *self.reached[-1:]]))
                yield gap.case, answer
