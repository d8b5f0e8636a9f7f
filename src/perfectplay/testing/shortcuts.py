"""What a rules file claims besides its formula: canonical, parts, and a built-in game's strategy.

Each is held to search without any of them, in the first MOST_POSITIONS that play reaches from an input.
"""

import operator
from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from itertools import islice, takewhile
from typing import NamedTuple
from weakref import WeakKeyDictionary

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.findings import Check, Counterexample
from perfectplay.model.game import Game
from perfectplay.model.move import DRAW, LOSS, WIN, Move, Position, State, backed_up
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.search.solver import Solver
from perfectplay.solving.advisor import Advisor, ScoredPosition, for_p1
from perfectplay.solving.approach import Approach
from perfectplay.solving.formula_advisor import FormulaAdvisor
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases

WORK = 100_000
MOST_POSITIONS = 3000
ALL_POSITIONS = 30_000
MOST_UNFINISHED = 3
"""After this many unfinished inputs, the rest are taken to be beyond search without the shortcuts."""
LONGEST_LINE = 10_000


class Shortcuts:
    def __init__(self, rules: Rules, command_budget: Budget) -> None:
        self.rules = rules
        self.names = tuple(name for name in ("canonical", "parts") if name in rules.hooks)
        self._brute_force = BruteForce(rules.without(*self.names), command_budget)
        if rules.expert and rules.expert.strategy:
            self.names += ("strategy",)
        self.positions = 0
        self.sums = 0
        """How many of the tested positions had several parts."""
        self._inputs = self._unfinished = 0
        self._walks: WeakKeyDictionary[Solver, _Walk] = WeakKeyDictionary()

    def summary(self) -> Check:
        """Reports what was checked, with the verdict that holds if no counterexample was found."""
        return Check("agrees" if self._inputs else "unknown", " and ".join(self.names), self._inputs)

    def test_in_order(self, cases: Cases, deadline: float, most: int) -> Counterexample | None:
        smallest = (case for _, case in islice(cases.in_order(), most))
        return self.test(takewhile(lambda _: not self._is_spent(), smallest), deadline)

    def test(self, cases: Iterable[Case], deadline: float) -> Counterexample | None:
        found = None

        def work() -> None:
            nonlocal found
            found = next(filter(None, map(self._failure, cases)), None)

        if self.names and not self._brute_force.until(deadline, work):
            self._walks.clear()
        return found

    def _is_spent(self) -> bool:
        return self._unfinished >= MOST_UNFINISHED or self.positions > ALL_POSITIONS

    def _failure(self, case: Case) -> Counterexample | None:
        budget, answers = self._brute_force.budget, self._brute_force.answers
        budget.max_work = budget.work + WORK
        answers.start(case)
        plain = answers.solver(answers.game(case))
        if plain not in self._walks:
            self._walks[plain] = _Walk(Game(self.rules, case))
        walk = self._walks[plain]
        seen_before, sums_before = len(walk.seen), walk.sums
        try:
            found = budget.run(lambda: walk.failure(case, plain))
        except LimitError:
            self._unfinished += 1
            return None
        finally:
            self.positions += len(walk.seen) - seen_before
            self.sums += walk.sums - sums_before
        self._inputs += 1
        return found


class _Mismatch(NamedTuple):
    kind: str
    value: int
    """What the shortcut makes of the position."""
    detail: str
    other_states: Sequence[State] = ()


class _Walk:
    """A walk over the positions of one game, which compares the shortcuts with a solver that knows none."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.rules
        self.seen: set[Position] = set()
        self.sums = 0
        self._by_key: dict[Hashable, Position] = {}

    def failure(self, case: Case, plain: Solver) -> Counterexample | None:
        game, expert = self.game, self.rules.expert
        has_strategy = expert and expert.strategy and Approach().uses_formula(game, case)
        advisor = FormulaAdvisor(game) if has_strategy else None
        start = game.start(case)
        todo = [game.bounded(start)]
        for position in todo:
            if self._merged(position) in self.seen or len(todo) > MOST_POSITIONS:
                continue
            turn = game.turn(position)
            moves = [] if isinstance(turn, int) else list(turn)
            found = self._canonical_fault(position, plain) or self._parts_fault(position, plain)
            if advisor and not found:
                found = _strategy_fault(advisor, position, moves, plain)
            if found:
                return self._counterexample(case, position, found, plain)
            self.seen.add(self._merged(position))
            todo += [game.bounded(position.after(move)) for move in moves]
        if advisor and self.rules.scoring:
            line, _ = advisor.line(ScoredPosition(start), LONGEST_LINE)
            if (score := sum(move.gain for move in line)) != plain.value(start):
                found = _Mismatch("strategy", score, "it makes no progress: its own line falls short of the score")
                return self._counterexample(case, start, found, plain)
        return None

    def _merged(self, position: Position) -> Position:
        """Returns one position for both players, where it does not matter who is to move."""
        return position if self.rules.partisan else Position(position.state)

    def _canonical_fault(self, position: Position, plain: Solver) -> _Mismatch | None:
        if "canonical" not in self.rules.hooks:
            return None
        merged = self._merged(position)
        twin = self._by_key.setdefault((self.game.key(merged), merged.player), merged)
        worth, twin_worth = self._worth(position, plain), self._worth(twin, plain)
        if worth == twin_worth:
            return None
        detail = (
            f"canonical gives {brief(position.state)} and {brief(twin.state)} the same key, "
            f"but for the player to move the first {worth} and the second {twin_worth}"
        )
        return _Mismatch("canonical", plain.value(twin), detail, [twin.state])

    def _parts_fault(self, position: Position, plain: Solver) -> _Mismatch | None:
        if "parts" not in self.rules.hooks:
            return None
        parts = self.game.parts(position.state)
        total = reduce(operator.xor, map(plain.grundy, parts), 0)
        if total == plain.grundy(position.state):
            self.sums += len(parts) > 1
            return None
        worth = self._worth(position, plain)
        detail = f"{brief(position.state)} {worth}, but its parts {brief(parts)} add up to {total}"
        return _Mismatch("parts", WIN if total else LOSS, detail, parts)

    def _worth(self, position: Position, plain: Solver) -> str:
        if "parts" in self.rules.hooks:
            return f"has Grundy value {plain.grundy(position.state)}"
        value = plain.value(position)
        if self.rules.scoring:
            return f"is worth {value}"
        return {WIN: "is a win", DRAW: "is a draw", LOSS: "is a loss"}[value]

    def _counterexample(self, case: Case, position: Position, fault: _Mismatch, plain: Solver) -> Counterexample:
        return Counterexample(
            inputs=case,
            expected=self.game.answer(for_p1(plain.value(position), position)),
            got=self.game.answer(for_p1(fault.value, position)),
            kind=fault.kind,
            detail=fault.detail,
            states=(position.state, *fault.other_states),
        )


def _strategy_fault(advisor: Advisor, position: Position, moves: list[Move], plain: Solver) -> _Mismatch | None:
    value, state = plain.value(position), brief(position.state)
    if advisor.value(position) != value:
        return _Mismatch("strategy", advisor.value(position), f"it misjudges {state}")
    if best := advisor.best(position):
        reached = backed_up(best, plain.value(position.after(best)))
        if reached != value or best.state not in [move.state for move in moves]:
            detail = f"in {state} it plays to {brief(best.state)}, which is no best legal move"
            return _Mismatch("strategy", reached, detail, [best.state])
    return None
