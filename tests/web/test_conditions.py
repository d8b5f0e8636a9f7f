"""A condition is put in words only where they mean the same."""

import pytest

from perfectplay.api.find import find_rules
from perfectplay.web.conditions import asked_for


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("1 <= n <= 10**6 and n % 2 == 1", "n is from 1 to 10^6, and n is odd"),
        ("n > 1 and all(x != n for x in a)", "n is above 1, and for each x in a, x is not n"),
        ("all(x > 0 for x in a) and n > 1", "valid, on line 2"),
        ("n == 0 or 1 < n < len(a)", "valid, on line 2"),
        ("n ^ 3 != 0", "valid, on line 2"),
    ],
)
def test_words(file, condition, words):
    rules = find_rules(file(f"def moves(n: int, a: tuple[int, ...]): return []\ndef valid(n, a): return {condition}"))
    assert asked_for(rules.hooks["valid"]).endswith(words)
