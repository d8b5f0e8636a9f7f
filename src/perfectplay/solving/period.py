"""Finding where a sequence starts to repeat."""

from collections.abc import Sequence

from perfectplay.model.table import Period

MIN_TAIL = 8
"""Fewer values than this repeat too easily by chance."""
MIN_SHARE = 1 / 3
"""The share of all the values that a period must explain."""
MIN_SHARE_IF_CONSTANT = 2 / 3
"""The share for a period of 1: one run of equal answers says little."""


def find_period(values: Sequence[object], first: int = 0, repeats: int = 3) -> Period | None:
    """The period that explains the longest tail, if that is a third of the values and `repeats` periods. O(n)."""
    # A tail of the values is a prefix of their reverse, and Knuth-Morris-Pratt finds the period of every prefix:
    # its length less that of its border, the longest shorter prefix that it ends with.
    backwards = values[::-1]
    count = len(values)
    borders = [0] * (count + 1)
    found_period = 0
    found_tail = 0
    for tail in range(2, count + 1):
        newest = backwards[tail - 1]
        border = borders[tail - 1]
        while border and newest != backwards[border]:
            border = borders[border]
        if newest == backwards[border]:
            border += 1
        borders[tail] = border

        period = tail - border
        share = MIN_SHARE_IF_CONSTANT if period == 1 else MIN_SHARE
        if tail >= max(MIN_TAIL, count * share, repeats * period):
            found_period = period
            found_tail = tail
    if not found_period:
        return None
    return Period(length=found_period, start=first + count - found_tail, seen_up_to=first + count - 1)
