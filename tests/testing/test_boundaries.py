"""check and guess look where the rules point, and say how far they got."""

import json
import subprocess
import sys
from random import Random

import pytest

from perfectplay import check, guess, write_tests

COUNTED = {"max_cases": 1500}
STICKERS = """
    from perfectplay import Move
    SCORING = True
    def moves(row: tuple[int, ...]):
        for k in range(2, len(row) + 1):
            yield Move((sum(row[:k]),) + row[k:], gain=sum(row[:k]))
    def valid(row):
        return len(row) >= 2 {limits}
"""
CAPPED_NIM = """
{before}
def moves(heaps: tuple[int, ...]{parameters}):
    for i, h in enumerate(heaps):
        for k in range(1, min(h, {cap}) + 1):
            yield heaps[:i] + (h - k,) + heaps[i + 1:]
"""
BITS = "def moves(s: str): return [s[:i] + s[i + 2:] for i in range(len(s)) if s[i:i + 2] in ('01', '10')]"


def capped(cap, before="", parameters=""):
    return CAPPED_NIM.format(cap=cap, before=before, parameters=parameters)


@pytest.mark.parametrize(
    ("source", "word"),
    [
        (BITS, "01"),
        ("def moves(s: str): return [s[1:]] if s[:1] == 'X' else []", "X"),
        ("VOWELS = set('EO')\ndef moves(s: str): return [''] if VOWELS & set(s) else []", "E"),
        ("def moves(s: str): return [''] if 'zugzwang' in s else []", "zugzwang"),
        ("def moves(s: str): return [''] if s and int(s[0]) else []", "1"),
    ],
)
def test_letters_and_words_come_from_the_rules(file, source, word):
    found = check(file(source), "False", options=COUNTED).counterexample
    assert (found.inputs, found.expected) == ({"s": word}, "P1")


def test_a_declared_alphabet_is_kept_to(file):
    result = check(file(f"ALPHABET = '0x'\n{BITS}"), "False", options=COUNTED)
    assert not result.counterexample and result.covered["s"].letters == "0x"


@pytest.mark.parametrize("limits", ["and all(-10000 <= x <= 10000 for x in row)", ""])
def test_negatives_that_valid_lets_in(file, limits):
    found = check(file(STICKERS.format(limits=limits)), "sum(row)", options=COUNTED).counterexample
    assert (found.inputs, found.expected) == ({"row": (0, 0, -1)}, 1)


@pytest.mark.parametrize("moves", ["range(n)", "[n - 1] if n else []", "[n // 2] * bool(n) + list(range(n))"])
def test_negatives_that_valid_only_forgot(file, moves):
    rules = file(f"def moves(n: int): return {moves}\ndef valid(n): return n <= 50")
    assert check(rules, "n % 2" if "if" in moves else "n", options=COUNTED).covered["n"].numbers == (0, 50)


@pytest.mark.parametrize(("valid", "is_tried"), [("len(a) < 4", True), ("len(a) > 0", False), ("max(a) < 9", False)])
def test_the_empty_list(file, valid, is_tried):
    rules = file(f"def moves(a: tuple[int, ...]): return [()] if a else []\ndef valid(a): return {valid}")
    found = check(rules, "True", options=COUNTED).counterexample
    assert (found and found.inputs) == ({"a": ()} if is_tried else None)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_a_random_cap_is_refuted_or_named(file, seed):
    rng = Random(seed)
    factor, other = rng.randint(2, 9), rng.randint(10, 10 ** rng.choice((1, 2, 2, 4, 8)))
    cap = factor * other
    source = rng.choice(
        [
            capped(cap),
            capped(f"{factor} * {other}"),
            capped("CAP", before=f"CAP = {factor} * {other}"),
            capped("most()", before=f"def most(): return {cap}"),
            capped("most", parameters=f", *, most: int = {cap}"),
        ]
    )
    result = check(file(source), "xor(heaps)", options=COUNTED)
    if cap < 1000 or result.counterexample:
        assert result.counterexample.inputs["heaps"] == (cap + 1,)
    else:
        assert result.unreached == (cap,) and result.covered["heaps"].numbers[1] <= cap


def test_a_cap_that_cannot_be_read(file):
    found = check(file(capped("int('1' * 3)")), "xor(heaps)", options=COUNTED).counterexample
    assert found.inputs == {"heaps": (112,)}


def test_a_constant_on_the_length(file):
    rules = file("def moves(a: tuple[int, ...]): return [()] if 0 < len(a) <= 300 else []")
    assert len(check(rules, "True", options=COUNTED).counterexample.inputs["a"]) == 301


def test_the_report_says_what_was_covered(cli, file):
    command = "check --max-cases 300 --formula xor(heaps)", file(capped(10**6))
    status, out, _ = cli(*command)
    assert status == 3 and "lengths between 1 and" in out and "no test got to" in out.splitlines()[1]
    data = json.loads(cli(*command, "--json").out)
    assert data["unreached"] == [10**6] and data["covered"]["heaps"]["numbers"][0] == 0


def test_a_sample_that_is_left_out_is_unknown(cli, file):
    rules, samples = file("def moves(n: int): return [n - 1] if n else []"), file("3\n1\n2\n400000000\n", "a.in")
    file("P1\nP2\nP1\n", "a.ans")
    status, out, _ = cli("check", rules, "--max-positions 1000 --samples", samples)
    assert status == 3 and out.startswith("Unknown") and "Left out:  1 input" in out


@pytest.mark.parametrize("valid", ["True", "0 <= n <= 3"])
def test_a_small_input_that_is_left_out_is_unknown(file, valid):
    rules = file(f"def moves(n: int): return [n + 1] if n > 999 else [1000] * (n == 3)\ndef valid(n): return {valid}")
    result = check(rules, "False", options={"max_cases": 50, "max_positions": 500})
    assert (result.verdict, result.left_out) == ("unknown", 1)


def test_written_tests_stand_on_both_sides_of_a_constant(file, tmp_path):
    write_tests(file(capped(100)), tmp_path / "out")
    numbers = {word for path in tmp_path.glob("out/data/secret/*.in") for word in path.read_text().split()}
    assert {"101", "102"} <= numbers


@pytest.mark.slow
def test_guess_is_not_fooled(file):
    bits = guess(file(BITS), options={"seconds": 6})
    assert not bits and {"s": "00"} in bits.losing and {"s": "01"} not in bits.losing
    stickers = guess(file(STICKERS.format(limits="and min(row) >= -10000")), options={"seconds": 6})
    assert stickers.covered["row"].numbers[0] < 0
    if stickers:  # The sum of all is right until a number is negative.
        scope = {}
        exec(stickers.python, scope)
        assert scope["formula"]((1, -7, -2, 3)) == -3
    pair = capped(1000, before="def start(a: int, b: int): return a, b")
    words = guess(file(pair)).words
    assert "a=1001 b=0 breaks it" in words or words == "P1 wins exactly when a mod 1001 is not b mod 1001."


@pytest.mark.slow
def test_guess_names_a_constant_beyond_search(file, monkeypatch):
    rules = file("def moves(n: int): return [n - 1] * (n > 0) + [0] * (n == 10**12)")
    assert "n=1000000000000 breaks it" in guess(rules).words
    monkeypatch.setattr("perfectplay.proving.short.find_spec", lambda _: None)  # As without Z3.
    found = guess(rules)
    assert found.unreached == (10**12,)
    assert not found and "n == 10 ** 12" in found.gaps[0]


@pytest.mark.parametrize(
    ("source", "inputs"),
    [
        ("def moves(a: int, b: int): return [] if (a, b) in [(0, b), (37, 91)] else [(0, b)]", {"a": 37, "b": 91}),
        (
            "def moves(a: int, b: int): return [] if a == 0 or (a - b == 700 and b > 50) else [(0, b)]",
            {"a": 751, "b": 51},
        ),
        ("def moves(a: int): return [0] if a > 0 or a < -5 else []\ndef valid(a): return a <= 100", {"a": -6}),
    ],
)
def test_constants_together_and_below_zero(file, source, inputs):
    assert check(file(source), "a > 0", options={"max_cases": 8000}).counterexample.inputs == inputs


def test_negatives_that_no_small_case_has(file):
    rules = file(STICKERS.format(limits="and row[0] >= 20 and min(row) >= -10000"))
    assert check(rules, "sum(row)", options={"seconds": 3}).verdict == "refuted"


def test_the_classes_of_a_regular_expression(file):
    rules = file("import re\ndef moves(s: str): return [''] if re.match(r'\\d\\d', s) else []")
    assert check(rules, "False", options=COUNTED).counterexample.inputs == {"s": "11"}


def test_a_cap_that_is_also_another_inputs_limit(file):
    rules = file(
        "def moves(n: int, *, m: int): return range(n - 1, max(-1, n - 30_001), -1)\n"
        "def valid(n, *, m): return 0 <= m <= 30_000 and 0 <= n <= 10**9"
    )
    assert 30_001 in check(rules, "n > 0", options={"max_cases": 400}).unreached


def test_a_run_of_small_inputs_that_are_left_out(file):
    rules = file("def moves(n: int): return [n + 1] if n > 999 else [1000] * (3 <= n <= 9)")
    result = check(rules, "False", options={"max_cases": 200, "max_positions": 500})
    assert (result.verdict, result.left_out) == ("unknown", 7)


def test_a_refutation_keeps_its_status_when_the_reader_leaves():
    script = '"$0" -m perfectplay check nim --formula True | true; exit ${PIPESTATUS[0]}'
    assert subprocess.run(["bash", "-c", script, sys.executable]).returncode == 1
