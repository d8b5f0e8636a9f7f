"""Whatever is typed for a value, a layout or a range gives a result or an InputError. `make fuzz` runs it at length."""

import io
import os
from contextlib import suppress
from random import Random

from perfectplay import InputError
from perfectplay.api.find import find_rules
from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.layouts import layout_of
from perfectplay.formats.line_reader import LineReader
from perfectplay.formats.ranges import CaseRanges, read_ranges
from perfectplay.formats.reader import LayoutReader
from perfectplay.formats.values import read_fields, read_line, read_tokens

INPUTS = int(os.environ.get("PERFECTPLAY_FUZZ", "3000"))
PIECES = [
    *"0123456789,,,   ..--+*/=()[]{}[]\"';#\t\n\\_",
    *(
        "..",
        "n",
        "a",
        "b",
        "k",
        "s",
        "T",
        "values",
        "a=",
        "n=",
        "k=",
        "rows",
        "[*]",
        "(a b)",
        "[n]",
        "[2]",
        "1,500",
        "1e5",
        "true",
    ),
    *("\0", "\xa0", "é", "²", "٣", "\ud800", "\u2212", "9" * 30, "9" * 5000, "(" * 300, "-" * 3000, "n+" * 2000),
]


def mixed(n: int, s: str, *, k: bool = False): ...
def nested(rows: tuple[tuple[int, int], ...], a: tuple[str, ...]): ...
def bare(a, b): ...


def attempts(rules, text):
    def source():
        return InputStream(io.BytesIO(text.encode(errors="replace")), "fuzz", rules.is_all_numbers, tell=len)

    return [
        lambda: read_tokens(rules, text.split(" ")),
        lambda: read_line(rules, text),
        lambda: read_fields(rules, dict.fromkeys(rules.arguments, text)),
        lambda: CaseRanges(rules, read_ranges(rules, text.split(" "))),
        lambda: layout_of(rules, text),
        lambda: layout_of(rules, f"n {rules.inputs[0].name}[{text}]"),
        lambda: list(LineReader(rules, source(), {}, one=len).read()),
        lambda: list(LayoutReader(rules, source(), {}, one=len).read(layout_of(rules))),
    ]


def test_no_traceback():
    rng = Random(0)
    games = [find_rules(game) for game in ("reduction", "wythoff", "palindrome", mixed, nested, bare)]
    results = 0
    for _ in range(INPUTS):
        text = "".join(rng.choices(PIECES, k=rng.randint(0, 9)))
        for attempt in attempts(rng.choice(games), text):
            with suppress(InputError):
                attempt()
                results += 1
    assert results > INPUTS // 4
