"""Judges the programs that `export` writes, as a contest would. Only the command line of the product is used."""

import json
import resource
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.corpus import Score
from bench.measure import PERFECTPLAY

RESULTS = ("wrong", "overclaimed", "none", "partial", "accepted")

CASES = {"small": 150, "medium": 30, "full": 12}
SMALL_CASES_PER_FILE = 30
MOST_CASES_PER_FILE = 200
MOST_INPUT_BYTES = 5 << 20
MOST_SOURCE_BYTES = 50_000  # CodeChef's limit, which is the lowest of the large judges.
SLACK = 2  # A shared machine is slower and noisier than a judge's.
PYTHON_SLACK = 10
MEMORY, STACK = 1 << 30, 256 << 20
EXPORT_TIMEOUT = 90  # The default budget is 60 seconds.


class Judge:
    """Runs a program on test files that are made from a problem's reference solution."""

    def __init__(self, problem, is_confined=True):
        self.confine = _confine if is_confined else None
        self.reference = problem.reference()
        settings = runpy.run_path(str(problem.game))
        self.limits = settings["LIMITS"]
        self.prefix = settings.get("PREFIX", "")
        self.say = dict(zip(("P1", "P2", "draw"), settings.get("SAY", ()), strict=False))
        self.has_case_count = settings["LAYOUT"].split()[0] == "T"

    def file(self, cases):
        """Returns the input and the expected output of a test file that holds these cases."""
        given = f"{len(cases)}\n" if self.has_case_count else ""
        wanted = ""
        for number, case in enumerate(cases, 1):
            answer = self.reference["answer"](**case)
            text = " ".join(map(str, answer)) if isinstance(answer, tuple) else self.say.get(answer, answer)
            given += self.reference["write"](**case).rstrip("\n") + "\n"
            wanted += f"{self.prefix.format(case=number)}{text}\n"
        return given, wanted

    def files(self, size):
        if size == "samples":
            yield from self.reference["SAMPLES"]
            return
        rng, make = Random(size), self.reference["make"]
        most = 1
        if self.has_case_count:
            most = min(self.limits.get("T", (1, MOST_CASES_PER_FILE))[1], MOST_CASES_PER_FILE)
        cases = [make(rng, size) for _ in range(CASES[size])]
        step = min(most, SMALL_CASES_PER_FILE) if size == "small" else 1
        for start in range(0, len(cases), step):
            yield self.file(cases[start : start + step])
        if size == "full" and most > 1 and not any(name.startswith("sum(") for name in self.limits):
            longest = max(len(self.reference["write"](**case)) for case in cases)
            yield self.file([make(rng, size) for _ in range(max(1, min(most, MOST_INPUT_BYTES // longest)))])

    def failure(self, command, sizes, slack):
        """Says how the program first fails, such as "wrong at small". The text is empty if it passes."""
        seconds = slack * self.reference["SECONDS"]
        for size in sizes:
            for given, wanted in self.files(size):
                try:
                    output = subprocess.check_output(
                        command,
                        input=given,
                        text=True,
                        stderr=subprocess.DEVNULL,
                        timeout=seconds,
                        preexec_fn=self.confine,
                    )
                except subprocess.SubprocessError:
                    return f"stops at {size}"
                if output.split() != wanted.split():
                    return f"wrong at {size}"
        return ""

    def score(self, exported, folder):
        """Judges the JSON that `export` printed. The programs are written to the folder."""
        if not exported.get("cpp"):
            return Score("none", remark=exported["reason"])
        method, size = exported["method"], len(exported["cpp"].encode())
        (folder / "a.cpp").write_text(exported["cpp"], encoding="utf-8")
        if subprocess.run(["g++", "-O2", "-std=c++17", "a.cpp"], cwd=folder, capture_output=True).returncode:
            return Score("wrong", method, "the C++ does not compile")
        failure = self.failure([folder / "a.out"], ("small", "samples", "medium", "full"), SLACK)
        if failure.startswith("wrong"):
            return Score("wrong", method, f"the C++ is {failure}")
        if exported["python"]:
            (folder / "a.py").write_text(exported["python"], encoding="utf-8")
            in_python = self.failure([sys.executable, "-I", "-S", folder / "a.py"], ("small", "samples"), PYTHON_SLACK)
            if in_python.startswith("wrong"):
                return Score("wrong", method, f"the Python is {in_python}")
        if failure or size > MOST_SOURCE_BYTES:
            result = "overclaimed" if exported["verdict"] == "fits" else "partial"
            return Score(result, method, failure or f"passes, but has {size:,} bytes")
        return Score("accepted", method, f"{size:,} bytes, called {exported['verdict']}")


def _confine():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_STACK, (STACK, resource.getrlimit(resource.RLIMIT_STACK)[1]))


def exported(problem, folder, *flags):
    """Returns the JSON that `export` prints, or else only a reason."""
    # The rules are copied, so that the product cannot see the reference solution beside them.
    rules = shutil.copyfile(problem.game, folder / "rules.py")
    command = [PERFECTPLAY, "export", rules, "--json", *problem.arguments.split(), *flags]
    try:
        run = subprocess.run(command, capture_output=True, text=True, timeout=EXPORT_TIMEOUT)
    except subprocess.TimeoutExpired:
        return {"reason": f"no reply in {EXPORT_TIMEOUT} s"}
    return json.loads(run.stdout) if run.stdout else {"reason": run.stderr}


def score(problem):
    with TemporaryDirectory() as folder:
        return Judge(problem).score(exported(problem, Path(folder)), Path(folder))
