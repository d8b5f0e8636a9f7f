"""Testing each candidate program against the rules, and timing it, in C++, in Python and in the judge's language."""

import itertools
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from perfectplay.exporting.problem import Problem
from perfectplay.exporting.stress import StressInputs
from perfectplay.exporting.submission import Submission
from perfectplay.exporting.timing import BrokenProgram, Runnable, Stopwatch, Timing
from perfectplay.formats.output_format import outputs_agree
from perfectplay.model.languages import LANGUAGES
from perfectplay.shapes.unknown import cells
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.cases import identity
from perfectplay.testing.sources.toolchains import why_it_cannot_run

LARGEST_FIRST = 20
MOST_BYTES, HEAD_BYTES = 50_000, 1500
"""The longest source that CodeChef takes, and the room kept for the comment at its head."""


STEPS_A_SECOND = 10**10
"""More than any judge does, since the count of steps takes the most moves for every state."""

STRESS = 0.07
"""The shares of the time limit for making the largest inputs, for comparing, and for timing."""
COMPARING = 0.025
TIMING, SEARCH_TIMING = 0.03, 0.1


class ExportSettings(NamedTuple):
    began: float
    seconds: float
    time_limit: float
    seed: int
    hints: Sequence[str] = ()


class TestedProgram(NamedTuple):
    program: Submission
    timings: dict[str, Timing]
    """The timing of each language in which the program is right."""
    compared: int

    def fits(self, language: str) -> bool:
        return language in self.timings and not self.timings[language].why_not


class _Disagreement(BrokenProgram):
    """Two programs give different answers, and either may be the wrong one."""


class ProgramTester(ExitStack):
    """Tests programs in a temporary folder. `remark` is told why a program, or one language of it, is dropped."""

    def __init__(
        self, problem: Problem, search: FormulaSearch, settings: ExportSettings, remark: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._problem, self._search, self._settings, self._remark = problem, search, settings, remark
        self._languages = [
            one for one in dict.fromkeys(["cpp", problem.language, "python"]) if not why_it_cannot_run(one)
        ]
        self.language = problem.language if problem.language in self._languages else self._languages[0]
        """The language by which programs are judged. It stands in for the judge's, if that cannot be run here."""
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="perfectplay-")))
        self._paths = (folder / f"program{number}" for number in itertools.count(1))

    @cached_property
    def stress(self) -> StressInputs:
        self._search.report("making the largest inputs")
        small = [case for case, _ in self.solved]
        return StressInputs(self._problem, Random(self._settings.seed), STRESS * self._settings.seconds, small)

    @property
    def solved(self) -> list[Solved]:
        """The solved inputs, with the smallest, the rare and the largest first, and the rest in random order."""
        solved, sizes = self._search.solved, self._search.evidence.sizes
        by_size = sorted(range(len(solved)), key=sizes.__getitem__)
        by_length = sorted(by_size, key=lambda at: cells(identity(solved[at][0])))
        shuffled = Random(self._settings.seed).sample(by_size, len(by_size))
        order = dict.fromkeys([*by_size[:3], *by_size[-LARGEST_FIRST:], *by_length[-LARGEST_FIRST:], *shuffled])
        rare = self._search.audit.solved
        return [*(solved[at] for at in by_size[:3]), *rare, *(solved[at] for at in list(order)[3:])]

    def has_too_many_steps(self, program: Submission) -> bool:
        return (program.steps or 0) > STEPS_A_SECOND * self._settings.time_limit

    def test(self, program: Submission, rival: TestedProgram | None = None) -> TestedProgram:
        """Tests and times a program. It is dropped if it disagrees with the `rival` at the limits."""
        sources, wanted = program.sources, self._problem.language
        if wanted not in sources.texts:
            why = sources.refusals.get(wanted, "it needs more than Python's own library")
            self._remark(f"The {program.method} has no {LANGUAGES[wanted].title}: {why}.")
            return TestedProgram(program, {}, 0)
        runnables = {
            name: self._runnable(name, sources.texts[name]) for name in self._languages if name in sources.texts
        }
        timings, counts = dict[str, Timing](), dict[str, int]()
        for language, runnable in runnables.items():
            title = LANGUAGES[language].title
            self._search.report(f"trying the {program.method} in {title}")
            try:
                may_overflow = language in sources.overflows
                counts[language] = runnable.compare(self.solved, COMPARING * self._settings.seconds, may_overflow)
                timing = self._timing(program, language, runnable, timings.get("cpp"))
                for other in (*timings.values(), *(rival.timings.values() if rival else ())):
                    _require_agreement(timing, other)
                timings[language] = timing._replace(why_not=timing.why_not or self._why_unfit(program, language))
            except BrokenProgram as error:
                self._remark(f"The program in {title} ({program.method}) was dropped: {error}.")
                if isinstance(error, _Disagreement):
                    return TestedProgram(program, {}, 0)
        return TestedProgram(program, timings, counts.get(self.language, 0))

    def _why_unfit(self, program: Submission, language: str) -> str:
        """Returns what speaks against a program although its runs were quick enough."""
        if (size := len(program.sources.texts[language].encode()) + HEAD_BYTES) > MOST_BYTES:
            return f"it has about {size:,} bytes, and some judges take no more than {MOST_BYTES:,}"
        return program.sources.overflows.get(language, "")

    def _timing(self, program: Submission, language: str, runnable: Runnable, in_cpp: Timing | None) -> Timing:
        if in_cpp and in_cpp.is_too_slow:
            return in_cpp._replace(outputs={})
        share = SEARCH_TIMING if program.is_search and language == self.language else TIMING
        stopwatch = Stopwatch(runnable, self.stress, self._settings.time_limit, program.is_search)
        return stopwatch.timing(share * self._settings.seconds)

    def _runnable(self, language: str, source: str) -> Runnable:
        runnable = Runnable(self._problem, language, source, next(self._paths))
        self.callback(runnable.stop)
        return runnable


def _require_agreement(timing: Timing, other: Timing) -> None:
    for text, output in other.outputs.items():
        if text in timing.outputs and not outputs_agree(timing.outputs[text], output):
            raise _Disagreement("two programs disagree on one of the largest inputs")
