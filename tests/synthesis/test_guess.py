import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from programs import literal

from perfectplay import guess, solve
from perfectplay.api.find import find_rules
from perfectplay.synthesis.expr import variable
from perfectplay.synthesis.periodic import periodic
from perfectplay.synthesis.writer import Writer

EXAMPLES = Path(__file__).parents[2] / "examples"


def function(found):
    assert found, found.words
    scope = {}
    exec(found.python, scope)
    return scope["formula"]


def run_cpp(tmp_path, source, calls):
    """What each call gives, compiled with undefined behaviour made fatal."""
    prints = "".join(f"std::cout << {call} << '\\n';\n" for call in calls)
    (tmp_path / "f.cpp").write_text(f"#include <iostream>\n{source}\nint main() {{\n{prints}}}\n")
    flags = ["-std=c++17", "-fsanitize=undefined", "-fno-sanitize-recover"]
    subprocess.run(["g++", *flags, "-o", tmp_path / "f", tmp_path / "f.cpp"], check=True)
    return subprocess.check_output([tmp_path / "f"], text=True).split()


@pytest.mark.parametrize("name", ["permutation", "palindrome", "reduction", "nim", "wythoff"])
@pytest.mark.slow
def test_built_in_games_are_rediscovered(name, tmp_path):
    rules, rng = find_rules(name), Random(1)
    found = guess(name)
    cases = [rules.expert.deal(rng, size) for size in (3, 5, 40, 300) * 20]
    cases += {
        "permutation": [{"values": (2, 2)}, {"values": (*range(1, 99), 100, 100)}],
        "palindrome": [{"letters": "z"}],
        "nim": [{"heaps": (10**18, 10**18 ^ 5, 5)}],
        "wythoff": [{"a": 161803398874989484, "b": 261803398874989484 + d} for d in (0, 1)],
    }.get(name, [])
    wanted = [solve(name, **case).answer for case in cases]
    wanted = [int({"P1": 1, "P2": 0}.get(answer, answer)) for answer in wanted]
    formula = function(found)
    assert [formula(**case) for case in cases] == wanted
    assert found.tested > found.fitted > 0
    if shutil.which("g++"):
        calls = [f"formula({', '.join(map(literal, case.values()))})" for case in cases]
        assert run_cpp(tmp_path, found.cpp, calls) == list(map(str, wanted))


@pytest.mark.slow
def test_kayles_period_and_exceptions(tmp_path):
    found = guess("kayles", options={"grundy": True})
    sizes = [*range(100), 10**18]
    wanted = [solve("kayles", n, options={"grundy": True}).grundy for n in sizes]
    assert list(map(function(found), sizes)) == wanted
    if shutil.which("g++"):
        assert run_cpp(tmp_path, found.cpp, [f"formula({n})" for n in sizes]) == list(map(str, wanted))


@pytest.mark.slow
def test_grundys_game_gets_no_formula(cli):
    status, out, _ = cli("guess --seconds 8", EXAMPLES / "grundys_game.py")
    assert status == 1 and "n = 1  2  4  7  10  20  23" in out


@pytest.mark.slow
def test_a_formula_for_each_heap(file):
    rules = file(
        """
        def moves(heaps: tuple[int, ...]):
            return [(*heaps[:i], n - k, *heaps[i + 1:]) for i, n in enumerate(heaps) for k in (1, 3, 4) if k <= n]
        def parts(heaps): return [(n,) for n in heaps]
        """
    )
    formula = function(guess(rules))
    assert [formula((7 * 10**17 + n, 4, 1)) for n in range(7)] == [True] * 5 + [False, True]


@pytest.mark.slow
def test_the_files_formula_is_never_read_and_the_seed_decides(cli, file):
    rules = file("def moves(n: int): return [n - k for k in (1, 4) if k <= n]\ndef formula(n): raise SystemError")
    first, second = (json.loads(cli("guess --json --seed 5", rules).out) for _ in range(2))
    assert first["python"] == second["python"]
    scope = {}
    exec(first["python"], scope)
    assert [n for n in range(10**9, 10**9 + 5) if not scope["formula"](n)] == [10**9, 10**9 + 2]


@pytest.mark.slow
def test_a_late_change_is_not_missed(file):
    assert not guess(file("def moves(n: int): return [n - k for k in (1, 2, 5001) if k <= n]"), options={"seconds": 8})


@pytest.mark.slow
def test_a_cap_beyond_search_is_not_missed(file):
    assert "not a multiple of 8" in guess(file("def moves(n: int): return range(max(0, n - 7), n)")).words
    assert not guess(file("def moves(s: str): return [s[k:] for k in range(1, min(len(s), 100) + 1)]"))
    found = guess(file("def moves(n: int): return range(max(0, n - 10_000), n)"))
    assert not found or "not a multiple of 10001" in found.words


@pytest.mark.slow
def test_names_that_hide_functions(file):
    rules = file("def moves(max: int, *, min: int): return [max - 1] * (max > min)")
    formula = function(guess(rules))
    assert [formula(10**9 + 1, min=2), formula(3, min=10**9)] == [True, False]


@pytest.mark.slow
def test_answers_that_repeat_at_each_power(file):
    formula = function(guess(file("def moves(n: int): return [-(-n // k) for k in (2, 3, 4) if n > 1]")))
    edges = [4 * 8**15, 4 * 8**15 + 1, 8**16, 8**16 + 1]
    assert list(map(formula, edges)) == [True, False, False, True]


@pytest.mark.slow
def test_a_formula_with_too_little_evidence_is_only_shown():
    found = guess(EXAMPLES.parent / "problems" / "game_with_board.py", options={"seconds": 6})
    assert not found and found.python is None
    assert found.words.endswith("P1 wins exactly when n is above 4.") and found.gaps


@pytest.mark.slow
def test_inputs_are_found_past_a_least_length(file):
    rules = file("def moves(s: str): return [s[1:]] * bool(s)\ndef valid(s): return len(s) > 20")
    assert guess(rules, options={"seconds": 8}).fitted > 100


@pytest.mark.parametrize("given", ["", "k=4"])
def test_a_pasted_formula_refuses_other_values_of_what_was_held(cli, file, given):
    source = "def moves(n: int, *, k: int = 3): return range(max(0, n - k), n)\n"
    rules = file(source + cli("guess --only python", file(source), given).out, "pasted.py")
    assert cli("solve", rules, 20_000, given, "-q").out == "P2\n"
    status, _, err = cli("solve", rules, "4 k=5")
    assert status == 2 and f"only for {given or 'k=3'}" in err


@pytest.mark.slow
def test_a_formula_for_a_tree():
    formula, star = function(guess(EXAMPLES / "game_on_leaves.py")), [(1, leaf) for leaf in range(2, 1000)]
    assert [formula(999, 1, star), formula(999, 5, star), formula(998, 1, star[:-1])] == [False, True, True]


@pytest.mark.slow
def test_long_closed_forms_leave_time_for_a_tree_fold():
    found, path = guess(EXAMPLES / "game_on_tree.py"), [(v, v + 1) for v in range(1, 500)]
    twin = [(1, 501), *((v, v + 1) for v in range(501, 999))]
    assert found.method == "tree fold"
    assert [function(found)(path + twin), function(found)(path + twin[:-1])] == [False, True]


@pytest.mark.slow
def test_a_short_closed_form_is_preferred_to_a_tree_fold(file):
    rules = file("""
        from perfectplay import Tree
        FORMAT = 2
        def start(edges: Tree): return len(edges)
        def moves(left): return [left - 1] if left else []
        """)
    assert guess(rules).method == "closed form"


@pytest.mark.slow
def test_a_formula_for_a_grid(file):
    rules = file("""
        from perfectplay import Grid
        FORMAT = 2
        ALPHABET = ".#"
        def moves(grid: Grid):
            return [(*grid[:y], "#" * len(row), *grid[y + 1 :]) for y, row in enumerate(grid) if "#" not in row]
    """)
    formula = function(guess(rules))
    assert [formula(["." * 90] * 100 + ["." * 89 + last]) for last in ".#"] == [True, False]


def test_an_answer_that_reads_more_than_the_winner_gets_no_formula_for_its_solve(cli, file):
    rules = file("""
        FORMAT = 2
        def moves(n: int): return range(n)
        def answer(solve, n): return [solve(size).distance for size in range(n + 1)]
    """)
    status, out, _ = cli("guess --seconds 2", rules)
    assert status == 1 and "no formula was found for the `solve`" in out


def test_a_period_is_found_with_its_exceptions():
    answers = {n: "P2" if n % 7 in (0, 2) or n == 3 else "P1" for n in range(200)}
    formula = periodic(variable("n"), 1, answers)
    found = Writer(find_rules("kayles"), {}, "the answer").function(formula)
    assert [n for n in range(10**6, 10**6 + 7) if found({"n": n}) == "P2"] == [1000001, 1000006]
    assert found({"n": 3}) == "P2"


def test_a_formula_that_is_as_long_as_its_answers_is_not_offered(file, monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.prover_for_guesses", lambda *_: None)
    rules = "def moves(n: int): return [n - k for k in (1, 3, 4) if k <= n]\nLIMITS = {'n': (0, 3)}\nFORMAT = 2"
    found = guess(file(rules), options={"seconds": 2})
    assert not found and "no shorter than a list of the answers" in " ".join(found.gaps)


def test_a_list_of_rare_answers_is_not_a_period():
    lost = {n * n for n in range(20)}
    assert periodic(variable("n"), 1, {n: "P2" if n in lost else "P1" for n in range(5000)}) is None
