"""An Export as text, without its programs."""

from perfectplay.model.findings import Export
from perfectplay.model.languages import LANGUAGES
from perfectplay.model.rules import Rules
from perfectplay.render.coverage import gap_lines
from perfectplay.render.insight import insight_lines, next_lines
from perfectplay.render.text import LabelledLine, Lines

NOT_RUN = "Not run: the {} is written, but could not be tested here."
HEADLINES = {
    "fits": "The {} fits the limits.",
    "doubtful": "Doubtful: the {} is fast enough, but your formula may be wrong where no test has reached.",
    "partial": "Partial: the {} passes its tests, but is not expected to pass at the limits.",
}


def export_lines(result: Export, rules: Rules) -> Lines:
    if result.verdict == "none":
        yield f"No program. {result.reason}"
        yield from gap_lines(result.gaps)
    else:
        yield from _program_lines(result)
    yield from insight_lines(result, rules)
    yield from next_lines(result)


def _program_lines(result: Export) -> Lines:
    title = LANGUAGES[result.language].title
    yield (HEADLINES[result.verdict] if result.was_run else NOT_RUN).format(title)
    if result.reason:
        yield LabelledLine("Why", result.reason)
    yield from gap_lines(result.gaps)
    yield LabelledLine("Method", str(result.method))
    yield LabelledLine("Rule", result.words)
    yield LabelledLine("Known by", result.known_by)
    if result.steps:
        yield LabelledLine("Work", f"at most {result.steps:,} states times moves in one case")
    if not result.was_run:
        yield LabelledLine(title, "not run")
    elif result.language not in ("cpp", "python"):
        yield LabelledLine(title, _timing(result.source, bool(result), result.seconds))
    if result.was_run or result.language != "cpp":
        yield LabelledLine("C++", _timing(result.cpp, result.cpp_fits, result.cpp_seconds))
    if result.needs_64_bits:
        yield LabelledLine("Compiler", "64-bit only: a number may pass 64 bits at the limits, so it uses __int128")
    yield LabelledLine("Python", _timing(result.python, result.python_fits, result.python_seconds))


def _timing(source: str | None, fits: bool, seconds: float | None) -> str:
    if source is None:
        return "none"
    verdict = "fits" if fits else "is not known to fit"
    return verdict if seconds is None else f"{verdict}: {seconds:.2f} s on the slowest of the largest inputs"
