"""Choosing between advice by formula and advice by search."""

import sys

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.game import Game
from perfectplay.model.rules import Case
from perfectplay.search.jit import Jit
from perfectplay.search.solver import Solver
from perfectplay.solving.advisor import Advisor
from perfectplay.solving.approach import Approach
from perfectplay.solving.formula_advisor import FormulaAdvisor
from perfectplay.solving.search_advisor import SearchAdvisor

MEASURING_WORK = 3_000_000
MEASURING_POSITIONS = 100_000
"""What search may spend on the distances that a built-in game's formula does not give."""


def choose_advisor(game: Game, case: Case, budget: Budget, approach: Approach, measured: bool) -> Advisor:
    """Returns the formula's advisor if it applies. A `measured` one wins as soon as it can, and loses as late."""
    expert = game.rules.expert
    if not (expert and expert.value and approach.uses_formula(game, case)):
        solver = Solver(game, budget, measured, Jit(game.rules, budget, approach.compiled))
        budget.count = lambda: solver.positions
        return SearchAdvisor(solver)
    lacks_distances = not (expert.distance or game.rules.scoring or "parts" in game.rules.hooks)
    return FormulaAdvisor(game, _measurer(game, case) if measured and lacks_distances else None)


def _measurer(game: Game, case: Case) -> Solver | None:
    """Returns a solver that knows the distances in this game, or None if the game is too large."""
    allowance = Budget(max_positions=MEASURING_POSITIONS).metered()
    allowance.max_work = MEASURING_WORK
    solver = Solver(game, allowance, measured=True)
    try:
        solver.value(game.start(case))
    except LimitError:
        return None
    allowance.max_work = sys.maxsize
    return solver
