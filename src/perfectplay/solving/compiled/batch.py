"""Answering many cases of a file at once, with a compiled reader and the formula or a table."""

import re
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from perfectplay.formats.backlog import Backlog
from perfectplay.formats.input_stream import InputStream
from perfectplay.model.game import Game
from perfectplay.model.layout import Layout
from perfectplay.model.limits import Totals
from perfectplay.model.move import Answer, is_close
from perfectplay.model.results import Method
from perfectplay.model.rules import REQUIRED, Case
from perfectplay.search.tables.race import may_have_a_table, meaning_for
from perfectplay.solving.answers import Answers
from perfectplay.solving.compiled.schedule import Schedule

if TYPE_CHECKING:
    from perfectplay.search.tables.program import Running
    from perfectplay.solving.compiled.file_program import FileProgram

FORMULA_BYTES, TABLE_BYTES = 1 << 18, 1 << 24
"""How much text one run takes. Each run of a table fills that anew."""
RUN_SECONDS = 5
"""The time after which a run ends with its present case, so that answers keep coming."""
FILLING_SECONDS = 2
"""How far a table may fall behind the pace of search."""
REMEMBERED_CASES = 100
"""How many of the latest cases a table's bounds are taken from."""
MOST_PROGRAMS = 4
"""How often a table is made, where cases keep outgrowing its bounds."""
CHECKED_CASES, CHECKED_BYTES, CHECKING_SECONDS = 20, 20_000, 0.5
"""How much of a new program's work Python does too, to compare the answers."""
NAMED_BYTES = 1000
"""How much of the end of a line is searched for name=value."""


class _Check(NamedTuple):
    answers: deque[Answer]
    deadline: float


class CompiledBatch:
    """The compiled reader of one file. It answers what is plainly right, and leaves each other case to Python."""

    def __init__(
        self, answers: Answers, source: InputStream, layout: Layout | None, may_start: Callable[[], bool]
    ) -> None:
        self._answers, self._layout, self._may_start = answers, layout, may_start
        self._is_a_file = bool(source.size)  # What is typed or piped must not be waited for without need.
        rules, approach = answers.rules, answers.approach
        self._method: Method = "formula" if "formula" in rules.hooks and not approach.search else "search"
        if self._method == "search":
            self._is_possible = may_have_a_table(rules, answers.budget, approach.compiled)
            self._meaning = meaning_for(rules)
        else:
            self._is_possible = approach.compiled is not False and not (rules.expert and rules.expert.covers)
            self._meaning = Game(rules, dict.fromkeys(rules.arguments)).claimed
        self._is_possible &= not (answers.grundy or rules.global_state or rules.memos)
        self._schedule = Schedule(source, self._method == "formula")
        self._seen: deque[Case] = deque(maxlen=REMEMBERED_CASES)
        self._program: FileProgram | None = None
        self._programs_made = 0
        self._check: _Check | None = None
        self._ahead: Running | None = None
        """The run on the next text, which goes on while the last answers are written."""

    @property
    def is_due(self) -> bool:
        """Whether the next cases are for compiled code."""
        has_its_turn = self._is_possible and self._schedule.cases_for_python <= 0 and self._may_start()
        return has_its_turn and (self._programs_made > 0 or self._schedule.is_worth_compiling)

    def note(self, case: Case, answer: Answer, seconds: float) -> None:
        """Learns of a case that Python has answered."""
        self._seen.append(case)
        self._schedule.count_python_case(seconds)
        if self._check and not is_close(self._check.answers.popleft(), answer):
            self._is_possible = False
            self._answers.budget.tell("compiled code has differed from Python, so the rest is answered in Python")
        if self._check and (not self._check.answers or time.monotonic() > self._check.deadline):
            self._check, self._schedule.cases_for_python = None, 0

    def take(self, backlog: Backlog, known: Mapping[str, Any], most: int, totals: Totals | None) -> list[Answer]:
        """Answers up to `most` cases from the backlog. If it answers none, the next is for Python."""
        may_grow = self._schedule.has_backed_off and self._programs_made < MOST_PROGRAMS
        if may_grow and self._program and self._program.is_outgrown_by(self._seen):
            self._program = None
        if not (running := self._finished(backlog, known, most)):
            return []
        outcome, answers = running.outcome(), self._as_answers(running.results())
        if answers is None or (totals and not totals.try_to_add(outcome.sums)):  # Python will say what is wrong.
            self._is_possible = False
            return []
        backlog.pass_over(outcome.bytes, outcome.lines)
        if outcome.has_failed or not outcome.cases:
            self._schedule.back_off(outcome.cases)
        elif self._is_a_file and outcome.cases < most and self._method == "formula":
            self._ahead = self._started(backlog.text(FORMULA_BYTES), most - outcome.cases)
        self._answers.method = self._method
        return answers

    def _finished(self, backlog: Backlog, known: Mapping[str, Any], most: int) -> "Running | None":
        """Runs the program on enough of the backlog for one case at least."""
        wanted = 1 if not self._is_a_file else FORMULA_BYTES if self._method == "formula" else TABLE_BYTES
        running, self._ahead = self._ahead, None
        while text := backlog.text(wanted):
            if text.isspace():
                backlog.pass_over(len(text), text.count(b"\n"))
                running = None
                continue
            if not self._program:
                self._prepare(text, known)
            if not self._program or self._schedule.cases_for_python > 0:
                break
            running = running or self._started(text, most)
            if self._is_a_file:
                backlog.read_ahead(wanted)
            outcome = running.outcome()
            if outcome.cases or not outcome.has_run_dry or len(text) < wanted:
                return running
            running, wanted = None, 2 * len(text) if self._is_a_file or len(text) > FORMULA_BYTES else len(text) + 1
        return None

    def _prepare(self, text: bytes, known: Mapping[str, Any]) -> None:
        """Makes the program if it can, and has Python answer its first cases too."""
        from perfectplay.solving.compiled.file_program import file_program

        rules, layout = self._answers.rules, self._layout
        if layout:
            named, read = [], layout.names.difference(layout.shared)
        else:
            named = re.findall(r" (\w+)=", text.lstrip().partition(b"\n")[0][-NAMED_BYTES:].decode("latin-1"))
            read = {*named, *(one.name for one in rules.inputs)} - known.keys()
        fixed = {name: one.default for name, one in rules.arguments.items() if name not in read} | dict(known)
        is_checked = self._seen or all(type(value) is int for value in fixed.values())  # The reader checks only those.
        are_parameters = {*named} <= {one.name for one in rules.parameters} - known.keys()
        if REQUIRED in fixed.values() or not is_checked or not are_parameters:
            self._schedule.back_off()
            return
        self._programs_made += 1
        cases = None if self._method == "formula" else self._seen
        self._program = file_program(self._answers, layout, named, fixed, cases)
        self._is_possible = self._program is not None
        sample = text[: text.rfind(b"\n", 0, CHECKED_BYTES) + 1]
        if self._program and (answers := self._as_answers(self._started(sample, CHECKED_CASES).results())):
            self._check = _Check(deque(answers), time.monotonic() + CHECKING_SECONDS)
            self._schedule.cases_for_python = len(answers)

    def _started(self, text: bytes, most: int) -> "Running":
        from perfectplay.search.tables.program import Input, Running

        assert self._program
        budget, began, pace = self._answers.budget, time.monotonic(), self._schedule.pace
        cases_before, case_began = 0, began

        def goes_on(cases_done: int, megabytes: float) -> bool:
            nonlocal cases_before, case_began
            now = time.monotonic()
            if cases_done > cases_before:
                cases_before, case_began = cases_done, now
            if self._method == "search" and now > began + FILLING_SECONDS + pace * (cases_done + 1):
                self._is_possible = False  # The table has many cells that search never comes to.
            return self._is_possible and now < case_began + budget.seconds and megabytes < budget.memory_left

        given = Input(self._program.arguments, text, most, by_lines=self._layout is None)
        return Running(self._program.native, given, goes_on, RUN_SECONDS)

    def _as_answers(self, results: list[Any]) -> list[Answer] | None:
        """Returns the answers that a program's results stand for, or None if one stands for none."""
        meanings: dict[Any, Any] = {result: self._meaning(result) for result in set(results)}
        if None in meanings.values():
            return None
        is_same = all(type(result) is type(answer) and result == answer for result, answer in meanings.items())
        return results if is_same else list(map(meanings.__getitem__, results))
