"""The grammar that guess searches. A new feature is one entry here, and any helper it calls in the two helper files."""

import operator
from itertools import combinations
from typing import Any

import numpy as np

from perfectplay.synthesis.expr import AND, ATOM, COMPARISON, LONGEST_LIST, OR, PRODUCT, SUM, Op

GRAMMAR: list[Op] = []
"""Where the search must stop short, earlier entries are tried first."""


def entry(signature: str, cost: int | None, python: str, cpp: str, words: str, **more: Any) -> Op:
    GRAMMAR.append(Op(signature, cost, python, cpp, words, **more))
    return GRAMMAR[-1]


def infix(sign: str, cost: int, level: int, **more: Any) -> Op:
    template = f"{{0}} {sign} {{1}}"
    return entry("ii>i", cost, template, template, template, level=level, **more)


def call(signature: str, cost: int, name: str, words: str, **more: Any) -> Op:
    """An operation that is a helper of the same name in both languages."""
    template = f"{name}({{0}}, {{1}})" if signature.index(">") == 2 else f"{name}({{0}})"
    return entry(signature, cost, template, template, words, **more)


def test(signature: str, cost: int | None, python: str, cpp: str, words: str, unless: str = "", **more: Any) -> Op:
    """A truth. Its opposite swaps == for !=, or > for <=, or puts `not` before it."""

    def swapped(template: str, negator: str) -> str:
        for sign, other in ((" == ", " != "), (" > ", " <= "), (" in ", " not in ")):
            if sign in template:
                return template.replace(sign, other)
        return negator + template

    negation = swapped(python, "not "), swapped(cpp, "!"), unless or words.replace(" is ", " is not ")
    return entry(signature, cost, python, cpp, words, level=COMPARISON, negation=negation, **more)


def each(signature: str, cost: int | None, python: str, cpp: str, words: str, **more: Any) -> Op:
    mapped = f"mapped({{0}}, [&](Int {{x}}) {{ return {cpp}; }})"
    return entry(signature, cost, f"[{python} for {{x}} in {{0}}]", mapped, words, **more)


def only(signature: str, cost: int | None, python: str, cpp: str, words: str, **more: Any) -> Op:
    kept = f"kept({{0}}, [&](Int {{x}}) {{ return {cpp}; }})"
    return entry(signature, cost, f"[{{x}} for {{x}} in {{0}} if {python}]", kept, words, may_empty=True, **more)


def costs(**by_cost: Any) -> dict[Any, int]:
    """costs(c1=[2], c2=[3, 4]) is {2: 1, 3: 2, 4: 2}."""
    return {value: int(name[1:]) for name, values in by_cost.items() for value in values}


def remainder(a: Any, b: Any) -> Any:
    return a - a // b * b if isinstance(b, int) else a % b  # NumPy divides by one number much faster than it takes %.


def added(*bounds: int) -> int:
    """For `Op.bound`, as are the next three."""
    return sum(bounds)


def doubled(*bounds: int) -> int:
    return 2 * max(bounds) + LONGEST_LIST


def counted(*bounds: int) -> int:
    return LONGEST_LIST


def summed(bound: int) -> int:
    return bound * LONGEST_LIST


# fmt: off
# Integers from integers.
SUBTRACT = infix("-", 1, SUM, column=np.subtract, bound=added, constants=costs(c1=[1], c2=[2]))
ADD = infix("+", 1, SUM, column=np.add, bound=added, symmetric=True, constants=costs(c1=[1], c2=[2]))
DISTANCE = entry("ii>i", 1, "abs({0} - {1})", "gap({0}, {1})", "|{0} - {1}|", needs=PRODUCT, column=lambda a, b: abs(a - b), bound=added, symmetric=True)
SMALLER = entry("ii>i", 1, "min({0}, {1})", "std::min<Int>({0}, {1})", "min({0}, {1})", column=np.minimum, symmetric=True, constants=costs(c3=[1, 2]))
LARGER = entry("ii>i", 1, "max({0}, {1})", "std::max<Int>({0}, {1})", "max({0}, {1})", column=np.maximum, symmetric=True, constants=costs(c2=[0], c3=[1]))
MODULO = entry("ii>i", 1, "{0} % {1}", "mod({0}, {1})", "{0} mod {1}", level=PRODUCT, column=remainder, bound=lambda a, b: b, divides=True, constants=costs(c1=[2], c2=[3, 4], c3=range(5, 11)))
DIVIDE = entry("ii>i", 1, "{0} // {1}", "floor_div({0}, {1})", "floor({0} / {1})", level=PRODUCT, column=np.floor_divide, divides=True, constants=costs(c1=[2], c2=[3, 4], c3=[5, 6, 10]))
entry("ii>i", 2, "ceil_div({0}, {1})", "ceil_div({0}, {1})", "ceil({0} / {1})", needs=ATOM, column=lambda a, b: -(-a // b), divides=True, constants=costs(c1=[2], c2=[3], c3=[4, 5, 6]))
MULTIPLY = infix("*", 2, PRODUCT, column=np.multiply, bound=operator.mul, symmetric=True, squares=True, constants=costs(c1=[2], c2=[3]))
entry("ii>i", 2, "({0} ^ {1})", "({0} ^ {1})", "({0} xor {1})", column=np.bitwise_xor, bound=doubled, symmetric=True, constants=costs(c3=[1]))
entry("ii>i", 3, "({0} & {1})", "({0} & {1})", "({0} bitwise-and {1})", column=np.bitwise_and, bound=doubled, symmetric=True)
entry("ii>i", 2, "gcd({0}, {1})", "gcd128({0}, {1})", "gcd({0}, {1})", column=np.gcd, symmetric=True)
GOLDEN = call("i>i", 2, "golden", "floor({0} * phi)", needs=ATOM, squares=True, bound=doubled)
call("i>i", 2, "twos", "the number of factors 2 in {0}")
call("i>i", 2, "odd_part", "the odd part of {0}")
call("i>i", 2, "ones", "the number of binary ones of {0}")
call("i>i", 2, "bits", "the number of binary digits of {0}")
call("i>i", 3, "root", "floor(sqrt({0}))")
call("i>i", 3, "triangle", "the sum of 1..{0}", squares=True, bound=lambda a: a * a)
call("i>i", 3, "triangle_root", "the largest k with 1 + ... + k at most {0}")
call("i>i", 3, "prime_factors", "the number of prime factors of {0}")
call("i>i", 3, "digit_sum", "the digit sum of {0}")
# Priced out of enumeration: `idioms` alone tries it, in many bases.
LEADING_DIGIT = entry("ii>i", None, "leading_digit({0}, {1})", "leading_digit({0}, {1})", "the leading digit of {0} in base {1}", constants=costs(c99=[10]))

# Conditions from integers.
EQUAL = test("ii>b", 1, "{0} == {1}", "{0} == {1}", "{0} is {1}", column=np.equal, symmetric=True, constants=costs(c1=[0, 1], c2=[2, 3], c3=range(4, 13)))
ABOVE = test("ii>b", 1, "{0} > {1}", "{0} > {1}", "{0} is above {1}", "{0} is at most {1}", column=np.greater, constants=costs(c1=[0, 1], c2=[-1, 2, 3], c3=range(4, 13)))
test("i>b", 1, "{0} % 2 == 0", "{0} % 2 == 0", "{0} is even", "{0} is odd", needs=PRODUCT, column=lambda a: a & 1 == 0)
test("ii>b", 2, "{0} % {1} == 0", "{0} % {1} == 0", "{0} is a multiple of {1}", needs=ATOM, column=lambda a, b: remainder(a, b) == 0, divides=True, constants=costs(c1=[3], c2=[4], c3=range(5, 11)))
test("i>b", 2, "is_power_of_two({0})", "is_power_of_two({0})", "{0} is a power of two", column=lambda a: (a > 0) & (a & (a - 1) == 0))
test("i>b", 3, "is_prime({0})", "is_prime({0})", "{0} is prime")
test("i>b", 3, "is_fibonacci({0})", "is_fibonacci({0})", "{0} is a Fibonacci number")
test("i>b", 3, "is_square({0})", "is_square({0})", "{0} is a square")
for m in (4, 5, 6):
    subsets = [rests for size in (2, 3)[: m // 2 - 1] for rests in combinations(range(m), size)]
    test("ii>b", None, f"{{0}} % {m} in {{1}}", f"holds({{1}}, mod({{0}}, {m}))", f"{{0}} mod {m} is one of {{1}}", needs=PRODUCT, column=lambda a, rests, m=m: np.isin(np.arange(m), rests)[a % m], constants=dict.fromkeys(subsets, m))

# Integers from lists.
entry("l>i", 1, "len({0})", "length({0})", "the length of {0}", bound=counted)
entry("l>i", 1, "sum({0})", "sum({0})", "the sum of {0}", bound=summed)
entry("l>i", 1, "max({0}, default=0)", "largest({0})", "the largest of {0}")
entry("l>i", 1, "min({0}, default=0)", "smallest({0})", "the smallest of {0}")
call("l>i", 1, "xor_of", "the xor of {0}", bound=doubled)
call("l>i", 1, "first", "the first of {0}")
call("l>i", 2, "last", "the last of {0}")
call("l>i", 2, "gcd_of", "the gcd of {0}")
call("l>i", 2, "mex", "the smallest number from 0 up that is not in {0}")
call("l>i", 2, "first_missing", "the smallest number from 1 up that is not in {0}")
call("l>i", 2, "index_of_min", "the number of elements before the smallest of {0}")
call("l>i", 3, "index_of_max", "the number of elements before the largest of {0}")
call("l>i", 2, "leading_ones", "the number of ones at the start of {0}")
call("l>i", 2, "alternating_sum", "the alternating sum of {0}", bound=summed)
call("l>i", 2, "left_minus_right", "the tilt (left half's sum less right half's) of {0}", bound=summed)
call("l>i", 2, "second_largest", "the second largest of {0}")
call("l>i", 3, "median", "the upper median of {0}")
call("l>i", 3, "inversions", "the number of inversions in {0}", squares=True, bound=lambda _: LONGEST_LIST**2)
call("l>i", 3, "mismatches", "the number of mirror pairs that differ in {0}")

# Lists from lists.
only("l>l", 1, "{x} % 2", "{x} % 2 != 0", "the odd elements of {0}")
only("l>l", 1, "{x} % 2 == 0", "{x} % 2 == 0", "the even elements of {0}")
only("li>l", 1, "{x} == {1}", "{x} == {1}", "the elements equal to {1} in {0}", constants=costs(c1=[0, 1], c2=[2], c3=[3]))
only("li>l", 1, "{x} > {1}", "{x} > {1}", "the elements above {1} in {0}", constants=costs(c1=[0, 1], c3=[2]))
only("li>l", 1, "{x} <= {1}", "{x} <= {1}", "the elements at most {1} in {0}")
only("li>l", None, "{x} % 3 == {1}", "mod({x}, 3) == {1}", "the elements with remainder {1} by 3 in {0}", constants=costs(c1=range(3)))
only("li>l", None, "{x} % 4 == {1}", "mod({x}, 4) == {1}", "the elements with remainder {1} by 4 in {0}", constants=costs(c2=range(4)))
each("li>l", 1, "{x} % {1}", "mod({x}, {1})", "the remainders by {1} of {0}", divides=True, constants=costs(c2=[2, 3, 4]))
each("li>l", 1, "{x} // {1}", "floor_div({x}, {1})", "the quotients by {1} of {0}", divides=True, constants=costs(c2=[2], c3=[3]))
each("l>l", 2, "{x} - 1", "{x} - 1", "{0} less one each", bound=doubled)
entry("l>l", 1, "{0}[::2]", "every_other({0}, 0)", "elements 1, 3, 5... of {0}")
entry("l>l", 1, "{0}[1::2]", "every_other({0}, 1)", "elements 2, 4, 6... of {0}", may_empty=True)
entry("l>l", 2, "{0}[::-1][::2]", "every_other(reversed({0}), 0)", "every other element from the end of {0}")
entry("l>l", 1, "sorted({0})[::-2]", "every_other(reversed(sorted({0})), 0)", "the 1st, 3rd, 5th... largest of {0}")
entry("l>l", 2, "sorted({0})[-2::-2]", "every_other(reversed(sorted({0})), 1)", "the 2nd, 4th, 6th... largest of {0}", may_empty=True)
entry("l>l", 2, "sorted({0})", "sorted({0})", "{0} in rising order")
entry("l>l", 2, "sorted({0})[::-1]", "reversed(sorted({0}))", "{0} in falling order")
entry("l>l", 2, "{0}[1:]", "without({0}, 1, 0)", "all but the first of {0}", may_empty=True)
entry("l>l", 2, "{0}[:-1]", "without({0}, 0, 1)", "all but the last of {0}", may_empty=True)
entry("l>l", 1, "sorted(set({0}))", "distinct({0})", "the distinct values of {0}")
call("l>l", 1, "counts", "the counts of each value in {0}")
call("l>l", 1, "over_place", "the differences (i-th smallest minus i) of {0}", bound=doubled)
call("l>l", 2, "steps", "the steps between neighbours in {0}", bound=doubled, may_empty=True)
call("l>l", 1, "gaps", "the gaps between sorted neighbours in {0}", bound=doubled, may_empty=True)
call("l>l", 2, "pair_gaps", "the free cells within pairs, from the largest down, of {0}", bound=doubled)
call("l>l", 2, "runs", "the lengths of the runs in {0}")
call("l>l", 2, "odd_places", "the indexes, from 0, of the odd elements of {0}", may_empty=True)
call("l>l", 2, "maxima", "the copies of the largest of {0}")
call("l>l", 2, "lowest_terms", "{0} divided by its gcd")
call("l>l", 2, "minima", "the copies of the smallest of {0}")
call("ll>l", 1, "pair_sums", "the sums, place by place, of {0} and {1}", symmetric=True, bound=added)
call("ll>l", 1, "pair_differences", "the differences, place by place, of {0} and {1}", bound=added)

# From strings. Letters are only ever compared, so a formula does not lean on their codes.
entry("s>i", 1, "len({0})", "length({0})", "the length of {0}")
entry("sc>i", 1, "{0}.count({1})", "count({0}, {1})", "the number of {1} in {0}")
call("s>i", 1, "mismatches", "the number of mirror pairs that differ in {0}")
call("s>i", 2, "equal_ends", "(1 if the ends of {0} are equal, else 0)")
call("s>i", 2, "unpaired", "the number of letters left when equal neighbours cancel in {0}")
call("s>i", 3, "vowels", "the number of vowels in {0}")
call("sc>i", 2, "leading", "the number of {1} at the start of {0}")
call("sc>i", 2, "trailing", "the number of {1} at the end of {0}")
call("sc>i", 2, "doubles", "the number of pairs of neighbours that are both {1} in {0}")
call("sc>i", 2, "triples", "the number of {1} between two others in {0}")
call("sc>i", 3, "in_centre", "(1 if the centre of {0} is {1}, else 0)")
call("s>l", 0, "counts", "the letter counts of {0}")
call("s>l", 1, "runs", "the lengths of the runs in {0}")
DIGITS = call("s>l", 0, "digits", "the digits, with 0 for any other character, of {0}")
call("sc>l", 0, "runs_of", "the lengths of the runs of {1} in {0}", may_empty=True)
call("sc>l", 1, "marks", "the marks (1 for {1}, else 0) of {0}")
call("sc>l", 1, "places", "the indexes, from 0, of {1} in {0}", may_empty=True)

# From the edges of a tree or a graph.
entry("e>i", 1, "len({0})", "length({0})", "the number of edges in {0}", bound=counted)
call("ei>i", 1, "degree", "the degree of {1} in {0}", bound=counted)
call("e>l", 0, "degrees", "the degrees in {0}", may_empty=True, bound=counted)
call("ei>l", 1, "distances", "the distances from {1} in {0}", constants=costs(c1=[1]), bound=counted)

# From rows of numbers, and from words or a grid.
entry("r>i", 1, "len({0})", "length({0})", "the number of rows in {0}", bound=counted)
entry("ri>l", None, "column({0}, {1})", "column({0}, {1})", "column {1}, counting from 0, of {0}", constants=costs(c0=[0, 1], c1=[2]), may_empty=True)
call("r>l", 0, "flattened", "all the numbers of {0}", may_empty=True)
call("r>l", 1, "row_sums", "the row sums of {0}", bound=summed)
call("r>l", 1, "column_sums", "the column sums of {0}", may_empty=True, bound=summed)
call("r>l", 1, "row_lengths", "the row lengths of {0}", bound=counted)
entry("w>i", 1, "len({0})", "length({0})", "the number of rows in {0}")
call("w>l", 0, "row_lengths", "the row lengths of {0}")
call("w>s", 0, "joined", "all the letters of {0}")
call("wc>l", 0, "row_counts", "the counts of {1} in each row of {0}")
call("wc>l", 0, "column_counts", "the counts of {1} in each column of {0}", may_empty=True)

# What fitting builds from the entries above. These are not enumerated.
BOTH = Op("bb>b", 1, "{0} and {1}", "{0} && {1}", "{0} and {1}", AND, needs=COMPARISON)
EITHER = Op("bb>b", 1, "{0} or {1}", "{0} || {1}", "{0} or {1}", OR, needs=COMPARISON)
DIFFER = Op("bb>b", 1, "{0} != {1}", "{0} != {1}", "one but not both of {0} and {1}", OR, needs=SUM)
NEGATE = Op("i>i", 1, "-{0}", "-{0}", "minus {0}", SUM)
LOOK_UP = Op("li>i", 1, "{0}[{1}]", "Int({0}[{1}])", "entry {1}, counting from 0, of the list {0}")
AMONG = Op("il>b", 1, "{0} in {1}", "holds({1}, {0})", "{0} is one of {1}", COMPARISON, negation=("{0} not in {1}", "!holds({1}, {0})", "{0} is none of {1}"))
# fmt: on
