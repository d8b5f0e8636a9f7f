"""The terms that are taken from the rules are safe to run on any input."""

import pytest

from perfectplay.api.find import find_rules
from perfectplay.synthesis.terms import letters_of, terms_of
from perfectplay.testing.generators.cases import Cases

GAME = """
FORMAT = 2
LIMITS = {"n": (1, 10**18)}
def moves(n: int): return [n - 1] if n and n < 3000 and weight(n) else []
"""


def calls_of_the_helper(file, helper):
    ops = (term.expr.op for term in terms_of(Cases(find_rules(file(helper + GAME)), {})))
    functions = (op.definition.args[0] for op in ops if op.builder)
    return [function for function in functions if function.__doc__ == "weight({n})"]


def test_a_helper_becomes_a_term(file):
    [term] = calls_of_the_helper(file, "from math import isqrt\ndef weight(x): return isqrt(x) % 7")
    assert term(10**18) == 10**9 % 7


@pytest.mark.parametrize(
    "helper",
    [
        "def weight(x): return sum(1 for d in range(1, x + 1) if x % d == 0)",
        "def weight(x): return 10**x % 7",
        "def weight(x):\n    assert x <= 3000\n    return x % 7",
        "def weight(x): return next(p for p in range(2, x + 1) if x % p == 0)",
        "import math as m\ndef weight(x): return m.isqrt(x)",
        "def largest(x): return x % 7\ndef weight(x): return largest(x)",
    ],
)
def test_a_helper_that_would_not_work_in_a_formula_is_left_out(file, helper):
    assert not calls_of_the_helper(file, helper)


@pytest.mark.parametrize("letters", ['"cgo"', 'set("cgo")', '{"o", "c", "g"}', '("c", "g", "o")'])
def test_sets_of_letters_in_any_form(file, letters):
    source = f"""
FORMAT = 2
ALPHABET = "abcdefgo"
GOOD = {letters}
def moves(s: str): return [s[:i] + s[i + 1 :] for i in range(len(s)) if s[i] in GOOD]
"""
    assert "cgo" in letters_of(Cases(find_rules(file(source)), {}))
