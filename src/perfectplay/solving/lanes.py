"""Answering the cases that are to come on all cores, where each takes a search of its own."""

import os
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from perfectplay.model.budget import too_much_work
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import LimitError, PerfectPlayError
from perfectplay.model.move import Answer, Position
from perfectplay.model.rules import Case
from perfectplay.search.solver import Solver
from perfectplay.solving.answers import Answers
from perfectplay.solving.questions import searched_answer

if TYPE_CHECKING:
    from perfectplay.search.native.together import Job

REMEMBERED_CASES = 16
COSTLY_POSITIONS = 1000
"""Cases that open fewer on average mostly share their positions, or are over before a thread has begun."""


class Errand(NamedTuple):
    case: Case
    lane: int
    solver: Solver
    start: Position


def core_count() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Lanes:
    """A lane is a core with tables of its own. What fails in one is searched again alone, which words the error.

    Cases go to the lanes by turns, and costs are counted in positions, so no clock decides what is searched.
    """

    def __init__(self, answers: Answers) -> None:
        self.answers, self.budget, self.count = answers, answers.budget, core_count()
        rules = answers.rules
        searches_the_start = "answer" not in rules.hooks and (answers.approach.search or "formula" not in rules.hooks)
        self._is_possible = self.count > 1 and searches_the_start and not rules.leftovers
        self._costs: deque[int] = deque(maxlen=REMEMBERED_CASES)
        self._foreseen: dict[tuple[Any, ...], Answer | LimitError | None] = {}
        self._waiting = 0

    @property
    def is_due(self) -> bool:
        """Whether to `foresee` now. One costly case says nothing of the next."""
        if self._waiting > 0 or not (self._is_possible and self._costs and self.answers.switch.has_gone_native):
            return False
        return sum(self._costs) - max(self._costs) >= COSTLY_POSITIONS * len(self._costs)

    def answer(self, case: Case) -> Answer:
        self._waiting -= 1
        found = self._foreseen.pop(tuple(case.values()), None) if self._foreseen else None
        if isinstance(found, LimitError):
            raise found
        if found is not None:
            return found
        before = self.budget.count()
        try:
            return self.answers.answer(case)
        finally:
            self._costs.append(max(0, self.budget.count() - before))

    def foresee(self, cases: Iterable[Case], each: int, work: int = HUGE) -> None:
        """Solve so many of these for `each` lane. They are to be asked for next, with the same `work`."""
        self.answers.make_room()
        taken = list(islice(cases, each * self.count))
        self._foreseen.clear()
        self._waiting = len(taken)
        errands: list[Errand] = []
        with suppress(PerfectPlayError):  # It is raised again when that case has its turn.
            for case in taken:
                errands.append(self._errand(case, len(errands) % self.count))
        with suppress(PerfectPlayError):
            while len(errands) > 1:
                errands = self._run(errands, work)

    def _errand(self, case: Case, lane: int) -> Errand:
        game = self.answers.game(case)
        self.budget.run(lambda: game.require_valid(case))
        start = self.answers.start(case)
        return Errand(case, lane, self.answers.solver(game, lane=lane), start)

    def _run(self, errands: list[Errand], work: int) -> list[Errand]:
        """Returns those that have met a cycle, and are to be run again by the graph method."""
        from perfectplay.search.native.calls import Status
        from perfectplay.search.native.together import run_together

        jobs = [(errand, job) for errand in errands if (job := self._job(errand))]
        lanes = [[job for errand, job in jobs if errand.lane == lane] for lane in range(self.count)]
        try:
            run_together(lanes, self.budget, work)
        except BaseException:
            self.answers.forget()
            raise
        self.answers.recount()
        for errand, job in jobs:
            self._costs.append(job.positions)
            key = tuple(errand.case.values())
            if job.is_late:
                self._foreseen[key] = self.budget.reached("seconds", self.budget.seconds)
            elif job.status == Status.OUT_OF_WORK:
                self._foreseen[key] = too_much_work()
            elif job.status == Status.DONE:
                self._foreseen[key] = self._answer(errand, work)
        again = [errand for errand, job in jobs if job.status == Status.CYCLE]
        for errand in again:
            errand.solver.expect_cycles()
        return again

    def _job(self, errand: Errand) -> "Job | None":
        return self.budget.run(lambda: errand.solver.job(errand.start, self.answers.grundy))

    def _answer(self, errand: Errand, work: int) -> Answer | None:
        """From the table that its job has filled."""
        _, lane, solver, start = errand
        self.answers.solver(solver.game, lane=lane)
        self.budget.max_work = self.budget.work + work
        try:
            if self.answers.grundy:
                return self.budget.run(lambda: solver.grundy(start.state))
            return self.budget.run(lambda: searched_answer(solver, start))
        except PerfectPlayError:
            return None
