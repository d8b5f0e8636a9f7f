"""The rules' own answers, with a cap on the work for each input and a clock on the whole."""

import time
from collections.abc import Callable

from perfectplay.model.budget import Budget
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import LimitError, OutOfRange
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.search.engines import compile_ahead
from perfectplay.solving.answers import Answers
from perfectplay.solving.approach import Approach


class BruteForce:
    """Work is counted in moves, so which inputs finish does not depend on the machine."""

    def __init__(self, rules: Rules, limits: Budget, *, compiled: bool = False, grundy: bool = False) -> None:
        self.rules, self.limits, self.compiled, self.grundy = rules, limits, compiled, grundy
        self.budget = limits.metered()
        self.answers = Answers(rules, self.budget, Approach(search=True, compiled=compiled), grundy)
        if compiled:
            compile_ahead(rules)

    def answer(self, case: Case, work: int = HUGE) -> Answer | None:
        """None if search cannot finish."""
        self.budget.max_work = self.budget.work + work
        try:
            return self.answers.answer(case)
        except (LimitError, OutOfRange):
            return None

    def until(self, deadline: float, work: Callable[[], object]) -> bool:
        """Do `work`, and cut it short at the deadline or when memory runs out. Says whether it finished."""
        self.budget.seconds = deadline - time.monotonic()
        try:
            if self.budget.seconds > 0:
                self.budget.run(work)
                return True
        except LimitError:
            self.answers.forget()  # An interruption can leave a table half updated.
        return False

    def report(self, progress: str) -> None:
        if self.limits.progress:
            self.limits.progress(progress)
