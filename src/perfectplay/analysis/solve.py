"""solve: the answer for one input, with its reason and a best move."""

from dataclasses import replace
from itertools import islice
from typing import Any

from perfectplay.analysis.advisor import Advisor, FormulaAdvisor, Standing, cells
from perfectplay.analysis.catalogue import GameLike, find_rules
from perfectplay.rules.game import Game
from perfectplay.rules.options import Options, OptionsLike, as_options
from perfectplay.rules.results import Solution

LINE_MOVES = 200
LISTED_MOVES = 10_000
LISTED_CELLS = 5_000_000


def solve(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Solution:
    """Who wins with best play, or the score, and how.

    `game` is a built-in game's name, a path, a module or a bare `moves` function. Inputs go by position or
    by name, parameters by name. Lists may be lists, tuples or NumPy arrays.
    """
    rules, options = find_rules(game), as_options(options)
    case = rules.complete(rules.given(inputs, parameters))
    played = Game(rules, case)
    played.require_valid(case)
    reason = played.expert("reason", played.inputs(case))
    return _solution(FormulaAdvisor(played), Standing(played.start(case)), reason, options)


def listing_limit(standing: Standing, most: int = LISTED_MOVES) -> int:
    return max(10, min(most, LISTED_CELLS // cells(standing.position.state)))


def _solution(advisor: Advisor, start: Standing, reason: str, options: Options) -> Solution:
    answer = advisor.answer(start)
    best = advisor.best(start.position)
    solution = Solution(
        answer=answer,
        method=advisor.method,
        reason=reason,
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
