"""Built-in functions on sequences, and those of `math`, `functools`, `bisect` and `heapq`."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any


def or_else(value: Any, default: Any) -> Any:
    if value is None:
        return default
    return value + 0


def is_among(wanted: Any, items: Iterable[Any]) -> bool:
    return any(item == wanted for item in items)


def append_each(items: list[Any], more: Iterable[Any]) -> None:
    for item in more:
        items.append(item)  # Each is added before the next is made.


def sliced_range(whole: range, low: int | None, high: int | None, step: int | None) -> range:
    count, stride = len(whole), or_else(step, 1)
    least, most = (0, count) if stride > 0 else (-1, count - 1)

    def clipped(end: int | None, default: int) -> int:
        if end is None:
            return default
        return max(least, min(end + count if end < 0 else end + 0, most))

    first, last = clipped(low, least if stride > 0 else most), clipped(high, most if stride > 0 else least)
    return range(whole.start + first * whole.step, whole.start + last * whole.step, whole.step * stride)


def backwards(items: Sequence[Any]) -> Iterator[Any]:
    return _down_from(items, len(items) - 1)


def _down_from(items: Sequence[Any], at: int) -> Iterator[Any]:
    while 0 <= at < len(items):
        yield items[at]
        at -= 1


def index_from(items: Sequence[Any], wanted: Any, low: int, high: int | None = None) -> int:
    skipped = len(items[:low])
    return skipped + items[low:high].index(wanted)


def least_by(items: Sequence[Any], key: Callable[[Any], Any]) -> Any:
    ranks = keys_of(items, key)
    return items[ranks.index(min(ranks))]


def greatest_by(items: Sequence[Any], key: Callable[[Any], Any]) -> Any:
    ranks = keys_of(items, key)
    return items[ranks.index(max(ranks))]


def least_of_several(items: Sequence[Any], key: Any = None) -> Any:
    assert len(items) > 1
    return min(items, key=key)


def greatest_of_several(items: Sequence[Any], key: Any = None) -> Any:
    assert len(items) > 1
    return max(items, key=key)


def sort_by(items: list[Any], *, key: Any, reverse: bool = False) -> None:
    unsorted = tuple(items)
    items.clear()  # That is how the key sees it in Python.
    in_order = sorted(unsorted, key=key, reverse=reverse)
    assert not items
    items.extend(in_order)


def keys_of(items: Iterable[Any], key: Callable[[Any], Any]) -> tuple[Any, ...]:
    return tuple(key(item) for item in items)


def reduce(function: Callable[[Any, Any], Any], items: Iterable[Any]) -> Any:
    rest = iter(items)
    return reduce_from(function, rest, next(rest))


def reduce_from(function: Callable[[Any, Any], Any], items: Iterable[Any], total: Any) -> Any:
    for item in items:
        total = function(total, item)
    return total


def prod(items: Iterable[Any], *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def gcd(numbers: Iterable[int]) -> int:
    common = 0
    for number in numbers:
        common = math.gcd(common, number)
    return common


def lcm(*numbers: int) -> int:
    multiple = 1
    for number in numbers:
        multiple = abs(multiple // math.gcd(multiple, number) * number) if multiple and number else 0
    return multiple


def comb(count: int, chosen: int) -> int:
    assert min(count, chosen) >= 0
    ways = int(chosen <= count)
    for taken in range(min(chosen, count - chosen)):
        ways = ways * (count - taken) // (taken + 1)
    return ways


def factorial(count: int) -> int:
    assert count >= 0
    return math.prod(range(1, count + 1))


def bisect_left(items: Sequence[Any], wanted: Any, lo: int = 0, hi: int | None = None) -> int:
    assert lo >= 0
    end: int = or_else(hi, len(items))
    while lo < end:
        middle = (lo + end) // 2
        lo, end = (middle + 1, end) if items[middle] < wanted else (lo, middle)
    return lo


def bisect_right(items: Sequence[Any], wanted: Any, lo: int = 0, hi: int | None = None) -> int:
    assert lo >= 0
    end: int = or_else(hi, len(items))
    while lo < end:
        middle = (lo + end) // 2
        lo, end = (lo, middle) if wanted < items[middle] else (middle + 1, end)
    return lo


def insort(items: list[Any], item: Any) -> None:
    items.insert(bisect_right(items, item), item)


def heappush(heap: list[Any], item: Any) -> None:
    heap.append(item)
    _rise(heap, len(heap) - 1, 0)


def heappop(heap: list[Any]) -> Any:
    last = heap.pop()
    if not heap:
        return last
    least, heap[0] = heap[0], last
    _sink(heap, 0)
    return least


def heapify(heap: list[Any]) -> None:
    for at in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, at)


def _rise(heap: list[Any], at: int, top: int) -> None:
    while at > top and heap[at] < heap[(at - 1) // 2]:
        parent = (at - 1) // 2
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def _sink(heap: list[Any], top: int) -> None:
    """Moves an item down to a leaf and up again, which leaves the items where `heapq` leaves them."""
    at = top
    while 2 * at + 1 < len(heap):
        child = 2 * at + 1
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child] = heap[child], heap[at]
        at = child
    _rise(heap, at, top)
