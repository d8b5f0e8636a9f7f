"""The grammar that is searched. A new feature is one function in `library`, and one entry here."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from perfectplay.synthesis.expr import Op
from perfectplay.synthesis.library import graphs, lists, numbers, operators, rows, strings, totals

GRAMMAR: list[Op] = []
"""Where the search must stop short, earlier entries are tried first."""


def entry(signature: str, definition: Callable[..., Any], cost: int | None = None, **more: Any) -> Op:
    GRAMMAR.append(Op(signature, cost, definition, **more))
    return GRAMMAR[-1]


def costs(**by_cost: Any) -> dict[Any, int]:
    """costs(c1=[2], c2=[3, 4]) is {2: 1, 3: 2, 4: 2}."""
    return {value: int(name[1:]) for name, values in by_cost.items() for value in values}


def remainder(a: Any, b: Any) -> Any:
    return a - a // b * b if isinstance(b, int) else a % b  # NumPy divides by one number much faster than it takes %.


def remainder_among(modulus: int, definition: Callable[..., bool]) -> None:
    sizes = (2, 3)[: modulus // 2 - 1]
    subsets = [rests for size in sizes for rests in combinations(range(modulus), size)]

    def column(a: Any, rests: tuple[int, ...]) -> Any:
        return np.isin(np.arange(modulus), rests)[a % modulus]

    entry("il>b", definition, column=column, constants=dict.fromkeys(subsets, modulus))


def fold(definition: Callable[..., int], join: np.ufunc) -> Op:
    return entry("l>i", definition, cost=1, column=lambda items: items.folded(join))


def item(definition: Callable[..., int], place: Callable[[Any], Any], cost: int) -> Op:
    """Enters the item of a list at a place that follows from the list's length."""
    return entry("l>i", definition, cost, column=lambda items: items.at(place(items.lengths)))


def at_each_place(op: Op, cost: int | None = None, **by_cost: Any) -> Op:
    return replace(op, cost=cost, constants=costs(**by_cost), family=op)


def letter_codes(letters: Any) -> Any:
    return list(map(ord, letters)) if isinstance(letters, str) else letters


# fmt: off
# Integers from integers.
SUBTRACT = entry("ii>i", operators.subtract, cost=1, column=np.subtract, constants=costs(c1=[1], c2=[2]))
ADD = entry("ii>i", operators.add, cost=1, column=np.add, symmetric=True, constants=costs(c1=[1], c2=[2]))
DISTANCE = entry("ii>i", operators.distance, cost=1, column=lambda a, b: abs(a - b), symmetric=True)
SMALLER = entry("ii>i", operators.smaller, cost=1, column=np.minimum, symmetric=True, constants=costs(c3=[1, 2]))
LARGER = entry("ii>i", operators.larger, cost=1, column=np.maximum, symmetric=True, constants=costs(c2=[0], c3=[1]))
MODULO = entry("ii>i", operators.modulo, cost=1, column=remainder, divides=True,
               constants=costs(c1=[2], c2=[3, 4], c3=range(5, 11)))
DIVIDE = entry("ii>i", operators.divide, cost=1, column=np.floor_divide, divides=True,
               constants=costs(c1=[2], c2=[3, 4], c3=[5, 6, 10]))
CEILING = entry("ii>i", numbers.ceil_div, cost=2, column=lambda a, b: -(-a // b), divides=True,
                constants=costs(c1=[2], c2=[3], c3=[4, 5, 6]))
MULTIPLY = entry("ii>i", operators.multiply, cost=2, column=np.multiply, symmetric=True, squares=True,
                 constants=costs(c1=[2], c2=[3]))
XOR = entry("ii>i", operators.bit_xor, cost=2, column=np.bitwise_xor, symmetric=True, constants=costs(c3=[1]))
entry("ii>i", operators.bit_and, cost=3, column=np.bitwise_and, symmetric=True)
GCD = entry("ii>i", numbers.greatest_divisor, cost=2, column=np.gcd, symmetric=True)
entry("i>i", numbers.golden, cost=2, squares=True)
OF_BITS = [entry("i>i", one, cost=2) for one in (numbers.twos, numbers.odd_part, numbers.ones, numbers.bits)]
entry("i>i", numbers.root, cost=3)
entry("i>i", numbers.triangle, cost=3, squares=True)
entry("i>i", numbers.triangle_root, cost=3)
entry("i>i", numbers.xor_below, cost=2, column=lambda a: (a > 0) * ((a - 1) * (a & 1) ^ (a >> 1 & 1)))
PRIME_FACTORS = entry("i>i", numbers.prime_factors, cost=3)
entry("i>i", numbers.digit_sum, cost=3)

# Conditions from integers.
EQUAL = entry("ii>b", operators.equal, cost=1, column=np.equal, symmetric=True,
              constants=costs(c1=[0, 1], c2=[2, 3], c3=range(4, 13)))
ABOVE = entry("ii>b", operators.above, cost=1, column=np.greater,
              constants=costs(c1=[0, 1], c2=[-1, 2, 3], c3=range(4, 13)))
IS_EVEN = entry("i>b", operators.is_even, cost=1, column=lambda a: a & 1 == 0)
IS_MULTIPLE = entry("ii>b", operators.is_multiple, cost=2, column=lambda a, b: remainder(a, b) == 0, divides=True,
                    constants=costs(c1=[3], c2=[4], c3=range(5, 11)))
entry("i>b", numbers.is_power_of_two, cost=2, column=lambda a: (a > 0) & (a & (a - 1) == 0))
entry("i>b", numbers.is_prime, cost=3)
entry("i>b", numbers.is_fibonacci, cost=3)
entry("i>b", numbers.is_square, cost=3)
remainder_among(4, operators.among_by_4)
remainder_among(5, operators.among_by_5)
remainder_among(6, operators.among_by_6)

# Integers from lists.
LENGTH = entry("l>i", operators.length, cost=1, column=lambda items: items.lengths)
SUM = fold(totals.sum_of, np.add)
LARGEST, SMALLEST = fold(totals.largest, np.maximum), fold(totals.smallest, np.minimum)
XOR_OF = fold(totals.xor_of, np.bitwise_xor)
FIRST, LAST = item(totals.first, lambda length: 0, cost=1), item(totals.last, lambda length: length - 1, cost=1)
item(totals.second, lambda length: 1, cost=2)
item(totals.second_last, lambda length: length - 2, cost=2)
item(totals.middle, lambda length: length // 2, cost=2)
GCD_OF = entry("l>i", totals.gcd_of, cost=2, column=lambda items: abs(items.folded(np.gcd)))
entry("l>i", totals.mex, cost=2)
entry("l>i", totals.first_missing, cost=2)
entry("l>i", totals.alternating_sum, cost=2,
      column=lambda items: items.folded(np.add, np.where(items.places % 2, -items.values, items.values)))
entry("l>i", totals.inversions, cost=3, squares=True)

# Lists from a number, from lists, and from two lists.
entry("i>l", numbers.digits_of, cost=1)
RISING, FALLING = entry("l>l", lists.rising, cost=1), entry("l>l", lists.falling, cost=1)
entry("l>l", lists.distinct, cost=1)
entry("l>l", lists.counts, cost=1)
EVERY_OTHER = [entry("l>l", one, cost=1, family="every other") for one in (lists.odd_placed, lists.even_placed)]
HALVES = [entry("l>l", half, cost=1, family="half") for half in (lists.left_half, lists.right_half)]
entry("l>l", lists.steps, cost=1)
entry("l>l", lists.over_place, cost=1)
entry("l>l", lists.with_zero, cost=2)
entry("l>l", lists.runs, cost=2)
RUNNING_SUMS = entry("l>l", lists.running_sums, cost=2)
entry("li>l", lists.first_few, cost=2)
entry("l>l", lists.alternate_from_end, cost=2)
entry("l>l", lists.without_first, cost=2)
entry("l>l", lists.without_last, cost=2)
CENTRE = entry("l>l", lists.centre, cost=2)
entry("l>l", lists.bit_counts, cost=3)
entry("ll>l", lists.together, cost=1)
entry("ll>l", lists.common, cost=2)

# From strings.
entry("s>i", operators.length, cost=1)
entry("s>l", strings.letter_counts, cost=0)
entry("s>l", strings.letter_runs, cost=1)
ALTERNATING_RUNS = entry("s>l", strings.alternating_runs, cost=2)
DIGITS = entry("s>l", strings.digits, cost=0)
RUNS_OF = entry("sc>l", strings.runs_of, cost=0)
MARKS = entry("sc>l", strings.marks, cost=1)
entry("sc>l", strings.places, cost=1)

for slicing in (*HALVES, *EVERY_OTHER, CENTRE):
    entry("s>s", slicing.definition, cost=slicing.cost, family=slicing.family)

# From a tree or a graph.
TREE_OF = entry("p>e", graphs.edges_to_parents, cost=0)
entry("e>i", graphs.edge_count, cost=1)
entry("ev>i", graphs.degree, cost=1, constants=costs(c2=[1]))
entry("evv>i", graphs.distance_between, cost=1)
entry("e>i", graphs.longest_path, cost=2)
entry("e>l", graphs.degrees, cost=0)
entry("ev>l", graphs.distances, cost=0, constants=costs(c1=[1]))
entry("e>l", graphs.on_cycles, cost=0)

# From rows of numbers, and from words or a grid.
entry("r>i", rows.row_count, cost=1)
entry("ri>l", rows.row, constants=costs(c0=[0, 1]))
entry("r>l", rows.flattened, cost=0)
entry("r>l", rows.column_sums, cost=0)
COLUMN = entry("ri>l", rows.column, constants=costs(c0=[0, 1], c1=[2]))
entry("w>i", rows.row_count, cost=1)
entry("w>l", rows.row_lengths, cost=0)
entry("w>s", rows.joined, cost=0)
entry("wc>l", rows.row_counts, cost=0)
entry("wc>l", rows.column_counts, cost=0)

# What comprehensions are made of. An operation on two quantities costs one less, as both are paid for.
EXCESS = Op("ii>i", 1, operators.excess, lambda a, b: np.maximum(a - b, 0), constants=costs(c1=[2], c2=[1]))
AT_EACH_PLACE = [
    at_each_place(SUBTRACT, 0, c1=[1], c2=[2]), at_each_place(ADD, 0, c1=[1]), at_each_place(DISTANCE, 0),
    at_each_place(SMALLER, 0), at_each_place(LARGER, 0, c2=[0]), EXCESS,
    at_each_place(MODULO, 0, c1=[2], c2=[3, 4]), at_each_place(DIVIDE, 0, c1=[2], c2=[3]),
    at_each_place(CEILING, 1, c2=[2]), at_each_place(MULTIPLY, 1, c2=[2]), at_each_place(XOR, 0),
    at_each_place(GCD, 1), *(at_each_place(op, 2) for op in (*OF_BITS, PRIME_FACTORS)),
    at_each_place(EQUAL, 0, c1=[0, 1], c2=[2, 3]), at_each_place(ABOVE, 0, c1=[0, 1], c2=[2]),
    at_each_place(IS_EVEN, 1), at_each_place(IS_MULTIPLE, 1),
    Op("ii>b", None, operators.has_rest_by_3, lambda a, rest: a % 3 == rest, constants=costs(c1=range(3))),
    Op("ii>b", None, operators.has_rest_by_4, lambda a, rest: a % 4 == rest, constants=costs(c2=range(4))),
]
AT_THE_BEST_PLACE = [
    *(at_each_place(op, 0) for op in (SUBTRACT, ADD, SMALLER, LARGER, XOR)), replace(EXCESS, cost=0, constants={}),
    at_each_place(EQUAL, 0, c1=[1]), at_each_place(ABOVE, 0), at_each_place(IS_EVEN, 1),
]
FOLDS = {SUM: np.add, LARGEST: np.maximum, SMALLEST: np.minimum, XOR_OF: np.bitwise_xor}
TOTALS = (*FOLDS, LENGTH, GCD_OF)
"""The numbers of a whole list that its elements may be set against."""
BACKWARDS = Op("l>l", None, lists.backwards)
AROUND = [BACKWARDS, *(Op("l>l", None, one) for one in (
    lists.indexes, lists.sums_before, lists.sums_after, lists.largest_so_far, lists.smallest_so_far))]
"""The lists that say what surrounds each place of a list."""
OF_EACH_ROW = {SUM: 0, CENTRE: 0, LENGTH: 1, **dict.fromkeys(HALVES, 1), XOR_OF: 2, LARGEST: 2, SMALLEST: 2, LAST: 2}
SAME_LETTER = Op("cc>b", None, operators.equal, lambda a, b: a == letter_codes(b))
EARLIER_LETTER = Op("cc>b", None, operators.below, np.less)
LETTER_AMONG = Op("cs>b", None, operators.among, lambda a, letters: np.isin(a, letter_codes(letters)))
REVERSED_TEXT = Op("s>s", None, strings.reversed_text)
# fmt: on

# What the methods build with. These are not enumerated.
LEADING_DIGIT = Op("ii>i", None, numbers.leading_digit)
BOTH = Op("bb>b", None, operators.both)
EITHER = Op("bb>b", None, operators.either)
DIFFER = Op("bb>b", None, operators.differ)
ONE_IF = Op("b>i", None, operators.one_if, lambda holds: holds.astype(np.int64))
PLACES_IN = Op("ss>l", None, strings.places_in)
NEGATE = Op("i>i", None, operators.negate)
LOOK_UP = Op("li>i", None, operators.look_up)
AMONG = Op("il>b", None, operators.among)
