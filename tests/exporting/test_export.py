"""From the rules to a verdict."""

import json

import pytest
from programs import built, interpreted

from perfectplay import InputError, check, export, guess

STONES = """
FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 10), "n": (0, 10**18)}
SAY = ("First", "Second")
def moves(n: int): return [n - take for take in (1, 2) if take <= n]
"""


def test_a_program_is_saved_and_a_strangers_file_is_kept(cli, file, tmp_path, compiler):
    rules, out = file(STONES), tmp_path / "a.cpp"
    status, said, _ = cli("export --seconds 8 --out", out, rules)
    assert status == 0 and "The C++ fits the limits." in said
    assert "// Rule: P1 wins exactly when n is not a multiple of 3." in out.read_text()
    assert built(out.read_text(), tmp_path)(f"2\r\n{10**18}\r\n{10**18 - 1}") == "First\nSecond\n"
    for kept, message in ((file("mine", "b.cpp"), "add --force"), (rules, "is the rules file")):
        before = kept.read_text()
        status, _, err = cli("export --out", kept, rules)
        assert status == 2 and message in err and kept.read_text() == before


def test_python_needs_no_compiler(cli, file, tmp_path):

    status, out, _ = cli("export --seconds 8 --language python --json", file(STONES))
    result = json.loads(out)
    assert (status, result["verdict"], result["method"], result["cpp"]) == (0, "fits", "closed form", None)
    assert interpreted(result["python"], tmp_path)("1\n300") == "Second\n"


@pytest.mark.slow
def test_an_answer_may_pass_a_parameter(file, compiler, tmp_path):
    rules = file("""
        FORMAT = 2
        LAYOUT = "n"
        LIMITS = {"n": (1, 9)}
        def moves(n: int, *, k: int): return range(max(0, n - k), n)
        def answer(ask, n): return "".join(ask(n, k=k).answer for k in range(1, n + 1))
        """)
    result = export(rules, options={"seconds": 10})
    assert result and built(result.cpp, tmp_path)("4") == "P2P1P2P1\n"


def test_format_1_is_told_what_to_add(file):
    with pytest.raises(InputError, match=r'(?s)FORMAT = 2.*LAYOUT = "T.*heaps.*LIMITS = .*"heaps"'):
        export(file("def moves(heaps: tuple[int, ...]): return []"))


@pytest.mark.slow
def test_a_wrong_formula_of_ones_own_is_not_used(file, tmp_path):
    notes = []
    options = {"language": "python", "seconds": 10, "note": notes.append}
    result = export(file(STONES + "def formula(n): return n % 3 or n == 999"), options=options)
    assert "n=999" in notes[0] and result.method == "closed form"
    assert interpreted(result.python, tmp_path)("1 999") == "Second\n"


@pytest.mark.slow
def test_a_false_shortcut_is_an_error(cli, file):
    status, _, err = cli("export --language python", file(STONES + "def canonical(n): return n % 2"))
    assert status == 2 and "canonical is false" in err


@pytest.mark.slow
@pytest.mark.parametrize("takes", ["(1, 2, 10**12 + 2)", "[k * k for k in range(1, int(n**0.5) + 1)]"])
def test_in_doubt_it_falls_back_to_search(file, compiler, takes):
    result = export(file(STONES.replace("(1, 2)", takes)), options={"seconds": 12})
    assert result.method == "search" and not result and result.verdict == "partial"
    assert "not expected to pass" in result.cpp and not result.python_fits


@pytest.mark.slow
def test_a_move_that_no_test_made_puts_a_formula_in_doubt(file):
    source = STONES.replace("take <= n]", "take <= n] + ([0] if str(n).count('7') >= 12 else [])")
    result = export(file(source), options={"language": "python", "seconds": 12})
    assert (result.verdict, result.method) == ("partial", "search")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "given", "wanted"),
    [
        ("permutation", "3\n4\n1 2 3 3\n4\n1 1 3 3\n2\n2 2", "First\nSecond\nSecond\n"),
        ("palindrome", "3\nabcbc\na\nab\n", "P1\nP2\nP2\n"),
        ("reduction", "5 5 6\n1 2 6 10 3\n", "2\n"),
    ],
)
def test_the_main_games(name, given, wanted, tmp_path, compiler):
    result = export(name, options={"seconds": 15})
    assert result and result.method == "own formula"
    assert built(result.cpp, tmp_path)(given) == interpreted(result.python, tmp_path)(given) == wanted


@pytest.mark.slow
def test_a_search_is_timed_on_more_than_the_dull_valid_inputs(file, compiler):
    source = """
        FORMAT = 2
        LAYOUT = "n / (low high)[n]"
        LIMITS = {"n": (1, 100), "low": (1, 99), "high": (2, 100)}
        def start(low: tuple[int, ...], high: tuple[int, ...]): return tuple(zip(low, high))
        def moves(free): return [tuple((x, y) for x, y in free if y <= a or b <= x) for a, b in free]
        def valid(low, high): return all(x < y for x, y in zip(low, high))
    """
    assert export(file(source), options={"seconds": 25}).verdict == "partial"


def test_a_count_of_cases_in_lower_case(file):
    with pytest.raises(InputError, match="call it T"):
        export(file(STONES.replace('"T', '"t')))


@pytest.mark.slow
def test_a_formula_is_found_within_an_answer_that_is_a_list_or_a_text(file, compiler, tmp_path):
    rules = file("""
        FORMAT = 2
        LAYOUT = "T / n"
        LIMITS = {"T": (1, 10), "n": (1, 10**18)}
        def moves(n: int, *, k: int): return range(max(0, n - k), n)
        def answer(solve, n): return [k for k in range(1, 9) if solve(n, k=k).answer == "P2"] or "none"
        """)
    found = guess(rules)
    assert "P1 wins exactly when n is not a multiple of (k + 1)" in found.words
    assert check(file(rules.read_text() + found.python, "pasted.py"), options={"max_cases": 50}).counterexample is None
    result = export(rules, options={"seconds": 20})
    assert result and built(result.cpp, tmp_path)(f"2 {10**18} 11") == "1 3 4 7\nnone\n"


@pytest.mark.slow
def test_edges_with_letters(file, compiler, tmp_path):
    rules = file("""
        from perfectplay import Dag
        FORMAT = 2
        LAYOUT = "n m v / edges[m][3]"
        LIMITS = {"n": (2, 100), "m": (1, 300), "v": (1, "n")}
        ALPHABET = "ab"
        def moves(v: int, *, edges: Dag[str]): return [b for a, b, letter in edges if a == v and letter == "a"]
        """)
    result = export(rules, options={"seconds": 10})
    assert result and built(result.cpp, tmp_path)("3 2 1\n1 2 a\n2 3 b\n") == "P1\n"
