import signal
import subprocess
import sys

import pytest

from perfectplay import LimitError, solve
from perfectplay.api.find import find_rules
from perfectplay.model.budget import Budget
from perfectplay.testing.brute_force import BruteForce


def upwards(n: int):
    yield n + 1


def round_and_up(n: int):
    yield from (n, n + 1)


def spinning(n: int):
    while True:
        try:
            n += 1
        except Exception:
            continue


@pytest.mark.parametrize(
    ("moves", "options", "limit"),
    [
        (upwards, {"max_positions": 1000}, "max_positions"),
        (upwards, {"max_positions": 1000, "grundy": True}, "max_positions"),
        (round_and_up, {"max_positions": 1000}, "max_positions"),
        (lambda s: [(s[0] + 1, bytes(100_000) + b"x")], {"max_memory": 100}, "max_memory"),
        (spinning, {"seconds": 0.1}, "seconds"),
    ],
)
def test_a_limit_is_unknown_and_names_its_flag(moves, options, limit):
    with pytest.raises(LimitError, match=f"--{limit.replace('_', '-')}") as caught:
        solve(moves, (0, b"") if "max_memory" in options else 0, options=options)
    assert caught.value.limit == limit


def test_status_3(cli, file):
    status, out, err = cli("solve", file("def moves(n): yield n + 1"), "0 --max-positions 500")
    assert (status, out) == (3, "")
    assert "after 501 positions" in err


def test_earlier_inputs_do_not_use_up_the_limit(cli, file):
    rules = file("def moves(n): return [n - 1] * (n % 100 > 0)")
    assert cli("batch", rules, "--max-positions 150", stdin="99\n198\n299\n").out == "P1\nP2\nP1\n"


def test_huge_arithmetic_is_stopped(file):
    rules = file("def moves(n): yield n ** 10**9")
    ran = subprocess.run([sys.executable, "-m", "perfectplay", "solve", rules, "3", "--seconds", "0.2"], timeout=60)
    assert ran.returncode == 3


def test_ctrl_c_is_clean(file):
    rules = file("def moves(n):\n    if n == 9: print('searching', flush=True)\n    yield n + 1")
    command = [sys.executable, "-m", "perfectplay", "solve", rules, "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.stderr.read(), child.wait()) == (b"", 130)


def test_work_is_limited_on_the_way_back_from_a_deep_search():
    def moves(n: int):
        return range(n - 1, -1, -1)

    brute_force = BruteForce(find_rules(moves), Budget())
    assert brute_force.answer({"n": 5000}, work=100_000) is None
    assert brute_force.budget.work < 110_000 and brute_force.answer({"n": 500}) == "P1"


def test_each_message_is_told_once():
    told = []
    budget = Budget(note=told.append)
    for message in "abab":
        budget.tell(message)
    assert told == ["a", "b"]
