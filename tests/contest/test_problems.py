"""Real problems in format 2, each held to a reference solution. The rules and the solutions are model-written."""

import runpy
from pathlib import Path
from random import Random

import pytest

from perfectplay import check
from perfectplay.api.find import find_rules
from perfectplay.judge.words import JudgeWords

FOLDER = Path(__file__).parent / "problems"
NAMES = sorted(path.stem.removesuffix("_truth") for path in FOLDER.glob("*_truth.py"))
BEYOND_SEARCH = {"arc105d": 0, "arc151c": 2, "cf1874a": 0}
"""The number of a sample, from 0."""
GAPS = {"arc151c": "Search did not finish", "cf39e": "in floats", "cf630r": "held to at most"}
"""The problems whose reference solution `check` cannot vouch for, each with a part of the reason."""


def truth_of(name):
    return runpy.run_path(str(FOLDER / f"{name}_truth.py"))


@pytest.mark.parametrize("name", NAMES)
def test_samples_and_small_cases(cli, name):
    path, truth, rng = FOLDER / f"{name}.py", truth_of(name), Random(1)
    rules = find_rules(path)
    files = [sample for number, sample in enumerate(truth["SAMPLES"]) if BEYOND_SEARCH.get(name) != number]
    for case in (truth["make"](rng, "small") for _ in range(15)):
        count = "1\n" if rules.limits.layout.counted else ""
        files.append((count + truth["write"](**case), JudgeWords(rules.say).lines([truth["answer"](**case)])))
    for given, wanted in files:
        assert cli("batch --contest", path, stdin=given) == (0, wanted, "")


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_check_agrees_with_the_reference(name):
    result = check(FOLDER / f"{name}.py", truth_of(name)["answer"], options={"seconds": 1})
    if name in GAPS:
        assert result.verdict == "unknown" and GAPS[name] in " ".join(result.gaps)
    else:
        assert result.verdict == "agrees"
