"""Fixed words, a closing text, shared values and computed lengths, through every command that reads or writes them."""

import io
import subprocess
import sys
from pathlib import Path

import pytest

import perfectplay
from perfectplay.api.find import find_rules
from perfectplay.formats.writer import write_cases
from perfectplay.web.paste import read_pasted

TAKE = "def moves(n: int, *, k: int): return [n - t for t in range(1, k + 1) if t <= n]"
ENDS = "def moves(a: tuple[int, ...]): return [a[1:], a[2:]][: len(a)]"
LETTERS = "def moves(a: tuple[int, ...], s: str): return [(a[1:], s[1:])] * len(s[:1])"
WALK = "def moves(v: int, *, n: int, edges: Dag[LABEL]): return [b for a, b, _ in edges if a == v]"
NUMBERS = {"n": (0, 30), "k": (1, 4)}

# The layout, the limits, the rules, a file as it is written, and its answers.
FORMS = {
    "words": ("T / 'heap of' n / 'take' k", NUMBERS, TAKE, "2\nheap of 4\ntake 3\nheap of 5\ntake 3\n", "P2 P1"),
    "closing": ("n k until '0 1'", NUMBERS, TAKE, "4 3\n0 2\n5 3\n0 1\n", "P2 P2 P1"),
    "closing word": ("n k until 'END'", NUMBERS, TAKE, "4 3\n5 3\nEND\n", "P2 P1"),
    "shared": ("T k : n", {**NUMBERS, "T": (1, 20)}, TAKE, "3 2\n1\n3\n4\n", "P1 P2 P1"),
    "shared to the end": ("k : n until '-1'", NUMBERS, TAKE, "2\n1\n3\n-1\n", "P1 P2"),
    "power": ("T / l / a[2**l]", {"l": (0, 4), "a": (0, 1)}, ENDS, "2\n0\n1\n2\n1 0 1 1\n", "P1 P1"),
    "half": ("n / a[n//2]", {"n": (2, 9), "a": (0, 1)}, ENDS, "6\n1 0 1\n", "P2"),
    "length": ("T / s / a[len(s)]", {"len(s)": (1, 9), "a": (0, 1)}, LETTERS, "1\nab\n1 0\n", "P2"),
    "columns": ("n / (a ':' s)[n]", {"n": (1, 9), "a": (0, 1)}, LETTERS, "3\n1 : a\n0 : b\n1 : a\n", "P1"),
    "weights": (
        "n m / edges[m][3] / T : v",
        {"n": (2, 6), "m": (1, 9), "v": (1, "n"), "edges": (-5, 50), "T": (1, 9)},
        WALK.replace("LABEL", "int"),
        "3 2\n1 2 50\n2 3 -5\n3\n1\n2\n3\n",
        "P2 P1 P2",
    ),
    "letters": (
        "n m v / edges[m][3]",
        {"n": (2, 6), "m": (1, 9), "v": (1, "n")},
        WALK.replace("LABEL", "str"),
        "3 2 2\n1 2 a\n2 3 c\n",
        "P1",
    ),
}


def source_of(form):
    layout, limits, rules, *_ = FORMS[form]
    return f"from perfectplay import Dag\nFORMAT = 2\nLAYOUT = {layout!r}\nLIMITS = {limits}\n{rules}\n"


def answers(rules, text):
    return " ".join(perfectplay.batch(rules, io.StringIO(text), options={"contest": True}))


@pytest.mark.parametrize("form", FORMS)
def test_a_file_is_read_and_written_and_pasted(file, form):
    rules, (text, wanted) = find_rules(file(source_of(form))), FORMS[form][3:]
    assert answers(rules, text) == answers(rules, text.replace("\n", " \r\n")) == wanted
    first = read_pasted(rules, text).case
    assert perfectplay.solve(rules, **first).answer == wanted.split()[0]
    assert answers(rules, write_cases(rules.limits.layout, [first], rules.limits)) == wanted.split()[0]


@pytest.mark.parametrize("form", FORMS)
def test_the_tests_of_a_package_pass_its_validator_and_batch(file, tmp_path, form):
    rules, notes = find_rules(file(source_of(form))), []
    written = perfectplay.write_tests(rules, tmp_path / "problem", options={"note": notes.append})
    assert not [note for note in notes if "validator" in note]
    for path in map(Path, written.files):
        assert answers(rules, path.read_text()).split() == path.with_suffix(".ans").read_text().split()
    validator, text = tmp_path / "problem/input_validators/validate.py", FORMS[form][3]
    for given, status in ((text, 42), (text + "1\n", 43), (text.replace(text.split()[-2], "999", 1), 43)):
        assert subprocess.run([sys.executable, validator], input=given.encode(), check=False).returncode == status


def test_a_program_is_given_cases_that_share_their_values(file):
    program = "import sys; _, k, *ns = map(int, sys.stdin.read().split())\nfor n in ns: print('P1' if {} else 'P2')"
    rules = file(source_of("shared"))

    def checked(test):
        command = [sys.executable, str(file(program.format(test), "solution.py"))]
        return perfectplay.check(rules, options={"run": command, "max_cases": 60})

    assert checked("n % (k + 1)")
    assert checked("n % (min(k, 2) + 1)").counterexample.inputs == {"n": 3, "k": 3}


@pytest.mark.parametrize(
    ("form", "text", "message"),
    [
        ("words", "1\nheap of 4\ntaken 3\n", "line 3: expected 'take', found 'taken'"),
        ("columns", "2\n1 : a\n0 ; b\n", "line 3: expected ':', found ';'"),
        ("closing", "4 3\n", "line 1: the file ends after 1 case, without its closing '0 1'"),
        ("closing", "4 3\n0 1\n5 3\n", "line 3: expected the end of the file after '0 1', found '5'"),
        ("shared", "2 9\n1\n3\n", "line 1: k = 9 is outside its limits"),
        ("weights", "3 2\n1 2 5\n2 1 5\n1\n1\n", r"line [23]: edges is not .*: edge . . lies on a cycle"),
        ("weights", "3 2\n1 2 5\n2 3 51\n1\n1\n", "line 3: 51, at position 2 of edges, is outside its limits"),
        ("weights", "3 1\n1 2 5\n2\n1\n4\n", "line 5: v = 4 is outside its limits"),
        ("letters", "3 2 2\n1 2 a\n2 3 cd\n", "line 3: position 2 of edges must be two vertices and a letter"),
    ],
)
def test_a_bad_file_gets_its_line(file, form, text, message):
    with pytest.raises(perfectplay.InputError, match=message):
        answers(file(source_of(form)), text)


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("T n k until '0'", "both T and a closing text"),
        ("until '0' n k", "must come last"),
        ("T : k : n", "only one colon"),
        ("k : T n", "must stand before the colon"),
        ("T n k :", "no input after the colon"),
        ("n '' k", "holds no text"),
        ("n 'k", "cannot read"),
    ],
)
def test_a_bad_layout_is_refused(file, layout, message):
    with pytest.raises(perfectplay.RulesError, match=message):
        find_rules(file(f"FORMAT = 2\nLAYOUT = {layout!r}\n{TAKE}"))


def test_cases_that_share_a_graph_share_a_table_and_one_validation(file):
    calls = "CALLS = []\ndef outcome(v): CALLS.append(v)\n"
    rules = find_rules(file(source_of("weights") + calls))
    assert answers(rules, "3 2\n1 2 1\n2 3 1\n9\n" + "1\n" * 9) == " ".join(["P2"] * 9)
    assert len(rules.hooks["outcome"].scope["CALLS"]) < 9
