"""From the rules to a verdict. A false "proved" is the worst that could happen."""

import json
import re

import pytest
import z3

from bench.corpus import FOLDER
from perfectplay import InputError, check, export, guess, prove

HEAD = "from perfectplay import Move\nFORMAT = 2\n"
ONE_OR_TWO = "def moves(n: int): return [n - take for take in (1, 2) if take <= n]\n"
FAR_MOVE = "def moves(n: int): return [n - take for take in (1, 2) if take <= n] + [0] * (n == 3 * 10**12)\n"
PATIENT = {"seconds": 60}
QUICK = {"seconds": 4}


@pytest.mark.parametrize(
    "name",
    [
        *("subtract_1_3_4", "subtract_up_to_1000", "subtract_powers_of_two", "heaps_three_capped", "board_walk"),
        *("transfer_staircase", "split_empty_and_divide", "misere_two_heaps", "partisan_buttons", "score_take_a_heap"),
        *("score_for_one_player", "parameter_between", "parameter_1_2_k"),
        pytest.param("partisan_unequal_limits", marks=pytest.mark.slow),
        *(pytest.param(one, marks=pytest.mark.slow) for one in ("misere_by_outcome", "partisan_1_2_and_2_3")),
    ],
)
def test_a_true_formula_is_proved(name):
    result = prove(FOLDER / f"{name}.py", options=PATIENT)
    assert result and result.scope.startswith("every input"), result.reason


def test_an_xor_of_three_heaps_is_proved_on_bit_vectors(file):
    # With 30 bits Z3's time varies tenfold from run to run, so that size is left to the bench.
    source = (FOLDER / "heaps_nim_of_three.py").read_text().replace("10**9", "1000")
    result = prove(file(source), options=PATIENT | {"smt": True})
    assert result and "BitVec" in result.smt, result.reason


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        ("one_far_move", {"n": 3 * 10**12}, "P1"),
        ("one_far_ending", {"n": 999_999_999}, "P1"),
        ("past_64_bits", {"n": 2**70 + 2}, "P1"),
        ("far_cap", {"n": 10**9 + 1}, "P2"),
        ("late_break", {"n": 10**11 + 1}, "P2"),
        ("negative_remainder", {"n": 1 - 3 * 10**9}, "P1"),
        ("far_parameter", {"n": 123_456_790, "k": 123_456_789}, "P1"),
        ("far_gain", {"n": 10**10}, 1),
    ],
)
def test_a_far_counterexample_is_known_by_the_proof_below_it(name, inputs, expected):
    found = prove(FOLDER / f"{name}.py", options=PATIENT).counterexample
    assert (found.inputs, found.expected) == (inputs, expected)


@pytest.mark.parametrize(
    ("name", "why", "position"),
    [
        ("endless", "no measure", None),
        ("far_exception", r"line \d+: it may raise: a division by zero", f"n={10**15}"),
        ("second_players_move", "a step of the induction fails", f"n={3 * 10**12}, with P2 to move"),
    ],
)
def test_a_failed_step_is_no_counterexample(name, why, position):
    result = prove(FOLDER / f"{name}.py", options={"seconds": 8})
    assert (result.verdict, result.position, result.scope) == ("unknown", position, "") and re.search(
        why, result.reason
    )


def mutants_of(source):
    """With each constant of the formula changed, but only far beyond search."""
    rules, formula = source.split("def formula")
    head, body = formula.split("\n", 1)
    first = re.search(r"\w+", head)[0]
    for constant in re.finditer(r"\b\d+\b", body):
        changed = f"({constant[0]} + ({first} > 10**8))"
        yield f"{rules}def formula{head}\n{body[: constant.start()]}{changed}{body[constant.end() :]}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "subtract_1_3_4",
        "heaps_two_capped",
        "transfer_two_for_one",
        "misere_1_2_3",
        "parameter_up_to_k",
        "score_for_one_player",
    ],
)
def test_a_changed_constant_is_never_proved(name, file):
    mutants = list(mutants_of((FOLDER / f"{name}.py").read_text()))
    assert mutants and not any(prove(file(source), options=QUICK) for source in mutants)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fields", "far", "to"),
    [
        ("subtract_1_3_4", "n", f"n == {7 * 10**12}", "0"),
        ("board_rook", "x, y", "x == y == 10**12", "(5, 5)"),
        ("transfer_staircase", "a, b, c", "a == c == 10**12 and b == 3", "(0, 0, 0)"),
        ("misere_two_heaps", "a, b", "a == b == 10**12", "(0, 1)"),
        ("coins_two_on_a_strip", "a, b", "a == 10**12 == b - 1", "(0, 1)"),
    ],
)
def test_one_more_far_move_is_never_proved(name, fields, far, to, file):
    source = (FOLDER / f"{name}.py").read_text().replace("def moves", "def usual")
    typed = fields.replace(",", ": int,") + ": int"
    source += f"def moves({typed}):\n    yield from usual({fields})\n    if {far}: yield {to}\n"
    assert prove(file(source), options=PATIENT).verdict == "refuted"


def test_the_smallest_counterexample_comes_first(file):
    found = prove(file(ONE_OR_TWO), "n % 2", options=PATIENT).counterexample
    assert (found.inputs, found.smallest, found.expected, found.got) == ({"n": 2}, True, "P1", "P2")


@pytest.mark.parametrize(
    ("source", "formula"),
    [
        (
            'STUCK = "draw"\n' + ONE_OR_TWO + 'def outcome(n): return "loss" if n == 5 else None',
            '"P1" if n > 5 and n % 3 != 2 else "P2" if n >= 5 else "draw"',
        ),
        ("def moves(n: int): return [Move(n - 1, again=n % 3 == 0)] if n else []", "n % 3 == 1"),
        (
            'STUCK = "pass"\nSCORING = True\n'
            "def moves(n: int, *, player): return [Move(n - 1, gain=2)] if n and player == 1 else []",
            "2 * n",
        ),
        (
            'SCORING = True\nASK = "winner"\ndef moves(n: int): return [Move(n - 1, gain=1)] if n else []',
            '"P1" if n % 2 else "draw"',
        ),
        ('SAY = ("Ann", "Bo")\n' + ONE_OR_TWO, '"Ann" if n % 3 else "Bo"'),
        ("def moves(n: int): return [n - take for take in (1, 100000000000000000000001) if take <= n]", "n % 2"),
        (ONE_OR_TWO + "def valid(n): return n > 3 and str(n) != '77'", "n % 3 and n > 3"),
        (
            "def moves(n: int, is_double: bool): return [(n - 1 - is_double, is_double)] * (n > is_double)",
            "n // (1 + is_double) % 2",
        ),
    ],
    ids=[
        "draws",
        "again",
        "passing",
        "who has more",
        "the judge's words",
        "a long literal",
        "invalid positions",
        "a truth",
    ],
)
def test_other_kinds_of_game(source, formula, file):
    result = prove(file(HEAD + source), formula, options=PATIENT)
    assert result, result


def test_a_grundy_formula(file):
    rules, options = file("def moves(n: int, *, k: int): return range(max(n - k, 0), n)"), PATIENT | {"grundy": True}
    assert prove(rules, "n % (k + 1)", options=options)
    found = prove(rules, "n % (k + 1) + (n == 10**12)", k=3, options=options).counterexample
    assert (found.inputs["n"], found.expected) == (10**12, 0)


HEAPS = "def moves(a: tuple[int, ...]): return [(*a[:i], x - 1, *a[i + 1 :]) for i, x in enumerate(a) if x]\n"


@pytest.mark.parametrize(
    "limit", ['LAYOUT = "n a[n]"\nLIMITS = {"n": (1, 3)}', "def valid(a): return min(a) >= 0 and len(a) < 4"]
)
def test_lists_are_proved_for_every_length_that_is_allowed(limit, file):
    assert prove(file(HEAD + HEAPS + limit), "sum(a) % 2", options=PATIENT)
    assert (
        prove(file(HEAD + HEAPS + limit), "(sum(a) + (len(a) == 3 and a[2] > 10**9)) % 2", options=PATIENT).verdict
        == "refuted"
    )


def test_lists_of_any_length_are_proved_as_far_as_time_goes(file):
    result = prove(file(HEAPS), "sum(a) % 2 or len(a) == 1000", options=QUICK)
    assert result.verdict == "unknown" and result.length and f"len(a) from 1 to {result.length}" in result.scope


def test_a_string(file):
    source = """
ALPHABET = "ab"
LIMITS = {"len(s)": (1, 4)}
def moves(s: str): return [s[:i] + s[i + 1 :] for i in range(len(s)) if s[i] == "a"]
"""
    assert prove(file(HEAD + source), "s.count('a') % 2", options=PATIENT)


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("def moves(n: int):\n    return [int(n / 2)] if n else []", "line 4: the proof cannot follow fractions"),
        (ONE_OR_TWO + 'ASK = "length"', "of the winner or of the score"),
        (
            "def moves(n: int):\n    try:\n        return [n - 1 + 0 // n]\n    "
            "except ZeroDivisionError:\n        return []",
            "cannot follow `try`",
        ),
    ],
)
def test_anything_else_is_unknown(source, why, file):
    formula = "n.bit_length() % 2" if "int(" in source else "n % 2" if "try" in source else "n // 3 * 2 + (n % 3 > 0)"
    result = prove(file(HEAD + source), formula, options=QUICK)
    assert result.verdict == "unknown" and why in result.reason


def test_no_valid_input_is_an_error(file):
    with pytest.raises(InputError, match=r"no input of .* is valid"):
        prove(file(ONE_OR_TWO + "def valid(n): return n > 5 and n < 3"), "n", options=QUICK)


def test_negative_inputs_that_valid_allows_are_covered(file):
    source = ONE_OR_TWO + "def valid(n): return n >= 0 or n == -(10**9) - 1"
    assert prove(file(source), "n % 3", options=PATIENT).counterexample.inputs == {"n": -(10**9) - 1}


def test_a_shortcut_is_not_trusted(file):
    assert not prove(
        file(FAR_MOVE + "def canonical(n): return n % 3\ndef bound(n): return n % 3"), "n % 3", options=QUICK
    )


def test_the_command(cli, file, tmp_path):
    rules, smt = (
        file(HEAD + 'LIMITS = {"n": (0, 999)}\ndef moves(n: int): return range(n - n // 2, n)'),
        tmp_path / "q.smt2",
    )
    status, out, _ = cli("prove --seconds 60 --formula n&(n+1) --smt", smt, rules)
    assert status == 0 and all(
        label in out for label in ("Proved for every", "Losing:", "Moves:", "Measure:   n falls")
    )
    queries = [query for query in smt.read_text().split("(reset)") if query.strip()]
    assert len(queries) > 4 and any("BitVec" in query for query in queries)
    for query in queries:
        solver = z3.Solver()
        solver.from_string(query)
        assert solver.check() == z3.unsat
    status, out, _ = cli("prove --json --formula n>0", rules)
    assert (status, json.loads(out)["counterexample"]["inputs"]) == (1, {"n": 1})
    status, _, err = cli("prove --smt", rules, rules)
    assert status == 2 and "is the rules file" in err


def test_without_z3(file, monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install '\.\[prove\]'"):
        prove(file(ONE_OR_TWO))
    result = check(file(ONE_OR_TWO), "n % 3", options={"max_cases": 50})
    assert result and not result.proved


def test_check_tries_a_proof(file):
    result = check(file(ONE_OR_TWO), "n % 3", options={"max_cases": 50})
    assert (result.verdict, result.proved, result.scope) == ("agrees", True, "every input with n >= 0")
    assert check(file(FAR_MOVE), "n % 3", options={"max_cases": 50}).counterexample.inputs == {"n": 3 * 10**12}


@pytest.mark.slow
@pytest.mark.parametrize("cap", [1000, 10**9])
def test_guess_finds_a_cap_that_search_cannot_see(cap, file):
    result = guess(file(f"def moves(n: int): return range(max(0, n - {cap}), n)"))
    assert result.proved and f"{cap + 1}" in result.words


@pytest.mark.slow
def test_an_exported_comment_says_proved(file):
    result = export(
        file(HEAD + 'LIMITS = {"n": (0, 10**18)}\n' + ONE_OR_TWO), options={"language": "python", "seconds": 10}
    )
    assert result.proved and "# Known by: proved for every input that LIMITS allow" in result.python


DECEITS = {
    "valid, where the typed program gives up": (
        'LIMITS = {"len(s)": (1, 1)}\ndef valid(s): return s.isalpha()\n'
        'def moves(s: str): return [""] if s and ord(s[0]) < 128 else []',
        "len(s) == 1",
    ),
    "a length that leaves a number open": (
        'LAYOUT = "n a[n*n]"\nLIMITS = {"n": (-1, 1)}\n'
        "def moves(n: int, a: tuple[int, ...]): return [(1, a)] if n < 0 and a[0] > 10**6 else []",
        "False",
    ),
    "a counter that the condition changes": (
        "def moves(n: int):\n i = 0\n while i < n and (i != 2 or (i := i + 5)):\n"
        "  if i == 4 and n > 10**6: yield 0\n  i += 1",
        "n > 10**6",
    ),
    "a name that raises": (
        "def moves(n: int):\n try:\n  if n: yield Move(0, name=f'{n:c}')\n except OverflowError: pass",
        "n > 0",
    ),
    "an iterator added to a list": (
        "def moves(n: int):\n out = [n - 1] if n else []\n out += (n - k for k in (2,) if n == 10**12)\n return out",
        "n % 2",
    ),
    "an iterator whose loop is sure to leave early": (
        "def moves(n: int):\n rest = iter({0})\n next(rest)\n return list(rest) if n > 10**9 else []",
        "n > 10**9",
    ),
    "a valid that gives an iterator": (
        "def valid(n): return filter(None, [n < 10**6])\ndef moves(n: int): return [0] * (n > 10**7)",
        "False",
    ),
    "a valid with a default player": (
        "def valid(n, *, player=2): return n < 10**6 or player == 1\ndef moves(n: int): return [0] * (n > 10**7)",
        "False",
    ),
    "a formula with a default player": (
        "def moves(n: int): return []\ndef formula(n, *, player=2): return n > 10**9 and player == 1",
        None,
    ),
    "copies too far below 0": ("def moves(n: int): return [0] * (2 - n) if n else []", "n == 1"),
    "a handler of an exception that is not looked for": (
        "def moves(n: int):\n out = []\n try: out.insert(n, 0)\n except OverflowError: return [0]\n return []",
        "False",
    ),
    "the xor of two lists": (
        'LIMITS = {"len(a)": (1, 1)}\ndef moves(a: tuple[int, ...]): return []',
        "a[0] > 10**9 and xor(a, a) != 0",
    ),
}


@pytest.mark.parametrize("name", DECEITS)
def test_what_python_does_otherwise_is_not_proved(name, file):
    source, formula = DECEITS[name]
    assert not prove(file(HEAD + source), formula, options={"seconds": 2})


def test_a_partial_scope_says_which_lists_are_not_empty(file):
    source = "def moves(a: tuple[int, ...], b: tuple[int, ...]): return [] if a else [((0,), b)]"
    assert "a not empty, b not empty, len(a) + len(b) from 2" in prove(file(source), "False", options=QUICK).scope


def test_a_remark_in_a_limit(file):
    assert prove(file(HEAD + 'LIMITS = {"n": (0, "10**9  # stones")}\n' + ONE_OR_TWO), "n % 3", options=PATIENT)


def test_valid_may_unpack_a_list(file):
    source = 'LIMITS = {"len(a)": (2, 2)}\ndef valid(a):\n x, y = a\n return x >= 0 <= y\n' + HEAPS
    assert prove(file(HEAD + source), "sum(a) % 2", options=PATIENT)


def test_a_measure_from_either_side(file):
    source = 'LIMITS = {"x": (-(10**9), 10**9)}\ndef moves(x: int): return [x - 1 if x > 0 else x + 1] if x else []'
    assert ("Measure", "abs(x)") in [
        (label, text.split()[0]) for label, text in prove(file(HEAD + source), "x % 2").steps
    ]


def test_a_race_up_to_n(file):
    source = """
def start(n: int): return 0, n
def moves(at, n, *, k: int): return [(to, n) for to in range(at + 1, min(at + k, n) + 1)]
"""
    assert prove(file(source), "n % (k + 1)", options=PATIENT)


def test_the_steps_name_the_winning_move_and_a_power_of_two(file):
    rules = file('FORMAT = 2\nLIMITS = {"n": (1, 10**9)}\ndef moves(n: int): return range(n - n // 2, n)')
    steps = dict(prove(rules, "not (n + 1 > 0 and (n + 1) & n == 0)").steps)
    assert steps["Losing"].endswith("where n + 1 is a power of two.")
    assert "highest_bit(n) - 1" in steps["Winning"]
