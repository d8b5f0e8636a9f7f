"""Testing a formula far beyond search, by one move of look-ahead.

A true formula gives each position the best of what it gives the positions one move later. That costs one list
of moves, not a search. It can be asked wherever a position is itself an input, and both players move alike.
"""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from perfectplay.cases.sampler import Sampler
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import WINNERS, Game
from perfectplay.model.move import WIN, Answer, Move, Position, backed_up
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.synthesis.evidence import LARGEST

MOST_MOVES, WORK = 2500, 60_000
"""The moves of one position, and those of all."""
FAR_MOVES, FAR_WORK = 30_000, 120_000
"""The same for a last few probes at far larger sizes, where a constant in the rules may start to matter."""
FAR_GROWTH = 2.5
FAR_LONGEST = 1000
PROBES = 1500
PROBES_TO_APPLY = 150
"""If no move of so many inputs has led to another input, none is expected to."""
PROBE_WORK = 10
"""What an input costs before its first move."""
CELLS_A_MOVE = 10
"""A move costs one more for each so many values in its state."""
VALUES = {answer: value for value, answer in WINNERS.items()}


class LookAhead:
    def __init__(self, cases: Cases, brute_force: BruteForce, answer: Callable[[Case], Answer | None]) -> None:
        self.cases, self.brute_force, self.answer = cases, brute_force, answer
        self.grundy = brute_force.grundy
        self.confirmed = 0
        """Positions at which the formula agreed with itself over every move."""
        self.broken = False
        self._applies = False
        self._work = 0
        self._most_moves = MOST_MOVES

    def test(self, rng: Random, deadline: float) -> None:
        rules = self.cases.rules
        answers_are_values = rules.asks_value and not (rules.scoring and rules.asks_winner)
        if answers_are_values and not rules.partisan and "bound" not in rules.hooks:
            sampler = Sampler(self.cases, rng, LARGEST)
            self.brute_force.until((time.monotonic() + deadline) / 2, lambda: self._wander(sampler))
            self.brute_force.until(deadline, lambda: self._reach_far(sampler))

    def _wander(self, sampler: Sampler) -> None:
        for probe in range(PROBES):
            if self.broken or self._work > WORK or (probe > PROBES_TO_APPLY and not self._applies):
                return
            series, before = sampler.rng.choice(sampler.series), self._work
            with suppress(PerfectPlayError):
                if (case := sampler.draw(series)) and self.cases.valid(case):
                    # The best move leads to a lost position, and those are too rare to meet by chance.
                    if (best := self._probe(case)) and not self.broken:
                        self._probe(best)
                    for _ in range(3):  # There are few probes, so each counts for more.
                        if self._work - before < MOST_MOVES / 5:
                            series.hurry()
                        else:
                            series.fall_back()

    def _reach_far(self, sampler: Sampler) -> None:
        self._work, self._most_moves = 0, FAR_MOVES
        waiting = deque(series for series in sampler.series if self._applies and not series.own)
        while waiting and not self.broken and self._work < FAR_WORK:
            series, before = waiting.popleft(), self._work
            series.size *= FAR_GROWTH
            with suppress(PerfectPlayError):
                if (case := sampler.draw(series)) and self.cases.valid(case):
                    self._probe(case)
            if self._work - before < FAR_MOVES / 2 and series.size < (FAR_LONGEST if series.style.top else LARGEST):
                waiting.append(series)

    def _probe(self, case: Case) -> Case | None:
        """Test one input. Returns the input that its best move leads to."""
        game = self.brute_force.answers.game(case)
        start, claimed = game.start(case), self._value(case)
        turn = game.turn(start)
        self._work += PROBE_WORK
        if claimed is None:
            self.broken = True
            return None
        if isinstance(turn, int):
            self.broken |= not self.grundy and claimed != turn
            return None
        reached, is_whole = self._one_move_later(game, case, turn, cells(start.state), claimed)
        if not reached:
            return None
        self._applies = True
        if is_whole:
            self.confirmed += 1
        if self.grundy:
            mex = next(value for value in itertools.count() if value not in reached)
            self.broken |= claimed in reached or (is_whole and claimed != mex)
            return reached[min(reached)]
        self.broken |= max(reached) > claimed or (is_whole and max(reached) != claimed)
        return reached[max(reached)]

    def _one_move_later(
        self, game: Game, case: Case, moves: Iterator[Move], state_cells: int, claimed: int
    ) -> tuple[dict[int, Case], bool]:
        """An input for each value that the formula gives a move, and whether no other move can matter."""
        reached: dict[int, Case] = {}
        is_whole, cost = True, 1 + state_cells // CELLS_A_MOVE
        one_win_is_enough = claimed == WIN and not (self.grundy or game.rules.scoring)
        for move in islice(moves, self._most_moves // cost):
            self._work += cost
            after = self._as_input(game, case, move.state)
            value = self._value(after) if after else None
            if after is None or value is None:
                is_whole = False
                continue
            reached[value if self.grundy else backed_up(move, value)] = after
            if one_win_is_enough and WIN in reached:
                return reached, True
        return reached, is_whole and next(moves, None) is None

    def _value(self, case: Case) -> int | None:
        answer = self.answer(case)
        return answer if isinstance(answer, int) else VALUES.get(str(answer))

    def _as_input(self, game: Game, case: Case, state: object) -> Case | None:
        """The valid input whose game starts in this state, if its first fields are one."""
        after = dict(case)
        try:
            for argument, value in zip(game.rules.inputs, game.fields(state), strict=False):
                after[argument.name] = argument.shape.conform(value, argument.name)
            if after | self.cases.given != after or not self.cases.covers(after):
                return None
            starts_there = "start" not in game.rules.hooks or game.start(after) == Position(state)
            return after if starts_there and game.valid(after) else None
        except (PerfectPlayError, TypeError):
            return None
