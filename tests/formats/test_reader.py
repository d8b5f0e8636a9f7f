"""Files as people have them, through `batch`."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perfectplay import InputError, batch, solve
from perfectplay.formats import input_stream as source

CLEAN = "1 1\n1 2 2 3 5\n1 2 3 3\n"
MESSY = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "no last line end": CLEAN.strip().encode(),
    "blank lines": b"\n\n1 1\n \n1 2 2 3 5\n\n1 2 3 3\n\n",
    "comments": b"# three cases\n1 1 # 7, x\n1 2 2 3 5\n#\n1 2 3 3\n",
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "commas": CLEAN.replace(" ", ", ").encode(),
    "semicolons": CLEAN.replace(" ", ";").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "code page": CLEAN.replace(" ", "\xa0").encode("cp1252"),
    "brackets": b"(1, 1)\n[1,2,2,3,5]\n{1 2 3 3}\n",
    "quoted": b'"1","1"\n"1,2,2,3,5"\n"1";"2";"3";"3"\n',
    "trailing cells": b"1,1,,,\n1,2,2,3,5\n,,,,\n1,2,3,3,\n",
    "floats": b"1.0 1.00\n1.0,2.0,2.0,3.0,5.0\n1 2 3 +3\n",
}


def answers(game, data, notes=None, **options):
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return list(batch(game, stream, options={"note": (notes if notes is not None else []).append, **options}))


@pytest.fixture(params=["compiled", "one by one", "tiny chunks"])
def path(request, monkeypatch):
    if request.param == "compiled":
        request.getfixturevalue("compiled_reader")
    if request.param == "tiny chunks":
        monkeypatch.setattr(source, "CHUNK_BYTES", 5)


@pytest.mark.parametrize("name", MESSY)
def test_messy_files_read_like_a_clean_one(name, path):
    assert answers("permutation", MESSY[name]) == ["P1", "P2", "P1"]


def test_messy_judge_file(path):
    text = 'Test data\r\n2,,\r\n# first\r\n"2"\r\n[1;1]\r\n\r\n3.0\t2,2\xa03'
    notes = []
    assert answers("permutation", text.encode("utf-16"), notes, contest=True) == ["P1", "P2"]
    assert notes == ["the input, line 1: skipped the title 'Test data'"]


@pytest.mark.parametrize(
    ("game", "text", "options", "message"),
    [
        ("permutation", "1\n\n1 7 1 1 1", {}, "line 3: value 7 at position 2 is outside 1..5 (the array has 5"),
        ("permutation", "1 2 x\n1", {}, "line 1: expected a whole number for values, found 'x'"),
        ("permutation", "1\nwords", {}, "line 2: expected a whole number"),
        ("permutation", "words", {}, "line 1: expected whole numbers, found 'words'"),
        ("permutation", "1\n1 1.5", {}, "line 2: expected a whole number for values, found '1.5'"),
        ("permutation", "1\n1,,1", {}, "line 2: '1,,1' has an empty cell"),
        ("permutation", ",1,1", {}, "line 1: ',1,1' has an empty cell"),
        ("permutation", "1\n1,#N/A,1", {}, "line 2: '1,#N/A,1' is a spreadsheet's error"),
        ("permutation", "NaN,1\n1", {}, "line 1: expected a whole number"),
        ("reduction", '"1,200","7" a=1 b=1', {}, "thousands separator"),
        ("reduction", "1\xa0200;7 a=1 b=1", {}, "thousands separator"),
        ("permutation", "1\n[1 1", {}, "line 2: a closing ']' is missing"),
        ("permutation", "1\n[]\n1", {}, "line 2: the array is empty"),
        ("permutation", "1\n[1] [1]", {}, "line 2: position 1 of values must be a whole number"),
        ("permutation", "1 4294967297", {}, "value 4294967297"),
        ("permutation", "1 18446744073709551617", {}, "value 18446744073709551617"),
        ("permutation", "2\n2\n1 1\n1\n1\n", {}, "add --contest"),
        ("reduction", "1,000 a=1 b=1", {}, "thousands separator"),
        ("reduction", "1,5;2,5 a=1 b=1", {}, "a decimal or a thousands"),
        ("reduction", "1 2 a=1 b=1\n1 2 a=1", {}, "line 2: missing parameter b"),
        ("reduction", "1 2 a=1 b=1\n1 2 3 4", {}, "line 2: missing parameter a"),
        ("reduction", "1 a=1 b=1\n a=1 b=1", {}, "line 2: missing input values"),
        ("reduction", "2 3 2\n1 2\n", {}, "add --contest"),
        ("palindrome", "ab\na#b", {}, "line 2: '#' at position 2"),
        ("palindrome", "ab cd", {}, "line 1: a space"),
        ("palindrome", b"ab\n\xe9", {}, "line 2: byte 0xE9 is not UTF-8"),
        ("permutation", "1\n3\n1\n1\n9\n", {"contest": True}, "line 5: value 9 at position 3"),
        ("permutation", "1\n3\n1\n1\nx\n", {"contest": True}, "line 5: expected a whole number"),
        ("permutation", "2\n1\n1\n", {"contest": True}, "line 3: the file ends after 1 case, but T is 2"),
        ("permutation", "1\n3\n1 1\n", {"contest": True}, "values[n] needs 3 values, found 2"),
        ("permutation", "1\n1\n1\n\n1\n", {"contest": True}, "line 5: expected the end of the file"),
        ("permutation", "1\n0\n", {"contest": True}, "line 2: the array is empty"),
        ("permutation", "1\n-1\n", {"contest": True}, "line 2: values[n] cannot have the length -1"),
        ("permutation", "1\n99999999999999\n1", {"contest": True}, "needs 99,999,999,999,999 values, found 1"),
        ("permutation", "", {"contest": True}, "expected T"),
        ("reduction", "1 1 1\n1\n1 0 1\n1\n", {"contest": True}, "line 3: a is 0"),
        ("reduction", "1 1 1\n1\n1 1", {"contest": True}, "line 3: the file ends in case 2"),
        ("palindrome", "1\n3 ab", {"layout": "T n letters[n]"}, "line 2: 'ab' has 2 characters, but 3"),
        ("permutation", "1", {"layout": "T values[n]"}, "n must be read"),
        ("permutation", "1", {"layout": "T n value[n]"}, "value is no input"),
        ("reduction", "1 1", {"layout": "n values[n]"}, "missing parameter a"),
    ],
)
def test_bad_input_is_named(game, text, options, message, path):
    with pytest.raises(InputError, match=re.escape(message)):
        answers(game, text, **options)


def test_a_length_that_the_file_cannot_hold_is_refused_at_once(file):
    with pytest.raises(InputError, match=r"big.in, line 2: .* more than the file can hold"):
        list(batch("permutation", file("1\n1000000000000\n1 2\n", "big.in"), options={"contest": True}))


def test_a_judge_file_that_also_reads_as_lines_gets_a_note():
    notes = []
    assert answers("permutation", "1\n1\n1\n", notes) == ["P2"] * 3
    assert "--contest" in notes[0]


def spaced(values):
    return " ".join(map(str, values))


arrays = st.integers(1, 9).flatmap(lambda n: st.lists(st.integers(1, n), min_size=n, max_size=n))
positive = st.integers(1, 6) | st.sampled_from([2**31, 2**32 + 1, 10**18 - 1, 2**63, 2**64 + 1])


@pytest.mark.usefixtures("compiled_reader")
@given(st.lists(arrays, min_size=1, max_size=8))
def test_batch_of_permutation_equals_solve(cases):
    wanted = [solve("permutation", values).answer for values in cases]
    assert answers("permutation", "\n".join(map(spaced, cases))) == wanted
    text = f"{len(cases)}\n" + "".join(f"{len(values)}\n{spaced(values)}\n" for values in cases)
    assert answers("permutation", text, contest=True) == wanted


@pytest.mark.usefixtures("compiled_reader")
@given(st.lists(st.tuples(st.lists(positive, min_size=1, max_size=6), positive, positive), min_size=1, max_size=5))
def test_batch_of_reduction_equals_solve(cases):
    wanted = [solve("reduction", values, a=a, b=b).answer for values, a, b in cases]
    assert answers("reduction", "".join(f"{spaced(v)} a={a} b={b}\n" for v, a, b in cases)) == wanted
    assert (
        answers("reduction", "".join(f"{len(v)} {a} {b}\n{spaced(v)}\n" for v, a, b in cases), contest=True) == wanted
    )
    text = "".join(f"{b} {len(v)} {spaced(v)} {a} " for v, a, b in cases)
    assert answers("reduction", text, layout="b n values[n] a") == wanted


letters = st.sampled_from(["abcAB", "aAßẞsſσςΣK\u212a", ["e", "é", "e\u0301", "\u1100", "\u1161", "가", "İ", "\u0958"]])


@pytest.mark.usefixtures("compiled_reader")
@given(letters.flatmap(lambda pool: st.lists(st.lists(st.sampled_from(pool), min_size=1).map("".join), min_size=1)))
def test_batch_of_palindrome_equals_solve(cases):
    wanted = [solve("palindrome", rack).answer for rack in cases]
    assert answers("palindrome", "\n".join(cases)) == wanted
    assert answers("palindrome", spaced([len(cases), *cases]), contest=True) == wanted


def test_an_empty_list_is_blamed_on_the_line_of_its_length():
    with pytest.raises(InputError, match="line 2: the array is empty"):
        answers("permutation", "2\n0\n1\n1\n", contest=True)
