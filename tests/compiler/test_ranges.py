"""A range holds every value that the function can give, and is no wider than a choice of integer type needs."""

from random import Random

import pytest

from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.frontend.assembly import typed_function
from perfectplay.compiler.intervals import UNBOUNDED, Range
from perfectplay.compiler.types import INT, TupleOf


def total(a, k):
    result = 0
    for x in a:
        result += x * k
    return result


def mixed(a, k):
    best = 0
    for x in a:
        best = max(best, (x ^ k) // 3 - x % 7) if x > k else best - (x & k)
    return best + (k >> 1) - abs(k)


def kept(a, k):
    sums = [k]
    for x in a:
        sums.append(sums[-1] + x)
    return min(sums) // (abs(k) + 1)


def doubling(a, k):
    for x in a:
        k = 2 * k + x
    return k


def ranges_of(function, length, top):
    arguments = [Range(0, length, Range(-top, top)), Range(-top, top)]
    return Ranges.of_call(typed_function(function, TupleOf(INT), INT), arguments)


@pytest.mark.parametrize("function", [total, mixed, kept, doubling])
def test_no_value_lies_outside(function):
    rng, found = Random(1), ranges_of(function, 12, 50).result
    for _ in range(2000):
        pool = rng.choice([(-50,), (50,), (-50, 50), range(-50, 51)])
        value = function(rng.choices(pool, k=rng.choice([0, 5, 12])), rng.choice([-50, 50, rng.randint(-50, 50)]))
        assert found.low <= value <= found.high


def test_a_sum_grows_with_the_length_and_a_doubling_without_bound():
    assert 10**17 <= ranges_of(total, 10**5, 10**6).largest_number < 2 * 10**17
    assert ranges_of(doubling, 10**5, 1).largest_number == UNBOUNDED
