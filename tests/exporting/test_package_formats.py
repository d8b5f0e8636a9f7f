"""Packages in each format. Polygon's are held to p2d, which reads them and brings testlib."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from perfectplay import write_tests
from perfectplay.api.find import find_rules
from perfectplay.exporting.package.statement import title_of
from perfectplay.exporting.package.validator import rejection, validator
from perfectplay.formats.layouts import complete_layout

HEAD = "from perfectplay import Dag, Grid, Permutation, Tree\nFORMAT = 2\n"
TAKE = '''
"""Take one or two."""
FORMAT = 2
LAYOUT = "n"
LIMITS = {"n": (1, 2 * 10**18)}
def moves(n: int): return range(max(0, n - 2), n)
def formula(n): return n % 3
'''
QUICK = {"max_cases": 60}


def written(file, folder, source=TAKE, **options):
    notes = []
    write_tests(file(source), folder, options={"note": notes.append, **QUICK, **options})
    return notes


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_the_current_kattis_format_takes_the_place_of_the_older(file, tmp_path):
    out = tmp_path / "take"
    assert not written(file, out) + written(file, out, format="kattis", force=True)
    assert "problem_format_version: 2025-09\n" in (out / "problem.yaml").read_text()
    assert r"from $1$ to $2 \cdot 10^{18}$" in (out / "statement/problem.en.tex").read_text()
    assert not (out / "problem_statement").exists()


def test_a_folder_name_that_the_format_forbids(file, tmp_path):
    [note] = written(file, tmp_path / "My-Game", format="kattis")
    assert "only the letters a to z and digits" in note and "'My-Game'" in note


@pytest.mark.parametrize(
    ("package_format", "path"),
    [("legacy", "submissions/run_time_error/bad_one.py"), ("kattis", "submissions/rejected/bad_one.py")],
)
def test_a_solution_that_crashes_late_is_no_wrong_answer(file, tmp_path, package_format, path):
    bad = file("\ufeffn = int(input())\r\nassert n < 10**9\r\nprint('P1')".encode(), "bad one.py")
    written(file, tmp_path / "take", format=package_format, against=[[sys.executable, bad]])
    assert (tmp_path / "take" / path).read_bytes() == b"n = int(input())\nassert n < 10**9\nprint('P1')\n"


@pytest.mark.parametrize(
    ("docstring", "title"),
    [
        ("Take one or two.", "Take one or two"),
        ("Game on Leaves (Codeforces 1363C): remove leaves.", "Game on Leaves"),
        ("Nim (with a pass) for\ntwo: take stones.", "Nim (with a pass) for two"),
        ("Mr. Kim's 1-2-K game: take stones.", "Mr. Kim's 1-2-K game"),
        ("Stone game. The rules are: take stones.", "Stone game"),
        ("word " * 30, "Game"),
    ],
)
def test_the_title_is_the_first_phrase(file, docstring, title):
    assert title_of(find_rules(file(f'"""{docstring}"""\ndef moves(n: int): return []'))) == title


@pytest.fixture
def with_testlib(compiler):
    """A function that compiles a source for testlib."""
    if not (p2d := find_spec("p2d")):
        pytest.skip("it needs p2d")

    def build(source):
        include = f"-I{Path(p2d.origin).parent / 'testlib'}"
        subprocess.run(["g++", "-std=c++17", "-w", include, source, "-o", source.with_suffix("")], check=True)
        return source.with_suffix("")

    return build


@pytest.mark.slow
def test_a_polygon_package(file, tmp_path, with_testlib):
    out = tmp_path / "take"
    right, wrong = (file(f"print('P1' if int(input()) % {k} else 'P2')", f"mod{k}.py") for k in (3, 2))
    written(file, out, format="polygon", solution=[sys.executable, right], against=[[sys.executable, wrong]])
    xml = ElementTree.parse(out / "problem.xml")
    count = int(xml.findtext("judging/testset/test-count"))
    assert files_in(out / "tests") == {f"{number:02}{end}" for number in range(1, count + 1) for end in ("", ".a")}
    assert {one.get("path") for one in xml.iterfind(".//*[@path]")} <= files_in(out)
    assert [one.get("tag") for one in xml.iterfind("assets/solutions/solution")] == ["main", "wrong-answer"]
    subprocess.run([sys.executable, "-m", "p2d", "--code", "A", "-y", "-o", tmp_path / "a.zip", out], check=True)
    assert (tmp_path / "a.zip").stat().st_size


LAYOUTS = {
    "sums and valid": """
LAYOUT = "T / n k / a[n]"
LIMITS = {"T": (1, 5), "n": (1, 6), "k": (1, "n"), "a": (-3, "2 * k"), "sum(n)": (1, 20), "sum(a)": (-99, 50)}
def moves(a: tuple[int, ...], *, k: int): return [a[k:]] if a else []
def valid(a, *, k): return a.count(k) < 3
""",
    "a tree": """
LAYOUT = "n / edges[n-1][2]"
LIMITS = {"n": (2, 7)}
def moves(edges: Tree): return []
""",
    "columns, words and a closing text": """
LAYOUT = "n 'go' inf / (x y)[n] until '0 0'"
LIMITS = {"n": (1, 4), "x": (0, 9), "y": (1, 5), "inf": (0, 1)}
def moves(x: tuple[int, ...], y: tuple[int, ...], inf: int): return []
""",
    "a grid and rows of any length": """
LAYOUT = "h w / grid[h] / T : rows[h][*] / s"
ALPHABET = ".#"
LIMITS = {"T": (1, 3), "h": (1, 3), "w": (1, 3), "len(grid)": ("w", "w"), "rows": (0, 5), "len(rows)": (0, 3)}
LIMITS["len(s)"] = (1, 4)
def moves(rows: tuple[tuple[int, ...], ...], s: str, *, grid: Grid): return []
""",
    "a dag and a permutation": """
LAYOUT = "n m / edges[m][2] / p[n]"
LIMITS = {"n": (2, 5), "m": (0, 6)}
def moves(p: Permutation, *, edges: Dag, n: int): return []
""",
}


def spoilt(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", "", *"0123456789 \n#.-"]) + text[at + rng.randrange(2) :]


@pytest.mark.slow
@pytest.mark.parametrize("name", LAYOUTS)
def test_the_two_validators_agree(name, file, tmp_path, with_testlib):
    out, source, rng = tmp_path / "game", HEAD + LAYOUTS[name], Random(0)
    assert not [note for note in written(file, out, source, format="polygon") if "validator" in note]
    rules, program = find_rules(file(source)), with_testlib(out / "files/validator.cpp")
    valid = "def valid(a, *, k): return a.count(k) < 3" if "valid" in rules.hooks else None
    in_python = validator(rules, complete_layout(rules, None, {}), {}, valid)
    tests = [path.read_text() for path in sorted(out.glob("tests/*")) if not path.suffix]
    verdicts = set()
    for text in [*tests, *(spoilt(rng.choice(tests), rng) for _ in range(300))]:
        ran = subprocess.run([program], input=text.encode(), capture_output=True)
        verdicts.add(is_valid := rejection(in_python, text) is None)
        assert ran.returncode >= 0 and (b"FAIL" not in ran.stderr) == is_valid, (text, ran.stderr)
    assert verdicts == {True, False}


@pytest.mark.slow
def test_the_checker(file, tmp_path, with_testlib):
    """The testlib that p2d brings is called as Kattis calls a checker."""
    written(file, tmp_path / "take", format="polygon")
    source = tmp_path / "take/files/check.cpp"
    checker, given, answer = with_testlib(source), file("1\n", "input"), file("P1\nP2\n", "answer")
    for output, is_right in {"p1 P2": True, "P1\nP1\n": False, "P1\n": False, "P1 P2 P2": False}.items():
        ran = subprocess.run([checker, given, answer, tmp_path], input=output.encode(), capture_output=True)
        assert ran.returncode == (42 if is_right else 43)
