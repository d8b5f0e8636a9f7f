"""An Export as text, without its programs."""

from perfectplay.model.findings import Export
from perfectplay.render.text import Field, Lines

LANGUAGES = {"cpp": "C++", "python": "Python"}


def export_lines(result: Export) -> Lines:
    name = LANGUAGES[result.language]
    if result.verdict == "none":
        yield f"No program. {result.reason}"
        return
    yield f"The {name} fits the limits." if result else f"Partial: the {name} is right, but does not fit the limits."
    if result.reason:
        yield Field("Why", result.reason)
    yield Field("Method", str(result.method))
    yield Field("Rule", result.words)
    yield Field("Known by", result.known_by)
    yield Field("C++", _timing(result.cpp, result.cpp_fits, result.cpp_seconds))
    yield Field("Python", _timing(result.python, result.python_fits, result.python_seconds))


def _timing(source: str | None, fits: bool, seconds: float | None) -> str:
    if source is None:
        return "none"
    verdict = "fits" if fits else "is not expected to fit"
    return verdict if seconds is None else f"{verdict}: {seconds:.2f} s on the slowest of the largest inputs"
