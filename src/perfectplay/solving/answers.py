"""Bare answers for many cases of one game, which share the work of searching."""

from collections.abc import Callable
from typing import Any, TypeVar

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position, State
from perfectplay.model.results import Method
from perfectplay.model.rules import Case, Rules
from perfectplay.search.jit import Jit
from perfectplay.search.solver import Solver
from perfectplay.search.tables.race import Race, may_have_a_table
from perfectplay.solving.approach import Approach
from perfectplay.solving.own_answer import own_answer
from perfectplay.solving.questions import searched_answer

Result = TypeVar("Result")
KEPT_GAMES = 2000
"""How many games keep their tables. Each choice of the parameters is a game."""
WEIGHED_POSITIONS = 500_000
"""The growth of the tables after which they are measured, and dropped if they take half the memory."""


class Answers:
    """Answers cases of one game's rules, by formula or by search. With `grundy`, it gives Grundy values."""

    def __init__(self, rules: Rules, budget: Budget, approach: Approach, grundy: bool = False) -> None:
        self.rules, self.budget, self.approach, self.grundy = rules, budget, approach, grundy
        self.budget.count = lambda: self._held + (self._solver.positions if self._solver else 0)
        self.method: Method = "search"
        self.jit = Jit(rules, budget, approach.compiled)
        self._race: Race | None = None
        if may_have_a_table(rules, budget, approach.compiled) and not budget.meter:
            self._race = Race(rules, budget)
        self._names = [argument.name for argument in rules.parameters]
        self._games: dict[tuple[Any, ...], Game] = {}
        self._played_as: dict[Game | tuple[Any, ...], Game] = {}
        self._last: tuple[tuple[Any, ...], Game] | None = None
        self._solvers: dict[tuple[Game, bool, int], Solver] = {}
        self._solver: Solver | None = None
        self._held = 0  # Positions in the solvers other than the current one.
        self._global_state_version = 0
        self._had_a_cycle = False  # In the solvers that were dropped.
        self._weighed = 0  # Positions when memory was last looked at.

    def game(self, case: Case) -> Game:
        key = tuple([case[name] for name in self._names])
        if self._last and key == self._last[0]:  # Comparing the same long list is quick, and hashing it is not.
            return self._last[1]
        if key not in self._games:
            if len(self._games) >= KEPT_GAMES:
                self._games.clear()
                self._played_as.clear()
                self.forget()
            self._games[key] = Game(self.rules, case)
        self._last = key, self._games[key]
        return self._games[key]

    def start(self, case: Case) -> Position:
        """Returns a case's first position, and drops the tables if a global has changed. Call this before `solver`."""
        game, global_state = self.game(case), self.rules.global_state
        position = self.budget.run(lambda: game.start(case))
        if global_state and global_state.version != self._global_state_version:
            self._global_state_version = global_state.version
            self.forget()
        return position

    def solver(self, game: Game, measured: bool = False, worker: int = 0) -> Solver:
        game = self._playing(game)
        key = game, measured or self.rules.ask == "length", worker
        if self._solver is None or self._solver is not self._solvers.get(key):
            total = self.budget.count()
            if key not in self._solvers:
                self._solvers[key] = Solver(game, self.budget, key[1], self.jit)
            self._solver = self._solvers[key]
            self._held = total - self._solver.positions
        return self._solver

    def _playing(self, game: Game) -> Game:
        """Returns one game for all that differ only in how they start, so that those share a table."""
        if len(self.rules.playing_parameters) == len(self._names):
            return game
        if game not in self._played_as:
            key = tuple([game.parameters[name] for name in self.rules.playing_parameters])
            self._played_as[game] = self._played_as.setdefault(key, game)
        return self._played_as[game]

    @property
    def has_met_a_cycle(self) -> bool:
        return self._had_a_cycle or any(solver.cyclic for solver in list(self._solvers.values()))

    def forget(self) -> None:
        self._had_a_cycle = self.has_met_a_cycle
        self._solvers.clear()
        self._solver = None
        self._held = self._weighed = 0

    def make_room(self) -> None:
        self._weighed = self.budget.count()
        if self.budget.memory_left < self.budget.max_memory / 2 and len(self._solvers) > 1:
            self.forget()

    def recount(self) -> None:
        """Counts the positions anew, after solvers other than the current one have searched."""
        self._held = sum(solver.positions for solver in self._solvers.values() if solver is not self._solver)

    def answer(self, case: Case) -> Answer:
        game = self.game(case)
        if self.grundy:
            return self._grundy_value(game, self.start(case).state)
        if self.approach.uses_formula(game, case):
            self.method = "formula"
            return game.formula(case) if self.rules.expert else self.budget.run(lambda: game.formula(case))
        if self._race is None:
            return self._searched(game, case)
        race = self._race
        return self.budget.run(
            lambda: race.run(
                case, lambda: self._searched(game, case), lambda: self.has_met_a_cycle, lambda found: found
            )
        )

    def _searched(self, game: Game, case: Case) -> Answer:
        if "answer" in self.rules.hooks:
            return self.budget.run(lambda: own_answer(game, case, self.ask))
        return self.ask(case, searched_answer)

    def ask(self, case: Case, question: Callable[[Solver, Position], Result], measured: bool = False) -> Result:
        """Put a question to the solver of a case, at its start."""
        start = self.start(case)
        return self._search(self.game(case), lambda solver: question(solver, start), measured)

    def _grundy_value(self, game: Game, state: State) -> int:
        claimed: int | None = None if self.approach.search else game.expert("grundy", game.fields(state))
        if claimed is None:
            return self._search(game, lambda solver: solver.grundy(state))
        self.method = "formula"
        return claimed

    def _search(self, game: Game, ask: Callable[[Solver], Result], measured: bool = False) -> Result:
        def work() -> Result:
            before = self.budget.count()
            if before > self._weighed + WEIGHED_POSITIONS:
                self.make_room()
            try:
                return ask(self.solver(game, measured))
            except LimitError as error:
                # Earlier inputs may have filled the tables; that must not cost this one its answer.
                if error.limit != "max_positions" or not before:
                    raise
            self.forget()
            return ask(self.solver(game, measured))

        self.method = "search"
        return self.budget.run(work)
