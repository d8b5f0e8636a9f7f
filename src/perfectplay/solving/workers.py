"""Solving upcoming cases ahead of time on all cores, where each takes a search of its own."""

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
    from perfectplay.search.native.threads import NativeJob

REMEMBERED_CASES = 16
COSTLY_POSITIONS = 1000
"""The average cost of a case, in positions, from which threads pay."""


class CaseJob(NamedTuple):
    case: Case
    worker: int
    solver: Solver
    start: Position


def core_count() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Workers:
    """One worker for each core, with tables of its own. A case that fails is searched again alone, for its error.

    Cases go to the workers by turns, and costs are counted in positions, so no clock decides what is searched.
    """

    def __init__(self, answers: Answers) -> None:
        self.answers, self.budget, self.count = answers, answers.budget, core_count()
        rules = answers.rules
        searches_the_start = "answer" not in rules.hooks and (answers.approach.search or "formula" not in rules.hooks)
        self._is_possible = self.count > 1 and searches_the_start and not rules.global_state
        self._costs: deque[int] = deque(maxlen=REMEMBERED_CASES)
        self._prefetched: dict[tuple[Any, ...], Answer | LimitError | None] = {}
        self._waiting = 0

    @property
    def is_due(self) -> bool:
        """Whether prefetching would pay now. One costly case says nothing of the next."""
        if self._waiting > 0 or not (self._is_possible and self._costs and self.answers.jit.has_gone_native):
            return False
        return sum(self._costs) - max(self._costs) >= COSTLY_POSITIONS * len(self._costs)

    def answer(self, case: Case) -> Answer:
        self._waiting -= 1
        found = self._prefetched.pop(tuple(case.values()), None) if self._prefetched else None
        if isinstance(found, LimitError):
            raise found
        if found is not None:
            return found
        before = self.budget.count()
        try:
            return self.answers.answer(case)
        finally:
            self._costs.append(max(0, self.budget.count() - before))

    def prefetch(self, cases: Iterable[Case], each: int, work: int = HUGE) -> None:
        """Solves `each` of these cases in every worker. They must be asked for next, with the same `work`."""
        self.answers.make_room()
        taken = list(islice(cases, each * self.count))
        self._prefetched.clear()
        self._waiting = len(taken)
        case_jobs: list[CaseJob] = []
        with suppress(PerfectPlayError):  # It is raised again when that case has its turn.
            for case in taken:
                case_jobs.append(self._case_job(case, len(case_jobs) % self.count))
        with suppress(PerfectPlayError):
            while len(case_jobs) > 1:
                case_jobs = self._run(case_jobs, work)

    def _case_job(self, case: Case, worker: int) -> CaseJob:
        game = self.answers.game(case)
        self.budget.run(lambda: game.require_valid(case))
        start = self.answers.start(case)
        return CaseJob(case, worker, self.answers.solver(game, worker=worker), start)

    def _run(self, case_jobs: list[CaseJob], work: int) -> list[CaseJob]:
        """Runs the jobs, and returns those that have met a cycle and so need the graph method."""
        from perfectplay.search.native.control import Status
        from perfectplay.search.native.threads import run_in_threads

        jobs = [(job, native) for job in case_jobs if (native := self._native_job(job))]
        queues = [[native for job, native in jobs if job.worker == worker] for worker in range(self.count)]
        try:
            run_in_threads(queues, self.budget, work)
        except BaseException:
            self.answers.forget()
            raise
        self.answers.recount()
        for job, native in jobs:
            self._costs.append(native.positions)
            key = tuple(job.case.values())
            if native.is_late:
                self._prefetched[key] = self.budget.reached("seconds", self.budget.seconds)
            elif native.status == Status.OUT_OF_WORK:
                self._prefetched[key] = too_much_work()
            elif native.status == Status.DONE:
                self._prefetched[key] = self._answer(job, work)
        again = [job for job, native in jobs if native.status == Status.CYCLE]
        for job in again:
            job.solver.expect_cycles()
        return again

    def _native_job(self, job: CaseJob) -> "NativeJob | None":
        return self.budget.run(lambda: job.solver.job(job.start, self.answers.grundy))

    def _answer(self, job: CaseJob, work: int) -> Answer | None:
        """Reads a case's answer from the table that its job has filled."""
        _, worker, solver, start = job
        self.answers.solver(solver.game, worker=worker)
        self.budget.max_work = self.budget.work + work
        try:
            if self.answers.grundy:
                return self.budget.run(lambda: solver.grundy(start.state))
            return self.budget.run(lambda: searched_answer(solver, start))
        except PerfectPlayError:
            return None
