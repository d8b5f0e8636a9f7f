"""Finding where a sequence starts to repeat."""

from collections.abc import Sequence

from perfectplay.model.table import Period

MIN_REPEATS = 3
MIN_TAIL = 8
"""The fewest values that a period must explain. Fewer repeat too easily by chance."""
MIN_SHARE = 1 / 3
"""The share of all the values that a period must explain."""
MIN_SHARE_IF_CONSTANT = 2 / 3
"""The share that a period of 1 must explain, as one run of equal answers says little."""


def find_period(values: Sequence[object], first: int = 0) -> Period | None:
    """Finds the period that explains the longest tail, if that holds MIN_REPEATS periods. This takes O(n)."""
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
        if tail >= max(MIN_TAIL, count * share, MIN_REPEATS * period):
            found_period = period
            found_tail = tail
    if not found_period:
        return None
    return Period(length=found_period, start=first + count - found_tail, seen_up_to=first + count - 1)
