"""The answer for one case, by formula, by search, or by the rules' own `answer`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from perfectplay.model.budget import Budget
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position, as_number
from perfectplay.model.results import Solution
from perfectplay.model.rules import Case
from perfectplay.search.solver import Solver
from perfectplay.search.tables.first_move import SolvedStart
from perfectplay.search.tables.race import Race, may_have_a_table
from perfectplay.solving.advisor import ScoredPosition
from perfectplay.solving.answers import Answers
from perfectplay.solving.approach import Approach
from perfectplay.solving.choice import choose_advisor
from perfectplay.solving.details import Details, advised_solution, searched_solution
from perfectplay.solving.own_answer import own_answer
from perfectplay.solving.search_advisor import SearchAdvisor


def find_solution(game: Game, case: Case, budget: Budget, approach: Approach, details: Details) -> Solution:
    measured = details.line or details.moves
    if approach.uses_formula(game, case) and not game.rules.expert and not (measured or details.grundy):
        reason = f"The formula in {game.rules.name} says so. A formula gives no move; search does."
        return Solution(game.formula(case), "formula", reason)
    if "answer" in game.rules.hooks:
        return _by_own_answer(game, case, budget, approach, details)
    advisor = choose_advisor(game, case, budget, approach, measured or game.rules.ask == "length")
    start = ScoredPosition(game.start(case))
    if isinstance(advisor, SearchAdvisor):
        return _by_search(advisor.solver, case, start, details, approach)
    return replace(
        advised_solution(advisor, start, advisor.answer(start), details),
        reason=game.expert("reason", game.inputs(case)),
        grundy=as_number(Answers(game.rules, budget, approach, grundy=True).answer(case)) if details.grundy else None,
    )


def _by_search(solver: Solver, case: Case, start: ScoredPosition, details: Details, approach: Approach) -> Solution:
    """Searches, and races a table against that where the answer and a best move are all that is wanted."""
    rules, budget = solver.game.rules, solver.budget

    def solution(by: Solver) -> Solution:
        return searched_solution(SearchAdvisor(by), start, details)

    is_plain = rules.asks_value and "parts" not in rules.hooks and not (details.line or details.moves or details.grundy)
    if not is_plain or not may_have_a_table(rules, budget, approach.compiled):
        return solution(solver)
    return Race(rules, budget, finds_a_move=True).run(
        case,
        lambda: solution(solver),
        has_cycles=lambda: solver.cyclic,
        taken=lambda found: solution(SolvedStart(solver, start.position, *found)),
    )


def _by_own_answer(game: Game, case: Case, budget: Budget, approach: Approach, details: Details) -> Solution:
    """Runs the file's `answer`. Moves and a line are for the game from these inputs, if it solves that."""
    answers = Answers(game.rules, budget, approach._replace(search=True))
    wants_advice = details.line or details.moves or details.grundy

    def ask(inner: Case, question: Callable[[Solver, Position], Any], measured: bool) -> Any:
        nonlocal wants_advice
        wants_advice = wants_advice or inner == case
        return answers.ask(inner, question, measured)

    def advised(solver: Solver, start: Position) -> Solution:
        return searched_solution(SearchAdvisor(solver), ScoredPosition(start), details)

    def from_a_table(answer: Answer) -> Answer:
        nonlocal wants_advice
        wants_advice = False  # Search would take as long as ever to find a move.
        return answer

    search = partial(own_answer, game, case, ask)
    if wants_advice or not may_have_a_table(game.rules, budget, approach.compiled):
        answer = search()
    else:
        answer = Race(game.rules, budget).run(case, search, lambda: answers.has_met_a_cycle, from_a_table)
    reason = f"That is what answer, in {game.rules.name}, makes of the games that it solves."
    solution = Solution(answer, "search", reason, bounded="bound" in game.rules.hooks)
    if wants_advice:
        solution = answers.ask(case, advised, measured=details.line or details.moves)
    return replace(solution, answer=answer, reason=reason, positions=budget.count())
