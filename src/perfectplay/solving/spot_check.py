"""Holding what a rules file claims to its plain rules, wherever that takes only a moment."""

from perfectplay.formats.display import write_case
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError, RulesError
from perfectplay.model.move import Answer, answer_text, is_close
from perfectplay.model.results import Method
from perfectplay.model.rules import SHORTCUTS, Case, Rules
from perfectplay.shapes.unknown import cells
from perfectplay.solving.answers import Answers
from perfectplay.solving.approach import Approach

WORK, ALL_WORK = 60_000, 200_000
"""The moves that one input may take, which is about a tenth of a second, and those for a whole command."""
INPUT_WORK = 50
CELLS_A_MOVE = 20
SECONDS = 1
"""The time limit, which stops only rules that are slow where no work is counted."""
LARGEST_SIZE = 10**6
"""The largest input that is tried. Rules may do uncounted work in proportion, as in `range(n)`."""
MOST_UNFINISHED = 3


def trusted_by(rules: Rules, method: Method) -> tuple[str, ...]:
    """Returns the hooks that an answer leans on. A built-in game's have proofs and tests of their own."""
    if rules.expert:
        return ()
    return ("formula",) if method == "formula" else tuple(name for name in SHORTCUTS if name in rules.hooks)


class SpotCheck:
    """Checks the answers of one command by search in Python, with no formula and no shortcut."""

    def __init__(self, rules: Rules, grundy: bool = False) -> None:
        self._rules, self._grundy = rules, grundy
        self._budget = Budget(seconds=SECONDS).metered()
        self._plain = Answers(rules.without(*SHORTCUTS), self._budget, Approach(search=True, compiled=False), grundy)
        self._unfinished = 0
        self.is_spent = not (trusted_by(rules, "search") or (not rules.expert and "formula" in rules.hooks))
        """Whether no further input will be searched."""

    def plain_answer(self, case: Case, method: Method) -> Answer | None:
        """Returns the answer of plain search, or None if that takes too long or the method trusts nothing."""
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
            f"it leads to {answer_text(answer)}, but the rules alone give {answer_text(plain)}. "
            "Run check to find out where."
        )
