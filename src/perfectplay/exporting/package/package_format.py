"""What a format of problem packages decides: where each file goes, and what describes the problem."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, NamedTuple

from perfectplay.exporting.package.statement import Statement
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case, Rules

KINDS = ("sample", "edge", "balanced", "large", "many", "extreme", "against")


class Test(NamedTuple):
    kind: str
    cases: str
    answers: str


class Solution(NamedTuple):
    name: str
    failures: Collection[str]
    """The kinds of its failures on the tests, as a Counterexample names them."""


class Contents(NamedTuple):
    """What the files that describe a problem are made from."""

    rules: Rules
    layout: Layout
    held: Case
    statement: Statement
    validator: str | None
    """The source of the validator in Python."""
    tests: Sequence[Test]
    solutions: Mapping[str, Solution]
    """The solutions, by their paths in the package."""
    has_fractions: bool


class PackageFormat(ABC):
    tests_folder: ClassVar[str]
    solutions_folder: ClassVar[str]
    our_tests: ClassVar[re.Pattern[str]]
    """The paths, within the folder of tests, that a written test may have."""
    folder_names: ClassVar[re.Pattern[str]]
    folder_rule: ClassVar[str]
    list_of_tests: ClassVar[str | None] = None
    """The file that names each test, if there is one."""
    replaces: ClassVar[Sequence[str]] = ()
    """The files of another format that must not stay beside this one's."""

    @abstractmethod
    def paths_of_test(self, kind: str, earlier: Sequence[Test]) -> tuple[str, str]:
        """Returns where a test's input and its answer go, within the folder of tests."""

    @abstractmethod
    def path_of_solution(self, solution: Solution) -> str: ...

    @abstractmethod
    def description(self, contents: Contents) -> dict[str, str]:
        """Returns the files other than tests and solutions, by their paths."""
