"""A program as a claim: fed in the game's layout, many cases to a process where the layout allows."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from perfectplay.formats.output_format import OutputFormat
from perfectplay.formats.writer import in_files, write_cases
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Counterexample
from perfectplay.model.layout import Layout
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.testing import process
from perfectplay.testing.claim import Failure, Solved
from perfectplay.testing.process import TIMEOUT

OUTPUT_BYTES, OUTPUT_BYTES_EACH = 2**20, 200
"""How much a run may print, and how much more for each case."""
MOST_PROCESSES = 8
RECENT_CASES = (1, 8)
"""How many earlier cases are tried before all. Left-over state mostly comes from the last few."""


class ProgramClaim:
    def __init__(
        self,
        rules: Rules,
        command: str | Sequence[str],
        layout: Layout,
        output_format: OutputFormat,
        timeout: float | None = None,
    ) -> None:
        self.rules, self.layout, self.output_format = rules, layout, output_format
        self.command = process.split_command(command)
        self.subject = " ".join(self.command)
        self.timeout = timeout or TIMEOUT
        self._slowest = 0.0  # Of the runs that passed.

    def first_failure(self, solved: Sequence[Solved]) -> Failure | None:
        if not self.layout.has_many_cases:
            return self._one_process_each(solved)
        first = None
        for file in in_files(self.layout, _cases(solved), self.rules.limits, most=len(solved)):
            earlier = [at for at in file if first is None or at < first.place]
            if failure := self._first_failure_in_a_file([solved[at] for at in earlier]):
                first = Failure(earlier[failure.place], failure.counterexample)
        return first

    def text_of(self, cases: Sequence[Case]) -> str:
        return write_cases(self.layout, cases, self.rules.limits)

    def output_for(self, case: Case) -> str:
        return self.run(self.text_of([case]), self.timeout, OUTPUT_BYTES).output

    def run(self, text: str, seconds: float, most_bytes: int) -> process.RunResult:
        return process.run(self.command, text, seconds, most_bytes)

    def answers(self, cases: Sequence[Case], timeout: float) -> list[Answer]:
        """Runs the program on the cases of one file. Raises InputError if it does not answer each."""
        most_bytes = OUTPUT_BYTES + OUTPUT_BYTES_EACH * len(cases)
        ran = self.run(self.text_of(cases), timeout, most_bytes)
        said, rest = self.output_format.split(ran.output, len(cases), self.rules)
        answers = [answer for word in said if (answer := self.output_format.read(word, self.rules)) is not None]
        if ran.kind or rest or len(answers) < len(cases):
            why = ran.detail or f"it printed {brief(ran.output)}"
            raise InputError(f"{self.subject} failed on {plural(len(cases), 'large case')}: {why}")
        return answers

    def _first_failure_in_a_file(self, solved: Sequence[Solved]) -> Failure | None:
        failure = self.judge(solved) if solved else None
        if failure is None or len(solved) == 1:
            return failure
        at, found = failure
        if found.kind != "answer":
            at = self._shortest_failing(solved) - 1  # Output that was still buffered says nothing of where.
        if alone := self.judge(solved[at : at + 1]):
            return Failure(at, alone.counterexample)
        if left_over := self._after_others(solved[: at + 1]):
            return Failure(at, left_over)
        if found.kind == "hang":
            return self._in_halves(solved)  # Merely slow.
        erratic = "it did not fail again on the same input: it is erratic"
        detail = f"{found.detail}; {erratic}" if found.detail else erratic
        return Failure(failure.place, replace(found, detail=detail, after=_cases(solved[: failure.place])))

    def judge(self, solved: Sequence[Solved], timeout: float | None = None) -> Failure | None:
        """Runs the program once on these cases, and returns its first failure."""
        text = self.text_of(_cases(solved))
        began = time.monotonic()
        ran = self.run(text, timeout or self.timeout, OUTPUT_BYTES + OUTPUT_BYTES_EACH * len(solved))
        said, rest = self.output_format.split(ran.output, len(solved), self.rules, [answer for _, answer in solved])

        def failure(at: int, got: Answer | None, kind: str, detail: str = "") -> Failure:
            return Failure(at, Counterexample(*solved[at], got, kind, detail, stdin=text))

        if ran.kind:
            return failure(len(solved) - 1, None, ran.kind, ran.detail)
        for at, word in enumerate(said):
            got = self.output_format.read(word, self.rules)
            if got is None:
                return failure(at, None, "output", f"it printed {brief(word)}, which is no answer")
            if not self.output_format.same(got, solved[at][1]):
                is_unnamed = solved[at][1] == "draw" and len(self.output_format.spellings) == 2
                hint = "--say has no word for a draw. If a draw counts for one player, repeat that player's word"
                return failure(at, got, "answer", hint if is_unnamed else "")
        if len(said) < len(solved):
            printed = f"{brief(rest)} where the prefix should be" if rest else "no answer"
            return failure(len(said), None, "output", f"it printed {printed}")
        if rest:
            return failure(len(solved) - 1, None, "output", f"it printed more than the answer: {brief(rest)}")
        self._slowest = max(self._slowest, time.monotonic() - began)
        return None

    def _one_process_each(self, solved: Sequence[Solved]) -> Failure | None:
        with ThreadPoolExecutor(min(MOST_PROCESSES, 1 + (os.cpu_count() or 1))) as pool:
            try:
                for at, failure in enumerate(pool.map(self.judge, ([one] for one in solved))):
                    if failure:
                        return Failure(at, failure.counterexample)
            finally:
                pool.shutdown(cancel_futures=True)
        return None

    def _in_halves(self, solved: Sequence[Solved]) -> Failure | None:
        half = len(solved) // 2
        if earlier := self.first_failure(solved[:half]):
            return earlier
        later = self.first_failure(solved[half:])
        return later and Failure(half + later.place, later.counterexample)

    def _shortest_failing(self, solved: Sequence[Solved]) -> int:
        timeout = min(self.timeout, 0.2 + 4 * self._slowest)  # A hang need not take the whole limit at each step.
        good, bad = 0, len(solved)
        while bad - good > 1:
            middle = (good + bad) // 2
            if self.judge(solved[:middle], timeout):
                bad = middle
            else:
                good = middle
        return bad

    def _after_others(self, solved: Sequence[Solved]) -> Counterexample | None:
        """Reproduces the failure of the last case, which passes alone, after as few others as will do."""
        for count in dict.fromkeys(min(count, len(solved) - 1) for count in (*RECENT_CASES, len(solved))):
            run = solved[-1 - count :]
            if failure := self.judge(run):
                at, found = failure
                if found.kind == "hang" and self._slowest > self.timeout / 3:
                    return None
                detail = (
                    f"it passes this case alone, and fails it after {plural(at, 'other case')} in the same run: "
                    "state is left over between cases"
                )
                detail = f"{detail} ({found.detail})" if found.detail else detail
                return replace(found, detail=detail, after=_cases(run[:at]))
        return None


def _cases(solved: Sequence[Solved]) -> tuple[Case, ...]:
    return tuple(case for case, _ in solved)
