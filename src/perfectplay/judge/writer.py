"""Writing cases in a layout."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.layout import Item, Layout, Quantity
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief


def write_cases(layout: Layout, cases: Sequence[Case]) -> str:
    count = f"{len(cases)}\n" if layout.counted else ""
    return count + "".join(_write_case(layout, case) for case in cases)


def _write_case(layout: Layout, case: Case) -> str:
    known = dict(case)
    for item in layout.items:
        _measure(layout, item, known.get(item.name), item.lengths, known)
    lines: list[list[str]] = []
    line_is_open = False
    for item in layout.items:
        value = known.get(item.name, 0)
        own_lines, shares_line = item.shape.lines(value), item.shape.shares_line(value)
        if not item.shape.numeric:
            _require_tokens(layout, item, value, own_lines)
        if shares_line and line_is_open and not item.starts_line:
            lines[-1] += own_lines[0]
        else:
            lines += own_lines
        line_is_open = shares_line
    return "".join(" ".join(line) + "\n" for line in lines)


def _measure(layout: Layout, item: Item, value: Any, lengths: tuple[Quantity, ...], known: dict[str, Any]) -> None:
    """Add to `known` the names in an item's lengths."""
    if not lengths:
        return
    if not _solve(lengths[0], len(value), known):
        whole = known[item.name]
        hint = "" if value is whole else ". A layout's rows have one length: give a graph as its edges"
        raise InputError(f"the layout {layout.text!r} cannot hold {item.name}={brief(whole)}{hint}")
    if len(lengths) > 1:
        for row in value:
            _measure(layout, item, row, lengths[1:], known)


def _solve(length: Quantity, size: int, known: dict[str, Any]) -> bool:
    """Set the names that are not yet known so that the length is `size`; say whether it then is."""
    for name in sorted(length.names - known.keys()):
        others = dict.fromkeys(length.names, 0) | known
        at_zero = length.value(others | {name: 0})
        slope = length.value(others | {name: 1}) - at_zero
        known[name] = (size - at_zero) // (slope or 1)
    return length.value(known) == size


def _require_tokens(layout: Layout, item: Item, value: Any, lines: list[list[str]]) -> None:
    """A string with a space would be read as two, and an empty one as none, unless its length comes first."""
    for token in chain.from_iterable(lines):
        if token.split() != [token] and (token or not item.lengths):
            raise InputError(f"the layout {layout.text!r} cannot hold {item.name}={brief(value)}")
