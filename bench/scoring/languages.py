"""Judges the programs that `export` writes in C, Java, C# and JavaScript. A problem scores as the worst of them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench.corpus import Score
from bench.scoring.export import RESULTS, SLACK, Judge, exported
from perfectplay.testing.sources.toolchains import CompileError, Executable

LANGUAGES = ("c", "java", "csharp", "javascript")
MEMORY = 256


def score(problem):
    scores = {language: _in_language(problem, language) for language in LANGUAGES}
    remark = "; ".join(f"{language}: {one.result} {one.remark}".strip() for language, one in scores.items())
    return min(scores.values(), key=lambda one: RESULTS.index(one.result))._replace(remark=remark)


def _in_language(problem, language):
    with TemporaryDirectory() as folder:
        result = exported(problem, Path(folder), "--language", language)
        if not result.get("source"):
            return Score("none")
        try:
            command = Executable(language, result["source"], Path(folder, "program"), memory=MEMORY).command()
        except CompileError as error:
            return Score("wrong", result["method"], str(error))
        # The virtual machines reserve far more addresses than they use.
        failure = Judge(problem, is_confined=language == "c").failure(command, ("samples", "medium", "full"), SLACK)
    if failure.startswith("wrong"):
        return Score("wrong", result["method"], failure)
    if failure:
        return Score("overclaimed" if result["verdict"] == "fits" else "partial", result["method"], failure)
    return Score("accepted", result["method"])
