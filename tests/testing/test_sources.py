"""Checking a source file, whole or through one of its functions."""

from pathlib import Path

import pytest

from perfectplay import InputError, check
from perfectplay.model.languages import language_of
from perfectplay.testing.sources.toolchains import why_it_cannot_run

PUBLISHED = sorted((Path(__file__).parents[1] / "exporting" / "published").glob("singles.*"))
QUICK = {"max_cases": 60, "timeout": 20}
HALF = "int taken = 0; for (int i = 0; i < n; i++) if (arr[i] <= A) taken++; return A > B ? n : (taken + 1) / 2;"
PERMUTATION = """
for case in range(int(input())):
    n, a = int(input()), sorted(map(int, input().split()))
    wins = all(x <= i for i, x in enumerate(a, 1)) and (n * (n + 1) // 2 - sum(a)) % 2
    {}
"""


def checked(game, path, function=None, **options):
    if why_not := why_it_cannot_run(language_of(path)):
        pytest.skip(why_not)
    return check(game, options=QUICK | {"source": path, "function": function} | options)


@pytest.mark.slow
@pytest.mark.parametrize("path", PUBLISHED, ids=lambda path: path.suffix)
def test_the_published_palindrome_rule_is_refuted(path, compiler):
    found = checked("palindrome", path, "whoWins").counterexample
    assert (found.inputs, found.got, found.expected, found.call) == ({"letters": "a"}, "P1", "P2", 'whoWins("a")')


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", f"int f(int arr[], int n, int A, int B) {{ {HALF} }}"),
        ("a.cpp", f"#define int long long\nint f(int A, int B, int* arr, int n) {{ {HALF} }}\nsigned main() {{}}"),
        ("a.java", f"package a.b;\nclass A {{ int f(int n, long[] arr, int B, int A) {{ {HALF} }} }}"),
        ("a.cs", f"public class Solution {{ public int f(int A, int B, IList<int> arr, int n) {{ {HALF} }} }}"),
        ("a.js", f"var f = function (arr, n, A, B, memo = new Map()) {{ {HALF.replace('int ', 'let ')[:-5]} >> 1; }}"),
        ("a.py", "def f(a, b, xs: List[int]): return len(xs) if a > b else (sum(x <= a for x in xs) + 1) // 2"),
    ],
)
def test_parameters_are_matched_by_name_and_then_in_order(file, compiler, name, source):
    result = checked("reduction", file(source, name), "f")
    assert not result.counterexample and result.checked > 40


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.cpp", "int main() { return 1 }", "does not compile: a.cpp:1:.* expected"),
        ("a.cpp", "bool f(int n) { return n; }", "add --function"),
        ("a.java", "class Solution {}", "no main. .* add --function"),
    ],
)
def test_a_source_that_does_not_run_is_an_error(file, compiler, name, source, message):
    with pytest.raises(InputError, match=message):
        checked("subtraction", file(source, name))


@pytest.mark.parametrize(
    ("source", "message"),
    [("def g(n): pass", "no function or method called f"), ("def f(a, b): pass", "2 parameters, but must take n")],
)
def test_a_function_that_cannot_be_called_is_an_error(file, source, message):
    with pytest.raises(InputError, match=message):
        checked("subtraction", file(source, "a.py"), "f")


@pytest.mark.slow
def test_a_parameter_of_another_kind_is_no_wrong_answer(file, compiler):
    with pytest.raises(InputError, match=r"cannot take a list .* called as f\(\[1\]\)"):
        checked("permutation", file("bool f(string s) { return true; }", "a.cpp"), "f")


@pytest.mark.parametrize(
    "source",
    [
        "def f(a, n, x, y):\n    print('debug', a)\n    return n if x > y else (sum(v <= x for v in a) + 1) // 2",
        "n = int(input())\ndef f(arr, x, y): print(len(arr) if x > y else (sum(v <= x for v in arr) + 1) // 2)\nf(n)",
    ],
)
def test_a_function_as_people_write_it(file, source):
    result = checked("reduction", file(source, "a.py"), "f")
    assert not result.counterexample and result.checked > 40


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_source_as_editors_save_it(file, encoding):
    source = "# Café\r\ndef f(n):\r\n    return n % 4 != 0\r\n".encode(encoding)
    assert not checked("subtraction", file(source, "a.py"), "f").counterexample


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ('print("Player 1" if wins else "Player 2")', {"say": "Player 1,Player 2"}),
        ("print(int(wins))", {"say": "1,0"}),
        ('print(f"Game {case + 1}:", "Yes" if wins else "No")', {"prefix": "Game {case}: ", "say": "Yes,No"}),
    ],
)
def test_output_that_cannot_be_read_is_not_wrong(file, line, flags):
    path = file(PERMUTATION.format(line), "a.py")
    result = checked("permutation", path)
    assert (result.verdict, result.counterexample) == ("unknown", None)
    assert all(f"--{flag} " in result.unread and value in result.unread for flag, value in flags.items())
    assert not checked("permutation", path, **flags).counterexample


def test_one_missing_number_is_wrong(file):
    rules = file("SCORING = True\ndef moves(n: int): return []\ndef outcome(n): return n")
    source = file("for _ in range(int(input())):\n    if (n := int(input())) != 7: print(n)", "a.py")
    assert checked(rules, source, layout="T n").counterexample.inputs == {"n": 7}


def test_one_stray_word_among_readable_answers_is_wrong(file):
    source = PERMUTATION.format('print("oops" if a == [1, 1, 2] else "First" if wins else "Second")')
    assert checked("permutation", file(source, "a.py")).counterexample.kind == "output"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.py", "def f(n): return 1 // 0", "ZeroDivisionError"),
        ("a.js", "function f(n) { return n.a.b; }", "TypeError: Cannot read"),
        ("a.java", "class A { boolean f(int n) { return f(n) || f(n); } }", "StackOverflowError"),
        ("a.cs", "class A { int f(int n) { return (new int[0])[n]; } }", "OutOfRange"),
        ("a.cpp", "bool f(int n) { return vector<int>().at(n); }", "_range"),
    ],
)
def test_a_crash_shows_its_own_message(file, compiler, name, source, message):
    found = checked("subtraction", file(source, name), "f").counterexample
    assert found.kind == "crash" and message in found.detail
