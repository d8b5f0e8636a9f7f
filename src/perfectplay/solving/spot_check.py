"""Holding what a rules file claims to its plain rules, wherever that takes only a moment."""

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError, RulesError
from perfectplay.model.move import Answer, as_words, is_close
from perfectplay.model.results import Method
from perfectplay.model.rules import SHORTCUTS, Case, Rules
from perfectplay.notation.write import write_case
from perfectplay.shapes.unknown import cells
from perfectplay.solving.answers import Answers
from perfectplay.solving.approach import Approach

WORK, ALL_WORK = 60_000, 200_000
"""The moves for one input, and for all those of a command. The first take about a tenth of a second."""
INPUT_WORK = 50
CELLS_A_MOVE = 20
SECONDS = 1
"""This stops only rules that are slow where no work is counted."""
LARGEST_SIZE = 10**6
"""Rules may take time and memory in proportion to a number, as in `range(n)`, before any work is counted."""
MOST_UNFINISHED = 3


def trusted_by(rules: Rules, method: Method) -> tuple[str, ...]:
    """The claims that an answer leans on. Those of a built-in game have proofs and tests of their own."""
    if rules.expert:
        return ()
    return ("formula",) if method == "formula" else tuple(name for name in SHORTCUTS if name in rules.hooks)


class SpotCheck:
    """One for a command. It searches in Python, with no formula and no shortcut."""

    def __init__(self, rules: Rules, grundy: bool = False) -> None:
        self._rules, self._grundy = rules, grundy
        self._budget = Budget(seconds=SECONDS).metered()
        self._plain = Answers(rules.without(*SHORTCUTS), self._budget, Approach(search=True, compiled=False), grundy)
        self._unfinished = 0
        self.is_spent = not (trusted_by(rules, "search") or (not rules.expert and "formula" in rules.hooks))
        """Whether no further input will be searched."""

    def plain_answer(self, case: Case, method: Method) -> Answer | None:
        """None if it takes more than a moment, or if an answer by this method trusts nothing."""
        if self.is_spent or not trusted_by(self._rules, method):
            return None
        budget, answer = self._budget, None
        budget.max_work = budget.add_work(INPUT_WORK) + WORK // (1 + cells(tuple(case.values())) // CELLS_A_MOVE)
        if self._rules.size_of(case) <= LARGEST_SIZE:
            try:
                answer = self._plain.answer(case)
            except (LimitError, RulesError):  # Plain search may go where the rules were never meant to.
                self._unfinished += 1
        self.is_spent = self._unfinished >= MOST_UNFINISHED or budget.work > ALL_WORK
        return answer

    def confirms(self, case: Case, answer: Answer, method: Method) -> bool:
        """Whether plain search gives the same answer. Raises RulesError if it gives another."""
        plain = self.plain_answer(case, method)
        if plain is None or is_close(answer, plain):
            return plain is not None
        names = trusted_by(self._rules, method)
        raise RulesError(
            f"{self._rules.hooks[names[0]].place}: {' or '.join(names)} is false. On {write_case(self._rules, case)} "
            f"it leads to {as_words(answer)}, but the rules alone give {as_words(plain)}. Run check to find out where."
        )
