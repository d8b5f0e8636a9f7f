"""One suite for every built-in game and example: a new one is tested by being added."""

import io
from itertools import count, islice
from pathlib import Path

import pytest

import perfectplay
from perfectplay import games, solve
from perfectplay.api.find import find_rules
from perfectplay.formats.display import case_tokens
from perfectplay.formats.layouts import layout_of
from perfectplay.formats.values import read_tokens
from perfectplay.formats.writer import in_files, write_cases
from perfectplay.testing.generators.cases import Cases

EXAMPLES = {path.stem: path for path in sorted((Path(__file__).parents[2] / "examples").glob("*.py"))}
EVERY = {name: name for name in games.NAMES} | EXAMPLES

# The judges' samples: what is typed, and the answer.
SAMPLES = {
    "subtraction": {"4": "P2", "1": "P1", "2": "P1"},
    "wythoff": {"2 1": "P2", "8 4": "P1", "4 7": "P2"},
    "tic-tac-toe": {"": "draw", "x../.o./..x": "draw", "xo./.../...": "P1"},
    "one_two_k": {"0 k=3": "P2", "3 k=3": "P1", "3 k=4": "P2", "4 k=4": "P1"},
    "number_game": {"1": "P2", "2": "P1", "3": "P1", "4": "P2", "5": "P1", "6": "P2", "12": "P1"},
    "grundys_game": {"6": "P1", "7": "P2", "8": "P1", "1222": "P2"},
    "coloring": {"1": 1, "3": 1, "6": 2},
    "euclid": {"34 12": "P1", "15 24": "P2"},
    "misere_nim": {"1 1": "P1", "2 1 3": "P2"},
    "unequal_heaps": {"0": "P2", "1 0": "P2", "2 2": "P1", "2 3 1": "P1"},
    "stone_game_ix": {"2 1": "P1", "2": "P2", "5 1 2 4 3": "P2"},
    "even_odd": {"5 2 7 3": "P2", "3 2 1": "draw", "2 2 2 2": "P1", "7 8": "P1"},
    "stone_game": {"5 3 4 5": "P1", "3 7 2 3": "P1"},
    "pancakes": {"30,50,40,20,10 1,2,4,5": 120, "20,20,80,10,10 1,4,2,5": 100, "90,10,10,10 1,4,1,4": 90},
    "binary_palindrome": {"110": "P1", "00": "P2", "1010": "P1"},
    "sum_game": {"5023": "P2", "25??": "P1", "?3295???": "P2"},
    "bacterial_tactics": {".. .#": 0, ".#.. ..#. #... ...#": 0, "#.## .... #.##": 7, ".": 2, "##": 0},
    "game_on_leaves": {"3 1 [[2,1],[3,1]]": "P2", "3 2 [[1,2],[1,3]]": "P1"},
    "game_on_tree": {
        "1,2 2,3 2,4 4,5": "P1",
        "1,2 2,3 1,4 4,5": "P2",
        "1,2 2,4 5,1 6,3 3,2": "P1",
        "1,2 3,7 4,6 2,3 2,4 1,5": "P2",
    },
    "cat_and_mouse": {
        "n=6 edges=1,3 1,6 2,4 3,5 3,6 4,5 4,6": "draw",
        "n=4 edges=1,2 1,4 3,4": "P1",
        "n=7 edges=1,6 1,7 2,4 2,5 3,7 4,5 4,6 5,6 6,7": "P2",
    },
    "winning_pairs": {"5 5 8 8": 0, "11 11 2 2": 1, "1 6 1 6": 20},
    "irrefutable_outcome": {"IOIOIOII": "P1 8", "OIOIIO": "P2 7", "IOIOIOI": "P1 1", "IO": "P2 1"},
    "wonderland_chase": {"5 2 n=5 edges=1,2 1,3 2,4 3,4 4,5": 4, "1 2 n=3 edges=1,3": "P2", "1 2 n=2 edges=1,2": 2},
    "chess_piece": {"1 1 k=2": "P2", "1 2 k=2": "P1", "2 2 k=2": "P2", "3 3 k=2": "P1", "4 3 k=2": "P1"},
    "train": {"3 2 head 0001001 n=5": "Stowaway", "2 1 tail 0001 n=3": "Controller 2"},
    "benders": {
        "10,7,6,4 n=10 paths=1,10 3,10 7,8 6,8 7,4 9,4 7,6 5,8 1,8 2,8": "P1",
        "1,9,4 n=10 paths=1,10 3,10 7,8 6,8 7,4 9,4 7,6 5,8 1,8 2,8": "P2",
    },
    "painters_duel": {"2 1 1 2 1 [] []": 2, "2 2 2 1 1 2,2 1,3": 0},
}


def small_cases(rules, most=40):
    cases = Cases(rules, {}, layout_of(rules))
    return list(islice((case for size in count() for case in cases.of_size(size)), most))


def test_every_example_has_samples():
    assert EXAMPLES.keys() <= SAMPLES.keys()


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(cli, name):
    for typed, answer in SAMPLES[name].items():
        for flag in ("", "--search"):
            assert cli("solve -q", EVERY[name], typed, flag) == (0, f"{answer}\n", "")


def test_kayles_grundy_values():
    for options in ({}, {"search": True}):
        table = perfectplay.table("kayles", range(220), options={"grundy": True, **options})
        assert table.answers[:12] == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
        assert (table.period.length, table.period.start) == (12, 71)


@pytest.mark.parametrize("name", EVERY)
def test_formula_search_and_play_agree(name):
    rules = find_rules(EVERY[name])
    assert rules.doc
    for case in small_cases(rules, 25):
        searched = solve(rules, **case, options={"search": True, "moves": True})
        assert solve(rules, **case).answer == searched.answer
        assert searched.best_move is None or searched.best_move.name in [m.name for m in searched.moves if m.best]
        match = perfectplay.play(rules, **case)
        promised = match.answer
        while not match.end:
            match.reply()
        assert match.answer == promised
        assert not rules.asks_value or promised == searched.answer


@pytest.mark.parametrize("name", EVERY)
def test_cases_can_be_written_and_read_back(name):
    rules = find_rules(EVERY[name])
    cases = small_cases(rules)
    assert [rules.complete(read_tokens(rules, case_tokens(rules, case))) for case in cases] == cases
    cases = [cases[at] for at in next(in_files(layout_of(rules), cases, rules.limits, most=len(cases)))]
    text = io.StringIO(write_cases(layout_of(rules), cases))
    wanted = [solve(rules, **case).answer for case in cases]
    assert list(perfectplay.batch(rules, text, options={"contest": True})) == wanted


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name == "game_on_tree")) for name in EVERY]
)
def test_check_agrees(name):
    rules = find_rules(EVERY[name])
    if rules.hooks.keys() & {"formula", "canonical", "parts"}:
        result = perfectplay.check(rules, options={"max_cases": 200, "max_positions": 5000})
        assert result, result.counterexample
        assert result.checked >= 10
    else:
        with pytest.raises(perfectplay.InputError, match="no formula to check"):
            perfectplay.check(rules)


@pytest.mark.parametrize("name", EVERY)
def test_a_position_can_be_dealt(name):
    assert perfectplay.play(EVERY[name], options={"seed": 1}).choices()


@pytest.mark.parametrize(
    ("name", "inputs"),
    [("nim", [[10**18, 7]]), ("wythoff", [10**30, 10**29]), ("kayles", [10**18]), ("subtraction", [10**18 + 1])],
)
def test_strategies_need_no_search(name, inputs):
    solution = solve(name, *inputs, options={"line": True, "limit": 30})
    assert solution.method == "formula"
    assert {move.answer for move in solution.line} == {"P1"}
