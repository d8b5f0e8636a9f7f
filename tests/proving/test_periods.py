"""Periods that are proved to go on for ever, and those that only seem to."""

import time
from functools import cache, reduce
from itertools import count
from operator import xor

import pytest

from perfectplay import prove, table
from perfectplay.api.find import find_rules
from perfectplay.model.budget import Budget
from perfectplay.proving.prover import Prover
from perfectplay.testing.generators.cases import Cases

PATIENT = {"seconds": 60}
TAKE_AND_BREAK = """
def start(n: int): return (n,)
def moves(heaps):
    for at, heap in enumerate(heaps):
        others = heaps[:at] + heaps[at + 1 :]
        for take in {lowering}:
            if take <= heap:
                yield others + (heap - take,)
        for take in {splitting}:
            for left in range(1, heap - take):
                yield others + (left, heap - take - left)
"""


def test_the_grundy_values_of_kayles_are_proved_without_a_formula():
    result = prove("kayles", options=PATIENT | {"grundy": True})
    assert result and dict(result.steps)["Period"].startswith("12, from heap 71.")
    scope = {}
    exec(result.python, scope)
    assert [scope["formula"](n) for n in (0, 70, 71, 82, 12 * 10**17 + 3)] == [0, 6, 7, 2, 8]


@pytest.mark.slow
def test_a_formula_is_refuted_far_beyond_search():
    result = prove("kayles", "n > 0 and n != 10**12 + 7", options=PATIENT)
    assert result.verdict == "refuted"
    assert (result.counterexample.inputs, result.counterexample.expected) == ({"n": 10**12 + 7}, "P1")


def test_a_table_says_that_its_period_is_proved(cli, monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.PERIOD_SECONDS", 60)
    assert (
        "7, from n=0 (pre-period 0), proved for every larger valid n" in cli("table subtraction n=0..41 take=1,3,4").out
    )


def test_a_period_that_the_table_is_too_short_to_refute_is_not_proved(file, monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.PERIOD_SECONDS", 60)
    path = file("def moves(n: int): return [n - take for take in (1, 40) if take <= n]")
    short, long = table(path, range(30)).period, table(path, range(200)).period
    assert (short.length, short.proved) == (2, False)
    assert (long.length, long.proved) == (41, True)


@pytest.mark.parametrize(
    "more",
    [
        "",
        "        if heap == 10**9: yield others\n",
        "        if heap % 5000 == 4999: yield others + (7,)\n",
        "        if len(heaps) == 900: yield others\n",
        "        if at == 900: yield others\n",
        "        if 10**9 in others: yield others\n",
        "        if heap > 0 and others[:1] == (10**9,): yield others[1:]\n",
    ],
)
def test_a_move_that_search_never_meets_spoils_the_proof(file, more):
    source = TAKE_AND_BREAK.format(lowering=(1,), splitting=(1,)) + more
    prover = Prover(Cases(find_rules(file(source)), {}), Budget(), grundy=True)
    heaps = prover.periodic_heap(time.monotonic() + 60)
    assert (heaps and heaps.period.listed) == (None if more else [0, 1])


@pytest.mark.parametrize(
    "body", ["return [int(Fraction(n - 1))] * (n > 0)", "try: return [n - n // n]\n    except: return []"]
)
def test_a_table_of_rules_that_no_proof_can_follow_says_how_far_its_period_was_seen(file, body):
    period = table(file(f"from fractions import Fraction\ndef moves(n: int):\n    {body}"), range(40)).period
    assert (period.length, period.seen_up_to, period.proved) == (2, 39, False)


@pytest.mark.slow
@pytest.mark.parametrize(("lowering", "splitting"), [((2,), (2,)), ((1, 2), (1, 2)), ((1, 3), (3,)), ((1,), (0,))])
def test_a_proved_period_holds_far_beyond_the_heaps_that_were_solved(file, lowering, splitting):
    @cache
    def value(heap):
        results = [(heap - take,) for take in lowering if take <= heap]
        results += [(left, heap - take - left) for take in splitting for left in range(1, heap - take)]
        reached = {reduce(xor, map(value, pieces)) for pieces in results}
        return next(one for one in count() if one not in reached)

    path = file(TAKE_AND_BREAK.format(lowering=lowering, splitting=splitting))
    result = prove(path, options=PATIENT | {"grundy": True})
    assert result, result.reason
    scope = {}
    exec(result.python, scope)
    assert [scope["formula"](n) for n in range(900)] == list(map(value, range(900)))
