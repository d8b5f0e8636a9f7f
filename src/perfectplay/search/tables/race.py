"""Racing a long search against a table, which is made and filled on another core."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from perfectplay.model.budget import Budget
from perfectplay.model.game import Game
from perfectplay.model.move import Answer
from perfectplay.model.rules import OWN_POINTS, Case, Rules
from perfectplay.model.watchdog import Watch
from perfectplay.search.programs.plan import Wanted, wanted_for

Result = TypeVar("Result")
HEAD_START_SECONDS, LATER_HEAD_START_SECONDS = 1.5, 0.1
"""How long search runs alone: at first, and once a table has won."""
SWITCH_SECONDS = 0.0005
"""How long a thread waits for the GIL. At the usual 5 ms, the passes would slow native search by half."""


def may_have_a_table(rules: Rules, budget: Budget, compiled: bool | None) -> bool:
    """Whether a table may stand in for search. A table neither counts positions nor checks which players score."""
    counts_positions = budget.max_native_positions < sys.maxsize
    return compiled is not False and not counts_positions and rules.ask not in OWN_POINTS


def meaning_for(rules: Rules) -> Callable[[Any], Answer | None]:
    """Returns the function that gives the answer that a table's result stands for, or None."""
    game = Game(rules, dict.fromkeys(rules.arguments))
    return game.answer if wanted_for(rules) == "first_value" else game.claimed


class _TableHasWon(Exception):
    """Breaks off the search."""


class Race:
    """The races for the cases of one game. A table gives the answer, or if it `finds_a_move` what SolvedStart takes."""

    def __init__(self, rules: Rules, budget: Budget, finds_a_move: bool = False) -> None:
        self._rules, self._budget = rules, budget
        self._wanted: Wanted = "value_and_move" if finds_a_move else wanted_for(rules)
        self.has_won = False
        self._refused: set[object] = set()

    def run(
        self, case: Case, search: Callable[[], Result], has_cycles: Callable[[], bool], taken: Callable[[Any], Result]
    ) -> Result:
        """Returns what `search` gives, or else what `taken` makes of the table's result."""
        starts_at = time.monotonic() + (LATER_HEAD_START_SECONDS if self.has_won else HEAD_START_SECONDS)
        is_over, results, threads = threading.Event(), list[Any](), list[threading.Thread]()

        def fill() -> None:
            with _quick_switches():
                results.extend(self.results([case], has_cycles(), is_over.is_set))

        def poll() -> Exception | None:
            if not threads and time.monotonic() > starts_at:
                threads.append(threading.Thread(target=fill, name="perfectplay-table", daemon=True))
                threads[0].start()
            return _TableHasWon() if results else None

        try:
            return Watch(poll).run(search)
        except _TableHasWon:
            self.has_won = True
            return taken(results[0])
        finally:
            is_over.set()

    def results(self, cases: list[Case], has_cycles: bool, is_over: Callable[[], bool]) -> Iterator[Any]:
        """Yields the result for each case in turn, for as long as a table gives one."""
        from perfectplay.compiler.backends.native.toolchain import find_compiler
        from perfectplay.search.tables.program import Input, Running
        from perfectplay.search.tables.signature import assumptions_for, words_of
        from perfectplay.search.tables.table import Table

        def goes_on(cases_done: int, megabytes: float) -> bool:
            return not is_over() and megabytes < self._budget.memory_left - self._budget.max_memory / 2

        if has_cycles and self._wanted == "value_and_move":  # A move that keeps the value may only go round.
            return
        compiler, assumptions = find_compiler(), None
        try:
            assumptions = assumptions_for(self._rules, cases)
            if not compiler or (assumptions, has_cycles) in self._refused:
                return
            table = Table(self._rules, assumptions, self._wanted, has_cycles)
            program = table.compiled(compiler, is_over)
        except TimeoutError:
            return
        except Exception:  # Search goes on, whatever keeps the rules from being compiled.
            self._refused.add((assumptions, has_cycles))
            return
        for case in cases:
            arguments = words_of([one.type for one in assumptions], [case[one.name] for one in assumptions])
            found = Running(program, Input(arguments), goes_on).results()
            if found and self._wanted != "value_and_move":
                found[0] = meaning_for(self._rules)(found[0])
            if not found or found[0] is None:
                return
            yield found[0]


@contextmanager
def _quick_switches() -> Iterator[None]:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(min(usual, SWITCH_SECONDS))
    try:
        yield
    finally:
        if usual > SWITCH_SECONDS:  # Else another thread has changed it, and will change it back.
            sys.setswitchinterval(usual)
