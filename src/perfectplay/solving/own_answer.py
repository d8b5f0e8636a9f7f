"""A rules file's own `answer`, and the `solve` that it is handed."""

from collections.abc import Callable
from typing import Any

from perfectplay.model.domain import HUGE
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.faults import fault, raised
from perfectplay.model.game import FREE_ANSWERS, Game, free_answer
from perfectplay.model.move import Answer, Position
from perfectplay.model.results import Solution
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief
from perfectplay.search.solver import Solver
from perfectplay.solving.advisor import ScoredPosition
from perfectplay.solving.details import Details, searched_solution
from perfectplay.solving.questions import searched_answer
from perfectplay.solving.search_advisor import SearchAdvisor

Ask = Callable[[Case, Callable[[Solver, Position], Any], bool], Any]
"""A function that puts a question to the solver of a case. Its last argument asks for distances to be measured."""


def own_answer(game: Game, case: Case, ask: Ask) -> Answer:
    rules, hook = game.rules, game.rules.hooks["answer"]
    failures: list[BaseException] = []

    def guarded(inner: Case, question: Callable[[Solver, Position], Any], measured: bool) -> Any:
        try:
            return ask(inner, question, measured)
        except PerfectPlayError as error:  # The hook may catch it, and go on to a wrong answer.
            failures.append(error)
            raise

    def solve(*inputs: Any, **parameters: Any) -> Solution:
        return _LazySolution(case | rules.given(inputs, parameters), guarded, "bound" in rules.hooks)

    arguments = game.inputs(case, "answer")
    try:
        result = game.function("answer")(solve, *arguments)
    except (Exception, SystemExit) as error:
        raise failures[0] if failures else raised(hook, arguments, error) from None
    if failures:
        raise failures[0]
    answer = free_answer(result)
    if answer is None:
        raise fault(hook, arguments, f"returned {brief(result)}, not {FREE_ANSWERS}.")
    return answer


class _LazySolution(Solution):
    """A Solution whose fields are found when they are read, as a hook mostly reads only the answer."""

    def __init__(self, case: Case, ask: Ask, bounded: bool) -> None:
        vars(self).update(_case=case, _ask=ask, method="search", bounded=bounded, trusted=())
        vars(self)["answer"] = ask(case, searched_answer, False)

    def __repr__(self) -> str:
        """Shows only the answer, as the other fields would take searches, and the game may not have them all."""
        return f"Solution(answer={self.answer!r}, method={self.method!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _LazySolution) and vars(self)["_case"] == vars(other)["_case"]

    def __hash__(self) -> int:
        return hash(self.answer)

    def __getattribute__(self, name: str) -> Any:
        known = object.__getattribute__(self, "__dict__")
        if name not in known and name in _DETAILS:
            details = _DETAILS[name]

            def question(solver: Solver, start: Position) -> Any:
                return getattr(searched_solution(SearchAdvisor(solver), ScoredPosition(start), details), name)

            known[name] = known["_ask"](known["_case"], question, name != "grundy")
        return object.__getattribute__(self, name)


_DETAILS = {
    **dict.fromkeys(("reason", "best_move", "distance", "positions"), Details()),
    **dict.fromkeys(("line", "line_end"), Details(line=True, limit=HUGE)),
    **dict.fromkeys(("moves", "moves_cut"), Details(moves=True, limit=HUGE)),
    "grundy": Details(grundy=True),
}
