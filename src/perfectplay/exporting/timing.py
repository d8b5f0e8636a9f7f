"""Trying a program as a judge would: compile it, compare it with the rules, and time it at the limits."""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from perfectplay.exporting.problem import Problem
from perfectplay.exporting.stress import StressInputs
from perfectplay.formats.display import write_case
from perfectplay.formats.output_format import outputs_agree
from perfectplay.formats.writer import with_shared_values, write_cases
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief
from perfectplay.testing.claim import Solved
from perfectplay.testing.fuzzer import Candidate, Fuzzer, Objective, Score
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.process import RunResult, run
from perfectplay.testing.sources.driving import Driven, FunctionDriver, results_in
from perfectplay.testing.sources.toolchains import CompileError, Executable

MEMORY = 256
"""The memory limit in MB. Most judges allow at least this."""
CHECKING_MEMORY = 2000
MOST_OUTPUT = 1 << 27
LEAST_SECONDS = 1
"""The least time for one run on small inputs, in which even Java can start."""
FIRST_BLOCK, BLOCK_GROWTH = 3, 4
"""The first file holds only the smallest inputs, which even a slow program finishes."""
FORMULA_SHARE, SEARCH_SHARE = 0.75, 0.5
"""The shares of the time limit that a program may use. A judge may be slower, or have worse inputs."""
LEAST_TIMED = 8
"""The fewest large inputs that are timed, however short the budget."""
MOST_MISSES, GAIN = 150, 1.2
"""The search for a slow input ends after MOST_MISSES changes in a row that gain less than the factor GAIN."""
UNEVEN, NOTICEABLE, UNEVEN_TIME_FACTOR = 10, 0.03, 3
"""The search for a slow input lasts UNEVEN_TIME_FACTOR times as long if one input takes UNEVEN times the median, and a
NOTICEABLE share of the time allowed.
"""


class BrokenProgram(Exception):
    """The program does not compile, or disagrees with the rules."""


class Timing(NamedTuple):
    seconds: float | None
    """The time of the longest run, or None if one did not finish."""
    why_not: str
    outputs: dict[str, str]
    """The program's output for each input. A method's input is written alike for every language but C."""
    is_too_slow: bool = False
    """Whether time or memory ran out, as it would in a slower language too."""


class Runnable:
    """One program, saved in a folder. A compiler starts at once, and is waited for at the first run."""

    def __init__(self, problem: Problem, language: str, source: str, folder: Path) -> None:
        self._problem, self._language, self._driver = problem, language, None
        if problem.function:
            self._driver = FunctionDriver(problem.function, source, language, problem.layout, problem.limits)
        driven = self._driver.driven() if self._driver else Driven(source)
        self._executable = Executable(language, driven.source, folder, driven.driver, MEMORY)

    def stop(self) -> None:
        self._executable.stop()

    def text_of(self, cases: Sequence[Case]) -> str:
        if self._driver:
            return self._driver.text_of(cases)
        return write_cases(self._problem.layout, cases, self._problem.limits)

    def run(self, text: str, seconds: float, memory: int = MEMORY) -> RunResult:
        # Judges limit Java's heap, and not its whole process.
        ran = run(self._command(), text, seconds, MOST_OUTPUT, 2 * memory if self._language == "java" else memory)
        return ran._replace(output=results_in(ran.output)) if self._driver else ran

    def _command(self) -> list[str]:
        try:
            program, *arguments = self._executable.command()
        except CompileError as error:
            raise BrokenProgram(str(error)) from None
        return [program, "-I", "-S", *arguments] if self._language == "python" else [program, *arguments]

    def compare(self, solved: Sequence[Solved], seconds: float, may_overflow: bool) -> int:
        """Runs the program on solved inputs, and returns how many it did in time. Raises Broken at a wrong answer.

        One that `may_overflow` stops where it does, which is no wrong answer.
        """
        self._command()
        deadline, done = time.monotonic() + seconds, 0
        for block in self._blocks(solved):
            if (left := deadline - time.monotonic()) <= 0:
                break
            ran = self.run(
                self.text_of([case for case, _ in block]), max(left, seconds / 2, LEAST_SECONDS), CHECKING_MEMORY
            )
            if ran.kind in ("hang", "memory"):
                break
            if ran.kind == "crash" and may_overflow:
                continue
            if ran.kind or not self._is_right(ran.output, block):
                raise BrokenProgram(self._first_mistake(block, seconds))
            done += len(block)
        if not done:
            raise BrokenProgram("it finished none of the small inputs")
        return done

    def _is_right(self, output: str, block: Sequence[Solved]) -> bool:
        return outputs_agree(output, self._problem.output_format.lines([answer for _, answer in block]))

    def _blocks(self, solved: Sequence[Solved]) -> Iterator[list[Solved]]:
        """Yields ever larger files of cases."""
        done, size = 0, FIRST_BLOCK
        while some := solved[done : done + size]:
            for file in with_shared_values(self._problem.layout, [case for case, _ in some], self._problem.limits):
                yield [some[at] for at in file]
            done, size = done + size, size * BLOCK_GROWTH

    def _first_mistake(self, block: Sequence[Solved], seconds: float) -> str:
        problem = self._problem
        while len(block) > 1:
            half = block[: len(block) // 2]
            ran = self.run(self.text_of([case for case, _ in half]), max(seconds, LEAST_SECONDS))
            block = block[len(half) :] if self._is_right(ran.output, half) else half
        [(case, answer)] = block
        ran = self.run(self.text_of([case]), max(seconds, LEAST_SECONDS))
        did = ran.detail or f"it prints {brief(ran.output.strip())}, not {problem.output_format.spelled(answer)}"
        return f"on {write_case(problem.rules, case)[:200]}, {did}"


class Stopwatch:
    """Times one program. A search gets more inputs, and changes to the slowest, as size alone does not tell."""

    def __init__(self, program: Runnable, stress: StressInputs, time_limit: float, is_search: bool) -> None:
        self._program, self._stress, self._is_search = program, stress, is_search
        self._allowed = time_limit * (SEARCH_SHARE if is_search else FORMULA_SHARE)
        self._outputs: dict[str, str] = {}
        self._timed: list[tuple[float, int, Case]] = []
        self._longest = 0.0

    def timing(self, seconds: float) -> Timing:
        try:
            self._time_all(time.monotonic() + seconds, seconds)
        except _RunFailed as error:
            is_too_slow = isinstance(error, _TooSlow)
            why_not = str(error) if is_too_slow or self._stress.are_valid else self._stress.why_none
            return Timing(None, why_not, self._outputs, is_too_slow)
        why_not = ""
        if not self._stress.reaches_the_limits or (self._is_search and not self._stress.are_valid):
            why_not = self._stress.why_none
        return Timing(self._longest, why_not, self._outputs)

    def _time_all(self, deadline: float, seconds: float) -> None:
        for case in self._stress.singles:
            self._time_one(case)
            if len(self._timed) >= LEAST_TIMED and time.monotonic() > deadline - seconds / 2:
                break
        if self._is_search or self._stress.has_short_cases:
            deadline += self._time_specials(seconds)
        if self._is_search and self._timed:
            self._hunt(deadline - seconds / 4, seconds)
        in_order = [case for _, _, case in sorted(self._timed, reverse=True)]
        for cases in self._stress.full_files(in_order, seconds / 8):
            self._time(cases)

    def _time_specials(self, seconds: float) -> float:
        """Times the special cases, and returns how long that took."""
        began = time.monotonic()
        for number, case in enumerate(self._stress.specials, 1):
            self._time_one(case)
            if number >= LEAST_TIMED and time.monotonic() > began + seconds / 2:
                break
        return time.monotonic() - began

    def _hunt(self, deadline: float, seconds: float) -> None:
        slowest, _, case = max(self._timed)
        fuzzer, misses = Fuzzer(self._stress.sampler, _SlowestInput(self._stress, self._time_one)), 0
        fuzzer.keep(case, {_SlowestInput: slowest})

        def goes_on() -> bool:
            is_uneven = slowest > max(UNEVEN * median(taken for taken, _, _ in self._timed), NOTICEABLE * self._allowed)
            has_time = time.monotonic() < deadline + ((UNEVEN_TIME_FACTOR - 1) * seconds if is_uneven else 0)
            return misses < MOST_MISSES and has_time

        for finding in filter(None, fuzzer.run(goes_on)):
            misses = 0 if finding.result > slowest * GAIN else misses + 1
            slowest = max(slowest, finding.result)

    def _time_one(self, case: Case) -> float:
        self._timed.append((self._time([case]), len(self._timed), case))
        return self._timed[-1][0]

    def _time(self, cases: Sequence[Case]) -> float:
        text = self._program.text_of(cases)
        ran = self._program.run(text, self._allowed)
        which = "one of the largest inputs" if len(cases) == 1 else f"a file of {len(cases):,} large cases"
        if ran.kind == "hang":
            raise _TooSlow(f"it takes over {self._allowed:g} s on {which}")
        if ran.kind == "memory":
            raise _TooSlow(f"on {which}, {ran.detail}")
        if ran.kind:
            raise _RunFailed(f"it stops on {which}, where a number grows too large or the rules raise: {ran.detail}")
        self._outputs[text], self._longest = ran.output, max(self._longest, ran.seconds)
        return ran.seconds


class _SlowestInput(Objective[float]):
    """Seeks the input on which a program is slowest."""

    mutated_share = 1.0

    def __init__(self, stress: StressInputs, timed: Callable[[Case], float]) -> None:
        self._stress, self._timed = stress, timed

    def score(self, candidate: Candidate) -> Score[float]:
        seconds = self._timed(candidate.case)
        return Score(seconds, {_SlowestInput: seconds})

    def mutate(self, sampler: Sampler, case: Case, niche: Hashable) -> Case | None:
        return self._stress.changed(case, sampler)


class _RunFailed(Exception):
    pass


class _TooSlow(_RunFailed):
    pass
