"""Lists from lists: slices, orders, groups, scans and sets."""

from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.numbers import bits
from perfectplay.synthesis.library.totals import largest


def odd_placed(items: Numbers) -> Numbers:
    """Elements 1, 3, 5... of {items}."""
    return items[::2]


def even_placed(items: Numbers) -> Numbers:
    """Elements 2, 4, 6... of {items}."""
    return items[1::2]


def alternate_from_end(items: Numbers) -> Numbers:
    """Every other element from the end of {items}."""
    return items[::-2]


def without_first(items: Numbers) -> Numbers:
    """All but the first of {items}."""
    return items[1:]


def without_last(items: Numbers) -> Numbers:
    """All but the last of {items}."""
    return items[:-1]


def first_few(items: Numbers, count: int) -> Numbers:
    """The first {count} of {items}."""
    return items[: max(count, 0)]


def left_half(items: Numbers) -> Numbers:
    """The left half of {items}."""
    return items[: len(items) // 2]


def right_half(items: Numbers) -> Numbers:
    """The right half of {items}."""
    return items[(len(items) + 1) // 2 :]


def centre(items: Numbers) -> Numbers:
    """The element between the halves, if any, of {items}."""
    return items[len(items) // 2 : (len(items) + 1) // 2]


def backwards(items: Numbers) -> Numbers:
    """{items} backwards."""
    return items[::-1]


def rising(items: Numbers) -> Numbers:
    """{items} in rising order."""
    return sorted(items)


def falling(items: Numbers) -> Numbers:
    """{items} in falling order."""
    return sorted(items, reverse=True)


def with_zero(items: Numbers) -> Numbers:
    """0 and {items} in rising order."""
    return sorted([0, *items])


def largest_first(items: Numbers) -> Numbers:
    """The indexes of {items}, from that of the largest down."""
    ranked = sorted([[-items[at], at] for at in range(len(items))])
    return [pair[1] for pair in ranked]


def indexes(items: Numbers) -> Numbers:
    """The indexes, from 0, of {items}."""
    return list(range(len(items)))


def runs(items: Numbers) -> Numbers:
    """The lengths of the runs in {items}."""
    lengths: list[int] = []
    for at in range(len(items)):
        if at == 0 or items[at] != items[at - 1]:
            lengths.append(0)
        lengths[-1] += 1
    return lengths


def counts(items: Numbers) -> Numbers:
    """The counts of each value in {items}."""
    return runs(sorted(items))


def distinct(items: Numbers) -> Numbers:
    """The distinct values of {items}."""
    in_order = sorted(items)
    return [in_order[at] for at in range(len(items)) if at == 0 or in_order[at] != in_order[at - 1]]


def bit_counts(items: Numbers) -> Numbers:
    """The counts of each binary digit, from the lowest, in {items}."""
    return [sum(x >> place & 1 for x in items) for place in range(bits(largest(items)))]


def steps(items: Numbers) -> Numbers:
    """The steps between neighbours in {items}."""
    return [items[at] - items[at - 1] for at in range(1, len(items))]


def over_place(items: Numbers) -> Numbers:
    """The differences (i-th element minus i) of {items}."""
    return [items[at] - at - 1 for at in range(len(items))]


def running_sums(items: Numbers) -> Numbers:
    """The prefix sums of {items}."""
    sums: list[int] = []
    total = 0
    for x in items:
        total += x
        sums.append(total)
    return sums


def sums_before(items: Numbers) -> Numbers:
    """The sums before each of {items}."""
    return running_sums([0, *items])[:-1]


def sums_after(items: Numbers) -> Numbers:
    """The sums after each of {items}."""
    return backwards(sums_before(backwards(items)))


def largest_so_far(items: Numbers) -> Numbers:
    """The running maxima of {items}."""
    found: list[int] = []
    for x in items:
        found.append(max(found[-1], x) if found else x)
    return found


def smallest_so_far(items: Numbers) -> Numbers:
    """The running minima of {items}."""
    return [-x for x in largest_so_far([-x for x in items])]


def together(a: Numbers, b: Numbers) -> Numbers:
    """{a} and {b} together."""
    return [*a, *b]


def common(a: Numbers, b: Numbers) -> Numbers:
    """The distinct values that are in both {a} and {b}."""
    both = sorted([*distinct(a), *distinct(b)])
    return [both[at] for at in range(1, len(both)) if both[at] == both[at - 1]]
