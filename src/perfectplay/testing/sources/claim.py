"""A source file as a claim: compiled, and run as a whole program or through one of its functions."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from perfectplay.formats.files import read_text
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.errors import InputError
from perfectplay.model.languages import ALL_SUFFIXES, LANGUAGES, language_of
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case, Rules
from perfectplay.testing.claim import Failure, Solved
from perfectplay.testing.process import RunResult
from perfectplay.testing.programs import ProgramClaim
from perfectplay.testing.sources.driving import MISFIT, Driven, FunctionDriver, results_in
from perfectplay.testing.sources.toolchains import CompileError, Executable, prepare_zig, why_it_cannot_run

MOST_SOURCE_BYTES = 1 << 20
DEBUG_BYTES = 1 << 26
"""How much a function may print beside its results."""
_WHOLE_PROGRAM = re.compile(r"\b[mM]ain\s*\(|\binput\(|stdin|readFileSync|readline|open\(0")
SLOW_START = 1.0
"""The seconds that Java, Mono and Node.js get for starting, beyond the time limit."""


class FunctionClaim(ProgramClaim):
    """A function, which one process calls for many cases whatever the layout."""

    def __init__(
        self, rules: Rules, command: Sequence[str], driver: FunctionDriver, output_format: OutputFormat, timeout: float
    ) -> None:
        super().__init__(rules, command, driver.layout, output_format.for_functions(), timeout)
        self._driver = driver

    def first_failure(self, solved: Sequence[Solved]) -> Failure | None:
        return self._first_failure_in_a_file(solved)

    def text_of(self, cases: Sequence[Case]) -> str:
        return self._driver.text_of(cases)

    def run(self, text: str, seconds: float, most_bytes: int) -> RunResult:
        ran = super().run(text, seconds, most_bytes + DEBUG_BYTES)
        return ran._replace(output=results_in(ran.output))

    def judge(self, solved: Sequence[Solved], timeout: float | None = None) -> Failure | None:
        failure = super().judge(solved, timeout)
        if failure is None:
            return None
        found, call = failure.counterexample, self._driver.call_text(failure.counterexample.inputs)
        if MISFIT in found.detail:
            why = found.detail[found.detail.index(MISFIT) :].rstrip("'\"")
            raise InputError(f"{self.subject}: {why}. It was called as {call}. --layout sets the order")
        return Failure(failure.place, replace(found, stdin=None, call=call))


@contextmanager
def source_claim(
    rules: Rules,
    path: str | os.PathLike[str],
    function: str | None,
    layout: Layout,
    output_format: OutputFormat,
    timeout: float,
) -> Iterator[ProgramClaim]:
    """Compiles a source file in a temporary folder, which lasts as long as the claim."""
    name, language = os.fspath(path), language_of(path)
    if language is None:
        raise InputError(f"the name of a source must end in one of {ALL_SUFFIXES}. For {name}, use --run")
    source = read_text(path, MOST_SOURCE_BYTES)
    if why_not := why_it_cannot_run(language):
        raise InputError(f"{name} is {LANGUAGES[language].title}, and {why_not}")
    if not function and re.search(r"\bclass Solution\b", source) and not _WHOLE_PROGRAM.search(source):
        raise InputError(f"{name} has a class Solution and no main. Name its method: add --function NAME")
    if language == "cpp":
        prepare_zig(progress=None)
    timeout += SLOW_START if language in ("java", "csharp", "javascript") else 0
    with tempfile.TemporaryDirectory(prefix="perfectplay-") as folder:
        try:
            driver = FunctionDriver(function, source, language, layout, rules.limits) if function else None
            driven = driver.driven() if driver else Driven(source)
            with Executable(language, driven.source, Path(folder, "solution"), driven.driver) as executable:
                command = executable.command()
        except (CompileError, InputError) as error:
            lacks_main = not function and "main" in str(error).lower()
            hint = ". For a bare function or LeetCode's class, add --function NAME" if lacks_main else ""
            message = re.sub(r"\bsolution\.[a-z]+(?=[:(])", lambda _: Path(name).name, str(error))
            raise InputError(f"{name}: {message}{hint}") from None
        if driver:
            claim: ProgramClaim = FunctionClaim(rules, command, driver, output_format, timeout)
        else:
            claim = ProgramClaim(rules, command, layout, output_format, timeout)
        claim.subject = f"{function} in {name}" if function else name
        yield claim
