"""What a pasted text stands for: a judge's input, an article's example, or only the value of its field."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.layouts import is_numeric, layout_of
from perfectplay.formats.notation import is_in_notation
from perfectplay.formats.reader import LayoutReader
from perfectplay.formats.values import read_fields, read_line
from perfectplay.model.errors import InputError
from perfectplay.model.game import Game
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case, Rules

_HEADING = r"(?im)^[^\S\n]*(?:sample )?(?:{})(?: ?#?\d+)?(?::\s*|\s*?(?:copy)?[^\S\n]*(?:\n|\Z))(?:copy\s*\n)?"
_INPUT, _OUTPUT = re.compile(_HEADING.format("input")), re.compile(_HEADING.format("output|explanation"))
_TITLE = re.compile(r"(?i)\s*(?:(?:example|sample)s?(?: ?#?\d+)?:?\s*)?")


class Pasted(NamedTuple):
    case: Case
    """The values that the text gives."""
    later_cases: int = 0


def read_pasted(rules: Rules, text: str, field: str = "") -> Pasted | None:
    """Returns the first case of a text, or None if the text is only a value for the field that it was pasted into."""
    title, *samples = _INPUT.split(text)
    if samples and "\n" in text.strip() and _TITLE.fullmatch(title):
        first = _under_a_heading(rules, _OUTPUT.split(samples[0])[0].strip())
        return Pasted(first.case, first.later_cases + len(samples) - 1)
    is_a_value = bool(field) and _is_a_value(rules, text, field)
    is_named = _is_named(rules, text)
    if is_a_value and not is_named and not _may_be_a_file(rules, text, field):
        return None
    try:
        pasted = _in_notation(rules, text) if is_named else _in_the_layout(rules, text)
    except InputError:
        if is_a_value:
            return None
        raise
    if is_a_value and not is_named and rules.argument(field).shape.depth == 1 and _is_a_column_of_numbers(text):
        raise InputError(f"that may be {field} in a column, or a judge's input. Put {field} on one line")
    return pasted


def _under_a_heading(rules: Rules, text: str) -> Pasted:
    """Reads a statement's sample. Several lines without names are a judge's file."""
    if _is_named(rules, text) or _is_bracketed(text) or "\n" not in text:
        return _in_notation(rules, f"Input: {text}")
    return _in_the_layout(rules, text)


def _is_named(rules: Rules, text: str) -> bool:
    return is_in_notation(text) and "=" not in "".join(rules.alphabets.values())


def _is_a_value(rules: Rules, text: str, field: str) -> bool:
    """Whether a field can hold the text. Of several lines without brackets, each must be one item of a list."""
    lines = sum(1 for line in text.splitlines() if line.strip())
    with suppress(InputError):
        for value in read_fields(rules, {field: text}).values():
            return lines == 1 or _is_bracketed(text) or (isinstance(value, tuple) and len(value) == lines)
    return False


def _may_be_a_file(rules: Rules, text: str, field: str) -> bool:
    return "\n" in text.strip() and not _is_bracketed(text) and field in layout_of(rules, None, {}).names


def _is_bracketed(text: str) -> bool:
    return text.lstrip().startswith(tuple("[({"))


def _is_a_column_of_numbers(text: str) -> bool:
    return all(line.strip().lstrip("-").isdigit() for line in text.strip().splitlines())


def _in_notation(rules: Rules, text: str) -> Pasted:
    given = read_line(rules, " ".join(text.split()))
    rules.complete(given)  # Raises for a value that is missing.
    return Pasted(given)


def _in_the_layout(rules: Rules, text: str) -> Pasted:
    """Reads one bare case, or else a whole file. The first reading that the game allows counts."""
    layout, lines = layout_of(rules, None, {}), text.strip().splitlines()
    bare = replace(layout, head=tuple(item for item in layout.head if not item.counts_cases), closing=())
    refused, unread = list[InputError](), list[InputError]()
    for form, body, counts in _readings(layout, bare, lines):
        try:
            cases = _cases_in(rules, body, form)
        except InputError as error:
            unread.append(InputError(f"{error} (the layout is {layout.text!r})"))
            continue
        if len(cases) in counts:
            try:
                Game(rules, cases[0]).require_valid(cases[0])
            except InputError as error:
                refused.append(error)
            else:
                return Pasted({name: cases[0][name] for name in layout.names}, len(cases) - 1)
    if layout.counted and lines and len(lines[0].split()) == 1:  # It was more likely meant as a whole file.
        unread.reverse()
    raise next(chain(refused, unread, [InputError(f"that is no input in the layout {layout.text!r}")]))


def _readings(layout: Layout, bare: Layout, lines: list[str]) -> Iterator[tuple[Layout, str, range]]:
    """Yields the ways to read some lines, the likeliest first, each with how many cases it may find."""
    yield bare, "\n".join(lines), range(1, 2)
    if lines[1:] and not layout.counted and re.fullmatch("[1-9][0-9]{0,8}", lines[0].strip()):
        yield bare, "\n".join(["", *lines[1:]]), range(int(lines[0]), int(lines[0]) + 1)
    if lines[1:] and (layout.has_many_cases or len(lines[0].split()) > 1 or len(bare.items) == 1):
        yield layout, "\n".join(lines), range(1, len(lines) + 1)


def _cases_in(rules: Rules, text: str, layout: Layout) -> list[Case]:
    stream = io.BytesIO(text.encode(errors="replace"))
    doubts = list[str]()
    source = InputStream(stream, "the pasted text", is_numeric(rules, layout), doubts.append)
    cases = list(chain.from_iterable(LayoutReader(rules, source, {}, lambda case: case).read(layout)))
    if doubts:
        raise InputError(doubts[0])
    return cases
