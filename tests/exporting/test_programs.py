"""Programs that are written for a given plan or formula, held to the rules."""

import shutil
from dataclasses import replace
from functools import partial
from random import Random
from subprocess import CalledProcessError

import pytest
from programs import built, built_c, in_any_language, interpreted

from perfectplay import solve
from perfectplay.api.find import find_rules
from perfectplay.exporting.from_search import programs_for, search_programs
from perfectplay.exporting.heading import headed
from perfectplay.exporting.own_formula import own_program
from perfectplay.exporting.printing import DIALECTS
from perfectplay.exporting.problem import problem_of
from perfectplay.formats.writer import with_shared_values, write_cases
from perfectplay.model.languages import LANGUAGES
from perfectplay.search.programs.plan import Plan
from perfectplay.testing.generators.sampler import Sampler

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
in_all_languages = pytest.mark.parametrize(
    "languages", [("cpp", "python"), pytest.param(DIALECTS, marks=pytest.mark.slow)]
)
HEAD = "from perfectplay import Digraph, Grid, Move, Tree\nFORMAT = 2\n"
ENDS = """
LAYOUT = "T / n / a[n]"
LIMITS = {"n": (0, 50), "a": (-9, 9)}
SCORING = True
def moves(a: tuple[int, ...]): return [Move(a[1:], gain=a[0]), Move(a[:-1], gain=a[-1])] if a else []
"""
SQUARES = """
LIMITS = {"n": (0, 300)}
def moves(n: int): return [n - k * k for k in range(1, 18) if k * k <= n]
"""
HEAPS = """
LAYOUT = "T / n / a[n]"
LIMITS = {"n": (1, 4), "a": (0, 6)}
def moves(a: tuple[int, ...]):
    return [(*a[:i], x - k, *a[i + 1 :]) for i, x in enumerate(a) for k in (1, 4) if k <= x]
"""
TOKEN = """
LAYOUT = "T / n m v / edges[m][2]"
LIMITS = {"n": (1, 6), "m": (0, 12), "v": (1, "n")}
def moves(v: int, *, edges: Digraph): return [b for a, b in edges if a == v]
"""
SEARCHES = {
    "a score on slices": ENDS,
    "both players' points": ENDS + 'ASK = "both"',
    "a length": SQUARES + 'ASK = "length"',
    "winning moves": SQUARES + 'ASK = "moves"',
    "misère": SQUARES + 'STUCK = "win"',
    "a question of its own": SQUARES
    + "def answer(solve, n): return solve(n).answer, sum(solve(k).answer == 'P2' for k in range(n))",
    "parts": HEAPS + "def parts(a): return [(x,) for x in a]",
    "cycles": TOKEN,
    "endless play that wins": TOKEN + 'ENDLESS = "P2"',
    "a length with cycles": TOKEN + 'ASK = "length"',
    "a score with cycles": TOKEN.replace("[b for", "[Move(b, gain=a % 2) for") + 'SCORING = True\nENDLESS = "P2"',
    "each start with cycles": TOKEN + "def answer(solve, v): return [solve(u).answer for u in range(1, v + 1)]",
    "the fields of a solution": SQUARES
    + "def answer(solve, n): found = solve(n); return found.grundy, found.distance, len(found.moves)",
    "the least winning move": """
LIMITS = {"n": (0, 60)}
def moves(n: int): return [Move(n - k, name=k) for k in (2, 3, 7) if k <= n]
def answer(solve, n): return min([one.name for one in solve(n).moves if one.answer == "P1"], default=-1)
""",
    "a parameter that the question varies": """
LAYOUT = "T / n"
LIMITS = {"n": (1, 9)}
def moves(n: int, *, k: int): return range(max(0, n - k), n)
def answer(solve, n): return "".join(solve(n, k=k).answer for k in range(1, n + 1))
""",
    "values that all cases share": """
LAYOUT = "m / takes[m] / T / n"
LIMITS = {"m": (1, 3), "takes": (1, 5), "n": (0, 30)}
def moves(n: int, *, takes: tuple[int, ...]): return [n - take for take in takes if take <= n]
""",
    "a closing text": SQUARES + '''LAYOUT = "n until 'END'"''',
    "a layout of fixed size": """
LAYOUT = "box[3]"
ALPHABET = "O."
def moves(box: str): return [box[:i] + "." + box[i + 1 :] for i in range(len(box)) if box[i] == "O"]
""",
    "a remainder": """
LAYOUT = "T / k s"
ALPHABET = "0123"
LIMITS = {"k": (1, 5), "len(s)": (1, 9)}
def start(s: str, *, k: int): return s, 0
def moves(s, x): return [(s[1:], 10 * x + digit) for digit in (0, int(s[0]))]
def outcome(s, x, *, k): return None if s else "P1" if x % k == 0 else "P2"
""",
    "passing, on a grid": """
LAYOUT = "T / h w / grid[h]"
ALPHABET = ".#"
STUCK = "pass"
LIMITS = {"h": (1, 4), "w": (1, 4), "len(grid)": ("w", "w")}
def start(*, grid: Grid): return 0, 0
def outcome(y, x, *, grid): return "loss" if (y, x) == (len(grid) - 1, len(grid[0]) - 1) else None
def moves(y, x, *, grid, player):
    steps = [(y + 1, x), (y + 1, x + 1)] if player == 1 else [(y, x + 1)]
    return [(a, b) for a, b in steps if a < len(grid) and b < len(grid[0]) and grid[a][b] == "."]
""",
}


def searched(has_cycles=False):
    return lambda problem: next(search_programs(problem, has_cycles))


def own(known_by=""):
    return lambda problem: own_program(problem, problem.formula, known_by)


def require_agreement(path, write, folder, flags, languages=("cpp", "python")):
    """Holds what `write` makes of a problem to the rules. Returns the languages that it has."""
    problem = problem_of(find_rules(path))
    sampler = Sampler(problem.cases, Random(1))
    cases = [sampler.valid_case(size) for size in (2, 5, 9, 14) * 12]
    answers = [solve(path, **case, options={"search": True}).answer for case in cases]
    assert len(set(answers)) > 1
    runs = {}
    for language in languages:
        program = write(replace(problem, language=language))
        if language in program.sources.texts:
            source = headed(program, problem, language)
            assert len(source) < 25_000
            strict = {"python": interpreted, "cpp": partial(built, **flags), "c": built_c}
            runs[language] = strict.get(language, partial(in_any_language, language))(source, folder)
    for places in with_shared_values(problem.layout, cases, problem.limits):
        given = write_cases(problem.layout, [cases[at] for at in places], problem.limits)
        wanted = problem.output_format.lines([answers[at] for at in places])
        assert {language: run(given) for language, run in runs.items()} == dict.fromkeys(runs, wanted)
    assert set(languages) - set(runs) <= {"c"}
    return set(runs)


@pytest.mark.slow
@pytest.mark.parametrize("name", SEARCHES)
def test_a_search(name, file, tmp_path):
    require_agreement(file(HEAD + SEARCHES[name]), searched("Digraph" in SEARCHES[name]), tmp_path, {}, LANGUAGES)


@pytest.mark.parametrize("plan", [Plan(sorted_fields=(0,)), Plan(split_field=0)])
def test_a_search_on_smaller_states(plan, file, tmp_path):
    path = file(HEAD + HEAPS)
    require_agreement(path, lambda problem: next(programs_for(problem, plan)), tmp_path, {"flags": "-std=c++17"})


LAYOUTS = {
    "columns": ("T / n / (x y)[n]", "x: list[int], y: list[int]", "sum(a * b for a, b in zip(x, y)) // 3 % 7"),
    "rows": ("T / n / x[n][*]", "x: list[list[int]]", "sum(len(row) + sum(row[::2]) for row in x)"),
    "a matrix": ("T / n / x[n][n+1]", "x: list[list[int]]", "sum(row[-1] for row in x)"),
    "a truth": ("T / n x flag", "n: int, x: int, flag: bool", "x * n if flag else x % (n + 1)"),
    "words": ("T / n x / words[n]", "x: int, words: list[str]", "x + sum(word.count('a') for word in words)"),
    "letters": ("T / n x / s[n]", "x: int, s: str", "x - s.count(s[-1])"),
    "names of C++": ("T / n x main int EOF", "n: int, x: int, main: int, int: int, EOF: int", "x + main - int * EOF"),
}


@in_all_languages
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_with_a_formula_of_ones_own(name, languages, file, tmp_path):
    layout, arguments, value = LAYOUTS[name]
    path = file(f"""
        FORMAT = 2
        LAYOUT = "{layout}"
        LIMITS = {{"n": (1, 5), "x": (-20, 20)}}
        {'ALPHABET = "ab"' if "str" in arguments else ""}
        SCORING = True
        def moves({arguments}): return []
        def outcome({arguments}): return {value}
        def formula({arguments}): return {value}
    """)
    assert require_agreement(path, own("this test"), tmp_path, {}, languages) == set(languages)


@in_all_languages
def test_a_formula_with_sets_and_recursion(languages, file, tmp_path):
    source = """
from functools import cache
SQUARES = frozenset(k * k for k in range(1, 18))
@cache
def grundy(n): return min(set(range(20)) - {grundy(n - k) for k in SQUARES if k <= n})
def formula(n): return grundy(n)
"""
    path = file(HEAD + SQUARES + source)
    require_agreement(path, own(), tmp_path, {"flags": "-std=c++17"}, languages)


@in_all_languages
def test_a_users_text_stays_text(languages, file, tmp_path):
    source = r"""
LIMITS = {"n": (0, 9)}
SAY = ('a"\\', "??/%s{}'é")
PREFIX = '*/ "{case}\\ '
def moves(n: int): return [n - 1] if n else []
def formula(n): return n % 2
"""
    path = file(HEAD + source, "coding: rot13 \\.py")
    require_agreement(path, own("a\nb \\u000a }\\"), tmp_path, {}, languages)


BIG_INTEGERS = {
    "cpp": "__int128",
    "c": "__int128",
    "java": "BigInteger",
    "csharp": "BigInteger",
    "javascript": "BigInt",
}


@pytest.mark.parametrize("top", [10**7, 10**9, 10**18])
@pytest.mark.parametrize("language", ["cpp", *(pytest.param(one, marks=pytest.mark.slow) for one in DIALECTS)])
def test_integers_are_as_wide_as_the_limits_need(file, tmp_path, language, top, compiler):
    source = f"""
LAYOUT = "a b"
LIMITS = {{"a": (-{top}, {top}), "b": (1, {top})}}
SCORING = True
def moves(a: int, b: int): return []
def formula(a, b): return a * b // 7
"""
    text = own()(problem_of(find_rules(file(HEAD + source)), language=language)).sources.texts[language]
    assert (BIG_INTEGERS[language] in text) == (top**2 >= 2 ** (53 if language == "javascript" else 63))
    assert in_any_language(language, text, tmp_path)(f"-{top} {top - 1}") == f"{-top * (top - 1) // 7}\n"


def test_limits_that_name_each_other(file):
    source = """
LIMITS = {"a": (1, 100), "b": ("a", 200), "c": ("-b", "1000 - a")}
def moves(a: int, b: int, c: int): return []
"""
    problem = problem_of(find_rules(file(HEAD + source)))
    assert [problem.ranges[name][:2] for name in "abc"] == [(1, 100), (1, 200), (-200, 999)]


TRAPS = {
    "a range whose end changes": "a = [n % 5]; t = 0\n for i in range(a[0]): a[0] -= 1; t += 1\n return t",
    "one of two lists": "a = [0, 0]; b = a if n else [1, 1]; a[0] = 5\n return b[0] + n",
    "a list that changes under a loop": "a = [n, 2, 3]; t = 0\n for x in reversed(a): a[0] += 10; t += x\n return t",
    "a table filled from itself": "t = [0] * 3\n for i in range(n % 5): t[0] += i; t = [t[0] + 1] * 4\n return t[2]",
    "a variable with a helper's name": "mod = n - 50; floor_div = mod % 7\n return mod // 3 + floor_div * floor_div",
    "long shifts": "return sum(n >> k & 1 for k in range(140))",
    "an inverted literal": "return ~1 * 2000000000 + n",
    "literals of two widths": "return sum(x * n for x in (1, 10**10))",
    "a table that a call fills": "return T[n % 3]\nT = []\ndef fill(): T.extend([4, 5, 6])\nfill()",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TRAPS)
def test_a_formula_means_what_it_does_in_python(name, file, tmp_path):
    source = f"""LIMITS = {{"n": (0, 99)}}\nSCORING = True\ndef moves(n: int): return []
def outcome(n): return formula(n)\ndef formula(n):\n {TRAPS[name]}"""
    path = file(HEAD + source)
    require_agreement(path, own(), tmp_path, {"flags": "-std=c++17"}, LANGUAGES)


def test_a_program_stops_rather_than_overflow(file, tmp_path):
    source = ENDS.replace("(-9, 9)", "(1, 10**18)") + 'ASK = "first"\ndef formula(a): return a[0] ** 3 % 1009'
    problem = problem_of(find_rules(file(HEAD + source)))
    large = "1 20" + f" {10**18}" * 20
    assert (
        built(next(search_programs(problem, False)).sources.texts["cpp"], tmp_path, flags="-std=c++17")(large)
        == f"{10**19}\n"
    )
    run = built(own_program(problem, problem.formula, "").sources.texts["cpp"], tmp_path, flags="-std=c++17")
    assert run("1 1 1") == "1\n"
    with pytest.raises(CalledProcessError):
        run(large)


def test_the_solvers_names_leave_the_users_alone(file, tmp_path):
    source = SQUARES.replace("18", "FAR") + 'FAR = 18\nASK = "length"'
    require_agreement(file(HEAD + source), searched(), tmp_path, {})
