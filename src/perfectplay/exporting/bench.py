"""Where each program is held to the rules and timed, in both languages."""

import itertools
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from perfectplay.cases.source import identity
from perfectplay.checking.claim import Solved
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.program import Program
from perfectplay.exporting.stress import Stress
from perfectplay.exporting.trying import Broken, Runnable, Stopwatch, Timing
from perfectplay.shapes.unknown import cells
from perfectplay.synthesis.formula_search import FormulaSearch

LANGUAGES = {"cpp": ".cpp", "python": ".py"}
LARGEST_FIRST = 20

# Shares of the budget.
STRESS = 0.07
COMPARING = 0.025
TIMING, SEARCH_TIMING = 0.03, 0.1


class Allowance(NamedTuple):
    began: float
    seconds: float
    time_limit: float
    seed: int


class Tried(NamedTuple):
    program: Program
    timings: dict[str, Timing]
    """For each language in which it is right."""
    compared: int

    def fits(self, language: str) -> bool:
        return language in self.timings and not self.timings[language].why_not


class _Disagreement(Broken):
    """Either program may be the wrong one."""


class Bench(ExitStack):
    """`remark` is told why a program, or one language of it, is dropped."""

    def __init__(
        self,
        problem: Problem,
        search: FormulaSearch,
        language: str,
        allowance: Allowance,
        compiler: list[str] | None,
        remark: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._problem, self._search, self._language, self._allowance = problem, search, language, allowance
        self._compiler, self._remark = compiler, remark
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="perfectplay-")))
        self._paths = (folder / f"program{number}" for number in itertools.count(1))

    @cached_property
    def stress(self) -> Stress:
        self._search.report("making the largest inputs")
        small = [case for case, _ in self.solved]
        return Stress(self._problem, Random(self._allowance.seed), STRESS * self._allowance.seconds, small)

    @property
    def solved(self) -> list[Solved]:
        """The very smallest, the rare and the very largest come first. Any first part of the rest is a fair sample."""
        solved, sizes = self._search.solved, self._search.evidence.sizes
        by_size = sorted(range(len(solved)), key=sizes.__getitem__)
        by_length = sorted(by_size, key=lambda at: cells(identity(solved[at][0])))
        shuffled = Random(self._allowance.seed).sample(by_size, len(by_size))
        order = dict.fromkeys([*by_size[:3], *by_size[-LARGEST_FIRST:], *by_length[-LARGEST_FIRST:], *shuffled])
        rare = self._search.audit.solved
        return [*(solved[at] for at in by_size[:3]), *rare, *(solved[at] for at in list(order)[3:])]

    def tried(self, program: Program, rival: Tried | None = None) -> Tried:
        """A program that disagrees with the `rival` at the limits is wrong."""
        if program.why_not:
            self._remark(program.why_not)
        sources = {name: getattr(program, name) for name in LANGUAGES if name != "cpp" or self._compiler}
        runnables = {name: self._runnable(name, source) for name, source in sources.items() if source}
        timings, counts = dict[str, Timing](), dict[str, int]()
        for language, runnable in runnables.items():
            self._search.report(f"trying the {program.method} in {language}")
            try:
                counts[language] = runnable.compare(self.solved, COMPARING * self._allowance.seconds)
                timing = self._timing(program, language, runnable, timings.get("cpp"))
                for other in (*timings.values(), *(rival.timings.values() if rival else ())):
                    _require_agreement(timing, other)
                overflow = program.overflow if language == "cpp" else ""
                timings[language] = timing._replace(why_not=timing.why_not or overflow)
            except Broken as error:
                self._remark(f"The {program.method} in {language} was dropped: {error}.")
                if isinstance(error, _Disagreement):
                    return Tried(program, {}, 0)
        return Tried(program, timings, counts.get(self._language, 0))

    def _timing(self, program: Program, language: str, runnable: Runnable, in_cpp: Timing | None) -> Timing:
        if in_cpp and in_cpp.is_too_slow:
            return in_cpp._replace(outputs={})
        share = SEARCH_TIMING if program.is_search and language == self._language else TIMING
        stopwatch = Stopwatch(runnable, self.stress, self._allowance.time_limit, program.is_search)
        return stopwatch.timing(share * self._allowance.seconds)

    def _runnable(self, language: str, source: str) -> Runnable:
        path = next(self._paths).with_suffix(LANGUAGES[language])
        runnable = Runnable(self._problem, source, path, self._compiler if language == "cpp" else None)
        self.callback(runnable.stop)
        return runnable


def _require_agreement(timing: Timing, other: Timing) -> None:
    for text, output in other.outputs.items():
        if text in timing.outputs and timing.outputs[text].split() != output.split():
            raise _Disagreement("two programs disagree on one of the largest inputs")
