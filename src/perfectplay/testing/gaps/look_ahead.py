"""Testing a formula far beyond search, by one move of look-ahead.

A true formula gives each position the best of what it gives the positions one move later. So the test is a search of a
shorter game, which ends at each position, other than the first, that is itself an input. The formula is its `outcome`.
"""

import itertools
import time
from collections.abc import Hashable
from typing import Any

from perfectplay.model.budget import Budget, too_much_work
from perfectplay.model.errors import InputError, LimitError, PerfectPlayError, RulesError
from perfectplay.model.game import OUTCOMES, WINNERS, Game
from perfectplay.model.move import Position, State
from perfectplay.model.rules import SHORTCUTS, Case, Rules
from perfectplay.search.jit import Jit
from perfectplay.search.solver import Solver
from perfectplay.shapes.unknown import cells
from perfectplay.testing.formulas import FormulaClaim, NoAnswer
from perfectplay.testing.fuzzer import Candidate, Objective, Score
from perfectplay.testing.gaps.look_ahead_game import at_the_start, shorter_game, with_outcome
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.mutations import mutated
from perfectplay.testing.generators.sampler import Sampler

PLAIN_WORK, NATIVE_WORK = 6000, 25_000
"""The work for one input, in Python and natively."""
CONFIRMING_WORK = 2_000_000
"""The work for repeating in Python what native search has found."""
CELLS_A_MOVE = 3
"""The number of values in an input for which calling the formula costs one move."""
SLOW_SECONDS, MOVES_A_SECOND = 0.002, 200_000
"""A call of the formula that takes longer than SLOW_SECONDS is charged for its time, at MOVES_A_SECOND."""
_VALUES = {winner: value for value, winner in WINNERS.items()}
_OUTCOMES = {value: outcome for outcome, value in OUTCOMES.items()}


def applies_to(rules: Rules) -> bool:
    """Whether the answers are values, and so follow from those one move later."""
    return rules.asks_value and not (rules.scoring and rules.asks_winner) and not rules.global_state


class LookAhead(Objective[bool]):
    """Seeks an input on which a formula disagrees with itself one move later."""

    mutated_share = 0.3
    growth = 0.25
    is_far = True
    most_cells = 400

    def __init__(self, cases: Cases, claim: FormulaClaim, grundy: bool = False) -> None:
        self._cases, self._claim, self._grundy = cases, claim, grundy
        self._plain = cases.rules.without(*SHORTCUTS)
        self._rules = with_outcome(self._plain, self._outcome, list(self._plain.parameters))
        self._native: Jit | None = None
        self._has_stopped = False
        self._failure: BaseException | None = None
        self._case: Case = {}
        self._start: State = None
        self.budget = Budget().metered()
        self.later_inputs: dict[int, Case] = {}
        """For each value that the formula gave in the latest test, an input that play leads to."""
        self.confirmed = self.too_many_moves = 0
        self.contradictions: list[Case] = []

    def score(self, candidate: Candidate) -> Score[bool] | None:
        case = candidate.case
        holds = self.holds_natively(case) if self._native else self.holds_at(case)
        if holds and self.later_inputs:  # The best move leads to a lost position, and those are too rare to be drawn.
            self.holds_at(self.later_inputs[min(self.later_inputs)])
        if holds is None:
            return None
        return Score(holds, {"the latest": 0})

    def mutate(self, sampler: Sampler, case: Case, niche: Hashable) -> Case | None:
        return mutated(sampler, case, self._cases.literals, is_gradual=True)

    def holds_at(self, case: Case, work: int = PLAIN_WORK) -> bool | None:
        """Whether the formula agrees with itself at a case, or None if the test takes too much work."""
        self.budget.max_work, self.later_inputs = self.budget.work + work, {}
        game = Game(self._plain if self._grundy else self._rules, case)
        try:
            claimed = self._claimed(case)
            self._case, self._start = case, game.start(case).state
            is_right = claimed == (self._mex(game) if self._grundy else self._searched(game, None))
        except NoAnswer:
            is_right = False
        except (LimitError, RulesError, RecursionError, MemoryError) as error:
            self.too_many_moves += isinstance(error, LimitError)
            return None
        self.confirmed += is_right and bool(self.later_inputs)
        if not is_right:
            self.contradictions.append(case)
        return is_right

    def go_native(self) -> bool:
        """Tries to compile the rules with the formula, and says whether that may work. The first score tells."""
        if not self._grundy and len(self._plain.inputs) <= len(self._plain.fields):
            self._native = Jit(shorter_game(self._cases, self._plain, self._claim), self.budget, compiled=True)
        return self.is_native

    @property
    def is_native(self) -> bool:
        return self._native is not None and not self._has_stopped and not self.budget.advice

    def holds_natively(self, case: Case) -> bool | None:
        """Tests a case with compiled code. That knows inputs less exactly, so Python confirms any failure."""
        assert self._native
        self.budget.max_work, self.later_inputs = self.budget.work + NATIVE_WORK, {}
        rules = self._native.rules
        game = Game(rules, case | {at_the_start(one.name): case[one.name] for one in rules.inputs})
        try:
            self._start = game.start(case).state
            if self._claimed(case) == self._searched(game, self._native):
                self.confirmed += 1
                return True
        except (LimitError, RecursionError, MemoryError):
            return None
        except (NoAnswer, RulesError, InputError):  # The last two also say that it cannot be compiled.
            self._has_stopped = True
        return self.holds_at(case, CONFIRMING_WORK if self.is_native else PLAIN_WORK)

    def _searched(self, game: Game, jit: Jit | None) -> int:
        solver = Solver(game, self.budget, jit=jit)
        self._failure = None
        try:
            return solver.value(Position(self._start))
        except PerfectPlayError as error:  # Search words whatever an `outcome` raises as a fault in the rules.
            raise self._failure or error from None

    def _mex(self, game: Game) -> int:
        turn = game.turn(Position(self._start))
        for move in () if isinstance(turn, int) else turn:
            if (later := self._as_input(move.state)) is None:
                raise too_much_work()
            self.later_inputs[self._claimed(later)] = later
        return next(value for value in itertools.count() if value not in self.later_inputs)

    def _outcome(self, *fields: Any, **named: Any) -> Any:
        state, player = fields if fields[1:] else fields[0], named.get("player", 1)
        own = self._plain.hooks.get("outcome")
        final = own.bind(named)(*fields) if own else None
        if final is not None or player != 1 or state == self._start or (later := self._as_input(state)) is None:
            return final
        try:
            value = self._claimed(later)
        except (NoAnswer, LimitError) as error:
            self._failure = error
            raise
        self.later_inputs[value] = later
        return value if self._plain.scoring else _OUTCOMES[value]

    def _claimed(self, case: Case) -> int:
        began = time.thread_time()
        answer = self._claim.answer(case)
        seconds = time.thread_time() - began
        cost = (
            1 + cells(identity(case)) // CELLS_A_MOVE + int(seconds * MOVES_A_SECOND if seconds > SLOW_SECONDS else 0)
        )
        if self.budget.add_work(cost) > self.budget.max_work:
            raise too_much_work()
        return answer if isinstance(answer, int) else _VALUES[str(answer)]

    def _as_input(self, state: State) -> Case | None:
        self.budget.add_work(cells(state) // CELLS_A_MOVE)
        return self._cases.starting_in(state, self._case)
