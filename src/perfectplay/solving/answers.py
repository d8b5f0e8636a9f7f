"""Bare answers for many cases of one game, which share the work of searching."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeVar

from perfectplay.api.options import Options
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position, backed_up
from perfectplay.model.rules import Case, Rules
from perfectplay.search.solver import Solver

Result = TypeVar("Result")
KEPT_GAMES = 2000


def new_solver(game: Game, budget: Budget, options: Options, measured: bool = False) -> Solver:
    if options.compile:
        from perfectplay.search.compiled.build import require_numba

        require_numba()
        from perfectplay.search.compiled.solver import CompiledSolver

        return CompiledSolver(game, budget, measured)
    solver = Solver(game, budget, measured)
    budget.advice = partial(_compile_advice, solver.game, weakref.ref(solver))
    return solver


def _compile_advice(game: Game, solver: Callable[[], Solver | None]) -> str:
    from perfectplay.search.compiled.translate import translate

    first = getattr(solver(), "first", None)
    if not first or not all(isinstance(n, int) for n in (*game.fields(first.state), *game.parameters.values())):
        return ""
    try:
        translate(game.rules)
    except RulesError:
        return ""
    return " These rules look compilable: --compile may be many times faster."


def searched_answer(solver: Solver, start: Position) -> Answer:
    game = solver.game
    if game.rules.ask != "moves":
        return game.answer(solver.value(start))
    turn = game.turn(start)
    return 0 if isinstance(turn, int) else sum(backed_up(move, solver.value(start.after(move))) > 0 for move in turn)


def has_formula(game: Game, case: Case, options: Options) -> bool:
    """Whether a formula is to answer this case."""
    return (
        "formula" in game.rules.hooks and not options.search and game.expert("covers", game.inputs(case)) is not False
    )


class Answers:
    def __init__(self, rules: Rules, options: Options, budget: Budget | None = None) -> None:
        self.rules, self.options = rules, options
        self.budget = budget or Budget(options)
        self.budget.count = lambda: self._held + (self._solver.positions if self._solver else 0)
        self.method: Literal["formula", "search"] = "search"
        """How the latest answer is known."""
        self._names = [argument.name for argument in rules.parameters]
        self._games: dict[tuple[Any, ...], Game] = {}
        self._solvers: dict[Game, Solver] = {}
        self._solver: Solver | None = None
        self._held = 0  # Positions in the solvers other than the current one.
        self._weighed = 0  # Positions when memory was last looked at.

    def game(self, case: Case) -> Game:
        key = tuple([case[name] for name in self._names])
        if key not in self._games:
            if len(self._games) >= KEPT_GAMES:
                self._games.clear()
                self.forget()
            self._games[key] = Game(self.rules, case)
        return self._games[key]

    def solver(self, game: Game) -> Solver:
        if self._solver is None or self._solver.game is not game:
            total = self.budget.count()
            if game not in self._solvers:
                self._solvers[game] = new_solver(game, self.budget, self.options)
            self._solver = self._solvers[game]
            self._held = total - self._solver.positions
        return self._solver

    def forget(self) -> None:
        self._solvers.clear()
        self._solver, self._held, self._weighed = None, 0, 0

    def answer(self, case: Case) -> Answer:
        """The answer, or with the option `grundy` the Grundy value."""
        game = self.game(case)
        if self.options.grundy:
            claimed = None if self.options.search else game.expert("grundy", game.fields(game.start(case).state))
            self.method = "search" if claimed is None else "formula"
            return self._search(game, lambda s: s.grundy(game.start(case).state)) if claimed is None else claimed
        if has_formula(game, case, self.options):
            self.method = "formula"
            return game.formula(case) if self.rules.expert else self.budget.run(lambda: game.formula(case))
        self.method = "search"
        return self._search(game, lambda solver: searched_answer(solver, game.start(case)))

    def _search(self, game: Game, ask: Callable[[Solver], Result]) -> Result:
        def work() -> Result:
            before = self.budget.count()
            if before > self._weighed + 500_000:
                self._weighed = before
                if self.budget.memory_left < self.budget.max_memory / 2 and len(self._solvers) > 1:
                    self.forget()
            try:
                return ask(self.solver(game))
            except LimitError as error:
                # Earlier inputs may have filled the tables; that must not cost this one its answer.
                if error.limit != "max_positions" or not before:
                    raise
            self.forget()
            return ask(self.solver(game))

        return self.budget.run(work)
