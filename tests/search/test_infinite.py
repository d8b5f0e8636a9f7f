"""Games in which play can reach new positions for ever."""

from functools import cache
from math import isqrt
from pathlib import Path

import pytest

from perfectplay import LimitError, play, solve, table

EPSTEIN = Path(__file__).parents[1] / "faults" / "inputs" / "epstein.py"


@cache
def is_decided(n, moves):
    """Whether the player to move in Epstein's game wins (1) or loses (-1) within so many moves."""
    if n == 0 or moves == 0:
        return -1 if n == 0 else 0
    return max(-is_decided(n + sign * isqrt(n) ** 2, moves - 1) for sign in (-1, 1))


@pytest.mark.parametrize("n", [5, 11, 14, 20, 21, 29, 44, 45, 52])
def test_a_forced_result_is_found_with_its_exact_length(n):
    length = next(moves for moves in range(20) if is_decided(n, moves))
    solution = solve(EPSTEIN, n, options={"line": True, "seconds": 5})
    assert solution.answer == ("P1" if is_decided(n, length) > 0 else "P2")
    assert (solution.distance, len(solution.line), solution.line_end) == (length, length, "over")


def test_the_winning_move_is_found_and_played_out():
    assert solve(EPSTEIN, 11).best_move.state == 20
    match = play(EPSTEIN, 11)
    while not match.end:
        match.reply()
    assert (match.end, match.answer) == ("over", "P1")


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("[(n - 1, turn), (n - 2, turn)]", "looks infinite: n falls without end"),
        ("[(n, turn + 1), (n, turn + 2)]", "looks infinite: turn grows without end"),
        ("[(n - 1, 7 * turn + k) for k in range(7) if n and 7 * turn + k < 10**9]", "does not look infinite"),
    ],
)
def test_giving_up_says_whether_the_game_looks_infinite(file, moves, words):
    rules = file(f"SCORING = True\ndef moves(n: int, turn: int): return {moves}")
    with pytest.raises(LimitError, match=words):
        solve(rules, 10, 0, options={"max_positions": 20_000})


def test_a_large_limit_on_the_input_hides_no_missing_guard(file):
    rules = file("def moves(n: int): return [n - 1, n - 2]\ndef valid(n): return n <= 10**9")
    with pytest.raises(LimitError, match="n falls without end"):
        solve(rules, 10, options={"max_positions": 20_000})


def test_a_finite_game_that_only_looks_infinite_is_still_solved(file):
    rules = file("def moves(n: int, left: int): return [(2 * n, left - 1), (2 * n + 1, left - 1)] if left else []")
    assert solve(rules, 1, 25).answer == "P1"
    assert solve(rules, 1, 24).answer == "P2"


def test_a_table_that_is_cut_short_keeps_the_cells_that_it_finished(cli):
    with pytest.raises(LimitError) as caught:
        table(EPSTEIN, range(30), options={"max_positions": 30_000})
    partial = caught.value.table
    assert [case["n"] for case in partial.losing()] == [0, 5, 20, 29]
    assert 2 in partial.postponed and partial.unfinished == len(partial.postponed)
    status, out, err = cli("table", EPSTEIN, "n=0..9 --max-positions 30000")
    assert status == 3 and "# . ? ? . # ? ? ? ." in out and "looks infinite" in err


def test_a_cut_table_of_a_finite_game_ends_at_its_first_unknown_cell(cli, file):
    rules = file("def moves(a: int, b: int): return [(a, b - 1)] * (b > 0) + [(a - 1, 9**a)] * (a > 0)")
    status, out, _ = cli("table", rules, "a=0..9 b=0..3 --max-positions 5000")
    rows = [line.split() for line in out.splitlines()]
    assert status == 3 and rows[1] == ["0", "#", ".", "#", "."] and "not finished" in out
    assert any(row[1:] == ["?"] for row in rows)
