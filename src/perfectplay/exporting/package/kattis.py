"""The Kattis problem package format, in its legacy version and in that of 2025-09."""

import json
import re
import uuid
from collections.abc import Sequence
from typing import ClassVar

from perfectplay.exporting.package.package_format import KINDS, Contents, PackageFormat, Solution, Test
from perfectplay.exporting.package.statement import escaped
from perfectplay.model.move import TOLERANCE

_KIND = "|".join(KINDS)
_FOLDERS = {
    "crash": "run_time_error",
    "hang": "time_limit_exceeded",
    "answer": "wrong_answer",
    "output": "wrong_answer",
}
"""The folder for each kind of failure. Each allows the kinds after it, in the legacy version, and none before."""


class Legacy(PackageFormat):
    """With `in_groups`, each kind of secret test has a folder."""

    tests_folder, solutions_folder = "data", "submissions"
    our_tests = re.compile(rf"(sample|secret)/([0-9]{{2}}-({_KIND})/)?[0-9]{{2,}}-({_KIND})\.(in|ans)")
    folder_names, folder_rule = re.compile("[a-z0-9]+"), "only the letters a to z and digits"
    replaces: ClassVar[Sequence[str]] = (
        "statement/problem.en.tex",
        "data/sample/test_group.yaml",
        "data/secret/test_group.yaml",
    )

    def __init__(self, in_groups: bool) -> None:
        self._in_groups = in_groups

    def paths_of_test(self, kind: str, earlier: Sequence[Test]) -> tuple[str, str]:
        number = 1 + sum((test.kind == "sample") == (kind == "sample") for test in earlier)
        group = f"secret/{KINDS.index(kind):02}-{kind}" if self._in_groups else "secret"
        stem = f"{'sample' if kind == 'sample' else group}/{number:02}-{kind}"
        return f"{stem}.in", f"{stem}.ans"

    def path_of_solution(self, solution: Solution) -> str:
        folder = next((_FOLDERS[kind] for kind in _FOLDERS if kind in solution.failures), "accepted")
        return f"submissions/{folder}/{solution.name}"

    def description(self, contents: Contents) -> dict[str, str]:
        flags = f"validator_flags: float_tolerance {TOLERANCE:f}\n" if contents.has_fractions else ""
        return {
            **_validator(contents),
            "problem.yaml": _identity(contents) + flags,
            "problem_statement/problem.en.tex": f"%% plainproblemname: {contents.statement.title}\n{_latex(contents)}",
        }


class Kattis(Legacy):
    replaces = ("problem_statement/problem.en.tex",)

    def path_of_solution(self, solution: Solution) -> str:
        fails_in_several_ways = len({_FOLDERS[kind] for kind in solution.failures}) > 1
        return f"submissions/rejected/{solution.name}" if fails_in_several_ways else super().path_of_solution(solution)

    def description(self, contents: Contents) -> dict[str, str]:
        arguments = f'output_validator_args: [float_tolerance, "{TOLERANCE:f}"]\n'
        groups = ("sample", "secret") if contents.has_fractions else ()
        return {
            **_validator(contents),
            "problem.yaml": f"problem_format_version: 2025-09\ntype: pass-fail\n{_identity(contents)}",
            "statement/problem.en.tex": _latex(contents),
            **{f"data/{group}/test_group.yaml": arguments for group in groups},
        }


def _validator(contents: Contents) -> dict[str, str]:
    return {"input_validators/validate.py": contents.validator} if contents.validator else {}


def _identity(contents: Contents) -> str:
    identifier = uuid.uuid5(uuid.NAMESPACE_OID, ascii((contents.rules.name, contents.rules.doc)))
    return f"name: {json.dumps(contents.statement.title, ensure_ascii=False)}\nuuid: {identifier}\n"


def _latex(contents: Contents) -> str:
    title, legend, input_, output = contents.statement
    parts = [rf"\problemname{{{escaped(title)}}}", legend, r"\section*{Input}", input_, r"\section*{Output}", output]
    return "\n\n".join(parts) + "\n"
