"""Running whole processes by turns, and printing what they took."""

import hashlib
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
WORK = HERE.parent / "build" / "bench"
PYTHON = sys.executable
PERFECTPLAY = str(Path(PYTHON).with_name("perfectplay"))
CACHE = WORK / "cache"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    digest: str


def forget():
    """So that the next run has to compile."""
    shutil.rmtree(CACHE, ignore_errors=True)


def once(command, stdin=None):
    """This process stays small, because a child's peak memory starts at its parent's."""
    WORK.mkdir(parents=True, exist_ok=True)
    with (
        open(stdin or os.devnull, "rb") as source,
        open(WORK / "output", "w+b") as output,
        open(WORK / "errors", "wb") as errors,
    ):
        began = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdin=source, stdout=output, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        child.returncode = status
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}\n{(WORK / 'errors').read_text()}")
        output.seek(0)
        digest = hashlib.file_digest(output, "md5").hexdigest()
    return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), digest)


def side_by_side(commands, stdin=None, rounds=5, same_output=True, before=None):
    """The median time and the peak memory of each command. They take turns, and must print the same."""
    runs = []
    for _ in range(rounds):
        if before:
            before()
        runs.append([once(command, stdin) for command in commands])
    if same_output and len({run.digest for row in runs for run in row}) > 1:
        sys.exit(f"the answers differ: {commands}")
    return [
        Run(statistics.median(run.seconds for run in column), max(run.megabytes for run in column), column[0].digest)
        for column in zip(*runs, strict=True)
    ]


def compiled(name):
    if not shutil.which("g++"):
        sys.exit("the benchmarks need g++")
    WORK.mkdir(parents=True, exist_ok=True)
    subprocess.run(["g++", "-O2", "-std=c++17", "-o", WORK / name, HERE / "rivals" / f"{name}.cpp"], check=True)
    return WORK / name


def verdict(value, target, unit="×"):
    shown = f"{value:.2f}×" if unit == "×" else f"{value:.0f} {unit}"
    if target is None:
        return shown
    return f"{shown} (target {target}{unit if unit == '×' else ''}: {'met' if value <= target else 'MISSED'})"


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
