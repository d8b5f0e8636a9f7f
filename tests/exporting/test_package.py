import subprocess
import sys
from pathlib import Path

import pytest

from perfectplay import InputError, write_tests

CARDS = '''
"""Cards & co: take either end, 100% of the time. \\\\input{x}"""
from perfectplay import Move
FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 40), "n": (1, 500), "a": (1, 10**9), "sum(n)": (1, 600)}
SAY = ("Yes", "No")
BANNED = {13}
def moves(a: tuple[int, ...]): return [a[1:], a[:-1]] if a else []
def valid(a: tuple[int, ...]): return not BANNED & set(a)
'''
SOLUTION = "for _ in range(int(input())):\n    n, a = int(input()), input()\n    print('Yes' if {} else 'No')"
QUICK = {"max_cases": 60}


def run(script, text):
    return subprocess.run([sys.executable, script], input=text.encode(), capture_output=True)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    sources = {"cards": CARDS, "right": SOLUTION.format("n % 2"), "short": SOLUTION.format("n % 2 and n < 400")}
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source)
    right, short = ([sys.executable, str(folder / f"{name}.py")] for name in ("right", "short"))
    return folder / "out", write_tests(
        folder / "cards.py", folder / "out", options={"solution": right, "against": [short], **QUICK}
    )


def test_it_has_every_part(package):
    out, written = package
    assert sorted(Path(name).relative_to(out).as_posix() for name in written.others) == [
        "input_validators/validate.py",
        "problem.yaml",
        "problem_statement/problem.en.tex",
        "submissions/accepted/right.py",
        "submissions/wrong_answer/short.py",
    ]
    statement = (out / "problem_statement/problem.en.tex").read_text()
    assert r"\problemname{Cards \& co}" in statement and r"100\% of" in statement and r"\input" not in statement


def test_large_tests_reach_the_limits(package):
    out, written = package
    large = [path.read_text().split() for path in out.glob("data/secret/*-large/*.in")]
    assert {words[1] for words in large} >= {"499", "500"}
    [many] = [path.read_text().split() for path in out.glob("data/secret/*-many/*.in")]
    assert many[0] == "40" and len(many) > 500
    assert any(str(10**9) in path.read_text().split() for path in out.glob("data/secret/*-extreme/*.in"))
    [defeats] = written.defeats.values()
    assert any("large" in name for name in defeats) and not any("sample" in name for name in defeats)


def test_the_validator(package):
    out, written = package
    validator = out / "input_validators/validate.py"
    for name in written.files:
        assert run(validator, Path(name).read_text()).returncode == 42
    spoilt = [
        "1\n1\n13\n",
        "1\n1\n0\n",
        "1\n1\n01\n",
        "1\n2\n1  1\n",
        "1\n1\n1",
        "1\n1\n1\n\n",
        "1\r\n1\r\n1\r\n",
        "0\n",
    ]
    for text in (*spoilt, "2\n" + f"301\n{' '.join('1' * 301)}\n" * 2):
        assert run(validator, text).returncode == 43, text


@pytest.mark.parametrize("example", ["wonderland_chase", "painters_duel", "bacterial_tactics", "game_on_leaves"])
@pytest.mark.slow
def test_validators_of_each_layout(cli, tmp_path, example):
    rules = Path(__file__).parents[2] / "examples" / f"{example}.py"
    for name in write_tests(rules, tmp_path, options={"note": len}).files:
        assert run(tmp_path / "input_validators/validate.py", Path(name).read_text()).returncode == 42


def test_a_wrong_solution_answers_nothing(file, tmp_path):
    wrong = [sys.executable, str(file(SOLUTION.format("n != 2"), "wrong.py"))]
    with pytest.raises(InputError, match="is wrong on 'a=1,1,1,1': the answer is P2"):
        write_tests(file(CARDS), tmp_path / "out", options={"solution": wrong, **QUICK})
    assert not (tmp_path / "out").exists()


def test_what_the_user_has_edited_stays(cli, file, tmp_path):
    rules, out = file("FORMAT = 2\nLIMITS = {'n': (1, 9)}\ndef moves(n: int): return range(n)"), tmp_path / "out"
    cli("tests", rules, "--out", out)
    (out / "problem.yaml").write_text("name: Mine\n")
    (out / "data/secret/01-edge/mine.in").write_text("1\n1\n")
    err = cli("tests --force --say Win,Lose", rules, "--out", out).err
    assert "kept your" in err and (out / "problem.yaml").read_text() == "name: Mine\n"
    assert (out / "data/secret/01-edge/mine.in").exists()
    assert "Lose" in (out / "problem_statement/problem.en.tex").read_text()


@pytest.mark.slow
def test_solutions_outlast_another_run(cli, file, tmp_path):
    rules, out = file(CARDS.replace("500", "5").replace("600", "50")), tmp_path / "out"
    (tmp_path / "other").mkdir()
    wrong = [
        f"--against={sys.executable} {file(SOLUTION.format(test), name)}"
        for test, name in (("0", "a.py"), ("1", "other/a.py"))
    ]
    command = "tests --force --max-cases 20", rules, "--out", out
    cli(*command, wrong, ["--solution", f"{sys.executable} {file(SOLUTION.format('n % 2'), 'a_b.py')}"])
    (out / "data/sample/77-sample.in").write_text("mine")
    assert cli(*command, ["--solution", f"{sys.executable} {out}/submissions/accepted/a_b.py"]).status == 0
    assert sorted(path.name for path in out.glob("submissions/*/*")) == ["a.py", "a_2.py", "a_b.py"]
    assert (out / "data/sample/77-sample.in").exists()


@pytest.mark.parametrize(
    ("layout", "limits", "argument"),
    [
        ("n x / a[n]", {"n": (1, 3), "x": (2, 9), "a": (1, "x")}, "a: list[int]"),
        ("n m / a[n*m]", {"n": (1, 3), "m": (1, 3), "a": (0, 1)}, "a: list[int]"),
        ("n m / a[n][m]", {"n": (0, 2), "m": (2, 3), "a": (0, 1)}, "a: list[list[int]]"),
        ("T / k / a", {"k": (20, 90), "len(a)": (0, 3)}, "a: str"),
        ("T / n k / a[n]", {"T": (3, 6), "n": (0, 2), "a": (0, 2), "k": (0, "max(a)")}, "a: list[int], k: int"),
    ],
)
@pytest.mark.slow
def test_numbers_that_the_lists_do_not_show(cli, file, tmp_path, layout, limits, argument):
    rules = file(f"FORMAT = 2\nLAYOUT = {layout!r}\nLIMITS = {limits}\ndef moves({argument}): return []")
    notes = []
    files = write_tests(rules, tmp_path / "out", options={"note": notes.append}).files
    assert len(files) > 2 and not any("validator" in note for note in notes)
    assert all(cli("batch --contest", rules, name).status == 0 for name in files)


def test_a_limit_that_names_such_a_number(cli, file):
    rules = file("FORMAT = 2\nLAYOUT = 'n x / a[n]'\nLIMITS = {'x': (1, 99), 'a': (1, 'x')}\ndef moves(a): return []")
    assert (
        "line 2: 40, at position 1 of a, is outside its limits, 1 to x = 5"
        in cli("batch --contest", rules, stdin="1 5\n40\n").err
    )


def test_one_large_test_is_a_single_long_word(file, tmp_path):
    rules = file(
        "FORMAT = 2\nLAYOUT = 'n / words[n]'\nALPHABET = 'ab'\n"
        "LIMITS = {'n': (1, 300), 'len(words)': (1, 300), 'sum(len(words))': (1, 300)}\n"
        "def moves(words: tuple[str, ...]): return []\ndef formula(words): return False"
    )
    files = write_tests(rules, tmp_path / "out", options={"note": len, **QUICK}).files
    assert max(len(word) for name in files if "large" in name for word in Path(name).read_text().split()) >= 299
