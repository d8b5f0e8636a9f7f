"""Solving every input in order, and telling those that are too large from those that are left out."""

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.cases import Cases

GIVE_UP = 5
"""After this many unfinished inputs in a row, the rest are taken to be beyond search too."""
LAST_TRIES = 25
"""How many more inputs may go unfinished after GIVE_UP."""
LAST_SHARE = 25
"""Each input after GIVE_UP gets the usual work divided by this."""


class Unfinished(NamedTuple):
    size: int
    case: Case


class InOrder:
    def __init__(self, cases: Cases, answer: Callable[[Case, int], Answer | None], work: int) -> None:
        self.cases, self._answer, self._work = cases, answer, work
        self.reached: list[int] = []
        """The size that the enumeration had reached at each input that was solved."""
        self.too_large: list[Unfinished] = []
        self.left_out: list[Unfinished] = []
        """The inputs that search did not finish, though it finished a larger size or there is none."""
        self.has_ended = False

    @property
    def first_gap(self) -> int:
        return min((gap.size for gap in self.left_out + self.too_large), default=sys.maxsize)

    def solved(self) -> Iterator[Solved | None]:
        """Yields each input with its answer, or None if search did not finish it."""
        in_a_row, tries_left = 0, None
        for size, case in self.cases.in_order():
            if self.too_large and self.reached and self.too_large[-1].size < self.reached[-1] < size:
                yield from self._retried()
                tries_left = None
            # It is listed before the search, so that an input which the clock cuts short counts too.
            self.too_large.append(Unfinished(size, case))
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
        """Tries each unfinished input once more, as the table has grown since."""
        gaps, self.too_large = self.too_large, []
        self.left_out += gaps
        for gap in gaps:
            if (answer := self._answer(gap.case, self._work)) is not None:
                self.left_out.remove(gap)
                self.reached.append(max([gap.size, *self.reached[-1:]]))
                yield gap.case, answer
