"""Numbers from lists."""

from math import gcd

from perfectplay.synthesis.library import Numbers


def sum_of(items: Numbers) -> int:
    """The sum of {items}."""
    return sum(items)


def largest(items: Numbers) -> int:
    """The largest of {items}."""
    best = first(items)
    for item in items:
        best = max(best, item)
    return best


def smallest(items: Numbers) -> int:
    """The smallest of {items}."""
    best = first(items)
    for item in items:
        best = min(best, item)
    return best


def xor_of(items: Numbers) -> int:
    """The xor of {items}."""
    total = 0
    for item in items:
        total ^= item
    return total


def gcd_of(items: Numbers) -> int:
    """The gcd of {items}."""
    common = 0
    for item in items:
        common = gcd(common, item)
    return common


def first(items: Numbers) -> int:
    """The first of {items}."""
    return items[0] if items else 0


def last(items: Numbers) -> int:
    """The last of {items}."""
    return items[-1] if items else 0


def second(items: Numbers) -> int:
    """The second of {items}."""
    return items[1] if len(items) > 1 else 0


def second_last(items: Numbers) -> int:
    """The last but one of {items}."""
    return items[len(items) - 2] if len(items) > 1 else 0


def item_or_0(items: Numbers, at: int) -> int:
    """Entry {at} of {items}, or 0 past its end."""
    return items[at] if at < len(items) else 0


def missing_from(items: Numbers, least: int) -> int:
    for item in sorted(items):
        if item == least:
            least += 1
    return least


def mex(items: Numbers) -> int:
    """The smallest number from 0 up that is not in {items}."""
    return missing_from(items, 0)


def first_missing(items: Numbers) -> int:
    """The smallest number from 1 up that is not in {items}."""
    return missing_from(items, 1)


def index_of_max(items: Numbers) -> int:
    """The number of elements before the largest of {items}."""
    most = largest(items)
    return items.index(most) if items else 0


def alternating_sum(items: Numbers) -> int:
    """The alternating sum of {items}."""
    total = 0
    for at in range(len(items)):
        total += -items[at] if at % 2 else items[at]
    return total


def middle(items: Numbers) -> int:
    """The middle, or the later of two, of {items}."""
    return items[len(items) // 2] if items else 0


def inversions(items: Numbers) -> int:
    """The number of inversions in {items}."""
    count = 0
    merged = list(items)
    for level in range(len(items).bit_length()):  # A merge sort, from runs of one item up.
        width = 1 << level
        runs = list(merged)
        for low in range(0, len(items), 2 * width):
            middle = min(low + width, len(items))
            high = min(low + 2 * width, len(items))
            left = low
            right = middle
            for at in range(low, high):
                if right == high or (left < middle and runs[left] <= runs[right]):
                    merged[at] = runs[left]
                    left += 1
                else:
                    merged[at] = runs[right]
                    right += 1
                    count += middle - left
    return count
