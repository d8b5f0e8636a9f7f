"""What native search does only once a table is large."""

import pytest

from perfectplay import solve, table
from perfectplay.solving import native_table

PLAIN = {"compile": False, "search": True}
FAR_APART = """
    STEP = 1_000_003

    def moves(n: int):
        if n >= STEP:
            yield n - STEP
        if n // STEP % 2:  # That move has won, so search never comes here.
            {rest}
"""
THREE_HEAPS = """
    def moves(a: int, b: int, c: int):
        for take in (1, 3, 4):
            if a >= take:
                yield a - take, b, c
            if b >= take and c > -2:
                yield a, b - take, c - 1
"""


@pytest.mark.parametrize("rest", ["yield n // 0", "for k in range(999): n += k"])
def test_looking_ahead_at_a_move_that_fails_or_is_slow_to_come(rest, file, native):
    solution = solve(file(FAR_APART.format(rest=rest)), 200_001 * 1_000_003, options=native)
    assert (solution.answer, solution.positions) == ("P1", 200_002)


@pytest.mark.parametrize("extra", ["", "def valid(a, b, c): return a != b", "def start(a, b, c): return b, a, c"])
def test_blocks_that_end_inside_a_row(extra, file, native, monkeypatch):
    monkeypatch.setattr(native_table, "BLOCK", 97)
    rules, spans = file(f"{THREE_HEAPS}\n    {extra}"), (range(3, 40, 3), range(30, 0, -1), range(-2, 5))
    plain, compiled = (table(rules, *spans, options=options) for options in (PLAIN, native))
    assert (compiled.answers, compiled.counts) == (plain.answers, plain.counts)
