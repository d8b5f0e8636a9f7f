"""Scores `prove` on a game's own formula, which is false if the game is tagged `deceptive` and true otherwise."""

import subprocess

from bench.corpus import Score
from bench.measure import PERFECTPLAY

RESULTS = ("wrong", "error", "unknown", "refuted", "proved")
VERDICT_OF_STATUS = {0: "proved", 1: "refuted", 3: "unknown"}


def score(problem):
    command = [PERFECTPLAY, "prove", problem.game, *problem.arguments.split()]
    run = subprocess.run(command, capture_output=True, text=True)
    verdict = VERDICT_OF_STATUS.get(run.returncode, "error")
    false_verdict = "proved" if "deceptive" in problem.labels else "refuted"
    return Score("wrong" if verdict == false_verdict else verdict, remark=run.stdout or run.stderr)
