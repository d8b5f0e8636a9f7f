"""Lists from lists."""

from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.numbers import bits, ones, prime_factors, twos
from perfectplay.synthesis.library.totals import gcd_of, largest, smallest, xor_of


def odd_ones(items: Numbers) -> Numbers:
    """The odd elements of {items}."""
    return [x for x in items if x % 2]


def even_ones(items: Numbers) -> Numbers:
    """The even elements of {items}."""
    return [x for x in items if x % 2 == 0]


def equal_to(items: Numbers, value: int) -> Numbers:
    """The elements equal to {value} in {items}."""
    return [x for x in items if x == value]


def above(items: Numbers, value: int) -> Numbers:
    """The elements above {value} in {items}."""
    return [x for x in items if x > value]


def at_most(items: Numbers, value: int) -> Numbers:
    """The elements at most {value} in {items}."""
    return [x for x in items if x <= value]


def with_rest_by_3(items: Numbers, rest: int) -> Numbers:
    """The elements with remainder {rest} by 3 in {items}."""
    return [x for x in items if x % 3 == rest]


def with_rest_by_4(items: Numbers, rest: int) -> Numbers:
    """The elements with remainder {rest} by 4 in {items}."""
    return [x for x in items if x % 4 == rest]


def above_their_xor(items: Numbers) -> Numbers:
    """The elements that hold the highest bit of the xor of {items}."""
    total = xor_of(items)
    return [x for x in items if x ^ total < x]


def xors_without_each(items: Numbers) -> Numbers:
    """The xors of all but one, for each one, of {items}."""
    total = xor_of(items)
    return [total ^ x for x in items]


def maxima(items: Numbers) -> Numbers:
    """The copies of the largest of {items}."""
    return equal_to(items, largest(items))


def minima(items: Numbers) -> Numbers:
    """The copies of the smallest of {items}."""
    return equal_to(items, smallest(items))


def remainders(items: Numbers, divisor: int) -> Numbers:
    """The remainders by {divisor} of {items}."""
    return [x % divisor for x in items]


def quotients(items: Numbers, divisor: int) -> Numbers:
    """The quotients by {divisor} of {items}."""
    return [x // divisor for x in items]


def capped(items: Numbers, most: int) -> Numbers:
    """{items}, each held within 0..{most}."""
    return [max(0, min(x, most)) for x in items]


def less_one(items: Numbers) -> Numbers:
    """{items} less one each."""
    return [x - 1 for x in items]


def twos_of_each(items: Numbers) -> Numbers:
    """The numbers of factors 2 in each of {items}."""
    return [twos(x) for x in items]


def ones_of_each(items: Numbers) -> Numbers:
    """The numbers of binary ones in each of {items}."""
    return [ones(x) for x in items]


def factors_of_each(items: Numbers) -> Numbers:
    """The numbers of prime factors of each of {items}."""
    return [prime_factors(x) for x in items]


def lowest_terms(items: Numbers) -> Numbers:
    """{items} divided by its gcd."""
    return quotients(items, max(gcd_of(items), 1))


def bit_counts(items: Numbers) -> Numbers:
    """The counts of each binary digit, from the lowest, in {items}."""
    return [sum(x >> place & 1 for x in items) for place in range(bits(largest(items)))]


def odd_placed(items: Numbers) -> Numbers:
    """Elements 1, 3, 5... of {items}."""
    return items[::2]


def even_placed(items: Numbers) -> Numbers:
    """Elements 2, 4, 6... of {items}."""
    return items[1::2]


def alternate_from_end(items: Numbers) -> Numbers:
    """Every other element from the end of {items}."""
    return items[::-2]


def backwards(items: Numbers) -> Numbers:
    """{items} backwards."""
    return items[::-1]


def rising(items: Numbers) -> Numbers:
    """{items} in rising order."""
    return sorted(items)


def falling(items: Numbers) -> Numbers:
    """{items} in falling order."""
    return sorted(items, reverse=True)


def largest_first(items: Numbers) -> Numbers:
    """The indexes of {items}, from that of the largest down."""
    ranked = sorted([[-items[at], at] for at in range(len(items))])
    return [pair[1] for pair in ranked]


def first_picks(items: Numbers) -> Numbers:
    """The 1st, 3rd, 5th... largest of {items}."""
    return odd_placed(falling(items))


def second_picks(items: Numbers) -> Numbers:
    """The 2nd, 4th, 6th... largest of {items}."""
    return even_placed(falling(items))


def without_first(items: Numbers) -> Numbers:
    """All but the first of {items}."""
    return items[1:]


def without_last(items: Numbers) -> Numbers:
    """All but the last of {items}."""
    return items[:-1]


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
    values: list[int] = []
    for x in sorted(items):
        if not values or values[-1] != x:
            values.append(x)
    return values


def over_place(items: Numbers) -> Numbers:
    """The differences (i-th smallest minus i) of {items}."""
    in_order = sorted(items)
    return [in_order[at] - at - 1 for at in range(len(items))]


def running_sums(items: Numbers) -> Numbers:
    """The running sums of {items}."""
    sums: list[int] = []
    total = 0
    for x in items:
        total += x
        sums.append(total)
    return sums


def sums_before(items: Numbers) -> Numbers:
    """The sums before each of {items}."""
    return pair_differences(running_sums(items), items)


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
    found: list[int] = []
    for x in items:
        found.append(min(found[-1], x) if found else x)
    return found


def largest_few(items: Numbers, count: int) -> Numbers:
    """The {count} largest of {items}."""
    return falling(items)[: max(count, 0)]


def smallest_few(items: Numbers, count: int) -> Numbers:
    """The {count} smallest of {items}."""
    return rising(items)[: max(count, 0)]


def out_of_place(items: Numbers) -> Numbers:
    """The elements that are not their own place, from 1, in {items}."""
    return [items[at] for at in range(len(items)) if items[at] != at + 1]


def steps(items: Numbers) -> Numbers:
    """The steps between neighbours in {items}."""
    return [items[at] - items[at - 1] for at in range(1, len(items))]


def gaps(items: Numbers) -> Numbers:
    """The gaps between sorted neighbours in {items}."""
    return steps(sorted(items))


def pair_gaps(items: Numbers) -> Numbers:
    """The free cells within pairs, from the largest down, of {items}."""
    return less_one(alternate_from_end(steps([0, *sorted(items)])))


def odd_places(items: Numbers) -> Numbers:
    """The indexes, from 0, of the odd elements of {items}."""
    return [at for at in range(len(items)) if items[at] % 2]


def together(a: Numbers, b: Numbers) -> Numbers:
    """{a} and {b} together."""
    return [*a, *b]


def pair_sums(a: Numbers, b: Numbers) -> Numbers:
    """The sums, place by place, of {a} and {b}."""
    return [a[at] + b[at] for at in range(min(len(a), len(b)))]


def pair_differences(a: Numbers, b: Numbers) -> Numbers:
    """The differences, place by place, of {a} and {b}."""
    return [a[at] - b[at] for at in range(min(len(a), len(b)))]


def pair_distances(a: Numbers, b: Numbers) -> Numbers:
    """The absolute differences, place by place, of {a} and {b}."""
    return [abs(a[at] - b[at]) for at in range(min(len(a), len(b)))]


def pair_maxima(a: Numbers, b: Numbers) -> Numbers:
    """The larger, place by place, of {a} and {b}."""
    return [max(a[at], b[at]) for at in range(min(len(a), len(b)))]


def pair_minima(a: Numbers, b: Numbers) -> Numbers:
    """The smaller, place by place, of {a} and {b}."""
    return [min(a[at], b[at]) for at in range(min(len(a), len(b)))]


def where_above(a: Numbers, b: Numbers) -> Numbers:
    """The elements of {a} that exceed their partners in {b}."""
    return [a[at] for at in range(min(len(a), len(b))) if a[at] > b[at]]


def where_marked(a: Numbers, b: Numbers) -> Numbers:
    """The elements of {a} whose partners are not 0 in {b}."""
    return [a[at] for at in range(min(len(a), len(b))) if b[at] != 0]
