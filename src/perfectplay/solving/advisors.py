"""The two sources of advice: a built-in game's own claims, and search."""

from collections.abc import Hashable, Iterator
from itertools import chain

from perfectplay.api.options import Options
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.model.rules import Case
from perfectplay.search.solver import Solver
from perfectplay.solving.advisor import Advisor, Standing
from perfectplay.solving.answers import has_formula, new_solver

MEASURING_WORK = 3_000_000
"""The moves that search may spend on the distances which a built-in game's formula does not give."""


def choose_advisor(game: Game, case: Case, options: Options, budget: Budget, measured: bool) -> Advisor:
    expert = game.rules.expert
    if not (expert and expert.value and has_formula(game, case, options)):
        solver = new_solver(game, budget, options, measured)
        budget.count = lambda: solver.positions
        return SearchAdvisor(solver)
    if measured and not (expert.distance or game.rules.scoring or "parts" in game.rules.hooks):
        allowance = Budget(Options(max_positions=MEASURING_WORK // 30), metered=True)
        allowance.max_work = MEASURING_WORK
        solver = Solver(game, allowance, measured=True)
        try:
            solver.value(game.start(case))
        except LimitError:
            return FormulaAdvisor(game)
        allowance.max_work *= 1000
        return FormulaAdvisor(game, solver)
    return FormulaAdvisor(game)


class SearchAdvisor(Advisor):
    method = "search"

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.game)
        self.solver = solver

    def value(self, position: Position) -> int:
        return self.solver.value(position)

    def distance(self, position: Position) -> int | None:
        return self.solver.distance(position)

    def best(self, position: Position) -> Move | None:
        return self.solver.best(position)

    def repeats(self, standing: Standing, seen: set[Hashable]) -> bool:
        position = standing.position
        if self.solver.worth(position)[1] is not None or not self.solver.cyclic:
            return False
        visit = self.game.bounded(position), standing.score
        repeated = visit in seen
        seen.add(visit)
        return repeated


class FormulaAdvisor(Advisor):
    """No search, at any size. A `measurer`, if there is one, picks the quickest of the winning moves."""

    method = "formula"

    def __init__(self, game: Game, measurer: Solver | None = None) -> None:
        super().__init__(game)
        self._measurer = measurer

    def _ask(self, name: str, position: Position) -> int | None:
        result: int | None = self.game.expert(name, self.game.fields(position.state), position.player)
        return result

    def value(self, position: Position) -> int:
        return self._ask("value", position) or 0

    def distance(self, position: Position) -> int | None:
        return self._measurer.distance(position) if self._measurer else self._ask("distance", position)

    def settled(self, position: Position) -> bool:
        return bool(self._ask("settled", position))

    def best(self, position: Position) -> Move | None:
        if self._measurer:
            return self._measurer.best(position)
        if isinstance(self.turn(position), int):
            return None
        move: Move = self.game.expert("strategy", self.game.fields(position.state), position.player)
        return move

    def turn(self, position: Position) -> int | Iterator[Move]:
        # The rules test each move the slow and obvious way, which a long array cannot afford.
        fields = self.game.fields(position.state)
        choices = self.game.expert("choices", fields, position.player)
        if choices is None or self.game.outcome(position) is not None:
            return self.game.turn(position)
        first = next(choices, None)
        if first is None:
            return self.game.stuck(position)
        return (self.game.expert("read_move", (text, *fields), position.player) for text in chain([first], choices))
