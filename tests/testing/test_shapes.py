"""For each shape, check refutes a plausible wrong solution, and shrinks what it finds."""

import sys
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from perfectplay import check
from perfectplay.api.find import find_rules
from perfectplay.model.budget import Budget
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.growth import smaller_cases
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.objectives import long_games

ROOT = Path(__file__).parents[2]
READER = "import sys\nwords = iter(sys.stdin.read().split())\nnumber = lambda: int(next(words))\n"
EDGES = "edges = [(number(), number()) for _ in range({})]"
TOKEN = "[v for u, v in edges if u == token]"
WRONG = {
    "Tree": (
        "n x / edges[n-1][2]",
        "def start(x: int): return x, ()\ndef moves(x, seen, *, edges: Tree):\n"
        "    return [(sum(e) - x, (*seen, x)) for e in edges if x in e and sum(e) - x not in seen]",
        f"n, x = number(), number(); {EDGES.format('n - 1')}; wins = any(sum(sum(e) - x in f for f in edges) == 1 "
        "for e in edges if x in e)",
        {"x": 1, "edges": 3},
    ),
    "Parents": (
        "n / p[n-1]",
        "def moves(at, *, p: Parents): return [child for child, parent in enumerate(p, 2) if parent == at]\n"
        "def start(): return 1",
        "p = [number() for _ in range(number() - 1)]; wins = any(q == 1 and c not in p for c, q in enumerate(p, 2))",
        {"p": (1, 2, 3)},
    ),
    "Digraph": (
        "n m token / edges[m][2]",
        f"ENDLESS = 'P2'\ndef moves(token: int, *, edges: Digraph): return {TOKEN}",
        f"n, m, token = number(), number(), number(); {EDGES.format('m')}; wins = bool({TOKEN})",
        {"token": 1, "n": 2, "edges": ((1, 2), (2, 1))},
    ),
    "Graph": (
        "n m / edges[m][2]",
        "def moves(edges: Graph): return [tuple(f for f in edges if not set(e) & set(f)) for e in edges]",
        f"n, m = number(), number(); {EDGES.format('m')}; wins = len({{v for e in edges for v in e}}) // 2 % 2",
        {"n": 4, "edges": 3},
    ),
    "Grid": (
        "h w / grid[h]",
        "ALPHABET = '.#'\ndef moves(grid: Grid):\n"
        "    return [(*grid[:y], '#' * len(row), *grid[y + 1 :]) for y, row in enumerate(grid) if '#' not in row]",
        "h, w = number(), number(); wins = sum([next(words)[0] == '.' for _ in range(h)]) % 2",
        {"grid": (".#",)},
    ),
    "Permutation": (
        "n / p[n]",
        "def moves(p: Permutation):\n"
        "    return [(*p[:i], p[i + 1], p[i], *p[i + 2 :]) for i in range(len(p) - 1) if p[i] > p[i + 1]]",
        "p = [number() for _ in range(number())]; wins = sum(a > b for a, b in zip(p, p[1:])) % 2",
        {"p": (2, 3, 1)},
    ),
    "rows": (
        "n / rows[n][*]",
        "def moves(rows: tuple[tuple[int, ...], ...]):\n"
        "    return [(*rows[:i], row[1:], *rows[i + 1 :]) for i, row in enumerate(rows) if row and row[0]]",
        "wins = sum(number() > 0 for _ in range(number()) for _ in range(number())) % 2",
        {"rows": ((0, 1),)},
    ),
    "words": (
        "n / names[n]",
        "ALPHABET = 'ab'\ndef moves(names: tuple[str, ...]):\n"
        "    return [tuple(other for other in names if other != name) for name in names]",
        "names = [next(words) for _ in range(number())]; wins = len(names) % 2",
        {"names": ("a", "a")},
    ),
}


@pytest.mark.parametrize("shape", WRONG)
def test_a_wrong_solution_is_refuted_by_the_smallest_input(file, shape):
    layout, source, solution, smallest = WRONG[shape]
    limits = {name: (1, "n") for name in ("x", "token") if f" {name} " in layout}
    rules = file(f"from perfectplay import *\nFORMAT = 2\nLAYOUT = 'T / {layout}'\nLIMITS = {limits}\n{source}")
    program = file(f"{READER}for _ in range(number()):\n    {solution}\n    print('P1' if wins else 'P2')", "wrong.py")
    found = check(rules, options={"run": [sys.executable, program], "max_cases": 3000}).counterexample
    assert found.kind == "answer" and found.smallest
    for name, wanted in smallest.items():
        assert wanted == (
            len(found.inputs[name]) if name == "edges" and isinstance(wanted, int) else found.inputs[name]
        )


@pytest.mark.parametrize(
    ("problem", "property_", "smallest"),
    [
        ("abc148f", "max(Counter(sum(edges, ())).values()) > 6", lambda case: len(case["edges"]) == 7),
        ("abc218g", "len(set(a)) > 7", lambda case: sorted(case["a"]) == list(range(2, 18, 2))),
        ("cf1873h", "n > 7", lambda case: case["n"] == 8),
        ("cf1365a", "len(a) > 5 and len(a[0]) > 5", lambda case: case["a"] == ((0,) * 6,) * 6),
        ("arc164c", "sum(a) >= 2**31", lambda case: set(case["b"]) == {1} and sum(case["a"]) == 2**31),
        ("lc1686", "len(bob) > 8", lambda case: case == {"alice": (1,) * 9, "bob": (1,) * 9}),
    ],
)
def test_shrinking_keeps_shared_lengths(problem, property_, smallest):
    cases = Cases(find_rules(ROOT / "problems" / f"{problem}.py"), {})

    def holds(case):
        return case and eval(property_, {"Counter": Counter} | case)

    sampler = Sampler(cases, Random(0))
    series = [one for one in sampler.series if one.style.top]
    for one in series:
        one.size = 30
    case = next(case for one in series * 200 if holds(case := sampler.draw(one)) and cases.valid(case))
    while smaller := next(filter(holds, sorted(smaller_cases(cases, case), key=cases.rules.size_of)), None):
        case = smaller
    assert smallest(case), case


def test_numbers_that_search_does_not_depend_on_come_from_all_of_their_limits():
    sampler = Sampler(Cases(find_rules(ROOT / "problems/cf1874a.py"), {}), Random(0))
    drawn = [sampler.draw(series) for series in sampler.series * 5]
    assert max(max(case["a"]) for case in drawn) == 10**9 and max(case["k"] for case in drawn) < 100


def test_a_program_gets_files_within_the_limits(file):
    rules = file(
        "FORMAT = 2\nLAYOUT = 'T n'\nLIMITS = {'T': (1, 5), 'n': (0, 9), 'sum(n)': (0, 12)}\ndef moves(n): return []"
    )
    program = file(
        f"{READER}ns = [number() for _ in range(number())]\nassert sum(ns) <= 12\nprint('P2 ' * len(ns))", "a.py"
    )
    assert check(rules, options={"run": [sys.executable, program]}).checked == 10


@pytest.mark.slow
def test_a_draw_that_is_called_too_soon():
    def by_depth(*, n, edges):
        near = {vertex: [u + v - vertex for u, v in edges if vertex in (u, v)] for vertex in range(1, n + 1)}

        @cache
        def worth(mouse, cat, turn):
            if mouse in (1, cat) or turn > 2 * n:
                return 1 if mouse == 1 else -1 if mouse == cat else 0
            if turn % 2 == 0:
                return max(worth(to, cat, turn + 1) for to in near[mouse])
            return min(worth(mouse, to, turn + 1) for to in near[cat] if to != 1)

        return ["draw", "P1", "P2"][worth(2, 3, 0)]

    rules = find_rules(ROOT / "examples/cat_and_mouse.py")
    cases, brute_force = Cases(rules, {}), BruteForce(rules, Budget())
    parents = [(case, brute_force.answer(case)) for _, case in islice(cases.in_order(), 300)]
    mutants = long_games(Sampler(cases, Random(0)), brute_force, 40_000, parents, set())
    assert all(by_depth(**case) == answer for case, answer in parents)
    assert any(by_depth(**case) == "draw" != answer for case, answer in islice(mutants, 8000))


@pytest.mark.slow
def test_a_game_of_over_fifty_moves_is_found():
    rules = find_rules(ROOT / "tests/faults/inputs/catmouse.py")
    cases, brute_force = Cases(rules, {}), BruteForce(rules, Budget())
    parents = [(case, brute_force.answer(case)) for _, case in islice(cases.in_order(), 200, 300)]
    mutants = long_games(Sampler(cases, Random(4)), brute_force, 40_000, parents, set())
    assert any(brute_force.game_lengths(case, 10**6)[0] > 50 for case, _ in islice(mutants, 3000))


@pytest.mark.parametrize("shape", ["Grid", "Graph", "tuple[int, ...]"])
def test_nothing_is_empty_unless_a_limit_allows_it(file, shape):
    rules = file(f"from perfectplay import *\nFORMAT = 2\ndef moves(value: {shape}): return []")
    result = check(rules, "False", options={"max_cases": 800})
    assert result.mutated and result.covered["value"].lengths[0] == 1
