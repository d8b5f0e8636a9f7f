"""The lazy built-in functions, and `itertools`. Those that copy their arguments do so at once, as Python's do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any


def each(items: Iterable[Any]) -> Iterator[Any]:
    yield from items


def numbered(iterable: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    yield from enumerate(iterable, start)


def mapped(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        yield function(item)


def starmap(function: Callable[..., Any], items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        yield function(*item)


def filtered(test: Callable[[Any], Any] | None, items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        if item if test is None else test(item):
            yield item


def zip_onto(rows: Iterable[tuple[Any, ...]], column: Iterable[Any], strict: bool) -> Iterator[tuple[Any, ...]]:
    rest = iter(column)
    for row in rows:
        for item in rest:
            yield (*row, item)
            break
        else:
            assert not strict
            return
    if strict:
        assert not any(True for _ in rest)


def zip_two(first: Iterable[Any], second: Iterable[Any], strict: bool) -> Iterator[tuple[Any, Any]]:
    rest = iter(second)
    for one in first:
        for other in rest:
            yield one, other
            break
        else:
            assert not strict
            return
    if strict:
        assert not any(True for _ in rest)


def zip_by_index(first: Sequence[Any], second: Sequence[Any], strict: bool) -> Iterator[tuple[Any, Any]]:
    for i in range(min(len(first), len(second))):
        yield first[i], second[i]
    assert not strict or len(first) == len(second)


def zip_all(columns: Sequence[Sequence[Any]], strict: bool = False) -> Iterator[tuple[Any, ...]]:
    shortest = min((len(column) for column in columns), default=0)
    for at in range(shortest):
        yield tuple(column[at] for column in columns)
    assert not strict or all(len(column) == shortest for column in columns)


def zip_longest(first: Iterable[Any], second: Iterable[Any], *, fillvalue: Any = None) -> Iterator[tuple[Any, Any]]:
    rest = iter(second)
    for one in first:
        yield one, next(rest, fillvalue)
    for other in rest:
        yield fillvalue, other


def chain_two(first: Iterable[Any], second: Iterable[Any]) -> Iterator[Any]:
    yield from first
    yield from second


def chain_all(parts: Iterable[Iterable[Any]]) -> Iterator[Any]:
    for part in parts:
        yield from part


def count(start: int = 0, step: int = 1) -> Iterator[int]:
    while True:
        yield start
        start += step


def repeat(item: Any, times: int | None = None) -> Iterator[Any]:
    done = 0
    while times is None or done < times:
        yield item
        done += 1


def cycle(items: Iterable[Any]) -> Iterator[Any]:
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def accumulate(items: Iterable[Any], func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    rest = iter(items) if initial is None else chain_two((initial,), items)
    for total in rest:
        yield total
        for item in rest:
            total = total + item if func is None else func(total, item)
            yield total


def running_totals(items: Iterable[Any]) -> Iterator[Any]:
    """Stands for `accumulate` on integers."""
    total = 0
    for item in items:
        total += item
        yield total


def pairwise(items: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    rest = iter(items)
    for before in rest:
        for item in rest:
            yield before, item
            before = item


def islice(items: Iterable[Any], start: int, stop: int | None, step: int) -> Iterator[Any]:
    assert start >= 0 and step > 0 and (stop is None or stop >= 0)
    if stop is not None and max(start, stop) == 0:
        return
    for at, item in enumerate(items):
        if at >= start and (at - start) % step == 0:
            yield item
        if stop is not None and at + 1 >= max(start, stop):
            return


def takewhile(test: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        if not test(item):
            return
        yield item


def dropwhile(test: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    is_dropping = True
    for item in items:
        is_dropping = is_dropping and bool(test(item))
        if not is_dropping:
            yield item


def compress(items: Iterable[Any], selectors: Iterable[Any]) -> Iterator[Any]:
    for item, is_selected in zip(items, selectors, strict=False):
        if is_selected:
            yield item


def groupby(iterable: Iterable[Any], key: Any = None) -> Iterator[tuple[Any, Iterator[Any]]]:
    rest = iter(iterable)
    ahead: list[tuple[Any, Any]] = []  # The item that has been read and not yet given out, after its key.
    groups = 0

    def has_more() -> bool:
        if not ahead:
            for item in rest:
                ahead.append((item if key is None else key(item), item))
                break
        return bool(ahead)

    def group(shared: Any, number: int) -> Iterator[Any]:
        while groups == number and has_more() and ahead[0][0] == shared:
            yield ahead.pop()[1]

    while has_more():
        shared = ahead[0][0]
        yield shared, group(shared, groups)
        groups += 1
        while has_more() and ahead[0][0] == shared:
            ahead.pop()


def product_two(first: tuple[Any, ...], second: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    for one in first:
        for other in second:
            yield one, other


def product_onto(rows: Iterable[tuple[Any, ...]], column: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    for row in rows:
        for item in column:
            yield (*row, item)


def product_all(columns: Iterable[Iterable[Any]], repeat: int = 1) -> Iterator[tuple[Any, ...]]:
    assert repeat >= 0
    return _product(tuple(tuple(column) for column in columns) * repeat)


def _product(columns: tuple[tuple[Any, ...], ...]) -> Iterator[tuple[Any, ...]]:
    places = [0] * len(columns)
    while all(columns):
        yield tuple(columns[at][place] for at, place in enumerate(places))
        at = len(columns) - 1
        while at >= 0 and places[at] == len(columns[at]) - 1:
            places[at] = 0
            at -= 1
        if at < 0:
            return
        places[at] += 1


def pairs(items: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    for i in range(len(items)):
        for j in range(i + 1, len(items)):
            yield items[i], items[j]


def combinations(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    assert r >= 0
    return _rising(tuple(iterable), r, 1)


def combinations_with_replacement(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    assert r >= 0
    return _rising(tuple(iterable), r, 0)


def _rising(items: tuple[Any, ...], size: int, gap: int) -> Iterator[tuple[Any, ...]]:
    """Yields each choice of items in which every place is at least `gap` past the one before."""
    places = [at * gap for at in range(size)]
    while not places or places[-1] < len(items):
        yield tuple(items[place] for place in places)
        at = size - 1
        while at >= 0 and places[at] + (size - 1 - at) * gap == len(items) - 1:
            at -= 1
        if at < 0:
            return
        places[at] += 1
        for later in range(at + 1, size):
            places[later] = places[later - 1] + gap


def permutations(iterable: Iterable[Any], r: int | None = None) -> Iterator[tuple[Any, ...]]:
    items = tuple(iterable)
    assert r is None or r >= 0
    return _arranged(items, len(items) if r is None else r)


def _arranged(items: tuple[Any, ...], size: int) -> Iterator[tuple[Any, ...]]:
    for picks in product_all(range(len(items) - taken) for taken in range(size)):
        left = list(items)
        yield tuple(left.pop(pick) for pick in picks)
