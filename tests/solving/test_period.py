from perfectplay.model.table import Period
from perfectplay.solving.period import find_period


def test_a_period_is_found_with_its_start():
    assert find_period([1, 2, 3] * 4) == Period(length=3, start=0, seen_up_to=11)
    assert find_period([9, 8, 7, 7] + [0, 1] * 6, first=10) == Period(length=2, start=14, seen_up_to=25)


def test_the_shortest_period_of_the_longest_tail_is_found():
    assert find_period([0, 0, 0, 1] * 5 + [0, 0, 0]).length == 4
    assert find_period([0, 1] * 20).length == 2


def test_a_period_must_repeat_three_times_and_explain_a_third():
    assert find_period([1, 2, 3, 4, 5] * 3) and find_period(([1, 2, 3, 4, 5] * 3)[1:]) is None
    assert find_period([*range(10, 34), *[0, 1] * 6]) and find_period([*range(10, 35), *[0, 1] * 6]) is None


def test_a_constant_must_explain_two_thirds():
    assert find_period([*range(1, 6), *[0] * 10]).length == 1
    assert find_period([*range(1, 11), *[0] * 10]) is None


def test_no_period_is_invented():
    assert find_period([n * n % 101 for n in range(90)]) is None
    assert find_period([1, 2] * 3) is None
