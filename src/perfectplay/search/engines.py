"""The two engines behind one interface."""

import weakref
from collections.abc import Callable
from functools import partial

from perfectplay.model.budget import Budget
from perfectplay.model.errors import RulesError
from perfectplay.model.game import Game
from perfectplay.model.rules import Rules
from perfectplay.search.solver import Solver


def new_solver(game: Game, budget: Budget, *, compiled: bool = False, measured: bool = False) -> Solver:
    if compiled:
        from perfectplay.search.compiled.build import require_numba

        require_numba()
        from perfectplay.search.compiled.solver import CompiledSolver

        return CompiledSolver(game, budget, measured)
    solver = Solver(game, budget, measured)
    budget.advice = partial(_compile_advice, solver.game, weakref.ref(solver))
    return solver


def compile_ahead(rules: Rules) -> None:
    """So that compiling is not charged to a short budget."""
    from perfectplay.search.compiled.build import build

    build(rules)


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
