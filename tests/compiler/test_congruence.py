import pytest

from perfectplay.api.find import find_rules
from perfectplay.compiler.analysis.congruence import moduli_of
from perfectplay.compiler.frontend.rules import translate_rules


@pytest.mark.parametrize(
    ("step", "ending", "fields"),
    [
        ("left - 1, 10 * x + left", "x % 7 == 0", [1]),
        ("left - 1, x * x - 1", "x % k == 1", [1]),
        ("left - 1, x // 2", "x % 7 == 0", []),
        ("left - 1, x + 1", "x % 7 == 0 or x > 100", []),
        ("left - 1, x + 1", "x % (left + 1) == 0", []),
        ("left - 1, x + 1", "100 % x == 0", []),
        ("x, x + 1", "x % 7 == 0", []),
        ("left - 1, abs(x - 3)", "x % 7 == 0", []),
    ],
)
def test_only_what_keeps_remainders_is_reduced(file, step, ending, fields):
    rules = file(f"""
        def moves(left: int, x: int, *, k: int): yield {step}
        def outcome(left, x, *, k):
            if left <= 0:
                return "win" if {ending} else "loss"
    """)
    assert list(moduli_of(translate_rules(find_rules(rules)))) == fields
