"""The rules' own answers, with a cap on the work for each input and a clock on the whole."""

import time
from collections.abc import Callable
from dataclasses import replace

from perfectplay.api.options import Options
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError, OutOfRange
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.solving.answers import Answers


class BruteForce:
    """Work is counted in moves, so which inputs finish does not depend on the machine."""

    def __init__(self, rules: Rules, options: Options) -> None:
        self.rules = rules
        options = replace(options, search=True, progress=None)
        self.budget = Budget(options, metered=True)
        self.answers = Answers(rules, options, self.budget)
        if options.compile:
            from perfectplay.search.compiled.build import build

            build(rules)  # Before the clock starts.

    def answer(self, case: Case, work: int) -> Answer | None:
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
