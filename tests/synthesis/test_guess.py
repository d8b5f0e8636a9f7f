import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import pytest

from perfectplay import guess, solve
from perfectplay.api.find import find_rules
from perfectplay.cases.sampler import Sampler
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.model.budget import Budget
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.conditions import Conditions
from perfectplay.synthesis.expr import apply, variable
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.formula import Choice, Formula, Rule, Writer, negated
from perfectplay.synthesis.grammar import ADD, GRAMMAR, SUBTRACT
from perfectplay.synthesis.helpers import definitions
from perfectplay.synthesis.look_ahead import LookAhead
from perfectplay.synthesis.periodic import periodic

EXAMPLES = Path(__file__).parents[2] / "examples"
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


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


def literal(value):
    if isinstance(value, str):
        return f'std::string("{value}")'
    return f"{{{', '.join(map(literal, value))}}}" if isinstance(value, tuple) else f"{value}LL"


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


@pytest.mark.parametrize(
    "source",
    [
        "def moves(n: int): return range(max(0, n - 10_000), n)",
        "def moves(s: str): return [s[k:] for k in range(1, min(len(s), 100) + 1)]",
    ],
)
@pytest.mark.slow
def test_a_cap_beyond_search_is_not_missed(file, source):
    assert not guess(file(source))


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
def test_a_formula_with_too_little_evidence_is_only_a_pattern():
    found = guess(EXAMPLES.parent / "bench" / "training" / "game_with_board.py", options={"seconds": 6})
    assert not found and found.python is None
    assert found.patterns[0].startswith("P1 wins exactly when n is above 4. (unconfirmed")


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


@needs_cpp
def test_cpp_brings_its_own_headers():
    test = apply(next(op for op in GRAMMAR if op.cpp == "is_prime({0})"), variable("n"))
    source = Writer(find_rules("kayles"), {}, "winner").cpp(Formula((Rule((), Choice(test, "P1", "P2")),), 0))
    subprocess.run(["g++", "-std=c++17", "-fsyntax-only", "-xc++", "-"], input=source, text=True, check=True)


@pytest.mark.slow
def test_a_formula_for_a_tree():
    formula, star = function(guess(EXAMPLES / "game_on_leaves.py")), [(1, leaf) for leaf in range(2, 1000)]
    assert [formula(999, 1, star), formula(999, 5, star), formula(998, 1, star[:-1])] == [False, True, True]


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


def test_answers_of_several_parts_are_not_supported(cli):
    status, out, _ = cli("guess --seconds 4", EXAMPLES / "irrefutable_outcome.py")
    assert status == 1 and "Not supported" in out


def test_a_list_of_rare_answers_is_not_a_period():
    lost = {n * n for n in range(20)}
    assert periodic(variable("n"), 1, {n: "P2" if n in lost else "P1" for n in range(5000)}) is None


@pytest.mark.parametrize(("limit", "broken"), [pytest.param(10**9, False, marks=pytest.mark.slow), (200, True)])
def test_look_ahead_catches_what_search_cannot_reach(limit, broken):
    rules = find_rules("nim")

    def answer(case):
        return solve("nim", [size % limit for size in case["heaps"]]).answer

    look_ahead = LookAhead(Cases(rules, {}), BruteForce(rules, Budget()), answer)
    look_ahead.test(Random(0), float("inf"))
    assert look_ahead.broken == broken


def every_type(n: int, m: int, a: tuple[int, ...], b: tuple[int, ...], s: str):
    """Rules only in name: they give the writer one argument of each type."""


def every_shape(n: int, m: int, a: list[int], b: list[int], s: str, e: list[list[int]], w: list[str]):
    """The same, with the types of format 2."""


def test_both_languages_have_the_same_helpers_for_the_grammar():
    for op in GRAMMAR:
        name = op.python.partition("(")[0]
        assert name not in definitions("python") or op.cpp.partition("(")[0] in definitions("cpp")


@needs_cpp
def test_every_entry_means_the_same_in_python_and_cpp(tmp_path):
    writer, rng = Writer(find_rules(every_shape), {}, "score"), Random(2)
    n, m = variable("n"), variable("m")
    firsts = {"i": apply(SUBTRACT, n, m), "l": variable("a"), "s": variable("s")}
    firsts |= {"e": variable("e"), "r": variable("e"), "w": variable("w")}
    seconds = {"i": apply(ADD, m, 1), "l": variable("b"), "c": "a"}
    to_number = [op for op in GRAMMAR if op.python in ("alternating_sum({0})", "len({0})") and op.signature == "l>i"]
    formulas = []
    for op in GRAMMAR:
        takes, gives = op.signature.split(">")
        others = [*list(op.constants)[-1:], *([] if op.cost is None else [seconds[takes[1]]])] if takes[1:] else [None]
        for expr in (apply(op, firsts[takes[0]], *[other] * (other is not None)) for other in others):
            results = {"b": [Choice(expr, "P1", "P2"), Choice(negated(expr), "P1", "P2")], "i": [expr]}
            results["s"] = [apply(next(op for op in GRAMMAR if op.python == "unpaired({0})"), expr)]
            formulas += [Formula((Rule((), r),), 0) for r in results.get(gives) or [apply(t, expr) for t in to_number]]
    cases = []
    for top in (1, 3, 9, 50, 10**6, 10**9) * 4:
        lists = [tuple(rng.randint(-top, top) for _ in range(rng.randint(1, 7))) for _ in range(2)]
        text = "".join(rng.choices("aab?7e", k=rng.randint(1, 9)))
        edges = tuple((rng.randint(1, 6), rng.randint(1, 6)) for _ in range(rng.randint(0, 7)))
        values = rng.randint(0, top), rng.randint(0, top), *lists, text, edges, (text, "ba", text[::-1])
        cases.append(dict(zip("nmabsew", values, strict=True)))
    cases += [cases[0] | {"n": big, "m": 0} for big in (10**18, 2**59, 10**18 - 11, 679891637638612258)]
    source = "#include <algorithm>\n#include <string>\n#include <vector>\nusing Int = __int128;\n"
    source += "#include <map>\nusing List = std::vector<long long>;\nusing Rows = std::vector<List>;\n"
    source += "using Words = std::vector<std::string>;\n" + "\n".join(definitions("cpp").values())
    for at, formula in enumerate(formulas):
        source += f"\nlong long f{at}" + writer.cpp(formula).rpartition(" formula")[2]
    source += "\nvoid all(Int n, Int m, List a, List b, std::string s, Rows e, Words w) {\n"
    source += "".join(f"std::cout << f{at}(n, m, a, b, s, e, w) << ' ';" for at in range(len(formulas))) + "}"
    got = run_cpp(tmp_path, source, [f"(all({', '.join(map(literal, case.values()))}), ' ')" for case in cases])
    for at, formula in enumerate(formulas):
        answers = [{"P1": 1, "P2": 0}.get(answer, answer) for answer in map(writer.function(formula), cases)]
        assert [int(word) % 2**64 for word in got[at :: len(formulas)]] == [a % 2**64 for a in answers], writer.python(
            formula
        )


@pytest.mark.slow
def test_columns_equal_the_printed_python():
    rules, rng = find_rules(every_type), Random(3)
    writer, cases = Writer(rules, {}, "score"), Cases(rules, {})
    samples = [Sampler(cases, rng).valid_case(12) for _ in range(70)]
    bank = Bank(Features(cases.free, "ab").integers(samples, 3), 6000)
    for row in rng.sample(range(bank.count), 120):
        formula = writer.function(Formula((Rule((), bank.expr(row)),), 0))
        assert np.array_equal(list(map(formula, samples)), bank.rows[row])
    truths = Conditions(bank, 40_000)
    for number in rng.sample(range(len(truths.bits)), 120):
        formula = writer.function(Formula((Rule((), Choice(truths.expr(number), "P1", "P2")),), 0))
        assert sum((formula(case) == "P1") << at for at, case in enumerate(samples)) == truths.bits.mask(number)
