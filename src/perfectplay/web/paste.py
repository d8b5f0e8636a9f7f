"""What a pasted text stands for: a judge's input, an article's example, or only the value of its field."""

import io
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


class Pasted(NamedTuple):
    case: Case
    later_cases: int = 0


def read_pasted(rules: Rules, text: str, field: str = "") -> Pasted | None:
    """Returns the first case of a text, or None if the text is only a value for the field that it was pasted into."""
    is_a_value = bool(field) and _is_a_value(rules, text, field)
    try:
        if is_in_notation(text) and "=" not in "".join(rules.alphabets.values()):
            return Pasted(rules.complete(read_line(rules, " ".join(text.split()))))
        return None if is_a_value and "\n" not in text.strip() else _in_the_layout(rules, text)
    except InputError:
        if is_a_value:
            return None
        raise


def _is_a_value(rules: Rules, text: str, field: str) -> bool:
    """Whether a field can hold the text. A flat list may stand in a row or in a column, but not in both."""
    lines = text.strip().splitlines()
    if rules.argument(field).shape.depth < 2 and len(lines) > 1 and any(len(line.split()) > 1 for line in lines):
        return False
    with suppress(InputError):
        return bool(read_fields(rules, {field: text}))
    return False


def _in_the_layout(rules: Rules, text: str) -> Pasted:
    """Reads a judge's input, with or without the number of cases and the closing text."""
    layout, faults, misfits = layout_of(rules, None, {}), list[InputError](), list[InputError]()
    bare = replace(layout, head=tuple(item for item in layout.head if not item.counts_cases), closing=())
    for form, may_be_many in _forms(layout, bare):
        try:
            cases = _cases_in(rules, text, form)
        except InputError as error:
            misfits.append(error)
            continue
        if cases and (may_be_many or len(cases) == 1) and not (faults and form is bare):
            try:
                Game(rules, cases[0]).require_valid(cases[0])
            except InputError as error:
                faults.append(error)
            else:
                return Pasted(cases[0], len(cases) - 1)
    opens_with_a_count = layout.counted and len(text.strip().partition("\n")[0].split()) == 1
    no_input = InputError(f"that is no input in the layout {layout.text!r}")
    raise next(chain(faults, misfits[-2:] if opens_with_a_count else misfits, [no_input]))


def _forms(layout: Layout, bare: Layout) -> Iterator[tuple[Layout, bool]]:
    """Yields the ways to read a text, the likeliest first, each with whether it may hold several cases."""
    yield bare, False
    if layout.has_many_cases:
        yield layout, True
    yield bare, True


def _cases_in(rules: Rules, text: str, layout: Layout) -> list[Case]:
    stream = io.BytesIO(text.encode(errors="replace"))
    source = InputStream(stream, "the pasted text", is_numeric(rules, layout), _refuse)
    return list(chain.from_iterable(LayoutReader(rules, source, {}, lambda case: case).read(layout)))


def _refuse(doubt: str) -> None:
    raise InputError(doubt)
