import json

import pytest

from perfectplay import LimitError, RulesError, check, play, solve, table

ENDS = """
from perfectplay import *
FORMAT = 2
SCORING = True
ASK = "{ask}"
def moves(row: tuple[int, ...], *, player):
    if row:
        yield Move(row[1:], gain={gain})
        yield Move(row[:-1], gain={gain_at_end})
"""
TAKE = "FORMAT = 2\nSAY = ('Ann', 'Bo')\ndef moves(n: int): return [n - k for k in (1, 2) if k <= n]\n"


def ends(ask, gain="row[0]", gain_at_end="row[-1]"):
    return ENDS.format(ask=ask, gain=gain, gain_at_end=gain_at_end)


@pytest.mark.parametrize(("ask", "printed"), [("first", "11"), ("second", "3"), ("both", "11 3"), ("score", "8")])
def test_own_points_with_a_constant_total(cli, file, ask, printed):
    assert cli("batch --contest", file(ends(ask)), stdin="1\n4\n1 2 10 1\n").out == f"{printed}\n"


def test_own_points_where_one_scores(file):
    rules = file(ends("both", "row[0] * (player == 2)", "row[-1] * (player == 2)"))
    assert solve(rules, [1, 2, 10, 1]).answer == (0, 3)


def test_own_points_that_the_margin_does_not_give(file):
    with pytest.raises(RulesError, match="not every game has the same total"):
        solve(file(ends("first", gain_at_end="0")), [1, 2, 10, 1])


def test_length(file):
    rules = file(f"ASK = 'length'\n{TAKE}")
    assert table(rules, range(8)).answers == [0, 1, 1, 2, 3, 3, 4, 5]
    assert solve(file("FORMAT = 2\nASK = 'length'\ndef moves(n: int): return [n]"), 1).answer == "draw"


def test_an_outcome_that_names_the_winner(file):
    rules = file(f"{TAKE}def outcome(n): return 'P2' if n == 0 else None")
    assert set(table(rules, range(9)).answers) == {"P2"}


def test_an_answer_of_the_files_own(cli, file):
    rules = file(f"{TAKE}def answer(solve, n): return solve(n).answer, solve(n).distance, 'x', solve(n + 1).grundy / 2")
    assert solve(rules, 3).answer == ("P2", 2, "x", 0.5)
    assert cli("batch --contest", rules, stdin="1\n3\n").out == "Bo 2 x 0.5\n"
    assert json.loads(cli("table --json", rules, "n=1..3").out)["counts"]["P2 2 x 0.5"] == 1
    samples = file("2\n3\n1\n", "a.in")
    file("bo 2 x 0.5000001\nAnn 1 x 1\n", "a.ans")
    assert check(rules, options={"samples": samples})
    file("Bo 2 x 0.5\nAnn 2 x 1\n", "a.ans")
    assert check(rules, options={"samples": samples}).counterexample.inputs == {"n": 1}


def test_all_calls_share_one_table(file):
    rules = file(f"{TAKE}def answer(solve, n): return sum(solve(k).answer == 'P2' for k in range(n))")
    solution = solve(rules, 300)
    assert (solution.answer, solution.positions) == (100, 300)


def test_an_answer_cannot_swallow_a_limit(file):
    rules = file(f"{TAKE}def answer(solve, n):\n    try: return solve(n).answer\n    except Exception: return 0")
    with pytest.raises(LimitError):
        solve(rules, 1000, options={"max_positions": 10})


def test_a_faulty_answer(file):
    with pytest.raises(RulesError, match=r"line 4: answer\(1\) returned None"):
        solve(file(f"{TAKE}def answer(solve, n): pass"), 1)


@pytest.mark.parametrize(
    ("shown", "picture"),
    [
        ("'<' * n", "<<"),
        ("Grid(['...', '...'], marks={(1, n): '@'})", "...\n..@"),
        ("Tree([(1, 2)], marks={n: 'token'})", "1-2\ntoken at 2"),
    ],
)
def test_show(file, shown, picture):
    assert play(file(f"from perfectplay import *\n{TAKE}def show(n): return {shown}"), 2).picture == picture


def test_a_grid_is_shown_by_its_shape(file):
    match = play(file("from perfectplay import Grid\nFORMAT = 2\ndef moves(grid: Grid): return []"), ["ab", "cd"])
    assert (match.picture, str(match)) == ("ab\ncd", "ab / cd")
