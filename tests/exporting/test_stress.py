"""The inputs on which a program is timed."""

from random import Random

import pytest

from perfectplay.api.find import find_rules
from perfectplay.exporting.problem import problem_of
from perfectplay.exporting.renewal import Renewal
from perfectplay.exporting.stress import Stress
from perfectplay.exporting.trying import LEAST_TIMED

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
    singles = Stress(problem, Random(seed), 60).singles
    assert all(map(problem.cases.valid, singles))
    full = [
        zip(case["low"], case["high"], strict=True) for case in singles[:LEAST_TIMED] if len(case["low"]) == longest
    ]
    assert max((len({(x, y) for x, y in pairs if y - x < 10}) for pairs in full), default=0) >= 40


def test_the_rows_of_a_small_matrix_are_not_put_in_a_large_one(file):
    source = """
        FORMAT = 2
        LAYOUT = "n / cost[n][n]"
        LIMITS = {"n": (1, 60), "cost": (1, 99)}
        def moves(cost: tuple[tuple[int, ...], ...]): return []
        def valid(cost): return all(row[0] <= row[-1] for row in cost)
    """
    renewal = Renewal(problem_of(find_rules(file(source))).cases, Random(0))
    assert renewal.stretched({"cost": ((1, 2), (3, 4))}, {"cost": ((1,) * 60,) * 60}) is None
