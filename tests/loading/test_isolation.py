"""Nothing that one rules file, or one case, leaves behind may change another's answer."""

import sys
from random import Random

import pytest

from perfectplay import batch, check, play, solve, table

GAME = "{imports}\ndef moves(n: int):\n    {inside}\n    return [n - k for k in range(1, MOST + 1) if k <= n]\n"
WAYS_TO_IMPORT = [
    ("config.py", "from config import MOST", "pass"),
    ("config.py", "", "from config import MOST"),
    ("config.py", "import importlib; MOST = importlib.import_module('config').MOST", "pass"),
    ("game_data/config.py", "import game_data.config; MOST = game_data.config.MOST", "pass"),
    ("lib/config.py", "import sys; sys.path.insert(0, __file__[:-7] + 'lib'); from config import MOST", "pass"),
]


@pytest.mark.parametrize("seed", range(5))
def test_any_order_of_loading(tmp_path, seed):
    rng, paths, path_before = Random(seed), {}, list(sys.path)
    for most in range(1, 7):
        neighbour, imports, inside = rng.choice(WAYS_TO_IMPORT)
        (tmp_path / str(most) / neighbour).parent.mkdir(parents=True)
        (tmp_path / str(most) / neighbour).write_text(f"MOST = {most}")
        paths[most] = tmp_path / str(most) / "game.py"
        paths[most].write_text(GAME.format(imports=imports, inside=inside))
    matches = {most: play(paths[most], most + 1) for most in rng.sample(sorted(paths), 3)}
    for most in rng.choices(sorted(paths), k=15):
        assert [case["n"] for case in table(paths[most], range(1, 9)).losing()] == list(range(most + 1, 9, most + 1))
    assert all(len(match.choices()) == most for most, match in matches.items())
    assert sys.path == path_before and "config" not in sys.modules


def test_an_edited_neighbour_is_read_again(file):
    rules = file(GAME.format(imports="from config import MOST", inside="pass"))
    answers = []
    for most in (2, 3):
        file(f"MOST = {most}", "config.py")
        answers.append(solve(rules, 3).answer)
    assert answers == ["P2", "P1"]


@pytest.mark.parametrize(
    ("before", "setting", "most"),
    [
        ("", "global K; K = k", "K"),
        ("held = {}", "held['k'] = k", "held['k']"),
        ("held = []", "held.append(k)", "held[-1]"),
        ("class Held: pass", "Held.k = k", "Held.k"),
        ("", "moves.k = k", "moves.k"),
        ("def keep(k):\n    global K\n    K = k", "keep(k)", "K"),
        ("from functools import partial", "global cap; cap = partial(min, k)", "cap(99)"),
        ("", "global pick; pick = min if k == 2 else max", "pick(2, 3)"),
        ("", "global most; most = lambda: k", "most()"),
        ("def most(k=None, box=[]):\n    box += [k] * (k is not None)\n    return box[-1]", "most(k)", "most()"),
        ("def most():\n    import config\n    return config.K", "import config; config.K = k", "most()"),
        ("", "globals()['K'] = k", "K"),
        ("import functools\n@functools.cache\ndef most(): return K", "global K; K = k", "most()"),
    ],
)
def test_what_start_leaves_behind(file, before, setting, most):
    file("", "config.py")
    rules = file(
        f"{before}\ndef start(n: int, k: int):\n    {setting}\n    return n\n"
        f"def moves(n): return [n - take for take in range(1, min(n, {most}) + 1)]"
    )
    assert list(batch(rules, file("3 2\n3 3\n3 2\n", "cases.txt"))) == ["P2", "P1", "P2"]
    assert table(rules, n=3, k=range(2, 4)).answers == ["P2", "P1"]
    assert "pick" in most or not check(rules, "n % (k + 1)", options={"max_cases": 100}).counterexample


@pytest.mark.parametrize(
    "decorator",
    [
        "from functools import cache as decorate",
        "from functools import lru_cache\ndecorate = lru_cache(maxsize=2)",
        "def decorate(f):\n    def inner(*args, **named): return f(*args, **named)\n    return inner",
        "import functools\ndef decorate(f): return functools.wraps(f)(lambda *args, **named: f(*args, **named))",
    ],
)
def test_decorated_hooks(file, decorator):
    rules = file(
        f"{decorator}\n@decorate\ndef moves(heaps, *, least: int = 0):\n    for i, h in enumerate(heaps):\n"
        "        if h > least: yield heaps[:i] + (h - 1,) + heaps[i + 1 :]\n"
        "@decorate\ndef valid(heaps): return sum(heaps) < 50"
    )
    assert (solve(rules, [3]).answer, solve(rules, [3], least=1, options={"line": True}).answer) == ("P1", "P2")


def test_an_annotation_that_was_never_imported(file):
    future = "" if sys.version_info >= (3, 14) else "from __future__ import annotations"
    rules = file(
        f"{future}\nfrom typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from collections.abc import Iterator\n"
        "def moves(n: int) -> Iterator[int]:\n    if n: yield n - 1"
    )
    assert solve(rules, 3).answer == "P1"


def test_a_folder_that_is_named_like_a_library(tmp_path):
    rules = tmp_path / "problem-packages" / "game.py"
    rules.parent.mkdir()
    rules.write_text("def moves(s: str): return [''] if s == '01' else []")
    assert check(rules, "False", options={"max_cases": 99}).counterexample.inputs == {"s": "01"}
