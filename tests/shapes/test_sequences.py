from itertools import product

import pytest

from perfectplay.shapes.sequences import compositions


@pytest.mark.parametrize("count", range(5))
@pytest.mark.parametrize(("least", "most"), [(0, 9), (1, 3), (2, 2)])
def test_compositions_are_all_there_in_order(count, least, most):
    every = list(product(range(least, most + 1), repeat=count))
    for total in range(10):
        assert list(compositions(total, count, least, most)) == [parts for parts in every if sum(parts) == total]
