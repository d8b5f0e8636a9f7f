"""What keeps a check from agreeing, and what does not."""

import pytest
from generated.deceptive import deceptive_game

from perfectplay import check

COUNTED = {"max_cases": 200}
HEAD = 'FORMAT = 2\nLIMITS = {"n": (1, 10**12)}\n'
TAKE = "def moves(n: int):\n    yield from [n - take for take in (1, 2) if take <= n]\n"


@pytest.fixture(autouse=True)
def no_proofs(monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.find_spec", lambda name: None)


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 24))])
def test_a_deceptive_game_never_agrees(file, seed):
    game = deceptive_game(seed)
    assert check(file(game.source), game.formula, options=COUNTED).verdict != "agrees"


@pytest.mark.parametrize("guard", ["n < 0", "n > 10**12", "n % 3 > 2", "max(n, 0) < -5"])
def test_a_guard_that_the_limits_rule_out_is_no_gap(file, guard):
    result = check(file(f"{HEAD}{TAKE}    if {guard}: yield 0"), "n % 3", options=COUNTED)
    assert (result.verdict, result.confidence, result.gaps) == ("agrees", "tested", ())


def test_a_comparison_that_was_seen_one_way_is_named_with_its_line(file):
    result = check(file(f"{HEAD}{TAKE}    if pow(7, n, 2**61 - 1) == 5: yield 0"), "n % 3", options=COUNTED)
    assert result.verdict == "unknown" and not result
    assert result.gaps[0] == "game.py, line 5: no test got to where `pow(7, n, 2 ** 61 - 1) == 5` is true."


def test_inputs_are_steered_to_a_rare_case(file):
    result = check(file(f"{HEAD}{TAKE}    if str(n).count('3') == 4: yield 0"), "n % 3", options=COUNTED)
    assert result.verdict == "refuted"


def test_few_valid_inputs_are_exhausted(file):
    result = check(file(HEAD.replace("10**12", "40") + TAKE), "n % 3", options=COUNTED)
    assert (result.verdict, result.confidence) == ("agrees", "exhaustive")


def test_a_formula_that_is_false_beyond_search_contradicts_itself(file):
    result = check(file(HEAD + TAKE), "(n % 2**35) % 3", options=COUNTED)
    assert result.verdict == "unknown" and result.gaps


def test_floats_in_a_formula_are_a_gap(file):
    result = check(file(HEAD + TAKE), "n / 3 != n // 3", options=COUNTED)
    assert "in floats" in result.gaps[0]


def test_a_true_bound_is_no_gap_but_is_named():
    result = check("reduction", options=COUNTED)
    assert result and "bound" in result.claims
