"""The index of `problems/`, which gives each problem's tags and its recorded result."""

import csv
import runpy
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "problems"
INDEX = FOLDER / "index.csv"


class Problem(NamedTuple):
    """One row of the index. `problems/README.md` explains the columns."""

    name: str
    command: str
    arguments: str
    tags: str
    result: str
    method: str

    @property
    def labels(self):
        """The words that select this problem: its name, its command and its tags."""
        return {self.name, self.command, *self.tags.split()}

    @property
    def game(self):
        """The path of the rules file, or the name of a built-in game."""
        if "built-in" in self.labels:
            return self.name
        return (ROOT / "examples" if "example" in self.labels else FOLDER) / f"{self.name}.py"

    def reference(self):
        """Runs the file that holds a contest problem's reference solution, and returns its names."""
        return runpy.run_path(str(FOLDER / f"{self.name}_truth.py"))


class Score(NamedTuple):
    """What one run of a problem's command gave."""

    result: str
    method: str = ""
    remark: str = ""


def read():
    with INDEX.open(encoding="utf-8", newline="") as file:
        return [Problem(**row) for row in csv.DictReader(file)]


def write(problems):
    with INDEX.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([Problem._fields, *problems])


def select(*labels):
    """Returns the problems that have any of the labels. A label such as `export+dp` asks for both of its words."""
    problems = read()
    wanted = {label: set(label.split("+")) for label in labels}
    for label, words in wanted.items():
        if not any(words <= problem.labels for problem in problems):
            raise LookupError(f"no problem in {INDEX.name} has the name, command or tag {label}")
    return [problem for problem in problems if any(words <= problem.labels for words in wanted.values())]
