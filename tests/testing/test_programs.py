import os
import shutil
import subprocess
import sys

import pytest

from perfectplay import InputError, check

COUNTED = {"max_cases": 400}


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


def test_judges_words_may_repeat(cli, file):
    rules = file("STUCK = 'draw'\ndef moves(n: int): return []\ndef outcome(n): return {1: 'win', 2: 'loss'}.get(n)")
    program = file("for _ in range(int(input())): print('false' if int(input()) == 2 else 'true')", "right.py")
    command = "check --max-cases 20", rules, ["--run", f"{sys.executable} {program}", "--say"]
    assert cli(*command, "true,false,true").status == 0
    assert cli(*command, "true,false,false").status == 1
    assert "repeat that player's word" in cli(*command, "true,false").out
