"""The rules' own answers, with a cap on the work for each input and a clock on the whole."""

import time
from collections.abc import Callable, Iterator
from itertools import islice

from perfectplay.cases.sampler import Drawn
from perfectplay.model.budget import Budget
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import LimitError
from perfectplay.model.move import Answer, Position
from perfectplay.model.rules import Case, Rules
from perfectplay.search.solver import Solver
from perfectplay.solving.answers import Answers
from perfectplay.solving.approach import Approach
from perfectplay.solving.lanes import Lanes

LOOKED_AT = 500
"""A best game is followed for so many moves and their alternatives. They are not counted as work."""
DRAWS_IN_A_LANE = 4
"""Few, as each draw should learn from those before it how large to be."""


class BruteForce:
    """Work is counted in moves, so which inputs finish does not depend on the machine."""

    def __init__(self, rules: Rules, limits: Budget, *, compiled: bool | None = None, grundy: bool = False) -> None:
        self.rules, self.limits, self.compiled, self.grundy = rules, limits, compiled, grundy
        self.budget = limits.metered()
        self.answers = Answers(rules, self.budget, Approach(search=True, compiled=compiled), grundy)
        self.answers.switch.compile_ahead(grundy)
        self._lanes = Lanes(self.answers)

    def answer(self, case: Case, work: int = HUGE) -> Answer | None:
        """None if search cannot finish."""
        self.budget.max_work = self.budget.work + work
        try:
            return self._lanes.answer(case)
        except LimitError:
            return None

    def ahead(self, draws: Iterator[Drawn], work: int) -> Iterator[Drawn]:
        """The same draws. Where that pays, a few are taken early, and solved on all cores before they are asked for."""
        for first in draws:
            block = [first]
            if self._lanes.is_due:
                block += islice(draws, DRAWS_IN_A_LANE * self._lanes.count - 1)
                self._lanes.foresee((drawn.case for drawn in block), DRAWS_IN_A_LANE, work)
            yield from block

    def game_lengths(self, case: Case, work: int) -> tuple[int, int]:
        """The moves of a best game from a case that has been answered, and the most from any position in it.

        0 for a game that has no end, or takes too much work.
        """
        self.budget.max_work = self.budget.work + work
        try:
            return self.answers.ask(case, _game_lengths)
        except LimitError:
            return 0, 0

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
        if self.limits.progress:
            self.limits.progress(progress)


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
