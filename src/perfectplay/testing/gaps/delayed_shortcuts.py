"""Holding `bound`, `canonical` and `parts` to a search that applies them only some moves later.

That needs no plain search of the whole game, so it reaches as far as the shortcuts themselves do.
"""

import itertools
from collections.abc import Hashable
from contextlib import suppress

from perfectplay.model.budget import too_much_work
from perfectplay.model.errors import LimitError
from perfectplay.model.findings import Counterexample
from perfectplay.model.move import LOSS, WIN, Position, backed_up
from perfectplay.model.rules import SHORTCUTS, Case
from perfectplay.model.wording import brief, plural
from perfectplay.search.solver import Solver
from perfectplay.shapes.unknown import cells
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.fuzzer import Candidate, Objective, Score

WORK = 10_000
MOVE_WORK, CELLS_A_MOVE = 5, 4
BOUND_DELAYS, DELAY_WORK = (2, 4, 8), 1500
"""The delays for testing a `bound`, which often acts only after a while, and the work for each delay."""
PLAIN_WORK, MOST_UNFINISHED = 3000, 5
"""The work for a search without any shortcut, and how many may go unfinished before that is given up."""


class DelayedShortcuts(Objective[bool]):
    """Seeks an input on which delaying the shortcuts changes the value that `brute_force` finds with them."""

    growth = 0.25
    is_far = True
    most_cells = 40

    def __init__(self, brute_force: BruteForce) -> None:
        self._brute_force, self._rules, self._budget = brute_force, brute_force.rules, brute_force.budget
        self.names = tuple(name for name in SHORTCUTS if name in self._rules.hooks)
        self._plain = BruteForce(self._rules.without(*SHORTCUTS), brute_force.command_budget, compiled=False)
        self.confirmed = 0
        self.failure: Counterexample | None = None

    def score(self, candidate: Candidate) -> Score[bool] | None:
        return Score(True, dict[Hashable, int]()) if self.confirms(candidate.case) else None

    def confirms(self, case: Case, work: int = WORK) -> bool:
        """Whether the shortcuts hold on a case. They are not confirmed if the test takes too much work."""
        if not self.names:
            return True
        try:
            found = self._failure(case, 1, work)
        except LimitError:
            return False
        if "bound" in self.names:
            with suppress(LimitError):
                for delay in BOUND_DELAYS:
                    found = found or self._failure(case, delay, DELAY_WORK)
            found = found or self._plain_failure(case)
        self.failure = self.failure or found
        self.confirmed += found is None
        return found is None

    def _failure(self, case: Case, delay: int, work: int) -> Counterexample | None:
        def values(solver: Solver, start: Position) -> tuple[int, int]:
            return self._delayed(solver, start, 0, {}), self._delayed(solver, start, delay, {})

        with self._brute_force.recording(work):
            at_once, later = self._brute_force.answers.ask(case, values)
        return (
            None if at_once == later else self._counterexample(case, at_once, later, f"{plural(delay, 'move')} later")
        )

    def _plain_failure(self, case: Case) -> Counterexample | None:
        if len(self._plain.unfinished) >= MOST_UNFINISHED or self._brute_force.grundy:
            return None
        expected = self._plain.answer(case, PLAIN_WORK)
        got = expected if expected is None else self._brute_force.answer(case, WORK)
        if expected is None or got in (expected, None):
            return None
        start = self._brute_force.answers.start(case).state
        detail = f"search with bound gives {got} for {brief(start)}, and search without it {expected}"
        return Counterexample(case, expected, got, "bound", detail, states=(start,))

    def _delayed(self, solver: Solver, position: Position, delay: int, known: dict[tuple[Position, int], int]) -> int:
        """Returns the value, or with `parts` the Grundy value, if the shortcuts apply only after `delay` moves."""
        if (position, delay) in known:
            return known[position, delay]
        if self._budget.add_work(MOVE_WORK + cells(position.state) // CELLS_A_MOVE) > self._budget.max_work:
            raise too_much_work()
        has_parts = "parts" in self.names
        if not delay:
            value = solver.grundy(position.state) if has_parts else solver.value(position)
        elif isinstance(turn := solver.game.turn(position), int):
            value = 0 if has_parts else turn
        elif has_parts:
            reached = {self._delayed(solver, position.after(move), delay - 1, known) for move in turn}
            value = next(number for number in itertools.count() if number not in reached)
        else:
            value = max(backed_up(move, self._delayed(solver, position.after(move), delay - 1, known)) for move in turn)
        known[position, delay] = value
        return value

    def _counterexample(self, case: Case, at_once: int, later: int, when: str) -> Counterexample:
        game, start = self._brute_force.answers.game(case), self._brute_force.answers.start(case)
        is_bounded = "bound" in self.names and (game.bounded(start) != start or len(self.names) == 1)
        kind = "bound" if is_bounded else self.names[-1]
        if "parts" in self.names:
            found = f"the Grundy value {at_once}"
            other, (at_once, later) = str(later), (WIN if value else LOSS for value in (at_once, later))
        else:
            found, other = str(game.answer(at_once)), str(game.answer(later))
        detail = f"search with {kind} gives {found} for {brief(start.state)}, but {other} if it applies only {when}"
        return Counterexample(case, game.answer(later), game.answer(at_once), kind, detail, states=(start.state,))
