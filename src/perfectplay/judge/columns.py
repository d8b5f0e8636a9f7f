"""Many cases at once, as NumPy columns. Whatever is not plainly right is left to the one-case readers."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from perfectplay.judge import digits
from perfectplay.judge.layout import Layout
from perfectplay.judge.tokens import Tokens
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array, Lists
from perfectplay.notation.source import Chunk, Source
from perfectplay.shapes.numerals import tidy

_ONE_LIST = re.compile(r"(?m)^ *(?:\[([0-9, ]*)\]|\(([0-9, ]*)\)|\{([0-9, ]*)\})(?=[ ,]*$|[ ,]+[A-Za-z])")


class Columns(NamedTuple):
    """Cases of one list or string each, and a column for each parameter that the file gives."""

    lists: Lists
    parameters: dict[str, Array]


def line_columns(source: Source, chunk: Chunk, parameters: list[str]) -> Columns | None:
    """A chunk of one input a line, with the same `name=value` at the end of each or of none."""
    if not source.numeric:
        text = source.text(chunk)
        words = text.split()
        plain = "\n".join(words) == text[:-1] or words == [w for w in map(str.strip, text.split("\n")) if w]
        return Columns(_string_lists(words), {}) if plain and words else None
    parsed = digits.parse(chunk.data, count_lines=True)
    names: list[str] = []
    named_lines = 0
    if not parsed:
        try:
            text = tidy(source.text(chunk))
        except InputError:
            return None
        if any(opener in text for opener in "([{"):
            if re.search(r"[(\[{][ ,]*[)\]}]", text):
                return None
            text = _ONE_LIST.sub(r"\1\2\3", text)
        text = text.replace(",", " ")
        if "=" in text:
            end = text.find("\n", text.find("="))
            names = re.findall(r" (\w+)=", text[text.rfind("\n", 0, end) + 1 : end])
            if sorted(names) != sorted(parameters) or not names:
                return None
            named_lines = len(re.findall(" " + " +".join(f"{name}=[0-9]+" for name in names) + " *\n", text))
            if text.count("=") != named_lines * len(names):
                return None
            for name in names:
                text = text.replace(f" {name}=", " ")
        parsed = digits.parse(text.encode(), count_lines=True)
    if not parsed or not len(parsed[0]):
        return None
    values, marks = parsed
    bounds = np.concatenate(([0], marks))
    bounds = bounds[np.concatenate(([True], bounds[1:] != bounds[:-1]))]
    if names and named_lines != len(bounds) - 1:
        return None
    return _columns(values, bounds, [], names)


class Shape(NamedTuple):
    """A layout of single numbers around one list or string."""

    before: list[str]
    after: list[str]
    length: str | None
    """Which of `before` is its length."""


def shape_of(layout: Layout, name: str) -> Shape | None:
    names = [item.name for item in layout.items]
    if name not in names:
        return None
    at = names.index(name)
    lengths = [length.text for length in layout.items[at].lengths]
    if sum(len(item.lengths) for item in layout.items) > len(lengths) or not set(lengths) <= set(names[:at]):
        return None
    return Shape(names[:at], names[at + 1 :], lengths[0] if lengths else None)


def layout_columns(tokens: Tokens, shape: Shape, most: int) -> tuple[Columns, int] | None:
    """Up to `most` whole cases from the window, and how many tokens they take. None is taken yet."""
    fixed = len(shape.before) + len(shape.after)
    if not tokens.source.numeric:
        return _string_columns(tokens, shape, most) if tokens.fill(fixed + 1) else None
    if shape.length is None or not tokens.fill(fixed) or isinstance(tokens.window, list):
        return None
    offset = shape.before.index(shape.length)
    first = fixed + int(tokens.window[tokens.at + offset])
    if not tokens.could_hold(first) or not tokens.fill(first) or isinstance(tokens.window, list):
        return None
    window = tokens.window[tokens.at :]
    bounds = (
        _case_bounds(window, offset, fixed)[: min(most, len(window)) + 1]
        if 2 * first < len(window)
        else np.array([0, first])
    )
    return _columns(window[: bounds[-1]], bounds, shape.before, shape.after), int(bounds[-1])


def _case_bounds(window: Array, offset: int, fixed: int) -> Array:
    """Where each whole case starts, and where the last one ends."""
    following = window[offset:] + np.arange(fixed, fixed + len(window) - offset, dtype=window.dtype)
    # Each length says where the next case starts. A list that feeds itself follows that chain in C.
    starts = [0]
    with suppress(IndexError):
        starts.extend(map(following.data.__getitem__, starts))
    return np.fromiter(starts, np.int64, len(starts) - (starts[-1] > len(window)))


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


def _string_columns(tokens: Tokens, shape: Shape, most: int) -> tuple[Columns, int] | None:
    if shape.after or shape.before != ([shape.length] if shape.length else []):
        return None
    width = len(shape.before) + 1
    taken = width * min(most, tokens.left // width)
    window: Any = tokens.window[tokens.at : tokens.at + taken]
    words = window[width - 1 :: width]
    if shape.length and window[::2] != list(map(str, map(len, words))):
        return None
    return Columns(_string_lists(words), {}), taken


def _string_lists(words: list[str]) -> Lists:
    text = "\n".join(words) + "\n"
    points = np.frombuffer(text.encode(), np.uint8) if text.isascii() else _code_points(text)
    ends = points == 10
    bounds = np.concatenate(([0], np.flatnonzero(ends) - np.arange(len(words))))
    return Lists(points[~ends], bounds)


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")
