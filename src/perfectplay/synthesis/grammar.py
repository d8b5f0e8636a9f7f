"""The grammar that is searched. A new feature is one function in `library`, and one entry here."""

from collections.abc import Callable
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
entry("ii>i", numbers.ceil_div, cost=2, column=lambda a, b: -(-a // b), divides=True,
      constants=costs(c1=[2], c2=[3], c3=[4, 5, 6]))
MULTIPLY = entry("ii>i", operators.multiply, cost=2, column=np.multiply, symmetric=True, squares=True,
                 constants=costs(c1=[2], c2=[3]))
XOR = entry("ii>i", operators.bit_xor, cost=2, column=np.bitwise_xor, symmetric=True, constants=costs(c3=[1]))
entry("ii>i", operators.bit_and, cost=3, column=np.bitwise_and, symmetric=True)
entry("ii>i", numbers.greatest_divisor, cost=2, column=np.gcd, symmetric=True)
GOLDEN = entry("i>i", numbers.golden, cost=2, squares=True)
entry("i>i", numbers.twos, cost=2)
entry("i>i", numbers.odd_part, cost=2)
entry("i>i", numbers.ones, cost=2)
entry("i>i", numbers.bits, cost=2)
entry("i>i", numbers.root, cost=3)
entry("i>i", numbers.triangle, cost=3, squares=True)
entry("i>i", numbers.triangle_root, cost=3)
entry("i>i", numbers.xor_below, cost=2, column=lambda a: (a > 0) * ((a - 1) * (a & 1) ^ (a >> 1 & 1)))
entry("i>i", numbers.prime_factors, cost=3)
entry("i>i", numbers.digit_sum, cost=3)

# Conditions from integers.
EQUAL = entry("ii>b", operators.equal, cost=1, column=np.equal, symmetric=True,
              constants=costs(c1=[0, 1], c2=[2, 3], c3=range(4, 13)))
ABOVE = entry("ii>b", operators.above, cost=1, column=np.greater,
              constants=costs(c1=[0, 1], c2=[-1, 2, 3], c3=range(4, 13)))
IS_EVEN = entry("i>b", operators.is_even, cost=1, column=lambda a: a & 1 == 0)
entry("ii>b", operators.is_multiple, cost=2, column=lambda a, b: remainder(a, b) == 0, divides=True,
      constants=costs(c1=[3], c2=[4], c3=range(5, 11)))
entry("i>b", numbers.is_power_of_two, cost=2, column=lambda a: (a > 0) & (a & (a - 1) == 0))
entry("i>b", numbers.is_prime, cost=3)
entry("i>b", numbers.is_fibonacci, cost=3)
entry("i>b", numbers.is_square, cost=3)
remainder_among(4, operators.among_by_4)
remainder_among(5, operators.among_by_5)
remainder_among(6, operators.among_by_6)

# Integers from lists.
LENGTH = entry("l>i", operators.length, cost=1)
SUM = entry("l>i", totals.sum_of, cost=1)
entry("l>i", totals.largest, cost=1)
entry("l>i", totals.smallest, cost=1)
entry("l>i", totals.xor_of, cost=1)
entry("l>i", totals.first, cost=1)
entry("l>i", totals.last, cost=2)
entry("l>i", totals.second, cost=2)
entry("l>i", totals.second_last, cost=2)
entry("l>i", totals.gcd_of, cost=2)
entry("l>i", totals.mex, cost=2)
entry("l>i", totals.first_missing, cost=2)
entry("l>i", totals.index_of_min, cost=2)
entry("l>i", totals.index_of_max, cost=3)
entry("l>i", totals.leading_ones, cost=2)
entry("l>i", totals.alternating_sum, cost=2)
entry("l>i", totals.left_minus_right, cost=2)
entry("l>i", totals.second_largest, cost=2)
entry("l>i", totals.second_smallest, cost=3)
entry("l>i", totals.median, cost=3)
entry("l>i", totals.inversions, cost=3, squares=True)
entry("l>i", totals.mismatches, cost=3)

# Lists from a number, from lists, and from two lists.
entry("i>l", numbers.digits_of, cost=1)
entry("l>l", lists.odd_ones, cost=1)
entry("l>l", lists.even_ones, cost=1)
entry("li>l", lists.equal_to, cost=1, constants=costs(c1=[0, 1], c2=[2], c3=[3]))
entry("li>l", lists.above, cost=1, constants=costs(c1=[0, 1], c3=[2]))
entry("li>l", lists.at_most, cost=1)
entry("li>l", lists.largest_few, cost=2)
entry("li>l", lists.smallest_few, cost=2)
entry("li>l", lists.with_rest_by_3, constants=costs(c1=range(3)))
entry("li>l", lists.with_rest_by_4, constants=costs(c2=range(4)))
REMAINDERS = entry("li>l", lists.remainders, cost=1, divides=True, constants=costs(c2=[2, 3, 4]))
entry("li>l", lists.quotients, cost=1, divides=True, constants=costs(c2=[2], c3=[3]))
entry("l>l", lists.less_one, cost=2)
entry("l>l", lists.odd_placed, cost=1)
entry("l>l", lists.even_placed, cost=1)
entry("l>l", lists.alternate_from_end, cost=2)
entry("l>l", lists.first_picks, cost=1)
entry("l>l", lists.second_picks, cost=2)
RISING = entry("l>l", lists.rising, cost=2)
FALLING = entry("l>l", lists.falling, cost=2)
entry("l>l", lists.without_first, cost=2)
entry("l>l", lists.without_last, cost=2)
entry("l>l", lists.distinct, cost=1)
entry("l>l", lists.counts, cost=1)
entry("l>l", lists.over_place, cost=1)
entry("l>l", lists.steps, cost=2)
entry("l>l", lists.gaps, cost=1)
entry("l>l", lists.pair_gaps, cost=2)
entry("l>l", lists.runs, cost=2)
entry("l>l", lists.odd_places, cost=2)
entry("l>l", lists.maxima, cost=2)
entry("l>l", lists.lowest_terms, cost=2)
entry("l>l", lists.minima, cost=2)
entry("l>l", lists.above_their_xor, cost=2)
entry("l>l", lists.xors_without_each, cost=2)
entry("l>l", lists.out_of_place, cost=3)
RUNNING_SUMS = entry("l>l", lists.running_sums, cost=3)
entry("l>l", lists.bit_counts, cost=3)
entry("l>l", lists.twos_of_each, cost=3)
entry("l>l", lists.ones_of_each, cost=3)
entry("l>l", lists.factors_of_each, cost=3)
entry("ll>l", lists.pair_sums, cost=1, aligned=True, symmetric=True)
entry("ll>l", lists.pair_differences, cost=1, aligned=True)
entry("ll>l", lists.pair_distances, cost=1, aligned=True, symmetric=True)
entry("ll>l", lists.pair_maxima, cost=1, aligned=True, symmetric=True)
entry("ll>l", lists.pair_minima, cost=1, aligned=True, symmetric=True)
entry("ll>l", lists.where_above, cost=1, aligned=True)
WHERE_MARKED = entry("ll>l", lists.where_marked, cost=1, aligned=True)
entry("ll>l", lists.together, cost=2, symmetric=True)

# From strings.
entry("s>i", operators.length, cost=1)
entry("sc>i", strings.occurrences, cost=1)
entry("s>i", strings.unlike_mirrored, cost=1)
entry("s>i", strings.equal_ends, cost=2)
entry("s>i", strings.unpaired, cost=2)
entry("s>i", strings.vowels, cost=3)
entry("sc>i", strings.leading, cost=2)
entry("sc>i", strings.trailing, cost=2)
entry("sc>i", strings.doubles, cost=2)
entry("sc>i", strings.triples, cost=2)
entry("sc>i", strings.in_centre, cost=3)
entry("s>l", strings.letter_counts, cost=0)
entry("s>l", strings.letter_runs, cost=1)
DIGITS = entry("s>l", strings.digits, cost=0)
RUNS_OF = entry("sc>l", strings.runs_of, cost=0)
MARKS = entry("sc>l", strings.marks, cost=1)
entry("sc>l", strings.places, cost=1)

# From a tree or a graph.
TREE_OF = entry("p>e", graphs.edges_to_parents, cost=0)
entry("e>i", graphs.edge_count, cost=1)
entry("ev>i", graphs.degree, cost=1, constants=costs(c2=[1]))
entry("evv>i", graphs.distance_between, cost=1, symmetric=True)
entry("e>i", graphs.longest_path, cost=2)
entry("e>l", graphs.degrees, cost=0)
entry("ev>l", graphs.distances, cost=0, constants=costs(c1=[1]))
entry("e>l", graphs.on_cycles, cost=0)

# From rows of numbers, and from words or a grid.
entry("r>i", rows.row_count, cost=1)
entry("r>l", rows.flattened, cost=0)
entry("r>l", rows.row_sums, cost=0)
entry("r>l", rows.column_sums, cost=0)
COLUMN = entry("ri>l", rows.column, constants=costs(c0=[0, 1], c1=[2]))
entry("r>l", rows.middles, cost=0)
entry("r>l", rows.row_lengths, cost=1)
entry("r>l", rows.left_halves, cost=1)
entry("r>l", rows.right_halves, cost=1)
entry("r>l", rows.row_xors, cost=2)
entry("r>l", rows.row_maxima, cost=2)
entry("r>l", rows.row_minima, cost=2)
entry("r>l", rows.row_ends, cost=2)
entry("w>i", rows.row_count, cost=1)
entry("w>l", rows.row_lengths, cost=0)
entry("w>s", rows.joined, cost=0)
entry("wc>l", rows.row_counts, cost=0)
entry("wc>l", rows.column_counts, cost=0)
# fmt: on

# What the methods build with. These are not enumerated.
LEADING_DIGIT = Op("ii>i", None, numbers.leading_digit)
BOTH = Op("bb>b", None, operators.both)
EITHER = Op("bb>b", None, operators.either)
DIFFER = Op("bb>b", None, operators.differ)
ONE_IF = Op("b>i", None, operators.one_if)
NEGATE = Op("i>i", None, operators.negate)
LOOK_UP = Op("li>i", None, operators.look_up)
AMONG = Op("il>b", None, operators.among)
BACKWARDS = Op("l>l", None, lists.backwards)
