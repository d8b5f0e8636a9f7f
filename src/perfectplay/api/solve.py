"""The function `solve`, which gives the answer for one input, with its reason and a best move."""

from dataclasses import replace
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.notebook import with_picture
from perfectplay.api.options import OptionsLike, approach_of, as_options, budget_of
from perfectplay.model.game import Game
from perfectplay.model.move import is_close
from perfectplay.model.results import Solution
from perfectplay.solving.details import Details
from perfectplay.solving.solution import find_solution
from perfectplay.solving.spot_check import SpotCheck, trusted_by


def solve(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Solution:
    """Who wins with best play, or the score, and how.

    `game` is a built-in game's name, a path, a module or a bare `moves` function. Inputs go by position or
    by name, parameters by name. Lists may be lists, tuples or NumPy arrays.
    """
    rules, options = find_rules(game), as_options(options)
    case = rules.complete(rules.given(inputs, parameters))
    played, budget, approach = Game(rules, case), budget_of(options), approach_of(options)
    details = Details(line=options.line, moves=options.moves, grundy=options.grundy, limit=options.limit)

    def work() -> Solution:
        played.require_valid(case)
        solution = find_solution(played, case, budget, approach, details)
        spot_check = SpotCheck(rules)
        if solution.method == "formula" and (plain := spot_check.plain_answer(case, "formula")) is not None:
            if is_close(plain, solution.answer):
                return solution
            solution = find_solution(played, case, budget, approach._replace(search=True), details)
        is_confirmed = solution.method == "search" and spot_check.confirms(case, solution.answer, "search")
        if solution.method == "search" and approach.uses_formula(played, case):
            claimed = played.formula(case)
            if not is_close(claimed, solution.answer):
                options.tell(f"the formula in {rules.name} gives {claimed}, but the rules give {solution.answer}")
        return solution if is_confirmed else replace(solution, trusted=trusted_by(rules, solution.method))

    return with_picture(budget.run(work), rules, case)
