"""Writing cases in a layout."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from perfectplay.model.domain import Span
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Scope, columns_of
from perfectplay.model.limits import CASES, Limits, Totals
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief


def write_cases(layout: Layout, cases: Sequence[Case], limits: Limits | None = None) -> str:
    """Writes a judge's file. The cases must agree in what the layout has them share."""
    head, bodies = "", dict[int, str]()
    for case in cases:
        if id(case) not in bodies:  # A full file repeats a few cases.
            scope = _scope(layout, case, limits)
            head = head or _written(layout, layout.head, scope, len(cases))
            bodies[id(case)] = _written(layout, layout.body, scope)
    if not cases:
        head = _written(layout, layout.head, {})
    closing = " ".join(layout.closing) + "\n" if layout.closing else ""
    return head + "".join(bodies[id(case)] for case in cases) + closing


def in_files(layout: Layout, cases: Sequence[Case], limits: Limits, most: int) -> Iterator[list[int]]:
    """Shares cases out among files of at most `most`, which keep the limits. Yields the indexes of each file's."""
    most = min(most, limits.span(CASES, {}, Span(1)).high)
    for group in with_shared_values(layout, cases, limits):
        file: list[int] = []
        totals = Totals(limits)
        for at in group:
            scope = limits.scope(cases[at]) if limits.sums else {}
            if len(file) == most or not _fits(totals, scope):
                yield file
                file, totals = [], Totals(limits)
                totals.add(scope)
            file.append(at)
        yield file


def with_shared_values(layout: Layout, cases: Sequence[Case], limits: Limits) -> list[list[int]]:
    """Groups the indexes of the cases that agree in all that a file holds only once."""
    groups: dict[tuple[Any, ...], list[int]] = {}
    last_values, group = None, list[int]()
    for at, case in enumerate(cases):
        scope = _scope(layout, case, limits) if layout.shared else case
        values = tuple(scope.get(name) for name in layout.shared)
        if values != last_values:  # Comparing the same long list is quick, and hashing it is not.
            last_values, group = values, groups.setdefault(values, [])
        group.append(at)
    return list(groups.values())


def looks_like_the_closing(layout: Layout, case: Case, limits: Limits) -> bool:
    """Whether a reader would take the start of a case for the text that closes the file."""
    scope = _scope(layout, case, limits)
    lines = (line for item in layout.body for line in _lines(layout, item, scope))
    tokens = tuple(islice(chain.from_iterable(lines), len(layout.closing)))
    return tokens == layout.closing[: len(tokens)]


def lines_of(items: Sequence[Item]) -> list[list[Item]]:
    """Groups the items that are written together: a run of single values, columns side by side, or one list."""
    runs: list[list[Item]] = []
    for item in items:
        if runs and _continues(runs[-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def _continues(run: Sequence[Item], item: Item) -> bool:
    """Whether an item joins a run. A string has a line of its own, unless there are fixed words beside it."""
    if item.columns:
        return item.columns == run[-1].columns
    if item.starts_line or item.lengths or run[-1].lengths:
        return False
    return any(one.words for one in (*run, item)) or (run[-1].is_single and item.is_single)


def _fits(totals: Totals, scope: Scope) -> bool:
    try:
        totals.add(scope)
    except InputError:
        return False
    return True


def _written(layout: Layout, items: Sequence[Item], scope: Scope, count: int = 0) -> str:
    lines: list[list[str]] = []
    for run in lines_of(items):
        line_is_open, has_words = False, any(item.words for item in run)
        for item in run:
            shares_line = not item.columns and (has_words or item.shape.shares_line(scope.get(item.name, 0)))
            own_lines = [[str(count)]] if item.counts_cases else _lines(layout, item, scope)
            if shares_line and line_is_open:
                lines[-1] += own_lines[0]
            else:
                lines += own_lines
            line_is_open = shares_line
    return "".join([" ".join(line) + "\n" for line in lines])


def _scope(layout: Layout, case: Case, limits: Limits | None) -> Scope:
    if limits and layout is limits.layout:
        scope = limits.scope(case)
        if all(item.name in scope for item in layout.items):
            return scope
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
    if item.columns:
        columns = columns_of(layout, item)
        if item is not columns[0]:
            return []
        count = item.lengths[0].value(scope)
        return list(map(list, zip(*(_column(layout, one, scope, count) for one in columns), strict=True)))
    if item.words:
        return [list(item.words)]
    value = scope.get(item.name, 0)
    _require_tokens(layout, item, value)
    if OWN_LENGTH in item.lengths:
        return [[str(len(row)), *chain.from_iterable(item.shape.lines((row,)))] for row in value]
    return item.shape.lines(value)


def _column(layout: Layout, item: Item, scope: Scope, count: int) -> Iterable[str]:
    if item.words:
        return [" ".join(item.words)] * count
    value = scope[item.name]
    _require_tokens(layout, item, value)
    return value if isinstance(value, str) else chain.from_iterable(item.shape.lines(value))


def _require_tokens(layout: Layout, item: Item, value: Any) -> None:
    """Refuses a string that would not be read back: one with a space, or an empty one without a length."""
    for token in item.shape.texts(value):
        if token.split() != [token] and (token or not item.lengths):
            raise InputError(f"the layout {layout.text!r} cannot hold {item.name}={brief(value)}")
