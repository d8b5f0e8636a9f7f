"""What is shown where no formula is found, and a user's hints."""

import json
import shlex
import time

import pytest

from perfectplay import InputError, export, guess, solve
from perfectplay.api.find import find_rules
from perfectplay.model.budget import Budget
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.insight import insight_into
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases

HEAD = "from perfectplay import Move\nFORMAT = 2\n"
SQUARES = """
def moves(a: tuple[int, ...]):
    return [a[:i] + (x - k * k,) + a[i + 1 :] for i, x in enumerate(a) for k in range(1, x + 1) if k * k <= x]
"""
ENDS = """
def moves(a: tuple[int, ...]):
    return [a[1:]] * (a[0] % 2) + [a[:-1]] * (1 - a[-1] % 2) + [a[2:]] * (a[0] % 2 == a[-1] % 2) if a else []
"""
HIDDEN = """
LIMITS = {"n": (1, 100), "a": (1, 1000), "k": (1, 1000)}
LAYOUT = "n k / a[n]"
def start(a: tuple[int, ...], *, k: int): return sum(x * x % 7 + x % 5 > k % 9 for x in a)
def moves(count): return [count - 1] * (count > 0)
"""


@pytest.fixture
def insight(file, monkeypatch):
    monkeypatch.setattr("perfectplay.synthesis.insight.SECONDS", 60)

    def of(source):
        rules = find_rules(file(HEAD + source))
        search = FormulaSearch(Cases(rules, {}), BruteForce(rules, Budget()), 0, 4, time.monotonic() + 120)
        search.gather()
        return insight_into(search)

    return of


def words_of(found):
    return " ".join(fact.words for fact in found.facts)


@pytest.mark.slow
def test_a_sum_is_shown_with_the_grundy_values_of_one_part(insight, cli):
    found = insight(SQUARES)
    assert "The order of a does not matter." in words_of(found)
    assert "From x=0 on, those are 0 1 0 1 2 0 1 0 1 2 0 1" in words_of(found)
    assert "parity" not in words_of(found) and "same number of moves" not in words_of(found)
    assert [cli(shlex.split(command)[1:]).status for command in found.next] == [0, 0]


@pytest.mark.slow
def test_only_true_facts_are_shown(insight):
    assert words_of(insight(ENDS)) == "Of the numbers in a, only the parity matters."


@pytest.mark.slow
def test_a_renumbering_names_the_inputs_that_are_vertices(insight):
    source = """
from perfectplay import Tree
def start(edges: Tree, v: int): return v, 0, edges
def valid(edges, v): return 1 <= v <= len(edges) + 1
def moves(here, before, edges):
    return [(a + b - here, here, edges) for a, b in edges if here in (a, b) and a + b - here != before]
"""
    assert "and the new numbers hold for v too." in words_of(insight(source))


@pytest.mark.slow
def test_an_input_that_is_only_a_truth_gets_an_answer(file):
    path = file(HEAD + "def start(b: bool): return 2 + b\ndef moves(n): return range(max(0, n - 2), n)")
    assert guess(path, options={"grundy": True, "seconds": 4}).fitted


@pytest.mark.slow
def test_what_holds_only_of_small_numbers_is_no_fact(insight):
    source = """
LIMITS = {"n": (1, 5), "a": (1, 1000)}
LAYOUT = "n / a[n]"
def start(a: tuple[int, ...]): return len("".join(map(str, a))) % 2
def moves(wins): return [0] * wins
"""
    words = words_of(insight(source))
    assert "The order of a does not matter." in words and "only the length" not in words


@pytest.mark.slow
def test_games_of_one_length_are_noticed(insight):
    source = "def moves(a: tuple[int, ...]): return [a[:i] + (x // 3,) + a[i + 1 :] for i, x in enumerate(a) if x]"
    assert "Every game from one input has the same number of moves" in words_of(insight(source))


@pytest.mark.slow
def test_a_near_miss_comes_with_true_answers_that_it_does_not_give(file, cli):
    source = """
def start(a: int, b: int):
    mixed = a * a * 7 + b * b * b
    mixed %= 101
    return (a > b) != (mixed % 17 == 3)
def moves(wins): return [False] * wins
"""
    path = file(HEAD + source)
    result = json.loads(cli("guess --json --seconds 8", path).out)
    miss = result["near_miss"]
    assert result["verdict"] == "none" and 0.9 < miss["right"] / miss["tried"] < 1
    assert {one["answer"] for one in miss["unexplained"]} == {"P1", "P2"}
    for one in miss["unexplained"]:
        assert solve(path, **one["inputs"]).answer == one["answer"]
        assert (one["inputs"]["a"] > one["inputs"]["b"]) != (one["answer"] == "P1")


@pytest.mark.slow
@pytest.mark.parametrize(
    "hint", ["sum(x * x % 7 + x % 5 > k % 9 for x in a)", "(math.isqrt(x * x) * x % 7 + x % 5 > k % 9 for x in a)"]
)
def test_a_hint_becomes_a_part_of_the_formula(file, hint):
    result = guess(file(HEAD + HIDDEN), options={"hint": hint, "seconds": 10})
    assert result and hint in result.words, result.words
    scope = {}
    exec(result.python, scope)
    assert [scope["formula"](a, k=3) for a in ((2, 3, 4), (2, 3, 5, 6), (1,))] == [True, True, False]


@pytest.mark.slow
def test_export_takes_a_hint(file, compiler):
    result = export(file(HEAD + HIDDEN), options={"hint": ["sum(x * x % 7 + x % 5 > k % 9 for x in a)"]})
    assert result and "% 7" in result.cpp


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        ("sum(a", "is no Python expression"),
        ("sum(b)", "the hint uses 'b'"),
        ("5", "uses no input that varies"),
        ("sum(a) / 2", "not a truth, a whole number or a list"),
        ("a[40]", "raised IndexError"),
    ],
)
def test_a_bad_hint_gets_a_message(file, hint, message):
    with pytest.raises(InputError, match=message):
        guess(file(HEAD + HIDDEN), options={"hint": hint})
