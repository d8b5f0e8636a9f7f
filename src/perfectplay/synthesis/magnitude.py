"""How large the numbers in a formula can get, and so how far its C++ is exact."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from perfectplay.model.rules import Argument
from perfectplay.synthesis.expr import LONGEST_LIST, Expr

LARGEST_EXPONENT = 18
LONG_LONG, INT128 = 2**63 - 1, 2**127 - 1
HEADROOM = 8
"""A helper's own steps may go this many times past its result, or past the square of its argument."""


class Exactness(NamedTuple):
    exponent: int
    """It is exact for numbers up to 10 to this power."""
    fits_long_long: bool


class _Overflow(Exception):
    pass


def exactness_of(results: Sequence[Expr], everything: Sequence[Expr], arguments: Sequence[Argument]) -> Exactness:
    for exponent in range(LARGEST_EXPONENT, 0, -1):
        bounds = {argument.name: LONGEST_LIST if argument.shape.textual else 10**exponent for argument in arguments}
        with suppress(_Overflow):
            for expr in everything:
                _bound(expr, bounds)
            return Exactness(exponent, all(_bound(result, bounds) <= LONG_LONG for result in results))
    return Exactness(0, fits_long_long=False)


def _bound(expr: Expr, bounds: Mapping[str, int]) -> int:
    """On the magnitude of a number, or of each element of a list."""
    if expr.op is None:
        if expr.name:
            return bounds[expr.name]
        values = expr.value if isinstance(expr.value, tuple) else [expr.value]
        return max((abs(value) for value in values if isinstance(value, int)), default=0)
    arguments = [_bound(argument, bounds) for argument in expr.args]
    bound = expr.op.bound(*arguments)
    inside = max(bound, arguments[0] ** 2) if expr.op.squares and len(arguments) == 1 else bound
    if HEADROOM * inside > INT128 or (expr.op.signature.endswith("l") and bound > LONG_LONG):
        raise _Overflow
    return bound
