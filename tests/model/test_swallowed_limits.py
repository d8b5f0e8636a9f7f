"""Rules that swallow exceptions get the right answer, or none."""

from random import Random

import pytest

from perfectplay import LimitError, batch, check, play, solve, table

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


def test_any_limit_gives_the_truth_or_nothing(rules):
    rng = Random(0)
    for _ in range(6):
        n, options = rng.randint(5, 30), {"seconds": rng.uniform(0.03, 0.1)}
        try:
            assert solve(rules, n, options=options).answer == winner(n)
            assert play(rules, n, options=options).answer == winner(n)
        except LimitError:
            continue


def test_nothing_wrong_stays_in_a_table(rules):
    assert check(rules, "n % 2", options={"seconds": 0.6}).verdict != "refuted"
