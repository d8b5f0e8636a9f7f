"""The compiled reader and the native tables, held to Python."""

import io
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perfectplay import InputError, batch, check, guess, solve
from perfectplay.api.find import find_rules
from perfectplay.exporting.problem import problem_of
from perfectplay.formats.writer import write_cases
from perfectplay.search.tables import race
from perfectplay.solving.answers import Answers
from perfectplay.solving.spot_check import SpotCheck
from perfectplay.testing.generators.sampler import Sampler

HEAD = "from perfectplay import Grid, Move, Permutation, Tree\nFORMAT = 2\n"


def outcome(game, text, **options):
    """The answers up to any error, and its message."""
    answers = []
    try:
        answers.extend(batch(game, io.BytesIO(text.encode()), options={"note": len, **options}))
    except InputError as error:
        answers.append(str(error))
    return answers


@pytest.fixture
def in_python(monkeypatch):
    """The cases that Python has answered."""
    cases, answer = [], Answers.answer
    monkeypatch.setattr(Answers, "answer", lambda self, case: cases.append(case) or answer(self, case))
    monkeypatch.setattr(SpotCheck, "is_spent", property(lambda self: True, lambda self, value: None), raising=False)
    return cases


@pytest.mark.parametrize(
    ("game", "text", "options", "wanted"),
    [
        ("permutation", "1 1\n[1, 1, 2]\n\n1,1\n", {}, ["P1", "P2", "P1"]),
        ("permutation", "2\r\n2\r\n1 1\r\n1 1", {"contest": True}, ["P1", "P2"]),
        ("reduction", "[1, 2] b=2 a=2\n3 b=1 a=2\n", {}, [1, 1]),
        ("palindrome", "ab\naab\n", {}, ["P2", "P1"]),
    ],
)
def test_plain_cases_never_reach_python(game, text, options, wanted, compiled_reader, in_python):
    assert outcome(game, text, **options) == wanted
    assert in_python == []


def test_compiled_code_goes_on_after_a_case_for_python(compiled_reader, in_python):
    assert outcome("palindrome", "aab\nЯяж\naab\nab\n") == ["P1", "P1", "P1", "P2"]
    assert in_python == [{"letters": "Яяж"}]


def test_a_long_case_spans_chunks(compiled_reader, in_python, file):
    path = file("1\n300000\n" + "1\n" * 300_000, "long.in")
    assert list(batch("permutation", path, options={"contest": True})) == [solve("permutation", [1] * 300_000).answer]
    assert in_python == []


PIECES = [*'11223  ,;[]()\n\n\t#"-0', ", ", ".0", "500", " a=1 b=2\n", " a=1", "b=", "9" * 19]


@pytest.mark.usefixtures("compiled_reader")
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_read_as_python_reads_it(text):
    for game, options in (("permutation", {}), ("permutation", {"contest": True}), ("reduction", {"contest": True})):
        assert outcome(game, text, **options) == outcome(game, text, compile=False, **options)


FORMULAS = {
    "limits on sums": (
        'LAYOUT = "T / n k / a[n]"\nLIMITS = {"n": (1, 9), "k": (1, "n"), "a": (-3, 9), "sum(n)": (1, 75)}',
        "a: tuple[int, ...], *, k: int",
        "sum(a) * k",
    ),
    "a shared list": ('LAYOUT = "m / a[m] / T : n"\nLIMITS = {"m": (1, 9), "n": (0, "m"), "a": (1, 9)}',
                      "n: int, *, a: tuple[int, ...]", "sum(a[:n])"),
    "a closing text": ('LAYOUT = "x y until \'0 0\'"\nLIMITS = {"x": (0, 9), "y": (1, 9)}', "x: int, y: int", "x - y"),
    "a tree with weights": ('LAYOUT = "T / n / edges[n-1][3]"\nLIMITS = {"n": (2, 9), "edges": (1, 5)}',
                            "edges: Tree[int]", "sum(u * w for u, v, w in edges)"),
    "a grid": ('LAYOUT = "T / h w / grid[h]"\nALPHABET = ".#"\nLIMITS = {"h": (1, 4), "w": (1, 4)}',
               "grid: Grid", "grid[0].count('#') + len(grid)"),
    "columns and words": ('LAYOUT = "T / n \'of\' s[n] / (x y)[n]"\nALPHABET = "ab"\nLIMITS = {"n": (1, 4)}',
                          "s: str, x: tuple[int, ...], y: tuple[int, ...]", "s.count('a') + x[0] - y[-1]"),
    "rows of their own length": ('LAYOUT = "T / n / p[n] / rows[n][*]"\nLIMITS = {"n": (1, 4), "rows": (0, 5)}',
                                 "p: Permutation, rows: tuple[tuple[int, ...], ...]", "p[0] + sum(map(sum, rows))"),
}  # fmt: skip


def damaged(text, rng):
    lines = [line.split() for line in text.splitlines()]
    line = rng.choice([line for line in lines if line])
    at = rng.randrange(len(line))
    line[at : at + 1] = rng.choice(
        [[], ["0"], ["1"], ["2"], ["10"], ["-4"], ["x"], ["+1"], [line[at] * 2], [line[at]] * 2]
    )
    return "".join(" ".join(line) + "\n" for line in lines)


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMULAS)
def test_a_damaged_file_gets_the_same_answers_and_error(name, compiled_reader, in_python, file):
    settings, arguments, result = FORMULAS[name]
    rules = f"def moves({arguments}): return []\ndef formula({arguments}): return {result}\n"
    path, rng = file(f"{HEAD}SCORING = True\n{settings}\n{rules}"), Random(name)
    problem = problem_of(find_rules(path))
    cases = [Sampler(problem.cases, rng).valid_case(9) for _ in range(12)]
    if shared := {name: cases[0][name] for name in problem.layout.shared if name in cases[0]}:
        cases = [shared | {"n": n % 2} for n in range(12)]
    text = write_cases(problem.layout, [{name: case[name] for name in cases[0]} for case in cases], problem.limits)
    answers = outcome(path, text, contest=True)
    assert len(in_python) <= 1 < len(answers) and answers == outcome(path, text, contest=True, compile=False)
    for other in (damaged(text, rng) for _ in range(40)):
        assert outcome(path, other, contest=True) == outcome(path, other, contest=True, compile=False), other


STONES = """
SCORING = True
LAYOUT = "T / n / a[n]"
LIMITS = {"n": (1, 3000), "a": (1, 1000)}
def moves(a: tuple[int, ...]):
    if a:
        yield Move(a[1:], gain=sum(a[1:]), name="left")
        yield Move(a[:-1], gain=sum(a[:-1]), name="right")
"""


def stones(a):
    lead = [0] * (len(a) + 1)
    sums = [sum(a[:at]) for at in range(len(a) + 1)]
    for size in range(1, len(a) + 1):
        for i in range(len(a) - size + 1):
            lead[i] = max(sums[i + size] - sums[i + 1] - lead[i + 1], sums[i + size - 1] - sums[i] - lead[i])
    return lead[0]


@pytest.mark.slow
def test_a_table_answers_a_file_and_grows_with_its_cases(compiled_reader, in_python, file):
    rng = Random(1)
    cases = [[rng.randint(1, 9) for _ in range(size)] for size in (9, *[8] * 30, 400, *[390] * 30)]
    text = f"{len(cases)}\n" + "".join(f"{len(a)}\n{' '.join(map(str, a))}\n" for a in cases)
    assert outcome(file(HEAD + STONES), text, contest=True) == list(map(stones, cases))
    assert len(in_python) < 10


@pytest.mark.slow
def test_a_table_wins_the_race_of_a_long_solve(compiler, file, monkeypatch):
    monkeypatch.setattr(race, "HEAD_START_SECONDS", 0)
    a = [i * i % 997 + 1 for i in range(2500)]
    solution = solve(file(HEAD + STONES), a)
    assert solution.answer == stones(a) and solution.positions < len(a) ** 2 // 4
    rest = a[1:] if solution.best_move.name == "left" else a[:-1]
    assert sum(rest) - stones(rest) == solution.answer == solution.best_move.answer


NIM = """
LAYOUT = "T / n / a[n]"
LIMITS = {"n": (1, 2000), "a": (1, 3)}
def moves(a: tuple[int, ...]):
    for i, x in enumerate(a):
        for left in range(x):
            yield (*a[:i], left, *a[i + 1:])
"""


@pytest.mark.slow
def test_check_sees_past_search(compiler, file):
    def formula(a):
        total = 0
        for x in a[:90]:
            total ^= x
        return total > 0

    found = check(file(HEAD + NIM), formula, options={"seconds": 20}).counterexample
    assert len(found.inputs["a"]) > 90


@pytest.mark.slow
def test_guess_tests_its_formula_on_a_table(compiler, file):
    found = guess(file(HEAD + NIM), options={"seconds": 40})
    assert found.verdict == "found" and found.covered["a"].lengths[1] > 900


TRAPS = {
    "a default beyond the bounds of the first case": (
        """
SCORING = True
def moves(n: int, *, k: int = 40):
    if n > 3 and k > 20:
        yield Move(0, gain=1000)
    yield from (Move(n - take, gain=take * n % 7) for take in range(1, n + 1))
""",
        "20 k=2\n1\n5\n9\n",
    ),
    "a parameter that the first case leaves at None": (
        """
SCORING = True
def moves(n: int, *, k: int = None):
    yield from (Move(n - take, gain=take) for take in range(1, min(n, k or 2) + 1))
""",
        "50\n1 k=5\n5 k=5\n",
    ),
    "an infinite score": (
        """
SCORING = True
ENDLESS = "P1"
def moves(n: int):
    yield Move(max(n - 1, 0), gain=min(n, 1))
""",
        "9\n5\n7\n",
    ),
    "a key that is no state": (
        """
def moves(x: int, y: int):
    for take in range(1, max(x, y) + 1):
        yield from ((a, b) for a, b in ((x - take, y), (x, y - take), (x - take, y - take)) if min(a, b) >= 0)
def canonical(x, y):
    return min(x, y), abs(x - y)
""",
        "9 9\n1 2\n3 5\n2 2\n4 6\n",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TRAPS)
def test_a_table_gives_what_search_gives(name, compiled_reader, in_python, file):
    source, text = TRAPS[name]
    path = file(HEAD + source)
    assert outcome(path, text) == outcome(path, text, compile=False)


@pytest.mark.parametrize("line", ["1 1 2,500 1 1", "1 1 , 1 1"])
def test_python_gets_the_whole_of_a_line(line, compiled_reader):
    text = f"3\n1 1\n{line}\n"
    assert (
        outcome("permutation", text, contest=True)[-1] == outcome("permutation", text, contest=True, compile=False)[-1]
    )
