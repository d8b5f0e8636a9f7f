"""The score of `export`: its programs are judged as a contest's would be, against reference solutions.

Each problem is ID.py, its rules, and ID_truth.py, which `export` never sees. Both are model-written.
"""

import resource
import runpy
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.measure import HERE, heading, row

SETS = {
    "contest": HERE.parent / "tests" / "contest" / "problems",
    "more": HERE / "problems",
}
CASES = {"small": 150, "medium": 30, "full": 12}
SLACK = 2
"""Times the judge's limit, as this machine may be slower and noisier."""
MEMORY, STACK = 1 << 30, 256 << 20
MOST_CASES, MOST_BYTES = 200, 5 << 20


class Problem:
    def __init__(self, path):
        from perfectplay.api.find import find_rules

        self.rules = find_rules(path)
        self.truth = runpy.run_path(str(path.with_name(f"{path.stem}_truth.py")))

    def file(self, cases):
        from perfectplay.judge.words import JudgeWords

        texts = [self.truth["write"](**case).rstrip("\n") + "\n" for case in cases]
        count = f"{len(cases)}\n" if self.rules.limits.layout.counted else ""
        answers = [self.truth["answer"](**case) for case in cases]
        return count + "".join(texts), JudgeWords.of(self.rules, None, "").lines(answers)

    def files(self, size):
        if size == "samples":
            yield from self.truth["SAMPLES"]
            return
        rng, most = Random(size), min(self.rules.limits.cases.high, MOST_CASES)
        cases = [self.truth["make"](rng, size) for _ in range(CASES[size])]
        step = min(most, 30) if size == "small" else 1
        for at in range(0, len(cases), step):
            yield self.file(cases[at : at + step])
        if size == "full" and most > 1 and not self.rules.limits.sums:
            longest = max(len(self.truth["write"](**case)) for case in cases)
            yield self.file([self.truth["make"](rng, size) for _ in range(max(1, min(most, MOST_BYTES // longest)))])

    def failure(self, command, sizes, slack):
        """Gives "wrong", "slow" or None."""
        for given, wanted in (file for size in sizes for file in self.files(size)):
            seconds = slack * self.truth["SECONDS"]
            try:
                output = subprocess.check_output(command, input=given, text=True, timeout=seconds, preexec_fn=confine)
            except subprocess.SubprocessError:
                return "slow"
            if output.split() != wanted.split():
                return "wrong"
        return None

    def judged(self, result):
        if not result.cpp:
            return "none"
        with TemporaryDirectory() as folder:
            cpp, python, program = (Path(folder, name) for name in ("a.cpp", "a.py", "a"))
            cpp.write_text(result.cpp)
            python.write_text(result.python or "")
            subprocess.run(["g++", "-O2", "-std=c++17", "-o", program, cpp], check=True)
            in_cpp = self.failure([program], ("small", "samples", "medium", "full"), SLACK)
            command = [sys.executable, "-I", "-S", python]
            in_python = result.python and self.failure(command, ("small", "samples"), 5 * SLACK)
        if "wrong" in (in_cpp, in_python):
            return "WRONG"
        if in_cpp:
            return "OVERCLAIMED" if result else "partial"
        return "accepted"


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_STACK, (STACK, resource.getrlimit(resource.RLIMIT_STACK)[1]))


def main(only=()):
    from perfectplay import export

    for title, folder in SETS.items():
        names = sorted(path.name.removesuffix("_truth.py") for path in folder.glob("*_truth.py"))
        names = [name for name in names if not only or name in only or title in only]
        if not names:
            continue
        heading(f"export: {title}", "Problem", "Result", "Time", "Method")
        totals = Counter()
        for name in names:
            problem, began = Problem(folder / f"{name}.py"), time.perf_counter()
            result = export(problem.rules)
            seconds = time.perf_counter() - began
            totals[verdict := problem.judged(result)] += 1
            row(name, verdict, f"{seconds:.0f} s", result.method)
        print(f"\n{', '.join(f'{count} {verdict}' for verdict, count in totals.most_common())}, of {len(names)}")


if __name__ == "__main__":
    main(sys.argv[1:])
