"""What keeps a check from agreeing, and what does not."""

import pytest
from generated.deceptive import deceptive_game

from perfectplay import check

COUNTED = {"max_cases": 200}
HEAD = 'FORMAT = 2\nLIMITS = {"n": (1, 10**12)}\n'
TAKE = "def moves(n: int):\n    yield from [n - take for take in (1, 2) if take <= n]\n"


@pytest.fixture(autouse=True)
def no_proofs(monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.find_spec", lambda name: None)


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 24))])
def test_a_deceptive_game_never_agrees(file, seed):
    game = deceptive_game(seed)
    assert check(file(game.source), game.formula, options=COUNTED).verdict != "agrees"


@pytest.mark.parametrize("guard", ["n < 0", "n > 10**12", "n % 3 > 2", "max(n, 0) < -5"])
def test_a_guard_that_the_limits_rule_out_is_no_gap(file, guard):
    result = check(file(f"{HEAD}{TAKE}    if {guard}: yield 0"), "n % 3", options=COUNTED)
    assert (result.verdict, result.confidence, result.gaps) == ("agrees", "tested", ())


@pytest.mark.parametrize(
    ("result", "verdict"),
    [('"win" if player == 1 else "loss"', "agrees"), ('"win" if player == 1 else "draw"', "unknown")],
)
def test_a_result_that_is_the_same_from_both_sides_is_no_gap(file, result, verdict):
    rules = file(f"""
        def start(n: int): return n - n % 2
        def moves(left): yield left - 1
        def outcome(left, *, player):
            if left == 0: return {result}
        """)
    assert check(rules, "True", options=COUNTED).verdict == verdict


def test_a_comparison_that_was_seen_one_way_is_named_with_its_line(file):
    result = check(file(f"{HEAD}{TAKE}    if pow(7, n, 2**61 - 1) == 5: yield 0"), "n % 3", options=COUNTED)
    assert result.verdict == "unknown" and not result
    assert result.gaps[0] == "game.py, line 5: no test got to where `pow(7, n, 2 ** 61 - 1) == 5` is true."


def test_inputs_are_steered_to_a_rare_case(file):
    result = check(file(f"{HEAD}{TAKE}    if str(n).count('3') == 4: yield 0"), "n % 3", options=COUNTED)
    assert result.verdict == "refuted"


COUNTING = (
    "def start(n: int): return n, 0\ndef moves(n, k): return [(n - t, k + t) for t in range(1, top(k)) if t <= n]\n"
)


@pytest.mark.parametrize(
    "top",
    [
        "KINDS = [lambda k: 3,\n lambda k: k == 500000]\ndef top(k): return sum(kind(k) for kind in KINDS)",
        "def rare(k): return k == 500000\ndef top(k, extra=rare): return 3 + extra(k)",
        "def top(k): return 4 if -k < -10**10 else 3",
        "def top(k):\n try:\n  if k < 10**8: raise ValueError\n  return 4\n except ValueError: return 3",
        "def top(k):\n k >>= 24\n return 3 + k",
        "def top(k):\n caps = [3, 30 - k.bit_length()]\n return min(caps)",
        "def top(k): return {28: 4}.get(k.bit_length(), 3)",
    ],
)
def test_a_case_that_only_a_long_game_reaches_is_a_gap(file, top):
    assert check(file(HEAD + COUNTING + top), "n % 3", options={"max_cases": 60}).gaps


@pytest.mark.parametrize(
    "takes",
    [
        "def takes():\n for t in (1, 2, 3):\n  ones = iter([1] * t)\n  if 0 < sum(ones) < 3: yield t",
        "def takes():\n ts = range(1, 5)\n for bad in (3, 4): ts = filter(lambda t, bad=bad: t != bad, ts)\n return ts",
        "class A:\n def min(self, t): return min(t, 2)\ndef takes(): return [A().min(t) for t in (1, 3)]",
    ],
)
def test_probes_change_nothing(file, takes):
    rules = file(f"{HEAD}{takes}\ndef moves(n: int): return [n - t for t in takes() if t <= n]")
    assert not check(rules, "n % 3", options={"max_cases": 30}).counterexample


def test_few_valid_inputs_are_exhausted(file):
    result = check(file(HEAD.replace("10**12", "40") + TAKE), "n % 3", options=COUNTED)
    assert (result.verdict, result.confidence) == ("agrees", "exhaustive")


def test_a_formula_that_is_false_beyond_search_contradicts_itself(file):
    result = check(file(HEAD + TAKE), "(n % 2**35) % 3", options=COUNTED)
    assert result.verdict == "unknown" and "contradicts itself" in result.gaps[0]


def test_a_constant_of_the_formula_that_nothing_reaches_is_a_gap(file):
    result = check(file(f"{HEAD}def moves(n: int): return range(n - 1, -1, -1)"), "n % 2**35", options=COUNTED)
    assert result.gaps == ("The formula mentions 34,359,738,368, and no test got there.",)


@pytest.mark.slow
@pytest.mark.parametrize("formula", ["sum(a[:1000])", "sum(a) % 2**40", "sum(a) * (len(a) % 65536 == len(a))"])
def test_a_formula_that_is_false_only_on_long_lists(file, formula):
    rules = file("""
        from perfectplay import Move
        FORMAT, SCORING = 2, True
        LAYOUT, LIMITS = "n / a[n]", {"n": (1, 10**5), "a": (1, 10**9)}
        def moves(a: tuple[int, ...]): return [Move(a[1:], gain=a[0], again=True)] if a else []
    """)
    assert check(rules, formula, options={"max_cases": 60}).verdict != "agrees"


def test_floats_in_a_formula_are_a_gap(file):
    result = check(file(HEAD + TAKE), "n / 3 != n // 3", options=COUNTED)
    assert "in floats" in result.gaps[0]


def test_a_true_bound_is_no_gap_but_is_named():
    result = check("reduction", options=COUNTED)
    assert result and "bound" in result.claims
