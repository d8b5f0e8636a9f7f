"""Many cases at once, as NumPy columns. Whatever is not plainly right is left to the one-case readers."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from perfectplay.formats import digits
from perfectplay.formats.input_stream import Chunk, InputStream
from perfectplay.formats.tokens import Tokens
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array, Lists
from perfectplay.model.layout import Layout
from perfectplay.shapes.brackets import CLOSERS
from perfectplay.shapes.numerals import refuse_mixed_separators, tidy

_ONE_LIST = re.compile(r"(?m)^ *(?:\[([0-9, ]*)\]|\(([0-9, ]*)\)|\{([0-9, ]*)\})(?=[ ,]*$|[ ,]+[A-Za-z])")
_EMPTY_LIST = re.compile(r"[(\[{][ ,]*[)\]}]")


class Columns(NamedTuple):
    """Cases of one list or string each, and a column for each parameter that the file gives."""

    lists: Lists
    parameters: dict[str, Array]


class ColumnBlock(NamedTuple):
    columns: Columns
    tokens: int


def line_columns(source: InputStream, chunk: Chunk, parameters: list[str]) -> Columns | None:
    """Reads a chunk of one input a line, if all its lines end in the same `name=value`s or in none."""
    if not source.numeric:
        return _word_lines(source.text(chunk))
    if parsed := digits.parse(chunk.data, count_lines=True):
        return _number_lines(*parsed, names=[])
    text = _without_punctuation(source.text(chunk))
    if text is None:
        return None
    names = _names_on_every_line(text, parameters) if "=" in text else []
    if names is None:
        return None
    named_lines = text.count("=") // len(names) if names else None
    for name in names:
        text = text.replace(f" {name}=", " ")
    parsed = digits.parse(text.encode(errors="replace"), count_lines=True)
    columns = _number_lines(*parsed, names) if parsed else None
    return columns if columns and named_lines in (None, len(columns.lists.bounds) - 1) else None


def _word_lines(text: str) -> Columns | None:
    strings = text.split()
    is_clean = "\n".join(strings) == text[:-1]
    if strings and (is_clean or strings == [line for line in map(str.strip, text.split("\n")) if line]):
        return Columns(_string_lists(strings), {})
    return None


def _number_lines(values: Array, line_ends: Array, names: list[str]) -> Columns | None:
    if not len(values):
        return None
    bounds = np.concatenate(([0], line_ends))
    is_new = np.concatenate(([True], bounds[1:] != bounds[:-1]))  # A blank line repeats a bound.
    return _columns(values, bounds[is_new], [], names)


def _without_punctuation(text: str) -> str | None:
    """Removes commas, and the brackets round a whole list. Returns None if the text is in doubt."""
    try:
        text = tidy(text)
        refuse_mixed_separators(text)
    except InputError:
        return None
    if any(opener in text for opener in CLOSERS):
        if _EMPTY_LIST.search(text):
            return None
        text = _ONE_LIST.sub(r"\1\2\3", text)
    return text.replace(",", " ")


def _names_on_every_line(text: str, parameters: list[str]) -> list[str] | None:
    """The order of the parameters, if every line that has one ends in all of them in that order."""
    end = text.find("\n", text.find("="))
    names = re.findall(r" (\w+)=", text[text.rfind("\n", 0, end) + 1 : end])
    if not names or sorted(names) != sorted(parameters):
        return None
    ending = " " + " +".join(f"{name}=[0-9]+" for name in names) + " *\n"
    return names if text.count("=") == len(re.findall(ending, text)) * len(names) else None


class FlatLayout(NamedTuple):
    """A layout of single numbers around one list or string."""

    before: list[str]
    after: list[str]
    length: str | None
    """The name in `before` that gives the length of the list."""


def flat_layout_of(layout: Layout, name: str) -> FlatLayout | None:
    names = [item.name for item in layout.items]
    if name not in names or layout.closing or len(layout.body) != len(names) or layout.shared:
        return None
    at = names.index(name)
    lengths = [length.text for length in layout.items[at].lengths]
    if sum(len(item.lengths) for item in layout.items) > len(lengths) or not set(lengths) <= set(names[:at]):
        return None
    return FlatLayout(names[:at], names[at + 1 :], lengths[0] if lengths else None)


def layout_columns(tokens: Tokens, flat: FlatLayout, most: int) -> ColumnBlock | None:
    """Reads up to `most` whole cases from the window, without taking their tokens."""
    fixed = len(flat.before) + len(flat.after)
    if not tokens.source.numeric:
        return _string_columns(tokens, flat, most) if tokens.fill(fixed + 1) else None
    if flat.length is None or not tokens.fill(fixed) or isinstance(tokens.window, list):
        return None
    offset = flat.before.index(flat.length)
    first = fixed + int(tokens.window[tokens.at + offset])
    if not tokens.could_hold(first) or not tokens.fill(first) or isinstance(tokens.window, list):
        return None
    window = tokens.window[tokens.at :]
    if 2 * first < len(window):
        scanned = tokens.scanner.case_bounds(window, offset, fixed) if tokens.scanner else None
        bounds = (_case_bounds(window, offset, fixed) if scanned is None else scanned)[: min(most, len(window)) + 1]
    else:  # One long case fills most of the window.
        bounds = np.array([0, first])
    return ColumnBlock(_columns(window[: bounds[-1]], bounds, flat.before, flat.after), int(bounds[-1]))


def _case_bounds(window: Array, offset: int, fixed: int) -> Array:
    """Finds where each whole case starts, and where the last one ends."""
    following = window[offset:] + np.arange(fixed, fixed + len(window) - offset, dtype=window.dtype)
    # Each length says where the next case starts. A list that feeds itself follows that chain in C.
    starts = [0]
    with suppress(IndexError):
        starts.extend(map(following.data.__getitem__, starts))
    if starts[-1] > len(window):
        starts.pop()
    return np.fromiter(starts, np.int64, len(starts))


def _columns(values: Array, bounds: Array, before: list[str], after: list[str]) -> Columns:
    """Split cases that lie end to end into their single numbers and their list."""
    places = {name: bounds[:-1] + at for at, name in enumerate(before)}
    places |= {name: bounds[1:] - len(after) + at for at, name in enumerate(after)}
    singles = {name: values.take(place).astype(np.int64) for name, place in places.items()}
    if len(bounds) == 2:
        values = values[len(before) : len(values) - len(after)]
    elif places:
        keep = np.ones(len(values), bool)
        for place in places.values():
            keep[place] = False
        values = values[keep]
    return Columns(Lists(values, bounds - len(places) * np.arange(len(bounds))), singles)


def _string_columns(tokens: Tokens, flat: FlatLayout, most: int) -> ColumnBlock | None:
    if flat.after or flat.before != ([flat.length] if flat.length else []):
        return None
    width = len(flat.before) + 1
    taken = width * min(most, tokens.left // width)
    window: Any = tokens.window[tokens.at : tokens.at + taken]
    strings = window[width - 1 :: width]
    if flat.length and window[::2] != list(map(str, map(len, strings))):
        return None
    return ColumnBlock(Columns(_string_lists(strings), {}), taken)


def _string_lists(strings: list[str]) -> Lists:
    text = "\n".join(strings) + "\n"
    points = np.frombuffer(text.encode(), np.uint8) if text.isascii() else _code_points(text)
    ends = points == ord("\n")
    bounds = np.concatenate(([0], np.flatnonzero(ends) - np.arange(len(strings))))
    return Lists(points[~ends], bounds)


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")
