import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from perfectplay import InputError, Move, check, games
from perfectplay.api.describe import find_rules
from perfectplay.cases.source import Cases

EXAMPLES = Path(__file__).parents[2] / "examples"
COUNTED = {"max_cases": 400}
RIGHT = """
import sys
def answer(n, v):
    return "First" if all(x <= i + 1 for i, x in enumerate(sorted(v))) and (n * (n + 1) // 2 - sum(v)) % 2 else "second"
for case in range(int(input())):
    n, v = int(input()), list(map(int, input().split()))
    FAULT
    print(answer(n, v))
"""


@pytest.fixture
def program(file):
    return lambda fault, name="program.py": shlex.join(
        [sys.executable, "-S", str(file(RIGHT.replace("FAULT", fault), name))]
    )


@pytest.mark.parametrize(
    ("game", "formula", "inputs", "expected"),
    [
        ("palindrome", "[letters.count(c) for c in set(letters)].count(1) == 1", {"letters": "a"}, "P2"),
        ("permutation", "(len(values) * (len(values) + 1) // 2 - sum(values)) % 2", {"values": (2, 2)}, "P2"),
        ("reduction", "len(values) if a > b else sum(x <= a for x in values)", {"values": (1, 1), "a": 1, "b": 1}, 1),
        (
            "reduction",
            "len(values) if a > b else (sum(x < a for x in values) + 1) // 2",
            {"values": (1,), "a": 1, "b": 1},
            1,
        ),
        ("wythoff", "min(a, b) != round(abs(a - b) * (1 + math.sqrt(5)) / 2)", {"a": 1, "b": 2}, "P2"),
    ],
)
def test_published_mistakes(game, formula, inputs, expected):
    found = check(game, formula, options=COUNTED).counterexample
    assert (found.inputs, found.expected, found.smallest) == (inputs, expected, True)


def test_no_losing_heap_above_932_is_refuted():
    import perfectplay

    lost = {case["n"] for case in perfectplay.table(EXAMPLES / "grundys_game.py", range(1, 933)).losing()}
    found = check(EXAMPLES / "grundys_game.py", lambda n: n not in lost, options={"max_cases": 2000}).counterexample
    assert (found.inputs, found.expected) == ({"n": 1222}, "P2")


def test_the_replay_command_replays(cli):
    status, out, _ = cli("check permutation --json --formula", ["sum(values) % 2 == 0"])
    found = json.loads(out)["counterexample"]
    assert (status, found["inputs"], found["expected"], found["got"]) == (1, {"values": [2, 2]}, "P2", "P1")
    assert cli(shlex.split(found["replay"])[1:]).out.startswith("P2 wins.")


def test_agreement_is_never_called_proof(cli):
    status, out, _ = cli("check nim --max-cases 100 --formula xor(heaps)")
    assert (status, "prove" in out) == (0, False)
    assert "on 100 inputs" in out and "every input up to size 6" in out


def test_a_random_failure_is_shrunk():
    result = check("subtraction", "n % 4 != 0 or n > 200", options={"max_cases": 200})
    assert (result.counterexample.inputs["n"], result.counterexample.smallest) == (204, False)


def test_unfinished_inputs_are_counted(cli, file):
    rules = file("def moves(n: int):\n    if n % 2: yield n + 2\ndef formula(n): return False")
    result = check(rules, options={"max_cases": 20, "max_positions": 100})
    assert (result.verdict, result.checked + result.unfinished, result.exhaustive_size) == ("agrees", 20, 0)
    endless = file("def moves(n: int): yield n + 1")
    assert cli("check", endless, "--formula n --max-cases 5 --max-positions 50").status == 3


def test_faulty_formulas():
    assert check("subtraction", "4 // (3 - n) > 0 and n", options=COUNTED).counterexample.kind == "crash"
    with pytest.raises(InputError, match="Did you mean 'heaps'"):
        check("nim", "xor(heap)")
    with pytest.raises(InputError, match="no Python expression"):
        check("nim", "1 +")


def test_a_wrong_symmetry_is_reported_with_two_states(file):
    rules = file(
        """
        def moves(a: int, b: int):
            if a: yield a - 1, b
            if b > 1: yield a, b - 2
        def canonical(a, b): return min(a, b), max(a, b)
        """
    )
    found = check(rules, options=COUNTED).counterexample
    assert (found.kind, set(found.states)) == ("canonical", {(0, 1), (1, 0)})


def test_wrong_parts_are_reported(file):
    source = "def moves(h: tuple[int, ...]):\n    if min(h): yield tuple(x - 1 for x in h)\n"
    found = check(file(source + "def parts(h): return [(x,) for x in h]"), options=COUNTED).counterexample
    assert found.kind == "parts"


def test_a_wrong_strategy_is_reported():
    rules = games.built_in("subtraction")
    greedy = replace(rules, expert=replace(rules.expert, strategy=lambda n: Move(n - 1)))
    found = check(greedy, options=COUNTED).counterexample
    assert (found.kind, found.states) == ("strategy", (2, 1))


def test_samples(cli, file):
    rules, cases = EXAMPLES / "coloring.py", file("3\n1\n6\n3\n", "a.in")
    assert "a.ans" in cli("check", rules, "--samples", cases).err
    file("Case #1: 1\r\nCase #2: 2\r\nCase #3: 1", "a.out")
    assert cli("check", rules, "--samples", cases).status == 0
    file("1\n3\n1\n", "a.ans")
    status, out, _ = cli("check", rules, "--samples", cases)
    assert status == 1 and "n=6" in out and "case 2" in out
    file("1\n2\n", "a.ans")
    assert "ends after 2 answers" in cli("check", rules, "--samples", cases).err


def test_a_right_program_agrees(program):
    assert check("permutation", options={"run": program("pass"), **COUNTED})


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("if v == [3, 1, 1]: v = [1, 1, 2, 9]", "answer"),
        ("assert v != [3, 1, 1], 'planted'", "crash"),
        ("if v == [3, 1, 1]: import os; os.abort()", "crash"),
        ("while v == [3, 1, 1]: pass", "hang"),
        ("while v == [3, 1, 1]: print('First' * 9999)", "output"),
        ("if v == [3, 1, 1]: print('debug')", "output"),
        ("if v == [3, 1, 1]: continue", "output"),
    ],
)
def test_a_planted_fault_in_python(program, fault, kind):
    found = check("permutation", options={"run": program(fault), "timeout": 1, **COUNTED}).counterexample
    assert (found.inputs, found.kind, found.stdin) == ({"values": (3, 1, 1)}, kind, "1\n3\n3 1 1\n")


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_state_left_over_in_cpp(file, tmp_path):
    source = """
        #include <cstdio>
        int seen[999];
        int main() {
            int t, n, x;
            for (scanf("%d", &t); t--;) {
                scanf("%d", &n);
                int missing = n * (n + 1) / 2, below = 0, fits = 1;
                for (int i = 0; i < n; i++) scanf("%d", &x), seen[x]++, missing -= x;
                for (int v = 1; v <= n; v++) fits &= (below += seen[v]) >= v;
                puts(fits && missing % 2 ? "ALICE" : "BOB");
            }
        }
    """
    subprocess.run(["g++", "-w", "-o", tmp_path / "wrong", file(source, "wrong.cpp")], check=True)
    found = check("permutation", options={"run": [tmp_path / "wrong"], **COUNTED}).counterexample
    assert (found.inputs, len(found.after)) == ({"values": (2, 2)}, 1)
    assert "state is left over" in found.detail


def test_no_child_is_left_behind(program, tmp_path):
    pipe = tmp_path / "held"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    fault = f"import os, time; held = open({str(pipe)!r}, 'w'); os.fork() or time.sleep(600)"
    assert check("permutation", options={"run": program(fault), "max_cases": 1})
    os.set_blocking(reader, True)
    assert os.read(reader, 1) == b""  # The end of the pipe: no process holds it.
    os.close(reader)


def test_the_judges_words_and_a_layout_without_t(file):
    script = file("a, b = map(int, input().split()); print('Case 1 -', 'Stan wins' if a + b else 'Ollie wins')", "w.py")
    options = {"run": [sys.executable, "-S", script], "say": "Stan wins,Ollie wins", "prefix": "Case {case} - "}
    assert check("wythoff", options=options | COUNTED).counterexample.inputs == {"a": 1, "b": 2}


@pytest.mark.parametrize(("command", "message"), [("./nowhere", "cannot run"), ("cat < x", "no shell"), ("", "empty")])
def test_commands_that_cannot_run(command, message):
    with pytest.raises(InputError, match=message):
        check("nim", options={"run": command, **COUNTED})


def tree(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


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


def test_a_game_with_few_valid_inputs(cli, file, tmp_path):
    rules = file("def moves(n: int): return range(n)\ndef valid(n): return 1 <= n <= 10")
    assert check(rules, "True", options=COUNTED).checked == 10
    assert cli("tests", rules, "--out", tmp_path / "problem").status == 0


def test_what_rules_print_stays_out_of_json(cli, file):
    rules = file("def moves(n: int): return print('debug') or range(n)")
    assert json.loads(cli("check", rules, "--formula n --max-cases 3 --json").out)["verdict"] == "agrees"


def test_the_last_size_that_valid_allows_counts_as_covered(file):
    rules = file("def moves(a: int, b: int): return []\ndef valid(a, b): return max(a, b) <= 3")
    result = check(rules, "False", options={"max_cases": 100})
    assert (result.checked, result.exhaustive_size) == (16, 6)


def test_a_default_that_was_held_is_named(cli):
    assert "Only for:  the default take=1,2,3" in cli("check subtraction --max-cases 20").out
    assert "Only for" not in cli("check subtraction take=2,5 --max-cases 20").out


def test_random_cases_stay_where_the_hook_can_make_them(file):
    rules = file("""
        from itertools import product
        def moves(rows: tuple[str, ...]): return []
        def cases(size):
            assert size < 20
            return ({"rows": rows} for rows in product(map("".join, product(".#", repeat=size)), repeat=2))
    """)
    case = Cases(find_rules(rules), {}).random(Random(0), 40)
    assert 12 < len(case["rows"][0]) < 19


def test_tests_of_a_game_that_outgrows_search(cli, tmp_path):
    status, out, err = cli("tests", EXAMPLES / "coloring.py", "--size 20 --out", tmp_path / "a")
    assert (status, err) == (0, "") and "large.in" in out
    assert "give a graph as its edges" in cli("tests", EXAMPLES / "cat_and_mouse.py", "--out", tmp_path / "b").err


def test_large_tests_grow_to_each_limit(cli, file, tmp_path):
    rules = file("""
        def moves(a: tuple[int, ...]): return [a[1:]] * bool(a)
        def valid(a): return len(a) <= 30 and a[-1] <= 5000 and all(x < y for x, y in zip(a, a[1:]))
        def formula(a): return len(a) % 2
    """)
    assert cli("tests", rules, "--out", tmp_path).status == 0
    large = [list(map(int, path.read_text().split())) for path in tmp_path.rglob("*large.in")]
    assert large and all(20 <= length <= 30 and 2500 < values[-1] <= 5000 for _, length, *values in large)
