"""solve: the answer for one input, with its reason and a best move."""

from dataclasses import replace
from itertools import islice
from typing import Any

from perfectplay.api.describe import GameLike, find_rules
from perfectplay.api.options import Options, OptionsLike, as_options
from perfectplay.model.budget import Budget
from perfectplay.model.game import Game
from perfectplay.model.move import Answer
from perfectplay.model.results import Solution
from perfectplay.model.rules import Case
from perfectplay.model.wording import plural
from perfectplay.solving.advisor import Advisor, Standing, listing_limit
from perfectplay.solving.advisors import FormulaAdvisor, SearchAdvisor, choose_advisor
from perfectplay.solving.answers import Answers, has_formula, searched_answer

LINE_MOVES = 200


def solve(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Solution:
    """Who wins with best play, or the score, and how.

    `game` is a built-in game's name, a path, a module or a bare `moves` function. Inputs go by position or
    by name, parameters by name. Lists may be lists, tuples or NumPy arrays.
    """
    rules, options = find_rules(game), as_options(options)
    case = rules.complete(rules.given(inputs, parameters))
    budget = Budget(options)
    return budget.run(lambda: _solve(Game(rules, case), case, options, budget))


def _solve(game: Game, case: Case, options: Options, budget: Budget) -> Solution:
    game.require_valid(case)
    detailed = options.line or options.moves
    claimed = game.formula(case) if has_formula(game, case, options) and not game.rules.expert else None
    if claimed is not None and not detailed and not options.grundy:
        reason = f"The formula in {game.rules.name} says so. A formula gives no move; search does."
        return Solution(claimed, "formula", reason)
    advisor = choose_advisor(game, case, options, budget, detailed)
    start = Standing(game.start(case))
    answer = searched_answer(advisor.solver, start.position) if isinstance(advisor, SearchAdvisor) else None
    solution = _advised(advisor, start, advisor.answer(start) if answer is None else answer, options)
    if claimed not in (None, solution.answer):
        options.tell(f"the formula in {game.rules.name} gives {claimed}, but the rules give {solution.answer}")
    if isinstance(advisor, FormulaAdvisor):
        solution = replace(solution, reason=game.expert("reason", game.inputs(case)))
        if options.grundy:
            solution = replace(solution, grundy=int(Answers(game.rules, options, budget).answer(case)))
        return solution
    assert isinstance(advisor, SearchAdvisor)
    grundy = advisor.solver.grundy(start.position.state) if options.grundy else None
    return replace(
        solution,
        reason=_searched_reason(advisor, start, solution),
        bounded="bound" in game.rules.hooks,
        grundy=grundy,
        positions=advisor.solver.positions,
    )


def _advised(advisor: Advisor, start: Standing, answer: Answer, options: Options) -> Solution:
    best = advisor.best(start.position)
    solution = Solution(
        answer=answer,
        method=advisor.method,
        reason="",
        best_move=None if best is None else advisor.advice(start, best),
        distance=advisor.distance(start.position),
    )
    if options.line:
        line, end = advisor.line(start, options.limit or listing_limit(start, LINE_MOVES))
        solution = replace(solution, line=line, line_end=end)
    if options.moves:
        most = options.limit or listing_limit(start)
        moves = tuple(islice(advisor.moves(start), most + 1))
        solution = replace(solution, moves=moves[:most], moves_cut=len(moves) > most)
    return solution


def _searched_reason(advisor: SearchAdvisor, start: Standing, solution: Solution) -> str:
    game, solver = advisor.game, advisor.solver
    value, rank = solver.worth(start.position)
    if game.rules.ask == "moves":
        return "That many first moves leave P2 a lost position."
    if solution.best_move is None:
        ended = game.outcome(start.position) is not None
        return "The game is over before it starts." if ended else "P1 has no legal move."
    if game.rules.scoring:
        return f"P1 can make sure of a margin of {value}, and P2 can hold it to that."
    if "parts" in game.rules.hooks:
        values = [solver.grundy(part) for part in game.parts(start.position.state)]
        summed = f"The parts have Grundy values {', '.join(map(str, values))}. " * (1 < len(values) <= 12)
        whole = solver.grundy(start.position.state)
        return f"{summed}The Grundy value is {whole}, and " + ("a move makes it 0." if whole else "no move keeps it 0.")
    if value == 0:
        return "Neither player can force a win" + (", and play may go on for ever." if solver.cyclic else ".")
    if solver.cyclic and rank is None:
        return f"Play need never end, and endless play goes to {solution.answer}."
    length = f" Best play lasts {plural(solution.distance, 'move')}." if solution.distance else ""
    if value > 0:
        return f"P1 has a move after which every reply of P2 loses.{length}"
    return f"Whatever P1 plays, P2 has a winning reply.{length}"
