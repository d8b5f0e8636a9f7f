"""How a board draws a value that has no declared shape: for what it looks like."""

from itertools import count
from typing import Any

from perfectplay.model.board import Caption, GridPanel, Network, Panel, Row
from perfectplay.model.wording import brief
from perfectplay.shapes.unknown import show

LONGEST_CARD = 12
SHORT_WORD = 5


def is_a_number(value: Any) -> bool:
    return type(value) is int


def are_numbers(value: Any) -> bool:
    return isinstance(value, tuple) and all(map(is_a_number, value))


def panels_by_looks(name: str, value: Any, are_heaps: bool, keeps_its_length: bool) -> list[Panel]:
    """Chooses panels for a value. The two flags say what play does to it."""
    if isinstance(value, str):
        return [Row(name, tuple(value), "letters")]
    if isinstance(value, frozenset) and all(map(is_a_number, value)):
        return [Row(name, tuple(map(brief, sorted(value))), "cards")]
    if not isinstance(value, tuple):
        return [Caption(name, show(value))]
    if are_numbers(value):
        return [Row(name, tuple(map(brief, value)), "heaps" if are_heaps else "cards")]
    if _is_a_grid(value) and (keeps_its_length or isinstance(value[0], str)):
        return [GridPanel(name, tuple(tuple(map(str, row)) for row in value))]
    if _is_only_nesting(value):
        return [Network(name, _edges_in(value), kind="unnumbered tree")]
    if all(map(_is_a_grid, value)):
        return [panel for part in value for panel in panels_by_looks(name, part, are_heaps, True)]
    cards = tuple(item if isinstance(item, str) else show(item, ",") for item in value)
    return [Row(name, cards, "cards") if max(map(len, cards)) <= LONGEST_CARD else Caption(name, show(value))]


def panel_of_text(text: str, was_a_grid: bool) -> Panel:
    """Chooses a panel for the text that a `show` hook returns. A grid stays one as its rows shrink."""
    rows = [tuple(line.split() if " " in text else line) for line in text.split("\n")]
    are_short = any(rows) and all(len(word) <= SHORT_WORD for row in rows for word in row)
    are_even = len(set(map(len, rows))) == 1
    is_prose = any(word.isalpha() and len(word) > 1 for row in rows for word in row)
    if not are_short or any(sign in text for sign in ":="):
        return Caption("", text)
    if len(rows) > 1 and are_even:
        return GridPanel("", tuple(rows))
    if is_prose or (len(rows) > 1 and " " in text and not was_a_grid):
        return Caption("", text)
    if len(rows) > 1 or was_a_grid:
        return GridPanel("", tuple(rows))
    return Row("", rows[0], "cards" if " " in text else "letters")


def _is_a_grid(value: Any) -> bool:
    if not isinstance(value, tuple) or not value or not all(isinstance(row, str) or are_numbers(row) for row in value):
        return False
    widths = set(map(len, value))
    are_pairs = widths == {2} and not isinstance(value[0], str) and len(value) != 2
    return len(widths) == 1 and min(widths) > 1 and not are_pairs


def _is_only_nesting(value: Any) -> bool:
    return isinstance(value, tuple) and all(map(_is_only_nesting, value))


def _edges_in(tree: tuple[Any, ...]) -> tuple[tuple[int, int], ...]:
    numbers, waiting, edges = count(2), [(1, tree)], []
    for vertex, children in waiting:
        for child in children:
            waiting.append((next(numbers), child))
            edges.append((vertex, waiting[-1][0]))
    return tuple(edges)
