import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from perfectplay import check

EXAMPLES = Path(__file__).parents[2] / "examples"
COUNTED = {"max_cases": 400}


def tree(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_tests_are_right_balanced_and_defeat_wrong_solutions(cli, program, tmp_path):
    wrong = program("if v == [2, 1, 4, 1, 4]: v = [9]")
    out = tmp_path / "problem"
    status, printed, _ = cli("tests permutation --size 500 --say First,Second --json --out", out, ["--against", wrong])
    counts, files = json.loads(printed)["counts"], tree(out / "data")
    assert status == 0 and abs(counts["P1"] - counts["P2"]) <= 4
    assert {"sample/01-sample.in", "secret/01-edge.ans"} < files.keys()
    assert any(text.startswith("1\n500\n") for text in files.values())
    assert [text for name, text in files.items() if name.endswith("against.in")] == ["1\n5\n2 1 4 1 4\n"]
    for name in (name for name in files if name.endswith(".in")):
        answers = subprocess.check_output(shlex.split(program("pass")), input=files[name], text=True)
        assert answers.title() == files[name.replace(".in", ".ans")]


def test_tests_are_seeded_and_never_overwrite_unasked(cli, tmp_path):
    out = tmp_path / "deep" / "problem"
    assert cli("tests wythoff --out", out).status == 0
    assert {text for name, text in tree(out).items() if name.endswith("large.ans")} == {"P1\n", "P2\n"}
    (out / "data/secret/mine.in").write_text("1 2\n")
    before = tree(out)
    assert "--force" in cli("tests wythoff --seed 1 --out", out).err
    assert cli("tests wythoff --force --out", out).status == 0
    assert tree(out) == before
    cli("tests wythoff --force --seed 1 --out", out)
    assert tree(out) != before


def test_a_failed_run_leaves_nothing(cli, file, tmp_path):
    rules = file("def moves(n: int): return range(n)\ndef formula(n): return n > 1")
    assert "fails its own check on n=1" in cli("tests", rules, "--out", tmp_path / "problem").err
    assert cli("tests subtraction --against ./nowhere --out", tmp_path / "problem").status == 2
    assert os.listdir(tmp_path) == ["game.py"]


@pytest.mark.slow
def test_a_game_with_few_valid_inputs(cli, file, tmp_path):
    rules = file("def moves(n: int): return range(n)\ndef valid(n): return 1 <= n <= 10")
    assert check(rules, "True", options=COUNTED).checked == 10
    assert cli("tests", rules, "--out", tmp_path / "problem").status == 0


def test_tests_of_a_game_that_outgrows_search(cli, tmp_path):
    status, out, err = cli("tests", EXAMPLES / "coloring.py", "--size 20 --out", tmp_path / "a")
    assert (status, err) == (0, "") and "large.in" in out


@pytest.mark.slow
def test_large_tests_grow_to_each_limit(cli, file, tmp_path):
    rules = file("""
        def moves(a: tuple[int, ...]): return [a[1:]] * bool(a)
        def valid(a): return len(a) <= 30 and a[-1] <= 5000 and all(x < y for x, y in zip(a, a[1:]))
        def formula(a): return len(a) % 2
    """)
    assert cli("tests", rules, "--out", tmp_path).status == 0
    large = [list(map(int, path.read_text().split())) for path in tmp_path.rglob("*large.in")]
    assert large and all(20 <= length <= 30 and 2500 < values[-1] <= 5000 for _, length, *values in large)


def test_rows_that_the_layout_cannot_hold(cli, file, tmp_path):
    rules = file("def moves(rows: list[list[int]]): return []\ndef cases(size): yield {'rows': [[1], [1, 2]]}")
    assert "write [*]" in cli("tests", rules, "--out", tmp_path / "a").err
