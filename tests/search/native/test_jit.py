"""Going native with no flag, and back to Python where only that can answer."""

import os
import signal
import subprocess
import sys

import pytest

from perfectplay import LimitError, solve
from perfectplay.search import jit
from perfectplay.search.native import compiled_game
from perfectplay.search.native.search import NativeSearch

pytestmark = pytest.mark.usefixtures("compiler")

HEAPS = """
    def moves(heaps: tuple[int, ...]):
        for at, heap in enumerate(heaps):
            for left in range(heap):
                yield heaps[:at] + (left,) + heaps[at + 1 :]
"""


@pytest.fixture
def native_searches(monkeypatch):
    """The positions that native search is asked about."""
    asked, worth = [], NativeSearch.worth
    monkeypatch.setattr(NativeSearch, "worth", lambda self, position: asked.append(position) or worth(self, position))
    return asked


@pytest.fixture
def hasty(monkeypatch):
    """Every search is long enough to be compiled, and to be called slow."""
    monkeypatch.setattr(jit, "COMPILE_AFTER_SECONDS", -1)
    monkeypatch.setattr(jit, "SLOW_SECONDS", 0)


def test_a_long_search_goes_native_and_a_short_one_does_not(file, native_searches):
    assert solve(file(HEAPS), (1, 2, 3)).answer == "P2"
    assert not native_searches
    assert solve(file(HEAPS), (30, 25, 7, 19, 19)).answer == "P2"
    assert native_searches


@pytest.mark.parametrize("looks", [1, 3, 9])
def test_the_moment_of_the_switch_changes_nothing(file, monkeypatch, hasty, native_searches, looks):
    rules, asked = file(HEAPS), {"moves": True, "line": True}
    plain = solve(rules, (6, 5, 7, 2), options={"compile": False, **asked})
    waits = iter(range(looks))
    monkeypatch.setattr(jit.Jit, "is_ready", lambda self, build: next(waits, None) is None)
    assert solve(rules, (6, 5, 7, 2), options=asked) == plain
    assert native_searches


def test_no_compile(cli, file, hasty, native_searches):
    assert cli("solve", file(HEAPS), "9 9 9 9 -q --no-compile") == (0, "P2\n", "")
    assert not native_searches


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("yield from [n - 1] * (n.to_bytes(2)[0] >= 0)", ".to_bytes of int cannot be compiled"),
        ("yield n - int(sum([0.5, 0.5]))", "sum can be compiled only for integers"),
        ("yield n - 1; SEEN[n] = 1", "changing SEEN cannot be compiled"),
        ("yield eval('n - 1')", "eval cannot be compiled"),
        ("yield ([n - 1] if n % 2 else (n - 1,))[0]", "a value here is sometimes list[int] and sometimes tuple[int]"),
    ],
)
def test_rules_that_cannot_be_translated(cli, file, hasty, line, why):
    rules = file(f"def moves(n: int):\n    if n:\n        {line}\nSEEN = {{}}")
    status, out, err = cli("solve", rules, "5000 -q")
    assert (status, out) == (0, "P2\n")
    assert f"game.py, line 3: {why}" in err
    status, out, err = cli("solve", rules, "5 --compile")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"game.py, line 3: {why}" in err


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("def moves(n: int): return [n * 1000] if n < 10**30 else []", 5),
        ("def moves(n: int): return [n - 1] if (n << 60) >> 60 > 5 else []", 20),
        ("def moves(n: int): return [n // 3] if n else []", 2**80),
        ("def moves(n: int): return [n - 1] if n and -(-2**63 + n - 1) > 0 else []", 3),
        ("SEEN = []\ndef moves(n: int):\n    SEEN.append(n)\n    return [n - 1] if n else []", 7),
    ],
)
def test_an_overflow_is_never_an_answer(file, source, start):
    plain, compiled = (solve(file(source), start, options={"compile": flag, "note": id}) for flag in (False, True))
    assert compiled == plain


@pytest.mark.parametrize("move", ["n - 1 + 0 // (n - 2)", "(4, 3, 2)[5 - n]", "{5: 4}[n]", "endless(n)"])
def test_an_exception_is_reported_as_python_would(cli, file, move):
    rules = file(f"def moves(n: int):\n    yield {move}\ndef endless(n): return endless(n + 1)")
    plain, compiled = (cli("solve", rules, "5", flag) for flag in ("--no-compile", "--compile"))
    assert (plain.status, compiled.status) == (2, 2)
    assert compiled.err.endswith(plain.err)


def test_replay_catches_compiled_rules_that_differ(file, monkeypatch):
    source, notes = compiled_game.search_source, []
    monkeypatch.setattr(compiled_game, "search_source", lambda *given: source(*given).replace("777", "778"))
    rules = file("def moves(n: int): return [n - 777] if n >= 777 else []")
    assert solve(rules, 777 * 3, options={"compile": True, "note": notes.append}).answer == "P1"
    assert "differed from Python" in notes[0]


def test_a_difference_ends_native_search_in_every_table(cli, file, monkeypatch, native_searches):
    source = compiled_game.search_source
    monkeypatch.setattr(compiled_game, "search_source", lambda *given: source(*given).replace("777", "778"))
    rules = file("def moves(n: int, *, k: int): return [n - 777] * (n >= 777)")
    cases = file("0 k=1\n2331 k=2\n777 k=1\n", "cases.txt")
    plain, compiled = (cli("batch", rules, cases, flag) for flag in ("--no-compile", "--compile"))
    assert compiled.out == plain.out and "differed from Python" in compiled.err
    assert [position.state for position in native_searches] == [0, 2331]


def test_a_fault_in_the_translator_leaves_search_in_python(cli, file, hasty, monkeypatch):
    monkeypatch.setattr(compiled_game, "search_source", lambda *given: [][0])
    status, out, err = cli("solve", file(HEAPS), "9 9 9 9 -q")
    assert (status, out) == (0, "P2\n") and "a fault in perfectplay" in err


@pytest.mark.parametrize(
    "source",
    [
        "A = []\nA.append(A)\ndef moves(n: int): return [n - len(A)] * (n > 0)",
        "def start(n: int): return n, ()\ndef moves(n, past): return [(n - 1, (past,))] * (n > 0)",
    ],
)
def test_values_that_nest_very_deep(cli, file, hasty, monkeypatch, source):
    monkeypatch.setattr(jit.Jit, "is_ready", lambda self, build: True)
    assert cli("solve", file(source), "1500 -q")[:2] == (0, "P2\n")


def test_gains_on_a_cycle(file):
    rules = file("""
        from perfectplay import Move
        FORMAT, SCORING = 2, True
        def moves(n: int): return [Move(1 - n, 3 * n - 1), Move(2, 5)] * (n < 2)
    """)
    plain, compiled = (solve(rules, 0, options={"compile": flag, "note": id}) for flag in (False, True))
    assert (compiled.answer, compiled.best_move) == (plain.answer, plain.best_move)


@pytest.mark.parametrize("moves", ["n + 1,", "n, n + 1"], ids=["acyclic", "cyclic"])
@pytest.mark.parametrize("limit", [{"max_positions": 10_000}, {"max_memory": 30}, {"seconds": 0.3}])
def test_limits(file, moves, limit):
    rules = file(f"def moves(n: int): return [{moves}] if n else [0] * {moves.count('n') - 1}")
    solve(rules, 0, options={"compile": True})  # So that no time goes on compiling.
    with pytest.raises(LimitError, match=r"after [1-9]") as caught:
        solve(rules, 1, options={"compile": True, **limit})
    assert caught.value.limit in limit


def test_a_loop_with_no_end_inside_the_rules(file):
    rules = file("def moves(n: int):\n    while n == 1: pass\n    if n: yield n - 1")
    solve(rules, 0, options={"compile": True})
    with pytest.raises(LimitError, match=r"limit of 0\.5 s was reached, after 500 positions"):
        solve(rules, 500, options={"compile": True, "seconds": 0.5})


@pytest.mark.parametrize(
    ("variable", "value", "why"),
    [
        ("PATH", "", "pip install '.[fast]'"),
        ("PERFECTPLAY_CXX", "", "$PERFECTPLAY_CXX is empty"),
        ("PERFECTPLAY_CXX", "false", "false failed"),
        ("PERFECTPLAY_CXX", "g+++", "'g+++', which is no program"),
        ("PERFECTPLAY_CXX", '"g++', "which is no program"),
    ],
)
def test_without_a_compiler(cli, file, monkeypatch, hasty, variable, value, why):
    monkeypatch.setenv(variable, value)
    monkeypatch.setitem(sys.modules, "ziglang", None)
    assert cli("solve", file(HEAPS), "9 9 9 9 -q")[:2] == (0, "P2\n")
    status, _, err = cli("solve", file(HEAPS), "1 --compile")
    assert status == 2
    assert why in err


def test_ctrl_c(file):
    source = "def start(n):\n    print('go', flush=True)\n    return n\ndef moves(n): return range(n - 1, -1, -1)"
    command = [sys.executable, "-m", "perfectplay", "solve", file(source), "3000000", "--compile"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": os.environ}
    with subprocess.Popen(command, **pipes, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as child:
        child.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(2)
        child.send_signal(signal.SIGINT)
        assert (child.stderr.read(), child.wait()) == (b"", 130)
