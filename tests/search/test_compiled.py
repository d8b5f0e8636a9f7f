"""What is special to the compiled engine. test_solver.py holds its answers to the naive solver."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from perfectplay.search.compiled import kernels

import perfectplay
from perfectplay import LimitError, RulesError, check, guess, solve, table

ROOT = Path(__file__).parents[2]
COMPILED = {"compile": True, "search": True}
STYLES = {
    "comprehensions": """
        def moves(a: int, b: int):
            yield from ((a - k, b) for k in (1, 3) if k <= a)
            yield from [(a, b) for b in range(b // 2, b)] + [(a - 1, b - 1)] * (min(a, b) > 0)
        def canonical(a, b):
            return tuple(sorted((a, b))) if a == b else (a, b)
    """,
    "helpers": """
        import math
        from functools import cache
        from math import isqrt
        import perfectplay
        STEPS = {(1, 0), (0, 2), (1, 1)}
        STUCK = "win"
        @cache
        def squares(n, *, least=1):
            return [k ** 2 for k in range(least, isqrt(n) + 1)]
        def stepped(a, b):
            "A generator."
            for da, db in STEPS:
                if a >= da and b >= db:
                    yield perfectplay.Move((a - da, b - db), name=f"step {da}", again=da == db)
        def moves(a: int, b: int):
            yield from stepped(a, b)
            for square in squares(a):
                if math.gcd(square, b) == 1 and any(pow(b, 5, p) == 0 for p in (2, 3)):
                    yield a - square, b
    """,
    "bits and words": """
        def start(a: int, b: int):
            return a << 8 | b, 0
        def ending(board):
            return "draw" if board == 5 else None
        def outcome(board, last):
            if bin(board).count("1") == 1 and board.bit_length() > 3:
                return "win"
            return ending(board)
        def moves(board, last):
            found, rest = [], board
            while rest:
                bit = rest & -rest
                rest -= bit
                if abs(bit - last) != sum(k for k in range(2)):
                    found.append((board & ~bit, bit % 3))
            return found
        def valid(a, b):
            return a != 3
    """,
    "bound": """
        from perfectplay import Move
        SCORING, ASK = True, "winner"
        def moves(a: int, b: int, *, player):
            return [Move((a - 1, b), gain=b - 2), (a, b + player)] if a else []
        def bound(a, b):
            return a, min(b, 9)
    """,
}


@pytest.mark.parametrize("style", STYLES)
def test_ways_of_writing_rules(style, file):
    rules = file(STYLES[style])
    plain, compiled = (table(rules, range(12), range(14), options=options) for options in ({}, COMPILED))
    assert (compiled.answers, compiled.counts) == (plain.answers, plain.counts)
    assert len(set(plain.answers)) > 1


def test_both_engines_search_the_same_positions():
    rules = ROOT / "bench" / "rules" / "connect_four.py"
    plain, compiled = (solve(rules, columns=4, rows=4, options=options) for options in ({}, COMPILED))
    assert (compiled.answer, compiled.positions) == ("draw", plain.positions)


@pytest.mark.parametrize("scale", [1, 2**12, -(2**40)], ids=["dense", "packed", "general"])
@pytest.mark.parametrize("stuck", ["win", "pass"])
def test_each_table_keeps_the_order_of_search(scale, stuck, file):
    """Moves that the dense table settles never reach the kernel. That must not change what is searched."""
    rules = file(f"""
        from perfectplay import Move
        STUCK = {stuck!r}
        def start(a, b): return a * {scale}, b
        def outcome(a, b): return "draw" if (a, b) == (2 * {scale}, 3) else "loss" if a == b == 0 else None
        def moves(a, b, *, player):
            for k in (1, player + 1, 5):
                if k <= a // {scale}: yield Move((a - k * {scale}, b), again=k == 5)
                if k < b + player - 1: yield a, b - k
    """)
    for start in ((23, 17), (9, 30), (14, 2)):
        plain, compiled = (solve(rules, *start, options=options) for options in ({}, COMPILED))
        assert (compiled.answer, compiled.best_move) == (plain.answer, plain.best_move)
        assert compiled.positions == plain.positions
    assert len({tuple(table(rules, range(20), range(20), options=options).answers) for options in ({}, COMPILED)}) == 1


@pytest.mark.slow
def test_grundy_values_parameters_check_and_guess():
    rules = ROOT / "examples" / "one_two_k.py"
    plain, compiled = (table(rules, range(40), k=range(3, 7), options={"grundy": True, **o}) for o in ({}, COMPILED))
    assert compiled.answers == plain.answers
    assert table("wythoff", 7, range(9), options={"grundy": True, **COMPILED}).answers == [7, 8, 6, 9, 0, 1, 4, 5, 3]
    assert check(rules, "n % 3", options={"max_cases": 200, **COMPILED}).counterexample.inputs == {"n": 3, "k": 3}
    assert "phi" in guess("wythoff", options={"seconds": 8, **COMPILED}).words


def test_a_deep_game_whose_moves_do_not_fit_the_stack(file):
    rules = file("def moves(n: int): return range(n - 1, max(-1, n - 101), -1)")
    assert kernels.KEPT_WORDS < 300_000 * 100
    assert [solve(rules, n, options=COMPILED).answer for n in (303_000, 303_001)] == ["P2", "P1"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def moves(n):\n    yield from {n - 1}\n", "line 2: a set cannot be compiled. Use a tuple"),
        ("def moves(n):\n    yield len(str(n))\n", "line 2: str cannot be compiled"),
        ("T = {5: 2}\ndef moves(n):\n    yield T[n]\n", "line 3: T, a dict, cannot be compiled"),
        (
            "from itertools import product\ndef moves(n):\n    return product(range(n))\n",
            "line 3: product cannot be compiled",
        ),
        ("def moves(n):\n    if n:\n        yield n / 2\n", "line 3: 'yield n / 2': this cannot be compiled (a field"),
        ("def f(n):\n    return n.to_bytes()[0]\ndef moves(n):\n    yield f(n)\n", "line 2: 'return n.to_bytes()[0]'"),
        ("def moves(n): return []\ndef parts(n): return [n]\n", "line 2: parts cannot be compiled"),
        ("def start(n): return (n,)\ndef moves(n): return []\n", "needs a state to be an integer, not (5,)"),
        ("def moves(a: tuple[int, ...]): return [a[1:]] * (a[0] > 0)\n", "needs a state to be an integer, not (5,)"),
        ("def moves(n):\n    yield n - 1 + 0 // (n - 2)\n", "line 2: moves(2) raised ZeroDivisionError"),
        ("def moves(n):\n    if n < 2**62 * 4: yield n * 1000\n", "moves(5) overflows 64 bits"),
        ("def moves(n):\n    yield (n << 60) >> 60 if n > 5 else 9\n", "moves(9) overflows 64 bits"),
        ("def moves(n):\n    if n: yield n - 1 - (int(1e30 * n) > 2**62)\n", "differs when compiled"),
    ],
)
def test_refusals(cli, file, source, message):
    status, _, err = cli("solve", file(source), "5 --compile")
    assert (status, err.count("\n")) == (2, 1)
    assert message in err


def test_inputs_out_of_range_and_gains_on_cycles(file):
    with pytest.raises(RulesError, match="does not fit the 64 bits"):
        solve("wythoff", 2**63, 1, options=COMPILED)
    rules = file("from perfectplay import Move\nSCORING = True\ndef moves(n): yield Move((n + 1) % 3, n)")
    with pytest.raises(RulesError, match="lies on a cycle"):
        solve(rules, 0, options=COMPILED)


@pytest.mark.parametrize("moves", ["n + 1,", "n, n + 1"], ids=["acyclic", "cyclic"])
@pytest.mark.parametrize("limit", [{"max_positions": 10_000}, {"max_memory": 30}, {"seconds": 0.01}])
def test_limits(file, moves, limit):
    with pytest.raises(LimitError) as caught:
        solve(file(f"def moves(n): return {moves}"), 0, options=COMPILED | limit)
    assert caught.value.limit in limit


def test_the_flag_is_suggested_where_it_could_work(cli, file):
    assert "--compile" in cli("solve", file("def moves(n): yield n + 1"), "0 --max-positions 99").err
    assert "--compile" not in cli("solve", file("def moves(n): yield from {n + 1}"), "0 --max-positions 99").err


def test_without_numba(cli, file, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert "pip install '.[fast]'" in cli("solve", file("def moves(n): return []"), "1 --compile").err


def test_the_cache_follows_the_rules_content(file, tmp_path):
    def answer():
        command = [sys.executable, "-m", "perfectplay", "solve", tmp_path / "game.py", "6", "-q", "--compile"]
        return subprocess.check_output(command, text=True, env=os.environ | {"PERFECTPLAY_CACHE": str(tmp_path / "c")})

    file("from helper import MOST\ndef moves(n): return range(max(0, n - MOST), n)")
    file("MOST = 2", "helper.py")
    assert answer() == "P2\n"
    for kept in (tmp_path / "c").rglob("*.nbc"):
        kept.write_bytes(b"damaged")
    assert answer() == "P2\n"
    file("MOST = 3 + 0", "helper.py")
    assert answer() == "P1\n"


def test_ctrl_c(file):
    source = "def start(n):\n    print('go', flush=True)\n    return n\ndef moves(n): return range(n - 1, -1, -1)"
    command = [sys.executable, "-m", "perfectplay", "solve", file(source), "3000000", "--compile"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as child:
        child.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(1.5)
        child.send_signal(signal.SIGINT)
        assert (child.stderr.read(), child.wait()) == (b"", 130)


def test_inverting_a_truth_value(file):
    rules = file("def moves(n: int):\n    if n > 0: yield n - 1\n    if n == 50002 and ~(n > 0): yield n - 2")
    assert perfectplay.solve(rules, 100002, options={"compile": True}).answer == "P1"
