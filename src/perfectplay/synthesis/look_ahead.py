"""Testing a formula far beyond search, by one move of look-ahead.

A true formula gives each position the best of what it gives the positions one move later. That costs one list
of moves, not a search. It can be asked wherever a position is itself an input, and both players move alike.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count, islice
from random import Random

from perfectplay.cases.sampler import Variety
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import WINNERS, Game
from perfectplay.model.kinds import conform
from perfectplay.model.move import Answer, Position, backed_up
from perfectplay.model.rules import Case
from perfectplay.solving.advisor import cells

MOST_MOVES = 2500
WORK = 60_000
"""Moves in all."""
FAR_MOVES, FAR_WORK = 30_000, 120_000
"""The same for a last few probes at far larger sizes, where a constant in the rules may start to matter."""
VALUES = {answer: value for value, answer in WINNERS.items()}


class LookAhead:
    def __init__(self, cases: Cases, truth: BruteForce, grundy: bool, answer: Callable[[Case], Answer | None]) -> None:
        self.cases, self.truth, self.grundy, self.answer = cases, truth, grundy, answer
        self.confirmed = 0
        """Positions at which the formula agreed with itself over every move."""
        self.broken = False
        self._applies = False
        self._work = 0.0
        self._most_moves = MOST_MOVES

    def test(self, rng: Random, deadline: float) -> None:
        rules = self.cases.rules
        if not (
            rules.partisan or "bound" in rules.hooks or rules.ask == "moves" or (rules.scoring and rules.asks_winner)
        ):
            variety = Variety(self.cases, rng)
            self.truth.until((time.monotonic() + deadline) / 2, lambda: self._wander(variety))
            self.truth.until(deadline, lambda: self._reach_far(variety))

    def _reach_far(self, variety: Variety) -> None:
        self._work, self._most_moves = 0, FAR_MOVES
        styles = [style for style in variety.styles if style is not variety.own] if self._applies else []
        while styles and not self.broken and self._work < FAR_WORK:
            style, before = styles.pop(0), self._work
            style.size *= 2.5
            with suppress(PerfectPlayError):
                if (case := variety.fresh(style)) and self.cases.valid(case):
                    self._look_ahead(case)
            if self._work - before < FAR_MOVES / 2 and style.size < (1000 if style.top else 10**6):
                styles.append(style)

    def _wander(self, variety: Variety) -> None:
        for turn in range(1500):
            if self.broken or self._work > WORK or (turn > 150 and not self._applies):
                return
            style = variety.rng.choice(variety.styles)
            try:
                case, before = variety.fresh(style), self._work
                if case and self.cases.valid(case):
                    # The best move leads to a lost position, and those are too rare to meet by chance.
                    if (best := self._look_ahead(case)) and not self.broken:
                        self._look_ahead(best)
                    for _ in range(3):
                        style.adapt(self._work - before < MOST_MOVES / 5, new=False)
            except PerfectPlayError:
                continue

    def _look_ahead(self, case: Case) -> Case | None:
        """Test one input. Returns the input that its best move leads to."""
        game = self.truth.answers.game(case)
        start, claimed = game.start(case), self._value(case)
        turn = game.turn(start)
        self._work += 10
        if claimed is None:
            self.broken = True
            return None
        if isinstance(turn, int):
            self.broken |= not self.grundy and claimed != turn
            return None
        reached: dict[int, Case] = {}
        whole, effort = True, 1 + cells(start.state) // 10
        for number, move in enumerate(islice(turn, int(self._most_moves / effort) + 1)):
            self._work += effort
            after = self._as_input(game, case, move.state) if number < int(self._most_moves / effort) else None
            value = self._value(after) if after else None
            if after is None or value is None:
                whole = False
                continue
            reached[value if self.grundy else backed_up(move, value)] = after
            if claimed == 1 and 1 in reached and not (self.grundy or game.rules.scoring):
                whole = True
                break
        if not reached:
            return None
        if self.grundy:
            self.broken |= claimed in reached or (whole and claimed != next(g for g in count() if g not in reached))
        else:
            self.broken |= max(reached) > claimed or (whole and max(reached) != claimed)
        self.confirmed += whole
        self._applies = True
        return reached[min(reached) if self.grundy else max(reached)]

    def _value(self, case: Case) -> int | None:
        answer = self.answer(case)
        return VALUES[answer] if isinstance(answer, str) else answer

    def _as_input(self, game: Game, case: Case, state: object) -> Case | None:
        """The valid input whose game starts in this state, if its first fields are one."""
        after = dict(case)
        try:
            for argument, value in zip(game.rules.inputs, game.fields(state), strict=False):
                after[argument.name] = value = conform(value, argument.kind, argument.name)
                numbers = value if isinstance(value, tuple) else () if isinstance(value, str) else (value,)
                if value in ((), "") or min(numbers, default=0) < 0:  # No input that guess speaks of.
                    return None
            same = "start" not in game.rules.hooks or game.start(after) == Position(state)
            return after if same and after | self.cases.given == after and game.valid(after) else None
        except (PerfectPlayError, TypeError):
            return None
