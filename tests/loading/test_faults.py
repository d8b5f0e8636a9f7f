"""Mistakes in a rules file: status 2, with the file, the line and the state."""

import pytest

DOWN = "def moves(n):\n    if n: yield n - 1\n"
PARTS = "def parts(n): return [n]\n"
MOVE = "from perfectplay import Move\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def moves(n)\n", "game.py, line 1: syntax error"),
        ("import nowhere\n", "game.py, line 1: ModuleNotFoundError"),
        ("x = 1\n", "no function called moves"),
        ("def moves(n):\n    yield 6 // (n - 3) * 0 + n - 1\n", "line 2: moves(3) raised ZeroDivisionError"),
        ("def f(n): return {5: 4}[n]\ndef moves(n):\n    yield f(n)\n", "line 1: moves(4) raised KeyError: 4"),
        ("def moves(n):\n    yield 4 if n == 5 else [1, 1]\n", "line 2: moves(4) yielded the list [1, 1]. States must"),
        ("def moves(n):\n    yield 4 if n == 5 else None\n", "moves(4) yielded None"),
        ("def moves(n):\n    if n == 5: return [4]\n", "moves(4) returned None"),
        ("def moves(n):\n    return n - 1\n", "moves(5) returned 4. Yield"),
        ("def moves(n):\n    raise SystemExit\n", "moves(5) raised SystemExit"),
        (
            "def start(n): return n, 0\ndef moves(a, b):\n    yield (4, 0) if a == 5 else (1, 2, 3)\n",
            "a tuple of 2: (a, b)",
        ),
        (
            "def start(n): return n, 0\ndef moves(a, b):\n    yield (4, 0) if a == 5 else 'ab'\n",
            "moves(4, 0) yielded 'ab'",
        ),
        (DOWN + "def start(n): return [n]\n", "line 3: start(5) returned the list [5]"),
        (DOWN + "def outcome(n): return 'lose' if n == 2 else None\n", "line 3: outcome(2) returned 'lose'"),
        (DOWN + "def outcome(n): return n == 0\n", "outcome(5) returned False"),
        (DOWN + "def canonical(n): return [n] if n == 2 else n\n", "canonical(2) returned the list"),
        (DOWN + "def bound(n): return n // (n - 2) * 0 + n\n", "bound(2) raised"),
        (DOWN + "def formula(n): return 'Alice'\n", "formula(5) returned 'Alice'"),
        (DOWN + "def outcome(n, player): pass\n", "line 3: outcome takes 2 positional arguments"),
        (DOWN + "def outcome(n, *, k): pass\n", "missing parameter k"),
        (DOWN + "def outcome(n, *, k=1): pass\ndef bound(n, *, k=2): pass\n", "k defaults to 2 here"),
        (DOWN + "STUCK = 'lose'\n", "line 3: STUCK is 'lose', but must be one of"),
        (DOWN + "def outcome(n, *, options=2): pass\n", "options is reserved"),
        (DOWN + "FORMAT = 3\n", "Upgrade perfectplay"),
        (DOWN + "bound = 100\n", "bound must be a function"),
        (DOWN + PARTS + "STUCK = 'win'\n", "line 3: parts is sound only"),
        (DOWN + PARTS + "SCORING = True\n", "it keeps a score"),
        (DOWN + PARTS + "def outcome(n, *, player): pass\n", "depend on the player"),
        (DOWN + PARTS + "def outcome(n): return 'loss' if n == 2 else None\n", "there are still moves"),
        (DOWN + PARTS + "def outcome(n): return 'win' if n == 0 else None\n", "is not a loss"),
        (PARTS + "def moves(n): yield (n + 1) % 7\n", "play can return to 5"),
        (MOVE + PARTS + "def moves(n): yield Move(n - 1, again=True)\n", "keeps the turn"),
        (MOVE + "def moves(n): yield Move(n - 1, n == 3)\n", "moves(3) yielded a gain of True"),
        (MOVE + "SCORING = True\ndef moves(n): yield Move(n - 1, 1 if n > 3 else 0.5)\n", "a gain of 0.5"),
        ("def moves(n):\n    yield n\n    yield 4 if n == 5 else {}\n", "line 3: moves(4) yielded the dict"),
    ],
)
def test_a_fault_is_worded(cli, file, source, message):
    status, out, err = cli("solve", file(source), "5")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(("line", "meant"), [("def Outcome(n): pass", "outcome"), ("STUK = 'win'", "STUCK")])
def test_a_near_miss_gets_a_warning(cli, file, line, meant):
    status, _, err = cli("solve", file(DOWN + line), "5")
    assert status == 0
    assert "game.py, line 3" in err and f"Did you mean {meant}?" in err


def test_helpers_are_left_alone(cli, file):
    source = DOWN + "def strategy(): pass\nEXPERT = reason = 3\ndef best(n): pass\nstack = []\n"
    assert cli("solve -q", file(source), "5") == (0, "P1\n", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_rules_files_as_windows_saves_them(cli, file, encoding):
    assert cli("solve -q", file(f"# é\n{DOWN}".replace("\n", "\r\n").encode(encoding)), "5").out == "P1\n"
