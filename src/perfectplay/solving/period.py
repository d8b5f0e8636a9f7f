"""Finding where a sequence starts to repeat."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Period:
    length: int
    start: int
    """The pre-period ends here: the first input from which the pattern holds."""
    seen_up_to: int


def find_period(values: Sequence[object], first: int = 0, repeats: int = 3) -> Period | None:
    """The period that explains the longest tail, if that is a third of the values and `repeats` periods. O(n)."""
    backwards = values[::-1]
    border = [0] * (len(values) + 1)  # Knuth-Morris-Pratt: a prefix of length k has period k - border[k].
    found = None
    for length in range(2, len(values) + 1):
        match = border[length - 1]
        while match and backwards[length - 1] != backwards[match]:
            match = border[match]
        border[length] = match = match + (backwards[length - 1] == backwards[match])
        share = 2 / 3 if length - match == 1 else 1 / 3  # One run of equal answers says little.
        if length >= max(8, len(values) * share, repeats * (length - match)):
            found = length - match, length
    return found and Period(found[0], first + len(values) - found[1], first + len(values) - 1)
