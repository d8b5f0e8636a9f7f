from perfectplay.solving.period import find_period


def test_no_period_is_invented():
    assert find_period([n * n % 101 for n in range(90)]) is None
    assert find_period([1, 2, 3] * 2) is None
