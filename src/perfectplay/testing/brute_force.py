"""The rules' own answers, with a cap on the work for each input and a clock on the whole."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import islice

from perfectplay.model.budget import Budget
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import LimitError
from perfectplay.model.move import Answer, Position, backed_up
from perfectplay.model.rules import Case, Rules
from perfectplay.search.solver import Solver
from perfectplay.solving.answers import Answers
from perfectplay.solving.approach import Approach
from perfectplay.solving.workers import Workers
from perfectplay.testing.coverage import Coverage
from perfectplay.testing.fuzzer import Candidate
from perfectplay.testing.generators.cases import identity

LOOKED_AT = 500
"""How many moves, with their alternatives, a best game is followed for. They are not counted as work."""
DRAWS_PER_WORKER = 4
"""How many random cases a worker takes at once. It is few, as each should learn its size from the last."""


class BruteForce:
    """Searches cases with a cap on their moves, so that which ones finish does not depend on the machine."""

    def __init__(
        self,
        rules: Rules,
        command_budget: Budget,
        *,
        compiled: bool | None = None,
        grundy: bool = False,
        coverage: Coverage | None = None,
    ) -> None:
        self.rules, self.command_budget, self.compiled, self.grundy = rules, command_budget, compiled, grundy
        self.coverage = coverage
        """The record of the comparisons in each search that finishes."""
        self.unfinished: dict[tuple[object, ...], Case] = {}
        self.budget = command_budget.metered()
        searched = coverage.instrumented(rules) if coverage else rules
        self.answers = Answers(searched, self.budget, Approach(search=True, compiled=compiled), grundy)
        self.answers.jit.compile_ahead(grundy)
        self._workers = Workers(self.answers)

    def answer(self, case: Case, work: int = HUGE) -> Answer | None:
        """Returns a case's answer, or None if search cannot finish it with this work."""
        self.unfinished[identity(case)] = case  # First, so that an input which the clock cuts short counts too.
        try:
            with self.recording(work):
                answer = self._workers.answer(case)
        except LimitError:
            return None
        del self.unfinished[identity(case)]
        return answer

    def recording(self, work: int) -> AbstractContextManager[None]:
        """Gives a search this much work, and counts its comparisons as seen if it raises nothing."""
        self.budget.max_work = self.budget.work + work
        return self.coverage.recording() if self.coverage else nullcontext()

    def ahead(self, candidates: Iterator[Candidate], work: int) -> Iterator[Candidate]:
        """Yields the candidates. Where it pays, a few are first solved ahead of time on all cores."""
        for first in candidates:
            block = [first]
            if self._workers.is_due:
                block += islice(candidates, DRAWS_PER_WORKER * self._workers.count - 1)
                self._workers.prefetch((candidate.case for candidate in block), DRAWS_PER_WORKER, work)
            yield from block

    def game_lengths(self, case: Case, work: int) -> tuple[int, int]:
        """Returns the length of a best game from a solved case, and the longest from any position in it.

        Both are 0 for a game that has no end, or takes too much work.
        """
        self.budget.max_work = self.budget.work + work
        try:
            return self.answers.ask(case, _game_lengths)
        except LimitError:
            return 0, 0

    def best_line(self, case: Case, plies: int, work: int) -> list[Position]:
        """The first positions of a best game from a case that has been answered, as far as the work allows."""
        line: list[Position] = []

        def follow(solver: Solver, position: Position) -> None:
            while len(line) < plies and not isinstance(turn := solver.game.turn(position), int):
                value, moves = solver.value(position), islice(turn, work)
                best = next((one for one in moves if backed_up(one, solver.value(position.after(one))) == value), None)
                if best is None:
                    return
                line.append(position := position.after(best))

        with suppress(LimitError), self.recording(work):
            self.answers.ask(case, follow)
        return line

    def until(self, deadline: float, work: Callable[[], object]) -> bool:
        """Do `work`, and cut it short at the deadline or when memory runs out. Says whether it finished."""
        self.budget.seconds = deadline - time.monotonic()
        try:
            if self.budget.seconds > 0:
                self.budget.run(work)
                return True
        except LimitError:
            self.answers.forget()  # An interruption can leave a table half updated.
        return False

    def report(self, progress: str) -> None:
        if self.command_budget.progress:
            self.command_budget.progress(progress)


def _game_lengths(solver: Solver, position: Position) -> tuple[int, int]:
    _, rank = solver.worth(position)
    if solver.cyclic:
        return rank or 0, solver.depth_from(position)
    moves, left = 0, LOOKED_AT
    while not solver.cyclic and not isinstance(turn := solver.game.turn(position), int):
        left -= len(list(islice(turn, left)))
        move = solver.best(position) if left else None
        if move is None:
            break
        position, moves = position.after(move), moves + 1
    return moves, moves
