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
from perfectplay.search.tables.race import may_have_a_table
from perfectplay.solving.answers import Answers

if TYPE_CHECKING:
    from perfectplay.search.tables.program import Running
    from perfectplay.solving.compiled.file_program import FileProgram

LARGE_BYTES = 1 << 19
"""The size of a file that Python would read for about as long as compiling takes."""
SLOW_SECONDS, TELLING_SECONDS = 2, 0.3
"""The time in Python after which any file is worth compiling for, and that after which its pace tells."""
FORMULA_BYTES, TABLE_BYTES = 1 << 18, 1 << 24
"""How much text one run takes. Each run of a table fills that anew."""
RUN_SECONDS = 5
"""The time after which a run ends with its present case, so that answers keep coming."""
REMEMBERED_CASES = 100
"""How many of the latest cases a table's bounds are taken from."""
CHECKED_CASES, CHECKED_BYTES, CHECKING_SECONDS = 20, 20_000, 0.5
"""How much of a new program's work Python does too, to compare the answers."""
WORTHWHILE_CASES = 500
"""The fewest cases in a run after which the program is tried again at once."""
MOST_TABLES = 4
FILLING_SECONDS = 2
"""How far a table may fall behind the pace of search."""
READING_SECONDS = 30e-6
"""About how long Python takes to read a small case and to write its answer."""


class _Check(NamedTuple):
    answers: deque[Answer]
    deadline: float


class CompiledBatch:
    """The compiled reader of one file. It answers what is plainly right, and leaves each other case to Python."""

    def __init__(
        self, answers: Answers, source: InputStream, layout: Layout | None, may_start: Callable[[], bool]
    ) -> None:
        self._answers, self._source, self._layout, self._may_start = answers, source, layout, may_start
        rules, approach = answers.rules, answers.approach
        self.method: Method = "formula" if "formula" in rules.hooks and not approach.search else "search"
        if self.method == "search":
            self._is_possible = may_have_a_table(rules, answers.budget, approach.compiled)
        else:
            self._is_possible = approach.compiled is not False and not (rules.expert and rules.expert.covers)
        self._is_possible &= not (answers.grundy or rules.global_state or rules.memos)
        self._game = Game(rules, dict.fromkeys(rules.arguments))
        self._seen: deque[Case] = deque(maxlen=REMEMBERED_CASES)
        self._python_seconds, self._python_cases = 0.0, 0
        self._program: FileProgram | None = None
        self._check: _Check | None = None
        self._ahead: Running | None = None
        """The run on the next text, which goes on while the last answers are written."""
        self._pause = self._last_pause = self._tables = 0

    @property
    def is_due(self) -> bool:
        """Whether the next cases are for compiled code."""
        if not self._is_possible or self._pause > 0 or not self._may_start():
            return False
        source, seconds = self._source, self._python_seconds
        size = source.size or source.read_bytes
        if self._program or seconds > SLOW_SECONDS or (self.method == "formula" and size > LARGE_BYTES):
            return True
        return seconds > TELLING_SECONDS and seconds * size > 2 * SLOW_SECONDS * source.read_bytes

    def note(self, case: Case, answer: Answer, seconds: float) -> None:
        """Learns of a case that Python has answered."""
        self._seen.append(case)
        self._python_seconds += seconds + READING_SECONDS
        self._python_cases += 1
        self._pause -= 1
        if self._check and not is_close(self._check.answers.popleft(), answer):
            self._is_possible = False
            self._answers.budget.tell("compiled code has differed from Python, so the rest is answered in Python")
        if self._check and (not self._check.answers or time.monotonic() > self._check.deadline):
            self._check, self._pause = None, 0

    def take(self, backlog: Backlog, known: Mapping[str, Any], most: int, totals: Totals | None) -> list[Answer]:
        """Answers up to `most` cases from the backlog. If it answers none, the next is for Python."""
        if (
            self._last_pause
            and self._tables < MOST_TABLES
            and self._program
            and self._program.is_outgrown_by(self._seen)
        ):
            self._program = None
        if not (running := self._finished(backlog, known, most)):
            return []
        outcome, answers = running.outcome(), self._as_answers(running.results())
        if answers is None or (totals and not totals.takes(outcome.sums)):  # Python will say what is wrong.
            self._is_possible = False
            return []
        backlog.pass_over(outcome.bytes, outcome.lines)
        if outcome.has_failed or not outcome.cases:
            self._pause = self._last_pause = 1 if outcome.cases >= WORTHWHILE_CASES else 2 * self._last_pause + 1
        elif self._source.size and outcome.cases < most and self.method == "formula":
            self._ahead = self._started(backlog.text(FORMULA_BYTES), most - outcome.cases)
        self._answers.method = self.method
        return answers

    def _finished(self, backlog: Backlog, known: Mapping[str, Any], most: int) -> "Running | None":
        """Runs the program on enough of the backlog for one case at least."""
        is_a_file = bool(self._source.size)  # What is typed or piped must not be waited for without need.
        wanted = (FORMULA_BYTES if self.method == "formula" else TABLE_BYTES) if is_a_file else 1
        running, self._ahead = self._ahead, None
        while True:
            text = backlog.text(wanted)
            if text.isspace():
                backlog.pass_over(len(text), text.count(b"\n"))
                running = None
                continue
            if not text or not (self._program or self._prepare(text, known)) or self._pause > 0:
                return None
            running = running or self._started(text, most)
            if is_a_file:
                backlog.read_ahead(wanted)
            outcome = running.outcome()
            if outcome.cases or not outcome.has_run_dry or len(text) < wanted:
                return running
            running, wanted = None, 2 * len(text) if is_a_file or len(text) > LARGE_BYTES else len(text) + 1

    def _prepare(self, text: bytes, known: Mapping[str, Any]) -> bool:
        """Makes the program, and has Python answer its first cases too. Returns whether there is one."""
        from perfectplay.solving.compiled.file_program import file_program

        rules, layout = self._answers.rules, self._layout
        named = [] if layout else re.findall(r" (\w+)=", text.lstrip().partition(b"\n")[0][-1000:].decode("latin-1"))
        read = (
            layout.names.difference(layout.shared)
            if layout
            else {*named, *(one.name for one in rules.inputs)} - known.keys()
        )
        fixed = {name: one.default for name, one in rules.arguments.items() if name not in read} | dict(known)
        is_checked = self._seen or all(type(value) is int for value in fixed.values())
        if (
            REQUIRED in fixed.values()
            or not is_checked
            or not {*named} <= {one.name for one in rules.parameters} - known.keys()
        ):
            self._pause = self._last_pause = 2 * self._last_pause + 1
            return False
        self._tables += 1
        self._program = file_program(
            self._answers, layout, named, fixed, None if self.method == "formula" else self._seen
        )
        if self._program is None:
            self._is_possible = False
            return False
        sample = text[: text.rfind(b"\n", 0, CHECKED_BYTES) + 1]
        if answers := self._as_answers(self._started(sample, CHECKED_CASES).results()):
            self._check, self._pause = _Check(deque(answers), time.monotonic() + CHECKING_SECONDS), len(answers)
        return True

    def _started(self, text: bytes, most: int) -> "Running":
        from perfectplay.search.tables.program import Input, Running

        assert self._program
        budget, began = self._answers.budget, time.monotonic()
        latest, pace = (0, began), self._python_seconds / max(1, self._python_cases)

        def goes_on(cases_done: int, megabytes: float) -> bool:
            nonlocal latest
            now = time.monotonic()
            latest = latest if cases_done == latest[0] else (cases_done, now)
            if self.method == "search" and now > began + FILLING_SECONDS + pace * (cases_done + 1):
                self._is_possible = False  # The table has many cells that search never comes to.
            return self._is_possible and now < latest[1] + budget.seconds and megabytes < budget.memory_left

        given = Input(self._program.arguments, text, most, by_lines=self._layout is None)
        return Running(self._program.native, given, goes_on, RUN_SECONDS)

    def _as_answers(self, results: list[Any]) -> list[Answer] | None:
        """Returns the answers that a program's results stand for, or None if one stands for none."""
        is_a_value = self.method == "search" and self._answers.rules.asks_value
        meaning: Callable[[Any], Any] = self._game.answer if is_a_value else self._game.claimed
        meanings = {result: meaning(result) for result in set(results)}
        if None in meanings.values():
            return None
        is_same = all(type(result) is type(answer) and result == answer for result, answer in meanings.items())
        return results if is_same else list(map(meanings.__getitem__, results))
