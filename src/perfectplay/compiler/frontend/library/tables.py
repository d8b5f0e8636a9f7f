"""The methods of dicts, Counters and sets that need no primitive of their own."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

Table = dict[Any, Any]


def get(table: Table, key: Any, default: Any = None) -> Any:
    return table[key] if key in table else default  # noqa: SIM401


def setdefault(table: Table, key: Any, default: Any = None) -> Any:
    if key not in table:
        table[key] = default
    return table[key]


def pop(table: Table, key: Any) -> Any:
    assert key in table
    value = table[key]
    del table[key]
    return value


def pop_or(table: Table, key: Any, default: Any) -> Any:
    return pop(table, key) if key in table else default


def popitem(table: Table) -> tuple[Any, Any]:
    key = tuple(table)[-1]
    return key, pop(table, key)


def clear(table: Table) -> None:
    for key in tuple(table):
        del table[key]


def update(table: Table, more: Any) -> None:
    if isinstance(more, dict):
        for key, value in more.items():
            table[key] = value
    else:
        for key, value in more:
            table[key] = value


def fromkeys(keys: Iterable[Any], value: Any = None) -> Table:
    return {key: value for key in keys}  # noqa: C420


def merged(first: Table, second: Table) -> Table:
    table = dict(first)
    table.update(second)
    return table


def equal_dicts(first: Table, second: Table) -> bool:
    return len(first) == len(second) and all(key in second and second[key] == value for key, value in first.items())


def count_in(counts: Table, more: Any, sign: int = 1) -> None:
    if isinstance(more, dict):
        for key, times in more.items():
            counts[key] += sign * times
    else:
        for key in more:
            counts[key] += sign


def count_out(counts: Table, fewer: Any) -> None:
    count_in(counts, fewer, -1)


def total(counts: Table) -> Any:
    return sum(counts.values())


def elements(counts: Table) -> Iterator[Any]:
    for key, times in counts.items():
        for _ in range(times):
            yield key


def most_common(counts: Table, n: int | None = None) -> list[tuple[Any, Any]]:
    ranked = sorted(counts.items(), key=lambda pair: pair[1], reverse=True)
    return ranked if n is None else ranked[: max(n, 0)]


def equal_counters(first: Table, second: Table) -> bool:
    return all(first[key] == second[key] for key in first) and all(first[key] == second[key] for key in second)


def counter_sum(first: Table, second: Table, sign: int = 1) -> Table:
    counts = Counter(first)
    count_in(counts, second, sign)
    return Counter({key: times for key, times in counts.items() if times > 0})


def counter_difference(first: Table, second: Table) -> Table:
    return counter_sum(first, second, -1)


def remove_member(members: set[Any], member: Any) -> None:
    assert member in members
    members.discard(member)


def pop_member(members: set[Any]) -> Any:
    for member in members:
        members.discard(member)
        return member
    raise KeyError


def union_all(members: frozenset[Any], others: Iterable[Iterable[Any]]) -> frozenset[Any]:
    for other in others:
        members = members.union(other)
    return members


# An iterator may look at the set, or be used again. So these take from it just when and what Python does.


def add_each(members: set[Any], more: Iterable[Any]) -> None:
    for member in more:
        members.add(member)


def discard_each(members: set[Any], fewer: Iterable[Any]) -> None:
    for member in fewer:
        members.discard(member)


def holds_all(members: set[Any], items: Iterable[Any]) -> bool:
    return all(item in members for item in items)


def holds_none(members: set[Any], items: Iterable[Any]) -> bool:
    return not any(item in members for item in items)


def found_among(members: set[Any], items: Iterable[Any]) -> set[Any]:
    found = set()
    for item in items:
        if item in members:
            found.add(item)
            if len(found) >= len(members):
                break
    return found


ONE_BY_ONE = {"joined": add_each, "without": discard_each}
DICT_METHODS: dict[str, Callable[..., Any]] = {
    "get": get,
    "setdefault": setdefault,
    "popitem": popitem,
    "clear": clear,
    "update": update,
}
COUNTER_METHODS: dict[str, Callable[..., Any]] = DICT_METHODS | {
    "update": count_in,
    "subtract": count_out,
    "total": total,
    "elements": elements,
    "most_common": most_common,
}
