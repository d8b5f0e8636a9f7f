"""Inputs as articles print them."""

import pytest

from perfectplay import InputError
from perfectplay.api.find import find_rules
from perfectplay.formats.values import read_fields, read_line, read_tokens
from perfectplay.web.paste import read_pasted

ROWS = "FORMAT = 2\ndef moves(w: tuple[str, ...]): return []"
WORDS = "FORMAT = 2\n{}\ndef moves(s: str, *, k: int = 1): return []"


@pytest.mark.parametrize(
    ("game", "text", "case"),
    [
        ("reduction", "arr[] = { 1,4,5,2 } A=2, B=3", {"values": (1, 4, 5, 2), "a": 2, "b": 3}),
        ("reduction", "Input: N = 2, A = 2, B = 3, arr[N] = [1, 4]", {"values": (1, 4), "a": 2, "b": 3}),
        ("palindrome", "S = “abccab”", {"letters": "abccab"}),
        ("palindrome", 'Input : str = "abc"', {"letters": "abc"}),
        ("palindrome", "S=abc", {"letters": "abc"}),
        ("palindrome", 'Input: "ab". Output: true', {"letters": "ab"}),
        (ROWS, 'grid = [["a","b"],["c","d"]]', {"w": ("ab", "cd")}),
        (ROWS, "w = {{'a', 'b'}, {'c', 'd'}}", {"w": ("ab", "cd")}),
        ("permutation", "Input: 1 1 1 1 1", {"values": (1,) * 5}),
        (WORDS.format(""), "word = ‘ab’, K = 3", {"s": "ab", "k": 3}),
        (ROWS, "words[] = {“ab”, “c”}", {"w": ("ab", "c")}),
    ],
)
def test_everywhere(file, game, text, case):
    rules = find_rules(file(game) if "def" in game else game)
    assert (
        read_tokens(rules, text.split(), is_whole=True)
        == read_line(rules, text)
        == read_pasted(rules, text).case
        == case
    )


def test_a_field_may_hold_its_name():
    assert read_fields(find_rules("reduction"), {"values": "arr[] = {1, 2}", "a": "A = 2"}) == {
        "values": (1, 2),
        "a": 2,
    }


def test_a_labelled_line_is_no_title(cli):
    assert cli("batch permutation", stdin="Input: 1\nOutput: 2\nInput: N = 2\narr[] = {1, 1}\n") == (0, "P2\nP1\n", "")


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("permutation", "N = 4, arr[] = {1, 1, 1}", "n is given as 4"),
        ("subtraction", "tak=3", "Did you mean 'take'"),
        ("nim", "k=2 1 3", "no input or parameter 'k'"),
        ("nim", "heaps[0] = 5", "heaps"),
        ("wythoff", "x=1 y=2", "no input or parameter 'x'"),
    ],
)
def test_what_is_unclear_is_refused(game, text, message):
    with pytest.raises(InputError, match=message):
        read_line(find_rules(game), text)


def test_a_foreign_name_fixes_no_input_of_a_check():
    with pytest.raises(InputError, match="no input or parameter 'k'"):
        read_tokens(find_rules("subtraction"), ["k=3"])


@pytest.mark.parametrize("text", ["x=x", "“x”"])
def test_the_signs_of_the_alphabet_stay(file, text):
    assert read_line(find_rules(file(WORDS.format('ALPHABET = "x=“”"'))), text) == {"s": text}
