"""A file of format 1 loads as today's Rules, and keeps its meaning."""

import warnings
from pathlib import Path

import pytest

from perfectplay import InputError, RulesError, batch, check, describe, export, solve, write_tests
from perfectplay.api.find import find_rules
from perfectplay.games import NAMES

ONE_OR_TWO = "def moves(n: int): return [n - take for take in (1, 2) if take <= n]\n"
ROWS = "def moves(rows: tuple[tuple[int, ...], ...]): return [rows[1:]] if rows else []\n"


def test_the_later_names_are_the_files_own(file):
    helpers = "LIMITS = 5\nSAY = None\nPREFIX = 7\ndef answer(a, b, c): ...\ndef show(): ...\ndef answers(): ...\n"
    helpers += "Layout = (1, 2)\n"
    with warnings.catch_warnings(action="error"):
        rules = find_rules(file(helpers + ONE_OR_TWO))
    assert (list(rules.hooks), rules.say, rules.prefix) == (["moves"], None, "")
    assert solve(rules, 30).answer == "P2"


@pytest.mark.parametrize(
    "source",
    [
        'ASK = "length"\n' + ONE_OR_TWO,
        'ALPHABET = {"s": "ab"}\ndef moves(s: str): return []',
        "from perfectplay import Tree\ndef moves(edges: Tree): return []",
    ],
)
def test_what_needs_the_later_format_says_so(file, source):
    with pytest.raises(RulesError, match="needs FORMAT = 2"):
        find_rules(file(source))
    assert find_rules(file("FORMAT = 2\n" + source))


def test_neither_the_alphabet_nor_the_layout_refuses_an_input(file):
    source = 'ALPHABET = "ab"\nLAYOUT = "n s[n]"\ndef moves(s: str, *, n: int): return [s[1:]] if s else []'
    assert solve(file(source), "xyz", n=1).answer == "P1"
    assert not find_rules(file(source)).limits.apply
    assert find_rules(file("FORMAT = 2\n" + source)).limits.apply


def test_a_spare_number_is_no_length_of_a_string(file):
    rules = file('LAYOUT = "k s"\ndef moves(s: str): return [s[1:]] if s else []')
    assert list(batch(rules, file("7 abc\n", "cases.in"), options={"contest": True})) == ["P1"]


def test_rows_share_one_width_in_the_default_layout(file):
    assert describe(file(ROWS)).layout == "T rows_length rows_width rows[rows_length][rows_width]"
    assert describe(file("FORMAT = 2\n" + ROWS)).layout == "T rows_length rows[rows_length][*]"


def test_an_outcome_that_only_mentions_a_player_stays_impartial(file):
    source = ONE_OR_TWO + 'def outcome(n): return "loss" if n == len("P1") - 2 else None\ndef parts(n): return [n]'
    assert solve(file(source), 5, options={"grundy": True}).grundy == 2


@pytest.mark.parametrize(("head", "depth"), [("", 3), ("FORMAT = 2\n", 4)])
def test_secret_tests_stay_in_one_folder(file, tmp_path, head, depth):
    written = write_tests(file(head + ONE_OR_TWO), tmp_path / "out")
    secret = [Path(name).relative_to(tmp_path / "out") for name in written.files if "secret" in Path(name).parts]
    assert {len(path.parts) for path in secret} == {depth}


@pytest.mark.parametrize(("head", "refuted_by"), [("", {"a": ()}), ("FORMAT = 2\n", None)])
def test_an_empty_list_is_tried_where_valid_allows_it(file, head, refuted_by):
    source = "def moves(a: tuple[int, ...]): return [()] if a else []\ndef valid(a): return len(a) < 4"
    found = check(file(head + source), "True", options={"max_cases": 50}).counterexample
    assert (found and found.inputs) == refuted_by


@pytest.mark.parametrize(("head", "kinds"), [("", set()), ("FORMAT = 2\n", {"many", "extreme"})])
def test_a_package_has_no_tests_at_the_limits(file, tmp_path, head, kinds):
    rules = file(head + ONE_OR_TWO + "def formula(n): return n % 3 != 0")
    names = " ".join(Path(name).name for name in write_tests(rules, tmp_path / "out", options={"max_cases": 50}).files)
    assert {kind for kind in ("many", "extreme") if kind in names} == kinds


def test_a_nested_list_keeps_its_default_and_is_never_generated(file):
    with_default = "def start(n: int, rows: tuple[tuple[int, ...], ...] = ((1,),)): return n + len(rows)\n" + ONE_OR_TWO
    assert not check(file(with_default), "n % 3 != 2", options={"max_cases": 50}).counterexample
    assert check(file("FORMAT = 2\n" + with_default), "n % 3 != 2", options={"max_cases": 50}).counterexample
    with pytest.raises(InputError, match="cannot make cases for rows"):
        check(file(ROWS), "len(rows) % 2 == 1")


def test_a_list_that_only_the_layout_shows_must_be_annotated(file, tmp_path):
    rules = file('LAYOUT = "T / n / a[n]"\ndef start(n, a): return a\ndef moves(a): return []')
    with pytest.raises(InputError, match="Annotate a"):
        write_tests(rules, tmp_path / "out")


@pytest.mark.parametrize("head", ["", "FORMAT = 2\n"])
def test_export_asks_for_the_later_format_only_where_it_is_missing(file, head):
    with pytest.raises(InputError, match="LIMITS = ") as raised:
        export(file(head + ONE_OR_TWO))
    assert ("FORMAT = 2" in str(raised.value)) == (not head)


def test_a_built_in_game_takes_a_spare_number_for_no_length(file):
    assert list(batch("palindrome", file("1\n5\nab\n", "cases.in"), options={"layout": "T n letters"})) == ["P2"]


@pytest.mark.parametrize("name", NAMES)
def test_a_built_in_game_is_of_the_latest_format_and_has_no_limits(name):
    rules = find_rules(name)
    assert rules.hooks["moves"].scope["FORMAT"] == 2 and not rules.limits.apply
