"""The names that an expression on the command line may use, beside Python's own and the game's."""

PREDEFINED_NAMES = ("math", "xor", "Counter", "gcd", "isqrt")
PREDEFINED = """
import math
from collections import Counter
from math import gcd, isqrt

def xor(first=0, *others):
    total = 0
    if isinstance(first, int):
        total ^= first
    else:
        assert not others
        for item in first:
            total ^= item
    for other in others:
        total ^= other
    return total
"""
"""Their source. That of `xor`, which takes numbers or one iterable, is in a form that can be translated."""
