"""Questions whose `answer` gives the game a value that the judge's file does not hold."""

import pytest

from perfectplay import InputError, RulesError, check, play, solve

EACH_START = """
    FORMAT = 2
    LAYOUT = "n / a[n]"
    LIMITS = {"n": (1, 9), "a": (1, 3)}
    def moves(i: int, *, a: tuple[int, ...]): return [i + a[i]] if i + a[i] < len(a) else []
    def valid(*, a): return a[0] == 1
    def answer(solve, *, a): return "".join("A" if solve(i).answer == "P1" else "B" for i in range(len(a)))
"""
LARGEST_K = """
    FORMAT = 2
    def moves(n: int, *, k: int): return [n - take for take in range(1, k + 1) if take <= n]
    def answer(solve, n): return max((k for k in range(1, n) if solve(n, k=k).answer == "P1"), default=0)
"""


def test_an_input_that_only_answer_varies(file):
    rules = file(EACH_START)
    assert solve(rules, a=[1, 2, 1, 3]).answer == "BAAB"
    assert play(rules, a=[1, 2, 1, 3]).choices()
    assert check(rules, "'B' * len(a)", options={"max_cases": 50}).counterexample.inputs["a"] == (1, 1)


def test_a_parameter_that_only_answer_varies(cli, file):
    rules = file(LARGEST_K)
    assert [solve(rules, n).answer for n in (1, 3, 4, 6)] == [0, 1, 2, 4]
    assert cli("batch --contest", rules, stdin="2\n4\n6\n").out == "2\n4\n"
    assert cli("table", rules, "n=1..6").status == 0


def test_a_parameter_that_one_call_leaves_out_must_be_given(file):
    with pytest.raises(InputError, match="missing parameter k"):
        solve(file(LARGEST_K.replace("default=0", "default=solve(n).answer")), 4)


def test_valid_cannot_take_it(file):
    with pytest.raises(RulesError, match="valid takes k, which only answer gives a value"):
        solve(file(LARGEST_K + "    def valid(n, *, k): return k > 0\n"), 4)


def test_own_points_where_a_move_can_repeat_the_position(file):
    rules = """
        from perfectplay import Move
        FORMAT = 2
        SCORING = True
        ASK = "both"
        def moves(coins: tuple[int, ...]): return [Move(coins[1:], coins[0]), coins] if coins else []
    """
    assert solve(file(rules), [3, 1]).answer == (3, 1)
    with pytest.raises(RulesError, match="best play never ends"):
        solve(file(rules), [1, 3])


def test_the_command_line_needs_no_value_for_what_only_answer_varies(cli, file):
    rules = file("""
        FORMAT = 2
        def moves(n: int, *, k: int): return range(max(0, n - k), n)
        def answer(solve, n): return [k for k in range(1, 4) if solve(n, k=k).answer == "P1"] or "no k"
        """)
    assert cli("solve", rules, "n=3 --quiet")[1] == "1 3\n"
    assert "Best game" in cli("solve", rules, "n=3 --line")[1]
    assert "'no k'" in cli("table", rules, "n=0..3")[1]
