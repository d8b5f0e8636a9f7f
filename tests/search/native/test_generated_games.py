"""The two engines against each other. $PERFECTPLAY_FUZZ_SEEDS asks for more games."""

import os
import warnings
from contextlib import suppress
from random import Random

import pytest
from generated.forms import PRELUDE
from generated.games import random_game

from perfectplay import RulesError, solve
from perfectplay.api.find import find_rules

GAMES = 16 + 16 * int(os.environ.get("PERFECTPLAY_FUZZ_SEEDS", "0"))
QUESTIONS = ({}, {"moves": True, "line": True})


def game_worth_solving(rng, file):
    """With the solutions in Python."""
    while True:
        text, start = random_game(rng)
        with suppress(RulesError), warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            rules = find_rules(file(PRELUDE + text))
            solutions = [solve(rules, *start, options={"compile": False, **asked}) for asked in QUESTIONS]
            if solutions[-1].positions > 30:
                return rules, start, solutions


@pytest.mark.parametrize("seed", [pytest.param(n, marks=[pytest.mark.slow] * (n > 3)) for n in range(GAMES)])
def test_the_answer_the_moves_the_line_and_the_count(seed, file, native):
    rules, start, solutions = game_worth_solving(Random(seed), file)
    assert [solve(rules, *start, options=native | asked) for asked in QUESTIONS] == solutions
