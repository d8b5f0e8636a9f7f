"""Valid inputs at the limits are built, and refused ones are mended."""

from random import Random

import pytest

from perfectplay.api.find import find_rules
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.largest import LargestCases

LIST = ("n / a[n]", {"n": (1, 3000), "a": (1, 10**6)}, "a: tuple[int, ...]")
PAIRS = ("n / (a b)[n]", {"n": (1, 3000), "a": (1, 10**4), "b": (1, 10**4)}, "a: tuple[int, ...], b: tuple[int, ...]")
PLACES = ("n / a[n]", {"n": (1, 3000), "a": (1, "n")}, "a: tuple[int, ...]")
TEXT = ("s", {"len(s)": (1, 1000)}, "s: str")


@pytest.fixture
def largest(file):
    def made(layout, limits, inputs, condition=None):
        source = f"FORMAT = 2\nLAYOUT = {layout!r}\nLIMITS = {limits}\ndef moves({inputs}): return []\n"
        valid = f"def valid({inputs}):\n    return {condition}\n" if condition else ""
        rules = find_rules(file(source + valid))
        return LargestCases(Cases(rules, {}, rules.limits.layout), Random(0), 10**5)

    return made


def at_the_top(largest, count=3):
    recipes = largest.recipes(is_extreme=False)
    return [largest.at_the_top(next(recipes)) for _ in range(count)]


@pytest.mark.parametrize(
    ("problem", "condition"),
    [
        (LIST, "all(x > y for x, y in zip(a, a[1:]))"),
        (LIST, "a[0] == 1 and len(set(a)) == len(a) and sum(a) % 7 == 3"),
        (LIST, "all(x % 5 == 0 for x in a) and len(a) % 2 == 0"),
        (LIST, "all(abs(a[i] - a[i - 1]) in (1, 2) for i in range(1, len(a)))"),
        (PAIRS, "all(x < y for x, y in zip(a, b)) and list(a) == sorted(a)"),
        (PLACES, "all(x <= i for i, x in enumerate(a, 1))"),
        (TEXT, "s == s[::-1] and s[0] == 'q'"),
        (TEXT, "all(x != y for x, y in zip(s, s[1:]))"),
    ],
)
def test_a_refused_case_is_mended(largest, problem, condition):
    maker = largest(*problem, condition)
    cases = list(filter(None, at_the_top(maker)))
    assert all(map(maker.cases.valid, cases)) and not maker.unreached(cases)
    assert max(len(set(next(iter(case.values())))) for case in cases) > 2


def test_the_condition_that_cannot_be_met_is_named(largest):
    maker = largest(*LIST, "len(set(a)) == len(a) and sum(a) < 1000")
    assert maker.unreached([maker.largest(next(maker.recipes(is_extreme=False)))]) == ["n"]
    assert maker.unmet == "`sum(a) < 1000` in valid (game.py, line 6)"


def test_joint_limits_and_sums_are_met_at_the_first_try(largest):
    limits = {"h": (1, 5000), "w": (1, 5000), "h*w": (1, 5000), "a": (2, 10**9), "sum(a)": (1, 10**6)}
    maker = largest("h w / a[h][w]", limits, "a: tuple[tuple[int, ...], ...]")
    shapes = {(len(case["a"]), len(case["a"][0])) for case in at_the_top(maker, 8)}
    assert min(h * w for h, w in shapes) > 4500 and {(5000, 1), (1, 5000), (69, 69)} <= shapes


def test_corners_combine_the_ends_of_the_limits(largest):
    maker = largest("n a b", {"n": (1, 10**18), "a": (1, 10**9), "b": ("a", 10**9)}, "n: int, a: int, b: int")
    corners = {tuple(value > 10 for value in maker.at_the_top(recipe).values()) for recipe in maker.corners()}
    assert corners == {(n, a, b) for n in (False, True) for a, b in ((False, False), (False, True), (True, True))}


@pytest.mark.parametrize(
    ("condition", "words"), [("side in ('left', 'right')", ("left", "right")), ("side == 'left' or n > 1", ())]
)
def test_a_string_keeps_to_its_words_only_if_no_other_is_valid(largest, condition, words):
    assert largest("n side", {"n": (1, 9)}, "n: int, side: str", condition).cases.domains["side"].words == words
