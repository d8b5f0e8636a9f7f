"""Peeling off the first move, where that leads from a huge state to a small one, so that the rest fits an array.

It applies where the numbers that moves lead to have a far smaller range than those that play starts from.

    def grundy(x):                                  def grundy(x): ...      # Only for x <= 10**6.
        mex(grundy(y) for y in range(isqrt(x)))
    print(grundy(n))                                print(mex(grundy(y) for y in range(isqrt(n))))
"""

from math import prod

from perfectplay.compiler.analysis.invariants import Invariants
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.editing import duplicate
from perfectplay.compiler.intervals import joined_all

MOST_STATES = 2 * 10**7
"""The most states after the first move. Peeling pays only if there are more before it."""
LEAST_SHRINKING = 100
"""How many times fewer the states after the first move must be."""


def peel_first_move(invariants: Invariants, ranges: Ranges) -> bool:
    """Returns whether it has peeled off the first move."""
    function = invariants.function
    if not invariants.is_plain or invariants.numbers != function.parameters or function.may_repeat:
        return False
    passed = zip(*(map(ranges.of, call.operands) for call in invariants.calls), strict=True)
    later, first = (
        prod(found.high - min(found.low, 0) + 1 for found in each if found)
        for each in (map(joined_all, passed), invariants.ranges.values())
    )
    if not later <= MOST_STATES < first or first < LEAST_SHRINKING * later:
        return False
    for call in invariants.first_calls:
        call.function = duplicate(function)
        call.function.is_cached, call.function.is_inlined = False, True
    return True
