"""Rules that swallow exceptions get the right answer, or none."""

from random import Random

import pytest

from perfectplay import LimitError, batch, play, solve, table

SLOW = """import contextlib, time
def slow(n):
    end = time.monotonic() + 0.004
    while time.monotonic() < end: pass
"""
SWALLOWERS = [
    "    try:\n        slow(n)\n        return [n - 1] * (n > 0)\n    except:\n        return []",
    "    with contextlib.suppress(BaseException):\n        slow(n)\n        return [n - 1] * (n > 0)\n    return []",
    "    found = []\n    try:\n        slow(n)\n        found = [n - 1] * (n > 0)\n    finally:\n        return found",
    "    try:\n        slow(n)\n    except BaseException:\n        raise ValueError\n    return [n - 1] * (n > 0)",
]


def winner(n):
    return "P1" if n % 2 else "P2"


@pytest.fixture(params=SWALLOWERS)
def rules(request, file):
    return file(f"{SLOW}def moves(n: int):\n{request.param}")


def test_a_reached_limit_is_unknown(cli, rules, file):
    assert cli("solve", rules, "400 --seconds 0.1")[:2] == (3, "")
    with pytest.raises(LimitError):
        table(rules, range(400), options={"seconds": 0.1})
    with pytest.raises(LimitError):
        list(batch(rules, file("400\n", "cases.txt"), options={"seconds": 0.1}))


@pytest.mark.parametrize("decorator", ["", "@functools.cache\n"])
@pytest.mark.parametrize("swallower", SWALLOWERS)
def test_nothing_wrong_stays_in_a_table_or_a_cache(file, swallower, decorator):
    """The rules are slow at one position, and only the first time that it is asked for."""
    once = "import contextlib, functools\nasked = []\ndef slow(n):\n    asked.append(n)\n"
    once += "    while n == 3 and asked.count(3) == 1: pass\n"
    rules = file(f"{once}{decorator}def after(n):\n{swallower}\ndef moves(n: int): return after(n)")
    match = play(rules, Random(swallower).randint(4, 30), options={"seconds": 0.2})
    with pytest.raises(LimitError):
        match.hint()
    assert match.answer == winner(match.state)


def test_a_loop_that_tries_again_is_stopped(file):
    rules = file("def moves(n: int):\n    while True:\n        try:\n            sum(range(99))\n        except: pass")
    with pytest.raises(LimitError):
        solve(rules, 1, options={"seconds": 0.1})
