"""The inputs on which a program is timed."""

from random import Random

import pytest

from perfectplay.api.find import find_rules
from perfectplay.exporting.problem import problem_of
from perfectplay.exporting.stress import StressInputs
from perfectplay.exporting.timing import LEAST_TIMED

INTERVALS = """
FORMAT = 2
LAYOUT = "n / (low high)[n]"
LIMITS = {"n": (1, LONGEST), "low": (1, 99), "high": (2, 100)}
def start(low: tuple[int, ...], high: tuple[int, ...]): return tuple(zip(low, high))
def moves(free): return [tuple((x, y) for x, y in free if y <= a or b <= x) for a, b in free]
def valid(low, high): return all(x < y for x, y in zip(low, high))
"""


@pytest.mark.parametrize(("longest", "seed"), [(100, 0), (100, 2), (100, 10), (600, 0), (600, 2)])
def test_many_short_intervals_are_among_the_first_timed_whatever_is_drawn_first(file, longest, seed):
    problem = problem_of(find_rules(file(INTERVALS.replace("LONGEST", str(longest)))))
    singles = StressInputs(problem, Random(seed), 60).singles
    assert all(map(problem.cases.valid, singles))
    full = [
        zip(case["low"], case["high"], strict=True) for case in singles[:LEAST_TIMED] if len(case["low"]) == longest
    ]
    assert max((len({(x, y) for x, y in pairs if y - x < 10}) for pairs in full), default=0) >= 30


@pytest.fixture
def stress(file):
    def made(layout, limits, rules, small=()):
        source = f"from perfectplay import Grid\nFORMAT = 2\nLAYOUT = {layout!r}\nLIMITS = {limits}\n{rules}"
        problem = problem_of(find_rules(file(source)))
        stress = StressInputs(problem, Random(0), 60, small)
        assert all(map(problem.cases.valid, stress.specials))
        return stress

    return made


def test_the_largest_prime_and_the_number_with_most_divisors(stress):
    specials = stress("n", {"n": (1, 10**12)}, "def moves(n: int): return []").specials
    assert {"n": 999_999_999_989} in specials and {"n": 963_761_198_400} in specials


def test_numbers_that_are_limited_together_go_as_far_as_they_can(stress):
    rules = "def moves(a: int, b: int): return []\ndef valid(a, b): return a + b <= 900"
    assert {"a": 450, "b": 450} in stress("a b", {"a": (1, 1000), "b": (1, 1000)}, rules).specials


def test_a_list_rises_and_a_lively_one_is_repeated(stress):
    rules = """
def moves(a: tuple[int, ...], *, k: int):
    return [a[:i] + a[i + 2 :] for i in range(len(a) - 1) if a[i] + a[i + 1] == k]"""
    small = [*({"a": (1, 1, 1), "k": k} for k in range(5, 25)), {"a": (3, 7, 1), "k": 10}]
    specials = stress("n k a[n]", {"n": (1, 30), "k": (1, 10**9), "a": (1, 10**9)}, rules, small).specials
    assert {"a": (3, 7, 1) * 10, "k": 10} in specials and tuple(range(1, 31)) in [case["a"] for case in specials]


def test_words_that_differ_and_all_match(stress):
    rules = "def moves(words: tuple[str, ...]): return []\ndef valid(words): return len(set(words)) == len(words)"
    specials = stress("n words[n]", {"n": (1, 12), "len(words)": (1, 12)}, "ALPHABET = 'abcdefgh'\n" + rules).specials
    assert any(
        len(case["words"]) == 12 and {word[0] + word[-1] for word in case["words"]} == {"aa"} for case in specials
    )


def test_an_empty_grid_with_the_start_in_a_corner(stress):
    rules = "ALPHABET = '.#S'\ndef moves(grid: Grid): return []\ndef valid(grid): return ''.join(grid).count('S') == 1"
    assert {"grid": ("S...", "....", "....")} in stress("h w grid[h]", {"h": (1, 3), "w": (1, 4)}, rules).singles


def test_a_file_is_also_filled_with_the_slowest_case_and_with_cases_far_apart(stress):
    made = stress("T n", {"T": (1, 50), "n": (1, 10**18)}, "def moves(n: int): return []")
    files = list(made.full_files([{"n": 77}], 60))
    assert [{"n": 77}] * 50 in files and any(len({case["n"] // 10**12 for case in cases}) == 50 for cases in files)
