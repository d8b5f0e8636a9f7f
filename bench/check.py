"""check --run: how many exhaustive cases a second go through a compiled program."""

import re
import statistics
import subprocess
import time

from bench.measure import compiled, heading, row
from perfectplay import check

TARGET = 1000


def exhaustive_rate(game, command):
    """From the first progress report to the last of the exhaustive stage, search included."""
    reports = []

    def progress(text):
        reports.append((int(re.sub(r"\D", "", text)), time.perf_counter()))

    result = check(game, options={"run": command, "progress": progress})
    assert result
    (first, began), (last, ended) = (
        reports[0],
        max(r for r in reports if r[0] <= result.checked - result.aimed - result.random),
    )
    return (last - first) / (ended - began)


def bare_rate(command, count=500):
    began = time.perf_counter()
    for _ in range(count):
        subprocess.run(command, input=b"0", capture_output=True, check=True)
    return count / (time.perf_counter() - began)


def main():
    contestant = compiled("contestant")
    heading("check --run", "Game", "Cases a second", "Beside a loop of subprocess.run")
    for game in ("permutation", "palindrome", "reduction"):
        command = [contestant, game]
        runs = [(exhaustive_rate(game, command), bare_rate(command)) for _ in range(3)]
        rate, bare = map(statistics.median, zip(*runs, strict=True))
        row(game, f"{rate:,.0f} (target {TARGET:,}: {'met' if rate >= TARGET else 'MISSED'})", f"{rate / bare:.1f}×")
