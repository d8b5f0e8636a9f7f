"""The passes, held to the rules on generated games. $PERFECTPLAY_FUZZ_SEEDS asks for more games."""

import io
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from generated.tabled_games import HEAD, KINDS, GameWriter
from programs import built, in_any_language, interpreted

from perfectplay import batch, solve
from perfectplay.api.find import find_rules
from perfectplay.exporting.from_search import search_programs
from perfectplay.exporting.problem import problem_of
from perfectplay.formats.writer import write_cases
from perfectplay.model.budget import Budget
from perfectplay.search.tables.race import Race
from perfectplay.testing.generators.sampler import Sampler

SEEDS = range(1 + int(os.environ.get("PERFECTPLAY_FUZZ_SEEDS", "0")))


def tried(kind, seed, file):
    """A generated game's problem, and some cases with their answers."""
    path = file(GameWriter(Random(f"{kind} {seed}")).rules(kind))
    problem = problem_of(find_rules(path))
    sampler = Sampler(problem.cases, Random(seed))
    cases = [sampler.valid_case(size) for size in (2, 5, 9, 14, 22) * 6]
    answers = [solve(path, **case, options={"search": True}).answer for case in cases]
    return problem, cases, answers


def as_files(problem, cases, answers):
    return write_cases(problem.layout, cases, problem.limits), problem.output_format.lines(answers)


@pytest.mark.parametrize("kind", ["number", "subsets"])
def test_the_quickest_table_in_python(kind, file, tmp_path):
    problem, *solved = tried(kind, -1, file)
    given, wanted = as_files(problem, *solved)
    program = next(search_programs(problem, has_cycles=False))
    assert program.sources.texts["cpp"] and interpreted(program.sources.texts["python"], tmp_path)(given) == wanted


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_table_in_every_language(kind, seed, file, tmp_path):
    problem, *solved = tried(kind, seed, file)
    given, wanted = as_files(problem, *solved)
    for program in search_programs(problem, has_cycles="cycles" in kind):
        assert interpreted(program.sources.texts["python"], tmp_path)(given) == wanted
        assert built(program.sources.texts["cpp"], tmp_path)(given) == wanted
    language = ("java", "csharp", "javascript")[(list(KINDS).index(kind) + seed) % 3]
    source = next(search_programs(replace(problem, language=language), "cycles" in kind)).sources.texts[language]
    assert in_any_language(language, source, tmp_path)(given) == wanted


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_native_table(kind, seed, file, compiler):
    problem, cases, answers = tried(kind, seed, file)
    found = list(Race(problem.rules, Budget()).results(cases, "cycles" in kind, is_over=lambda: False))
    may_have_none = kind in ("totals", "subsets", "slices", "tree_walk", "heaps") or "cycles" in kind
    assert found == answers or (may_have_none and not found)


TRAPS = {
    "a score beyond the empty leaf of a tree": (
        """
SCORING = True
LAYOUT = "T / n k / a[n]"
LIMITS = {"T": (1, 10), "n": (1, 1000), "k": (1, 1000), "a": (1, 10**18)}
def start(*, a: tuple[int, ...]):
    return 0
def moves(i: int, *, a, k: int):
    for j in range(i + 1, min(len(a), i + k + 1)):
        yield Move(j, gain=-3 * a[j])
""",
        "1 2 2 1 1000000000000000000",
    ),
    "a loop that hangs where play never goes": (
        """
LAYOUT = "T / a b"
LIMITS = {"T": (1, 10), "a": (1, 100), "b": (1, 100)}
def valid(a, b):
    return a != b
def moves(a: int, b: int):
    d = abs(a - b)
    while d % 2 == 0:
        d //= 2
    if a > d and a - d != b and d > 0:
        yield a - d, b
    if b > 1 and b - 1 != a:
        yield a, b - 1
""",
        "2 5 2 9 4",
    ),
    "a step that is positive only behind a test": (
        """
LAYOUT = "T / n k"
LIMITS = {"T": (1, 10), "n": (1, 1000), "k": (1, 100)}
def moves(n: int, *, k: int):
    for j in range(n):
        if k > 1 and (n - j) % (k - 1) == 0:
            yield j
""",
        "3 10 3 10 1 7 2",
    ),
    "a key that is positive only behind a test": (
        """
SCORING = True
LAYOUT = "T / n k / a[n]"
LIMITS = {"T": (1, 10), "n": (1, 100), "k": (-100, 100), "a": (1, 100)}
def start(*, a: tuple[int, ...]):
    return 4
def moves(x: int, *, a, k: int):
    if x > 0:
        yield Move(x - 1, gain=1)
        if k >= 0:
            for v in a:
                if v + k == x:
                    yield Move(x - 1, gain=v)
""",
        "2 3 1 1 2 3 3 -50 1 2 3",
    ),
    "a range that is short only behind a test": (
        """
SCORING = True
LAYOUT = "T / n k"
LIMITS = {"T": (1, 10), "n": (1, 100), "k": (1, 10**12)}
def moves(n: int, *, k: int):
    if n > 0:
        yield Move(n - 1, gain=1)
        if k <= 1000:
            for j in range(k):
                if j % 7 == n:
                    yield Move(n - 1, gain=j)
""",
        "2 5 10 5 1000000000000",
    ),
    "a small dict with large keys": (
        """
SCORING = True
LAYOUT = "T / n"
LIMITS = {"T": (1, 10), "n": (1, 3000)}
def moves(n: int):
    seen = {}
    for t in range(1, 4):
        key = (n * n * t) % 5000011
        if t <= n and key not in seen:
            seen[key] = t
            yield Move(n - t, gain=seen[key])
""",
        "2 300 200",
    ),
    "a few divisors of a huge number": (
        """
SCORING = True
LAYOUT = "T / n k"
LIMITS = {"T": (1, 10), "n": (1, 100), "k": (1, 10**18)}
def moves(n: int, *, k: int):
    for d in range(1, n + 1):
        if k % d == 0:
            yield Move(n - d, gain=d)
""",
        "1 3 999999999999999989",
    ),
    "divisors of what may be negative": (
        """
SCORING = True
LAYOUT = "T / n k"
LIMITS = {"T": (1, 10), "n": (1, 5000), "k": (1, 5000)}
def moves(n: int, *, k: int):
    for d in range(1, n + 1):
        if n - k > 0 and (n - k) % d == 0:
            yield Move(n - d, gain=d)
""",
        "3 10 3 12 12 7 20",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TRAPS)
def test_a_pass_does_no_harm_beside_the_reach_of_play(name, file):
    source, given = TRAPS[name]
    path = file(HEAD + source)
    program = next(search_programs(problem_of(find_rules(path)), has_cycles=False))
    command = [sys.executable, file(program.sources.texts["python"], "program.py")]
    wanted = batch(path, io.StringIO(given), options={"contest": True, "search": True})
    assert not program.sources.overflows
    assert subprocess.check_output(command, input=given, text=True, timeout=20).split() == list(map(str, wanted))


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("lc1690", ["sums[right] - sums[left + 1]", "table[length % 2][left]"]),
        ("cf1033c", ["j += a[i]"]),
        ("abc354e", ["1 << i"]),
    ],
)
def test_a_table_is_as_a_contestant_would_write_it(name, marks):
    path = Path(__file__).parents[2] / "problems" / f"{name}.py"
    cpp = next(search_programs(problem_of(find_rules(path)), has_cycles=False)).sources.texts["cpp"]
    assert [mark for mark in marks if mark not in cpp] == []
    assert len(cpp) < 2500 and not any(word in cpp for word in ("__int128", "unordered_map", "floor_div", "abort"))


PASSING = """
SCORING = True
LAYOUT = "n"
LIMITS = {"n": (1, 10**5)}
def moves(n: int):
    if n:
        yield n
        yield Move(n - 1, gain=n % 5 - 3)
"""
HALVING = """
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 100), "a": (0, 10**4)}
def moves(a: tuple[int, ...]):
    for i, x in enumerate(a):
        for take in range(1, x // 2 + 1):
            yield (*a[:i], x - take, *a[i + 1:])
"""
COINS = """
SCORING = True
LAYOUT = "n root / coins[n] / edges[n-1][2]"
LIMITS = {"n": (2, 10**5), "root": (1, "n"), "coins": (0, 10**9)}
def start(root: int):
    return root, frozenset([root])
def moves(here, visited, *, coins: tuple[int, ...], edges: Tree):
    for u, v in edges:
        if u == here and v not in visited:
            yield Move((v, visited | {v}), gain=coins[v - 1])
        elif v == here and u not in visited:
            yield Move((u, visited | {u}), gain=coins[u - 1])
"""
PATH = """
SCORING = True
LAYOUT = "n / edges[n-1][3]"
LIMITS = {"n": (2, 10**5), "edges": (1, 1000)}
def start(*, edges: Tree[int]):
    return (1,)
def moves(path, *, edges):
    for u, v, weight in edges:
        if path[-1] in (u, v) and u + v - path[-1] not in path:
            yield Move((*path, u + v - path[-1]), gain=weight)
"""


@pytest.mark.parametrize(
    ("source", "mark", "given", "wanted"),
    [
        (PASSING, "has_changed", "4", "1"),
        (HALVING, "mex_since(", "2 6 3", "P1"),
        (COINS, "edges_at[here]", "3 1 4 5 9 1 2 3 2", "-4"),
        (COINS, "v != previous", "3 2 4 5 9 1 2 3 2", "9"),
        (PATH, "previous", "4 1 2 5 2 3 9 1 4 1", "1"),
    ],
    ids=["an optional pass", "a trailing mex", "an edge in either direction", "a visited set", "a path in a tree"],
)
def test_a_pass_applies(source, mark, given, wanted, file, tmp_path):
    program = next(search_programs(problem_of(find_rules(file(HEAD + source))), has_cycles=source is PASSING))
    assert mark in program.sources.texts["cpp"]
    assert interpreted(program.sources.texts["python"], tmp_path)(given).split() == [wanted]
