# Read as text by helpers.py, and printed into formulas: so no annotations, and the standard library alone.
# mypy: ignore-errors
from collections import Counter
from itertools import groupby, pairwise
from math import gcd, isqrt


def ceil_div(a, b):
    return -(-a // b)


def root(n):
    return isqrt(max(n, 0))


def golden(n):
    """floor(n * phi), exactly."""
    return (n + isqrt(5 * n * n)) // 2 if n > 0 else 0


def twos(n):
    return (n & -n).bit_length() - 1 if n else 0


def odd_part(n):
    return n // (n & -n) if n else 0


def ones(n):
    return abs(n).bit_count()


def bits(n):
    return n.bit_length()


def triangle(n):
    return n * (n + 1) // 2


def triangle_root(n):
    k = root(2 * n)
    return k - 1 if triangle(k) > n > 0 else k


def digit_sum(n):
    return sum(map(int, str(abs(n))))


def leading_digit(n, base):
    while n >= base:
        n //= base
    return n


def is_power_of_two(n):
    return n > 0 and n & (n - 1) == 0


def is_square(n):
    return root(n) ** 2 == n


def is_fibonacci(n):
    a, b = 0, 1
    while a < n:
        a, b = b, a + b
    return a == n


def is_prime(n):
    """Miller-Rabin; these bases make it exact below 10^23."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or any(n % p == 0 for p in bases):
        return n in bases
    d = odd_part(n - 1)
    return all(pow(p, d, n) == 1 or any(pow(p, d << k, n) == n - 1 for k in range(twos(n - 1))) for p in bases)


def prime_factors(n):
    """With repeats. Past the cube root, at most two are left."""
    total, p = 0, 2
    while p * p * p <= n:
        while n % p == 0:
            n, total = n // p, total + 1
        p += 1 + p % 2
    return total + (0 if n < 2 else 1 if is_prime(n) else 2)


def xor_of(items):
    total = 0
    for item in items:
        total ^= item
    return total


def first(items):
    return items[0] if items else 0


def last(items):
    return items[-1] if items else 0


def gcd_of(items):
    return gcd(*items)


def mex(items):
    return min(set(range(len(items) + 1)).difference(items))


def first_missing(items):
    return mex([0, *items])


def index_of_min(items):
    return items.index(min(items)) if items else 0


def index_of_max(items):
    return items.index(max(items)) if items else 0


def leading(items, wanted):
    return next((at for at, item in enumerate(items) if item != wanted), len(items))


def trailing(items, wanted):
    return leading(items[::-1], wanted)


def leading_ones(items):
    return leading(items, 1)


def alternating_sum(items):
    return sum(items[::2]) - sum(items[1::2])


def left_minus_right(items):
    return sum(items[: len(items) // 2]) - sum(items[(len(items) + 1) // 2 :])


def second_largest(items):
    return sorted(items)[-2] if len(items) > 1 else 0


def median(items):
    return sorted(items)[len(items) // 2] if items else 0


def inversions(items):
    seen, total = [0] * (len(items) + 1), 0
    for count, at in enumerate(sorted(range(len(items)), key=items.__getitem__)):
        total, k = total + count, at + 1
        while k:
            total, k = total - seen[k], k & (k - 1)
        k = at + 1
        while k < len(seen):
            seen[k] += 1
            k += k & -k
    return total


def mismatches(items):
    return sum(items[at] != items[-1 - at] for at in range(len(items) // 2))


def counts(items):
    return [count for _, count in sorted(Counter(items).items())]


def over_place(items):
    return [item - place for place, item in enumerate(sorted(items), 1)]


def steps(items):
    return [b - a for a, b in pairwise(items)]


def gaps(items):
    return steps(sorted(items))


def pair_gaps(items):
    return [gap - 1 for gap in steps([0, *sorted(items)])[::-2]]


def runs(items):
    return [len(list(run)) for _, run in groupby(items)]


def runs_of(items, wanted):
    return [len(list(run)) for item, run in groupby(items) if item == wanted]


def odd_places(items):
    return [at for at, item in enumerate(items) if item % 2]


def maxima(items):
    return [max(items)] * items.count(max(items)) if items else []


def lowest_terms(items):
    common = gcd(*items) or 1
    return [item // common for item in items]


def minima(items):
    return [min(items)] * items.count(min(items)) if items else []


def pair_sums(a, b):
    return [x + y for x, y in zip(a, b, strict=False)]


def pair_differences(a, b):
    return [x - y for x, y in zip(a, b, strict=False)]


def equal_ends(text):
    return int(text[:1] == text[-1:])


def unpaired(text):
    stack = []
    for letter in text:
        stack.pop() if stack[-1:] == [letter] else stack.append(letter)
    return len(stack)


def vowels(text):
    return sum(letter in "aeiou" for letter in text)


def doubles(text, wanted):
    return sum(run - 1 for run in runs_of(text, wanted))


def triples(text, wanted):
    return sum(max(0, run - 2) for run in runs_of(text, wanted))


def in_centre(text, wanted):
    return int(len(text) % 2 == 1 and text[len(text) // 2] == wanted)


def digits(text):
    return [int(letter) if "0" <= letter <= "9" else 0 for letter in text]


def marks(text, wanted):
    return [int(letter == wanted) for letter in text]


def places(text, wanted):
    return [at for at, letter in enumerate(text) if letter == wanted]


def degree(edges, vertex):
    return sum(vertex in edge for edge in edges)


def degrees(edges):
    """Of the vertices that have an edge."""
    return counts([vertex for edge in edges for vertex in edge])


def distances(edges, source):
    """Of the vertices that can be reached, nearest first."""
    near = {source: [source]}
    for u, v in edges:
        near.setdefault(u, []).append(v)
        near.setdefault(v, []).append(u)
    found, queue = {source: 0}, [source]
    for here in queue:
        for to in near[here]:
            if to not in found:
                found[to] = found[here] + 1
                queue.append(to)
    return list(found.values())


def column(rows, place):
    return [row[place] for row in rows if place < len(row)]


def flattened(rows):
    return [number for row in rows for number in row]


def row_sums(rows):
    return [sum(row) for row in rows]


def row_lengths(rows):
    return [len(row) for row in rows]


def column_sums(rows):
    sums = [0] * max(row_lengths(rows), default=0)
    for row in rows:
        for place, number in enumerate(row):
            sums[place] += number
    return sums


def joined(rows):
    return "".join(rows)


def row_counts(rows, letter):
    return [row.count(letter) for row in rows]


def column_counts(rows, letter):
    return column_sums([marks(row, letter) for row in rows])
