"""Inputs of a table that are worked out from its ranges."""

import json

import pytest

from perfectplay import table


def test_a_family_makes_an_input_from_a_name_of_its_own():
    result = table("nim", n=range(1, 9), options={"family": "heaps=range(1, n + 1)", "grundy": True})
    assert result.axes == {"n": range(1, 9)} and list(result.answers) == [1, 3, 0, 4, 1, 7, 0, 8]


def test_a_family_may_use_an_input_and_is_searched_like_any_case(cli):
    ran = cli("table wythoff --search --json a=1..6 k=0..3", ["--family", "b = a + k"])
    assert json.loads(ran.out)["losing"] == [{"a": 1, "b": 2}, {"a": 3, "b": 5}, {"a": 4, "b": 7}]


def test_refused_members_at_the_end_are_no_period(file):
    path = file("def moves(n: int): return range(n // 2)\ndef valid(n): return n < 9")
    assert table(path, k=range(100), options={"family": "n=gcd(k, 0)"}).period is None


def test_a_family_may_give_a_parameter():
    result = table("subtraction", 6, k=range(1, 7), options={"family": ["take=range(1, k + 1)"]})
    assert list(result.answers) == ["P2", "P2", "P1", "P1", "P2", "P1"]


@pytest.mark.parametrize(
    ("family", "values", "message"),
    [
        ("[n]", "n=1..3", "a family is NAME=EXPR"),
        ("heap=[n]", "n=1..3", "has no input or parameter 'heap'"),
        ("heaps=[n", "n=1..3", "is no Python expression"),
        ("heaps=[n, k]", "n=1..3", "uses k: give its range"),
        ("heaps=[n]", "n=3", "needs a range"),
        ("heaps=[n]", "n=three", "n must be a whole number or a range"),
        ("heaps=[n]", "n=3..1", "is empty"),
        ("heaps=[n]", "n=1..3 heaps=1,2", "both a value and a family"),
        ("heaps=[6 // n]", "n=0..3", "ZeroDivisionError"),
        ("heaps=[n / 2]", "n=1..3", "for n=1"),
    ],
)
def test_a_bad_family_gets_a_message(cli, family, values, message):
    ran = cli("table nim", values, ["--family", family])
    assert ran.status == 2 and message in ran.err
