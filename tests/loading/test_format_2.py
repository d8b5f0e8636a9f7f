import pytest

from perfectplay import InputError, RulesError, RulesWarning, describe, new, solve
from perfectplay.api.new import SHAPES

IMPORTS = "from perfectplay import *\nFORMAT = 2\n"
LEAVES = """
LAYOUT = "T / n x / edges[n-1][2] / a[n]"
LIMITS = {"T": (1, 2), "n": (1, 5), "x": (1, "n"), "a": (-3, "min(n, 4)"), "sum(n)": (2, 6)}
def moves(x: int, *, edges: Tree, a: tuple[int, ...]): return []
"""


@pytest.fixture
def rules(file):
    return lambda source: file(IMPORTS + source)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("LIMITS = [1, 2]", "must be a dict"),
        ("LIMITS = {'heap': (1, 2)}", "Did you mean 'heaps'"),
        ("LIMITS = {'k': 5}", r"\(low, high\)"),
        ("LIMITS = {'k': (5, 1)}", "lower limit first"),
        ("LIMITS = {'k': (0, 1.5)}", "neither a whole number"),
        ("LIMITS = {'k': (0, 'm')}", "m is no input"),
        ("LIMITS = {'k': (0, 'heaps')}", "heaps is no number"),
        ("LIMITS = {'k': (0, 'open(s)')}", "cannot read"),
        ("LIMITS = {'k': (0, 'k + 1')}", "name itself"),
        ("LIMITS = {'s': (1, 9)}", r"as len\(s\)"),
        ("LIMITS = {'len(k)': (1, 9)}", "k is a whole number"),
        ("LIMITS = {'len(s)': (-1, 9)}", "cannot be negative"),
        ("LIMITS = {'sum(k)': (1, 'len(s)')}", "must be numbers"),
        ("LIMITS = {'T': (1, 9)}; LAYOUT = 'k s n heaps[n]'", "does not start with T"),
        ("LAYOUT = 'k s heaps[n]'", "n must be read"),
        ("LAYOUT = 'k s heaps'", r"heaps\[length\]"),
        ("LAYOUT = 'k s heaps[k][*]'", r"heaps\[length\]"),
        ("LAYOUT = 'k s (heaps more)[k]'", "more is no input"),
        ("SAY = 'First'", "words for P1, P2"),
        ("SAY = ('Yes', 'Yes')", "not all alike"),
        ("SAY = (1, 2)", "words for P1, P2"),
        ("PREFIX = 'Case {i}: '", "no field but"),
        ("ALPHABET = {'t': 'ab'}", "no input of letters"),
        ("ASK = 'both'", "keeps no score"),
        ("ASK = 'lenght'", "Did you mean 'length'"),
    ],
)
def test_a_mistake_is_reported_on_loading(rules, setting, cause):
    with pytest.raises(RulesError, match=f"game.py, line 3: .*{cause}"):
        describe(rules(f"{setting}\ndef moves(k: int, s: str, heaps: tuple[int, ...]): return []"))


def test_format_1_keeps_its_meaning(cli, file):
    helpers = "LIMITS = SAY = PREFIX = 5\ndef show(): ...\ndef answer(): ...\n"
    assert cli("batch --contest", file(f"{helpers}def moves(n: int): return range(n)"), stdin="1\n9\n") == (
        0,
        "P1\n",
        "",
    )
    for source in ("ASK = 'length'\ndef moves(n): ...", "from perfectplay import Tree\ndef moves(edges: Tree): ..."):
        with pytest.raises(RulesError, match="needs FORMAT = 2"):
            describe(file(source))


def test_a_slip_in_a_name(rules):
    with pytest.warns(RulesWarning, match="Did you mean LIMITS"):
        describe(rules("LIMIT = {'n': (1, 2)}\ndef moves(n: int): ..."))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3\n", "line 1: T = 3 is outside its limits, 1 to 2"),
        ("1\n600 1\n", "line 2: n = 600 is outside its limits, 1 to 5"),
        ("1\n2 3\n1 2\n0 0\n", "line 2: x = 3 is outside its limits, 1 to n = 2"),
        ("1\n2 1\n1 2\n0\n-4\n", "line 5: -4, at position 2 of a, is outside its limits, -3 to min(n,4) = 2"),
        ("1\n4 1\n1 2\n2 3\n3 1\n0 0 0 0\n", "line 5: edges is not a tree: edge 3 1 closes a cycle"),
        ("1\n3 1\n1 2\n2 7\n0 0 0\n", "line 4: edges is not a tree: vertex 7 is outside 1..3"),
        ("2\n4 1\n1 2 1 3 1 4\n0 0 0 0\n3 1\n1 2 1 3\n0 0 0\n", "line 5: sum(n) = 7 is outside its limits, 2 to 6"),
        ("1\n1 1\n0\n", "line 3: sum(n) = 1 is outside"),
    ],
)
def test_input_outside_the_limits(cli, rules, text, message):
    status, _, err = cli("batch --contest", rules(LEAVES), stdin=text)
    assert status == 2 and message in err


@pytest.mark.parametrize(
    ("shape", "layout", "text", "message"),
    [
        ("Graph", "n m / v[m][2]", "3 2\n1 2\n2 1\n", "line 3: v is not a graph: edge 2 1 stands in it twice"),
        ("Digraph", "n m / v[m][2]", "3 3\n1 2\n2 1\n3 3\n", "line 4: v is not a directed graph: edge 3 3 is a loop"),
        ("Permutation", "n / v[n]", "3\n1 3 3\n", "line 2: v is not a permutation: 3 stands in it twice"),
        ("Parents", "n / (v)[n-1]", "3\n1\n3\n", "line 3: v is not a list of parents: the parent of vertex 3 is 3"),
        ("Grid", "h w / v[h]", "2 2\nab\nabc\n", "line 3: 'abc' has 3 characters, but w is 2"),
        ("Grid", "h / v[h]", "2\nab\nabc\n", "line 3: v is not a grid: row 2 has the length 3"),
        ("tuple[tuple[int, ...], ...]", "n / v[n][*]", "2\n1 5\n2 5 x\n", "line 3: expected a whole number"),
    ],
)
def test_a_value_that_is_not_of_its_shape(cli, rules, shape, layout, text, message):
    status, _, err = cli("batch --contest", rules(f"LAYOUT = {layout!r}\ndef moves(v: {shape}): return []"), stdin=text)
    assert status == 2 and message in err


def test_a_length_that_is_an_input(rules):
    game = rules("LAYOUT = 'n / (a b)[n]'\nLIMITS = {'a': (0, 9), 'b': (0, 9)}\ndef moves(n, a, b): return []")
    assert solve(game, a=[1, 2], b=[3, 4]).answer == "P2"
    with pytest.raises(InputError, match=r"b has the length 1, but \(a b\)\[n\] makes that 2"):
        solve(game, 2, [1, 2], [3])


def test_an_alphabet_for_each_input(rules):
    game = rules("ALPHABET = {'s': 'ab', 'words': 'xy'}\ndef moves(s: str, words: tuple[str, ...]): return []")
    assert solve(game, "ab", ["x", "yx"]).answer == "P2"
    with pytest.raises(InputError, match="'a' in words is not in its ALPHABET"):
        solve(game, "ab", ["x", "a"])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_new_file_is_ready_for_every_command(cli, tmp_path, shape):
    path = tmp_path / "new.py"
    assert cli("new", path, "--shape", shape).status == 0
    assert cli("play --seed 1", path, stdin="hint\n1\nquit\n")[::2] == (0, "")
    assert cli("table --size 7", path)[::2] == (0, "")
    assert cli("check --formula True", path).status == 1
    before = path.read_text()
    with pytest.raises(InputError, match="exists already"):
        new(path)
    assert path.read_text() == before
