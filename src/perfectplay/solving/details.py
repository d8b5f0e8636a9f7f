"""A Solution from an advisor: the answer, a best move, and whatever else is asked for."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from perfectplay.model.move import Answer
from perfectplay.model.results import Solution
from perfectplay.solving.advisor import Advisor, ScoredPosition, listing_limit
from perfectplay.solving.questions import searched_answer
from perfectplay.solving.reasons import searched_reason
from perfectplay.solving.search_advisor import SearchAdvisor

LINE_MOVES = 200


class Details(NamedTuple):
    """What a Solution is to hold beyond the answer and a best move."""

    line: bool = False
    moves: bool = False
    grundy: bool = False
    limit: int | None = None


def searched_solution(advisor: SearchAdvisor, start: ScoredPosition, details: Details) -> Solution:
    solver = advisor.solver
    solution = advised_solution(advisor, start, searched_answer(solver, start.position), details)
    return replace(
        solution,
        grundy=solver.grundy(start.position.state) if details.grundy else None,
        reason=searched_reason(solver, start.position, solution),
        bounded="bound" in solver.game.rules.hooks,
        positions=solver.positions,
    )


def advised_solution(advisor: Advisor, start: ScoredPosition, answer: Answer, details: Details) -> Solution:
    best = advisor.best(start.position)
    solution = Solution(
        answer=answer,
        method=advisor.method,
        reason="",
        best_move=None if best is None else advisor.advice(start, best),
        distance=advisor.distance(start.position),
    )
    if details.line:
        line, end = advisor.line(start, details.limit or listing_limit(start, LINE_MOVES))
        solution = replace(solution, line=line, line_end=end)
    if details.moves:
        most = details.limit or listing_limit(start)
        moves = tuple(islice(advisor.moves(start), most + 1))
        solution = replace(solution, moves=moves[:most], moves_cut=len(moves) > most)
    return solution
