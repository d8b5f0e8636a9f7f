"""Rules files on which a command once gave a wrong answer, or vouched for one."""

import shlex
import sys
from pathlib import Path

import pytest

from perfectplay import RulesError, batch, check, guess, solve, table

INPUTS = Path(__file__).parent / "inputs"
COUNTED = {"max_cases": 300}


@pytest.mark.slow
def test_a_tie_in_a_set_is_broken_as_python_breaks_it(compiler):
    assert solve(INPUTS / "set_tie.py", 300_000).answer == 186_194


def test_the_order_of_a_set_of_strings_is_a_fault_with_its_line():
    with pytest.raises(RulesError, match=r"string_set.py, line \d+: the order of a set decides"):
        solve(INPUTS / "string_set.py", 1234)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hook_default", "outcome takes goal"),
        ("hook_player", "outcome takes player"),
        ("hook_valid", "valid takes p in the place of n"),
        ("hook_swapped_formula", "formula takes b in the place of a"),
    ],
)
def test_an_argument_in_the_wrong_place_is_refused(cli, name, words):
    status, _, err = cli("games", INPUTS / f"{name}.py")
    assert status == 2 and words in err


def test_false_parts_are_named_by_every_command_that_leans_on_them(file):
    rules = INPUTS / "wrong_parts.py"
    for ask in (
        lambda: solve(rules, [1, 1]),
        lambda: list(batch(rules, file("1 1\n", "cases.txt"))),
        lambda: table(rules, options={"size": 4}),
    ):
        with pytest.raises(RulesError, match="parts is false"):
            ask()


def test_solve_gives_the_rules_answer_where_the_formula_is_false(cli, file):
    rules = file("def moves(n: int): return range(max(0, n - 2), n)\ndef formula(n): return n % 2")
    status, out, err = cli("solve", rules, "2")
    assert status == 0 and out.startswith("P1 wins") and "formula" in err


def test_what_is_too_large_to_confirm_is_named(cli, file):
    rules = file("""
        def moves(a: tuple[int, ...]): return [(*a[:i], y, *a[i + 1 :]) for i, x in enumerate(a) for y in range(x)]
        def parts(a): return [(x,) for x in a]
    """)
    assert "parts" in cli("solve", rules, "90 91 92 93 94").out.splitlines()[-1]


def test_a_memo_of_the_rules_is_not_kept_for_another_parameter(file):
    assert list(batch(INPUTS / "stale_memo.py", file("4 1\n4 2\n", "cases.txt"))) == ["P2", "P1"]


def test_parts_that_are_false_only_on_long_inputs():
    found = check(INPUTS / "late_parts.py", "xor(a) != 0", options=COUNTED).counterexample
    assert found.kind == "parts" and len(found.inputs["a"]) >= 12


def test_a_bound_that_is_false_only_on_large_inputs():
    assert check(INPUTS / "wrong_bound.py", options=COUNTED).counterexample.kind == "bound"


def test_an_endless_small_input_is_a_gap(file):
    rules = file("def moves(n: int): return [n - 1] * (n > 0) if n >= 0 and n != 5 else [-abs(n) - 1]")
    result = check(rules, "n % 2", options={"max_cases": 50, "max_positions": 2000})
    assert result.verdict == "unknown" and result.gaps[0].startswith("Search did not finish")


@pytest.mark.slow
def test_no_formula_is_guessed_from_the_inputs_that_happen_to_finish():
    result = guess(INPUTS / "reduction_literal.py", options={"seconds": 10})
    assert not result and any("seems infinite" in gap for gap in result.gaps)


def test_a_sample_is_not_shown_as_a_range(cli):
    program = shlex.join([sys.executable, "-S", str(INPUTS / "divisor_998.py")])
    out = cli("check", INPUTS / "divisor.py", "--max-cases 20 --run", [program]).out
    assert "n=998" in out or ("values between 1 and" in out and "1..1000" not in out)


@pytest.mark.slow
def test_a_limit_that_names_a_length(cli):
    status, out, _ = cli("guess --seconds 8", INPUTS / "dependent_limit.py")
    assert status in (0, 1) and "Covered:" in out


def test_an_answer_may_show_a_solution(file):
    rules = file("""
        from perfectplay import Move
        FORMAT = 2
        SCORING = True
        def moves(n: int): return [Move(n - 1, gain=n)] * (n > 0)
        def answer(solve, n): return repr(solve(n))
    """)
    assert "answer=2" in solve(rules, 3).answer
