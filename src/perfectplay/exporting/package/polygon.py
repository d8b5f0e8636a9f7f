"""A package of Codeforces' Polygon: numbered tests, a statement, and a validator and a checker for testlib."""

import re
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import PurePosixPath
from string import Template
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from perfectplay.exporting.package.package_format import Contents, PackageFormat, Solution, Test
from perfectplay.exporting.package.statement import escaped
from perfectplay.exporting.package.testlib_validator import testlib_validator
from perfectplay.model.move import TOLERANCE

MILLISECONDS, MEGABYTES = 2000, 256
"""The usual limits of Codeforces, for the setter to change."""
_CPP = "cpp.g++17"
_TYPES = {
    **dict.fromkeys((".cpp", ".cc", ".cxx"), _CPP),
    ".c": "c.gcc",
    ".py": "python.3",
    ".java": "java11",
    ".kt": "kotlin",
    ".rs": "rust",
    ".go": "go",
    ".cs": "csharp.mono",
    ".rb": "ruby",
}
_TAGS = {"answer": "wrong-answer", "output": "wrong-answer", "hang": "time-limit-exceeded", "crash": "rejected"}


class Polygon(PackageFormat):
    tests_folder, solutions_folder = "tests", "solutions"
    list_of_tests = "problem.xml"
    our_tests = re.compile(r"[0-9]{2,}(\.a)?")
    folder_names, folder_rule = re.compile("[a-z0-9-]+"), "only the letters a to z, digits and hyphens"

    def __init__(self, short_name: str, tell: Callable[[str], None]) -> None:
        self._short_name, self._tell = short_name, tell

    def paths_of_test(self, kind: str, earlier: Sequence[Test]) -> tuple[str, str]:
        return f"{len(earlier) + 1:02}", f"{len(earlier) + 1:02}.a"

    def path_of_solution(self, solution: Solution) -> str:
        return f"solutions/{solution.name}"

    def description(self, contents: Contents) -> dict[str, str]:
        title, legend, input_, output = contents.statement
        sections = {"name.tex": escaped(title), "legend.tex": legend, "input.tex": input_, "output.tex": output}
        sections = {name: f"{text}\n" for name, text in sections.items()}
        samples = [test for test in contents.tests if test.kind == "sample"]
        for number, test in enumerate(samples, 1):
            sections |= {f"example.{number:02}": test.cases, f"example.{number:02}.a": test.answers}
        checker = Template(files(__package__).joinpath("checker.cpp.txt").read_text(encoding="ascii"))
        written = {
            "problem.xml": self._xml(contents),
            "files/check.cpp": checker.substitute(tolerance=f"{TOLERANCE if contents.has_fractions else 0:g}"),
            "statements/english/problem.tex": _latex(contents, len(samples)),
            **{f"statement-sections/english/{name}": text for name, text in sections.items()},
        }
        if contents.validator:
            written["files/validator.cpp"] = testlib_validator(
                contents.rules, contents.layout, contents.held, self._tell
            )
        return written

    def _xml(self, contents: Contents) -> str:
        problem = Element("problem", {"revision": "1", "short-name": self._short_name})
        SubElement(SubElement(problem, "names"), "name", language="english", value=contents.statement.title)
        statement = {"charset": "UTF-8", "language": "english", "path": "statements/english/problem.tex"}
        SubElement(SubElement(problem, "statements"), "statement", statement, type="application/x-tex")
        _add_tests(SubElement(problem, "judging", {"input-file": "", "output-file": ""}), contents.tests)
        programs = {"checker": "files/check.cpp"} | ({"validator": "files/validator.cpp"} if contents.validator else {})
        executables = SubElement(SubElement(problem, "files"), "executables")
        for path in programs.values():
            SubElement(SubElement(executables, "executable"), "source", path=path, type=_CPP)
        assets = SubElement(problem, "assets")
        SubElement(SubElement(assets, "checker", type="testlib"), "source", path=programs["checker"], type=_CPP)
        if "validator" in programs:
            validator = SubElement(SubElement(assets, "validators"), "validator")
            SubElement(validator, "source", path=programs["validator"], type=_CPP)
        solutions = SubElement(assets, "solutions")
        for path, solution in contents.solutions.items():
            tags = {_TAGS[kind] for kind in solution.failures} or {"main"}
            element = SubElement(solutions, "solution", {"tag": tags.pop() if len(tags) == 1 else "rejected"})
            suffix = PurePosixPath(path).suffix
            SubElement(element, "source", path=path, type=_TYPES.get(suffix, suffix[1:]))
        indent(problem, "    ")
        return f'<?xml version="1.0" encoding="utf-8" standalone="no"?>\n{tostring(problem, "unicode")}\n'


def _add_tests(judging: Element, tests: Sequence[Test]) -> None:
    testset = SubElement(judging, "testset", name="tests")
    settings = {
        "time-limit": MILLISECONDS,
        "memory-limit": MEGABYTES << 20,
        "test-count": len(tests),
        "input-path-pattern": "tests/%02d",
        "answer-path-pattern": "tests/%02d.a",
    }
    for name, value in settings.items():
        SubElement(testset, name).text = str(value)
    listed = SubElement(testset, "tests")
    for test in tests:
        SubElement(
            listed, "test", {"sample": "true"} if test.kind == "sample" else {}, method="manual", description=test.kind
        )


def _latex(contents: Contents, samples: int) -> str:
    """Writes the statement for Polygon's style, olymp.sty."""
    title, legend, input_, output = contents.statement
    limits = f"{{standard input}}{{standard output}}{{{MILLISECONDS // 1000} seconds}}{{{MEGABYTES} megabytes}}"
    paths = (f"../../statement-sections/english/example.{number:02}" for number in range(1, samples + 1))
    examples = "\n".join(
        [r"\begin{example}", *(rf"\exmpfile{{{path}}}{{{path}.a}}%" for path in paths), r"\end{example}"]
    )
    parts = [rf"\begin{{problem}}{{{escaped(title)}}}{limits}", legend, r"\InputFile", input_, r"\OutputFile", output]
    return "\n\n".join([*parts, r"\Examples", examples, r"\end{problem}"]) + "\n"
