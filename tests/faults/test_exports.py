"""Rules files for which export once vouched for a wrong program, or failed to write a right one."""

import json
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
from programs import built, interpreted

from perfectplay import RulesError, export, guess

pytestmark = pytest.mark.slow
INPUTS = Path(__file__).parent / "inputs"
ROOKS = "1\n5\n1\n1\n1\n1\n1\n5\n2\n2\n2\n2\n"
"""Only the first column has a gap, of three rows."""


def exported(name, seconds=15, **options):
    return export(INPUTS / f"{name}.py", options={"seconds": seconds, "note": lambda _: None, **options})


@pytest.mark.parametrize(
    ("name", "given", "right"),
    [
        ("reduction_literal", "4 2 3\n1 4 5 2\n", "1"),
        ("hr_vertical_rooks", ROOKS, "player-2"),
        ("five_primes", "1\n30030\n", "P2"),
        ("six_fours", "1\n1000000\n", "P1"),
        ("sevens_branchless", "1\n777777777777\n", "P1"),
        ("wythoff_float", "1\n10945 17710\n", "P2"),
    ],
)
def test_no_wrong_program_fits(tmp_path, name, given, right):
    result = exported(name, language="python")
    assert result.verdict != "fits" or interpreted(result.python, tmp_path)(given).split() == [right]
    assert result.verdict == "fits" or result.reason or result.gaps


def test_a_false_bound_is_a_fault_in_the_rules():
    with pytest.raises(RulesError, match="bound is false"):
        exported("wrong_bound", language="python")


def test_cases_are_read_to_the_end_of_the_file(compiler, tmp_path):
    result = exported("until_eof")
    for run in (built(result.cpp, tmp_path), interpreted(result.python, tmp_path)):
        assert run("1\n3\n4\n") == "First\nSecond\nFirst\n"


def test_a_path_of_full_size(compiler, tmp_path):
    result, path = exported("deep_tree", 30), "200000\n" + "".join(f"{v} {v + 1}\n" for v in range(1, 200_000))
    for run in (built(result.cpp, tmp_path, flags="-O2"), interpreted(result.python, tmp_path)):
        assert run(path) == "P1\n"


def test_numbers_that_may_pass_128_bits_do_not_fit(compiler):
    result = exported("collatz", 30)
    assert result.verdict == "partial" and "128 bits" in result.reason


def test_a_helper_that_moves_and_answer_share(compiler, tmp_path):
    assert built(exported("shared_helper", 30).cpp, tmp_path, flags="-O1")("2\nAB\nBAB\n") == "A\n"


def test_hidden_parts_in_python(tmp_path):
    assert interpreted(exported("split_heaps", 20, language="python").python, tmp_path)("2\n6\n7\n") == "P1\nP2\n"


def test_a_limit_on_the_sum_of_a_list(compiler):
    assert exported("sum_limit", 40).verdict == "fits"


def test_an_edited_program_is_kept(cli, tmp_path):
    out = tmp_path / "a.py"
    command = "export --seconds 10 --json --out", out, INPUTS / "until_eof.py"
    assert json.loads(cli(*command).out)["verdict"] == "fits" and cli(*command).status == 0
    out.write_text(edited := out.read_text() + "# Mine.\n")
    status, _, err = cli(*command)
    assert status == 2 and "--force" in err and out.read_text() == edited


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_no_program_outlives_a_signal(file, number):
    program = file("while True: pass", "spin.py")
    words = ["check", "subtraction", "--timeout", "60", "--run", f"{sys.executable} {program}"]
    heed_signal = partial(signal.signal, number, signal.SIG_DFL)  # Under `nohup` it would be ignored.
    with subprocess.Popen([sys.executable, "-m", "perfectplay", *words], preexec_fn=heed_signal) as command:
        while not (children := psutil.Process(command.pid).children()):
            time.sleep(0.05)
        time.sleep(0.5)
        command.send_signal(number)
        command.wait(10)
    assert not psutil.wait_procs(children, timeout=5)[1]


def test_a_guard_and_then_a_sum_of_runs(tmp_path):
    run = interpreted(exported("colouring", 120, language="python").python, tmp_path)
    rows = ["RRB", "BBR", "RB" * 2, "RB" * 3, "RB" * 10, "RB" * (17 * 1000 + 10), "RB" * 10 + "BR" * 10]
    given = f"{len(rows)}\n" + "".join(f"{len(row)}\n{row}\n" for row in rows)
    assert run(given).split() == ["Alice", "Bob", "Alice", "Alice", "Alice", "Alice", "Bob"]


def test_the_period_of_one_part_is_proved(monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.PERIOD_SECONDS", 60)
    result = exported("dawson_heaps", 120, language="python")
    assert "proved to have period 34 from heap 53" in result.known_by and not result.proved


def test_a_formula_for_rules_with_a_bound():
    scope = {}
    exec(guess(INPUTS / "reduction_bounded.py", options={"seconds": 120}).python, scope)
    arr = tuple(range(1, 100))
    assert [scope["formula"](arr, A=a, B=b) for a, b in [(9, 9), (10, 70), (71, 70)]] == [5, 5, 99]
