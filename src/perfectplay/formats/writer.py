"""Writing cases in a layout."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from perfectplay.model.domain import Span
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Scope
from perfectplay.model.limits import CASES, Limits, Totals
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief


def write_cases(layout: Layout, cases: Sequence[Case], limits: Limits | None = None) -> str:
    if limits and layout == limits.layout:
        cases = list(map(limits.scope, cases))
    count = f"{len(cases)}\n" if layout.counted else ""
    return count + "".join(_write_case(layout, case) for case in cases)


def in_files(cases: Sequence[Case], limits: Limits, most: int) -> Iterator[slice]:
    """Splits cases into runs of at most `most`, each of which keeps the limits on one file."""
    most = min(most, limits.span(CASES, {}, Span(1)).high)
    first, totals = 0, Totals(limits)
    for at, case in enumerate(cases):
        scope = limits.scope(case) if limits.sums else {}
        if at - first == most or not _fits(totals, scope):
            yield slice(first, at)
            first, totals = at, Totals(limits)
            totals.add(scope)
    if cases:
        yield slice(first, len(cases))


def lines_of(layout: Layout) -> list[list[Item]]:
    """Groups the items that are written together: a run of single numbers, columns side by side, or one list."""
    runs: list[list[Item]] = []
    for earlier, item in zip((None, *layout.items), layout.items, strict=False):
        is_column = earlier and item.columns and item.columns == earlier.columns
        is_in_a_run = earlier and earlier.is_single and item.is_single and not item.starts_line
        if is_column or is_in_a_run:
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def _fits(totals: Totals, scope: Scope) -> bool:
    try:
        totals.add(scope)
    except InputError:
        return False
    return True


def _write_case(layout: Layout, case: Case) -> str:
    scope = _measured(layout, case)
    lines: list[list[str]] = []
    line_is_open = False
    for item in layout.items:
        value = scope.get(item.name, 0)
        shares_line = item.shape.shares_line(value)
        own_lines = _lines(layout, item, scope)
        if shares_line and line_is_open and not item.starts_line:
            lines[-1] += own_lines[0]
        else:
            lines += own_lines
        line_is_open = shares_line
    return "".join(" ".join(line) + "\n" for line in lines)


def _measured(layout: Layout, case: Case) -> Scope:
    try:
        scope = layout.measure(case)
        for item in layout.items:  # Where two names share one length, any way to share it will do.
            for length in item.lengths:
                scope |= dict.fromkeys(sorted(length.names - scope.keys())[1:], 1)
        return layout.measure(scope)
    except InputError as error:
        hint = ". For rows of different lengths, write [*]" if error.index is not None else ""
        whole = brief(case[error.name or ""])
        raise InputError(f"the layout {layout.text!r} cannot hold {error.name}={whole}: {error}{hint}") from None


def _lines(layout: Layout, item: Item, scope: Scope) -> list[list[str]]:
    value = scope.get(item.name, 0)
    lines = item.shape.lines(value)
    _require_tokens(layout, item, value)
    if item.columns:
        columns = (other.shape.lines(scope[other.name]) for other in layout.items if other.columns == item.columns)
        rows = zip(*map(chain.from_iterable, columns), strict=True)
        return list(map(list, rows)) if item.name == item.columns[0] else []
    if OWN_LENGTH in item.lengths:
        return [[str(len(row)), *chain.from_iterable(item.shape.lines((row,)))] for row in value]
    return lines


def _require_tokens(layout: Layout, item: Item, value: Any) -> None:
    """Refuses a string that would not be read back: one with a space, or an empty one without a length."""
    for token in item.shape.texts(value):
        if token.split() != [token] and (token or not item.lengths):
            raise InputError(f"the layout {layout.text!r} cannot hold {item.name}={brief(value)}")
