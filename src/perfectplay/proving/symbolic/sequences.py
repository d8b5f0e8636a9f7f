"""Python's operations on Items and ranges. Where Python would raise, the caller notes a fault."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from perfectplay.proving.smt.rewriting import exists
from perfectplay.proving.smt.terms import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    all_of,
    any_of,
    as_number,
    choice,
    equal,
    implies,
    larger,
    negated,
    total,
)
from perfectplay.proving.symbolic.values import (
    Entry,
    Items,
    Opaque,
    OptionalValue,
    Steps,
    Unsupported,
    Value,
    guarded,
    merged,
    one_of,
    renewed,
)


def listed(items: Value) -> tuple[Entry, ...]:
    """Returns the entries of a sequence, each of which must be one item at most."""
    if not isinstance(items, Items) or any(entry.bounds for entry in items.entries):
        raise Unsupported("this use of a sequence that may be of any length")
    return items.entries


def packed(items: Value) -> tuple[Entry, ...]:
    """Returns the entries of a sequence such that entry i is the item with index i."""
    if any(entry.is_loose for entry in listed(items)):
        raise Unsupported("what depends on the order of a set")
    if items.is_packed or items.is_plain:
        return listed(items)
    rest = Items((), is_packed=True)
    for entry in reversed(items.entries):
        rest = merged(entry.guard, Items((Entry(TRUE, entry.value), *rest.entries), is_packed=True), rest)
    return rest.entries


def length(value: Value) -> Term:
    if isinstance(value, Opaque):
        return value.length
    if isinstance(value, Steps):
        start, stop, step = value
        return larger(-((start - stop) // step), ZERO)
    return total(as_number(entry.guard) for entry in listed(value))


def truth(value: Value) -> Term:
    if isinstance(value, Term):
        return value if value.is_truth else negated(equal(value, 0))
    if isinstance(value, OptionalValue):
        return FALSE if value.is_there is FALSE else all_of(value.is_there, truth(value.value))
    if isinstance(value, Items):
        return any_of(*(exists(entry.bounds, entry.guard) for entry in value.entries))
    return length(value) > 0


def index_within(index: Term, size: Term) -> Term:
    return choice(index < 0, index + size, index)


def item(items: Value, index: Term) -> Value:
    entries = packed(items)
    place = index_within(index, length(items))
    return one_of([(equal(place, at), entry.value) for at, entry in enumerate(entries)])


def with_item(items: Value, index: Term, value: Value) -> Items:
    place = index_within(index, length(items))
    entries = enumerate(packed(items))
    return guarded((one._replace(value=merged(equal(place, at), value, one.value)) for at, one in entries), True)


def where(items: Value, keeps: Sequence[Term]) -> list[Entry]:
    return [one._replace(guard=all_of(one.guard, keep)) for one, keep in zip(packed(items), keeps, strict=True)]


def sliced(items: Value, low: Term, high: Term) -> Items:
    places = range(len(packed(items)))
    low, high = (index_within(end, length(items)) for end in (low, high))
    return guarded(where(items, [all_of(low <= at, high > at) for at in places]), is_packed=low.known is not None)


def stepped(items: Value, ends: Sequence[OptionalValue]) -> Items:
    if any(end.is_there.known is None or (end.is_there is TRUE and end.value.known is None) for end in ends):
        raise Unsupported("a slice with a step, whose ends vary")
    low, high, step = (end.value.known if end.is_there is TRUE else None for end in ends)
    is_from_the_front = min(low or 0, high or 0, step or 0) >= 0
    if step == 0 or not (items.is_plain or is_from_the_front or (low, high, step) == (None, None, -1)):
        raise Unsupported("this slice of a sequence whose length varies")
    return guarded(packed(items)[low:high:step], is_packed=is_from_the_front)


def with_slice(items: Value, low: Term, high: Term, middle: Items) -> Items:
    places = range(len(packed(items)))
    low, high = (index_within(end, length(items)) for end in (low, high))
    after = where(items, [all_of(low <= at, high <= at) for at in places])
    return guarded([*where(items, [low > at for at in places]), *middle.entries, *after])


def same(a: Value, b: Value) -> Term:
    """Compares two values that hold no reference."""
    if isinstance(a, Term) and isinstance(b, Term):
        return equal(a, b)
    if isinstance(a, OptionalValue) and isinstance(b, OptionalValue):
        both = all_of(a.is_there, b.is_there)
        return all_of(equal(a.is_there, b.is_there), TRUE if both is FALSE else implies(both, same(a.value, b.value)))
    if isinstance(a, Items) and isinstance(b, Items) and (a.is_set or b.is_set):
        return all_of(is_subset(a, b), is_subset(b, a))
    tests = []
    for x, y in zip_longest(packed(a), packed(b), fillvalue=Entry(FALSE, None)):
        both = all_of(x.guard, y.guard)
        tests += [equal(x.guard, y.guard), TRUE if both is FALSE else implies(both, same(x.value, y.value))]
    return all_of(*tests)


def before(a: Value, b: Value) -> Term:
    """Compares two values as Python's < does."""
    if isinstance(a, Term) and isinstance(b, Term):
        return as_number(a) < as_number(b)
    found = length(a) < length(b) if isinstance(a, Items) and not a.is_set else None
    if found is None:
        raise Unsupported("this comparison")
    for x, y in reversed(list(zip(packed(a), packed(b), strict=False))):
        found = choice(all_of(x.guard, y.guard, negated(same(x.value, y.value))), before(x.value, y.value), found)
    return found


def matches(items: Value, wanted: Value) -> list[Term]:
    return [all_of(entry.guard, same(entry.value, wanted)) for entry in listed(items)]


def contains(whole: Value, wanted: Value) -> Term:
    if isinstance(whole, Steps):
        start, stop, step = whole
        is_between = choice(step > 0, all_of(start <= wanted, wanted < stop), all_of(start >= wanted, wanted > stop))
        return all_of(is_between, equal((wanted - start) % step, 0))
    entries = map(renewed, whole.entries if isinstance(whole, Items) else listed(whole))
    return any_of(*(exists(entry.bounds, all_of(entry.guard, same(entry.value, wanted))) for entry in entries))


def places_of_text(text: Value, part: Value) -> Iterator[Term]:
    """Yields, for each index of a text, whether the part begins there."""
    for at in range(len(packed(text)) + 1):
        start = ZERO + at
        yield all_of(length(text) >= at, same(sliced(text, start, start + length(part)), part))


def in_order(items: Value, keys: Value, is_reversed: Term) -> Items:
    """Sorts by insertion, which is stable. Absent entries sink to the end."""
    rows = [(entry.guard, key.value, entry.value) for entry, key in zip(listed(items), listed(keys), strict=True)]
    for last in range(1, len(rows)):
        for at in range(last, 0, -1):
            first, second = rows[at - 1], rows[at]
            is_ahead = choice(is_reversed, before(first[1], second[1]), before(second[1], first[1]))
            swaps = all_of(second[0], implies(first[0], is_ahead))
            for place, (swapped, kept) in ((at - 1, (second, first)), (at, (first, second))):
                guard, key, value = (merged(swaps, *pair) for pair in zip(swapped, kept, strict=True))
                rows[place] = guard, key, value
    return guarded((Entry(guard, value) for guard, _, value in rows), is_packed=True)


def as_set(entries: Sequence[Entry]) -> Items:
    """Removes repeated entries. Entries with bounds may still repeat, but nothing counts those."""
    kept: list[Entry] = []
    for entry in entries:
        is_new = TRUE if entry.bounds else negated(contains(Items(tuple(kept)), entry.value))
        kept.append(entry._replace(guard=all_of(entry.guard, is_new), is_loose=True))
    return guarded(kept, is_set=True)


def members_of(first: Items, second: Items, are_in_it: bool) -> Items:
    """Returns the members of the first set that are in the second, or those that are not."""
    entries = list(map(renewed, first.entries))
    tests = (equal(contains(second, entry.value), are_in_it) for entry in entries)
    kept = (entry._replace(guard=all_of(entry.guard, test)) for entry, test in zip(entries, tests, strict=True))
    return guarded(kept, is_set=True)


def is_subset(first: Items, second: Items) -> Term:
    return negated(truth(members_of(first, second, are_in_it=False)))
