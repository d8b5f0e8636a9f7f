"""Scores `solve` on one input of a game. The result is the answer itself, so any change is a loss."""

import subprocess

from bench.corpus import Score
from bench.measure import PERFECTPLAY

RESULTS = ()


def score(problem):
    command = [PERFECTPLAY, "solve", problem.game, *problem.arguments.split(), "--quiet"]
    run = subprocess.run(command, capture_output=True, text=True)
    return Score(run.stdout.strip() or "error", remark=run.stderr)
