"""What `export` says of the program that it has chosen."""

from collections.abc import Callable, Sequence

from perfectplay.exporting.heading import headed
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.tester import TestedProgram
from perfectplay.model.confidence import PROVED
from perfectplay.model.findings import Export
from perfectplay.model.languages import LANGUAGES
from perfectplay.model.wording import plural
from perfectplay.testing.sources.toolchains import why_it_cannot_run


def report_on(
    tested: TestedProgram,
    problem: Problem,
    judged_in: str,
    remarks: Sequence[str],
    other_gaps: Callable[[], tuple[str, ...]],
) -> Export:
    """`judged_in` is the problem's language, or the one that stood in for it. `remarks` say why others failed."""
    program, timings, language = tested.program, tested.timings, problem.language
    was_run, why_not, gaps = judged_in == language, timings[judged_in].why_not, program.confidence.gaps
    subject = "the program" if was_run else f"the same program in {LANGUAGES[judged_in].title}"
    compared = f"{subject} was run on {plural(tested.compared, 'input')} with known answers"
    program = program._replace(known_by=f"{program.known_by}; {compared}")
    sources = {name: headed(program, problem, name, _warning(one.why_not)) for name, one in timings.items()}
    reasons = [f"{why_not[0].upper()}{why_not[1:]}.", *dict.fromkeys(remarks)] if why_not else []
    if not was_run:
        reasons.insert(0, f"The {LANGUAGES[language].title} was not run, as {why_it_cannot_run(language)}.")
        sources[language] = headed(program, problem, language, f"This source was not run. {_warning(why_not)}")
    seconds = {name: timing.seconds for name, timing in timings.items()}
    return Export(
        "partial" if reasons else "doubtful" if gaps else "fits",
        language,
        program.method,
        sources.get("cpp"),
        sources.get("python"),
        program.known_by,
        program.words,
        reason=" ".join(reasons),
        proved=program.confidence is PROVED,
        confidence=program.confidence.level,
        gaps=gaps or (other_gaps() if why_not else ()),
        needs_64_bits=language in ("cpp", "c") and "__int128" in sources[language],
        steps=program.steps,
        cpp_fits=tested.fits("cpp") and not gaps,
        python_fits=tested.fits("python") and not gaps,
        cpp_seconds=seconds.get("cpp"),
        python_seconds=seconds.get("python"),
        source=sources[language],
        seconds=seconds.get(language),
        was_run=was_run,
    )


def _warning(why_not: str) -> str:
    return why_not and f"Right where it finishes, but not expected to pass at the limits: {why_not}."
