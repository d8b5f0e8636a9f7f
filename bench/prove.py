"""How many games `prove` proves, and that it proves no deceptive one. Games and formulas are model-written."""

import statistics
import subprocess
import sys
import time

from bench.measure import HERE, PERFECTPLAY, heading, row

VERDICTS = {0: "proved", 1: "refuted", 3: "unknown"}
MAIN_GAMES = ("permutation", "palindrome", "reduction")
LEAST_PROVED, LONGEST_MEDIAN = 0.8, 2


def timed(game):
    """A whole process, with the default budget."""
    began = time.perf_counter()
    ran = subprocess.run([PERFECTPLAY, "prove", game], capture_output=True, text=True)
    seconds = time.perf_counter() - began
    lines = [
        line for line in (ran.stdout or ran.stderr).splitlines() if line.startswith(("Unknown", "Proved:", "Input"))
    ]
    verdict = VERDICTS.get(ran.returncode, "ERROR")
    row(getattr(game, "stem", game), verdict, f"{seconds:.1f} s", " ".join(" ".join(lines).split())[:200])
    return verdict, seconds


def main(only=()):
    groups = {folder: sorted((HERE / folder).glob("*.py")) for folder in ("provable", "deceptive")}
    for title, games in (groups | {"main": MAIN_GAMES}).items():
        if only and title not in only:
            continue
        heading(f"prove: {title}", "Game", "Verdict", "Time", "Remark")
        verdicts, times = zip(*map(timed, games), strict=True)
        proved, median = verdicts.count("proved"), statistics.median(times)
        print(f"\n{proved} proved and {verdicts.count('refuted')} refuted, of {len(games)}; median {median:.1f} s")
        if title == "provable":
            is_met = proved >= LEAST_PROVED * len(games) and median < LONGEST_MEDIAN
            print(f"Target, {LEAST_PROVED:.0%} and under {LONGEST_MEDIAN} s: {'met' if is_met else 'MISSED'}")
        if title == "deceptive":
            print(f"Target, none proved: {'MISSED' if proved else 'met'}")


if __name__ == "__main__":
    main(sys.argv[1:])
