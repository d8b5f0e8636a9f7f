"""What translated rules call. Integer arithmetic here is Python's, or else it raises: nothing wraps.

Most are intrinsics, which emit their few instructions in place and so cost almost nothing to compile.
"""

# Numba's extension interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

import math
import operator
from typing import Any, NamedTuple

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from perfectplay.model.game import OUTCOMES
from perfectplay.search.compiled.rewrite import GOES_ON

LOOP_TURNS = 2**31
_WHOLE = (types.Integer, types.Boolean)
_WORDS, _VALUES = tuple(OUTCOMES), tuple(OUTCOMES.values())
helper = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)


class Step(NamedTuple):
    """A Move without its name."""

    state: Any
    gain: int
    again: bool


def _raise_if(context, builder, condition):
    with builder.if_then(condition, likely=False):
        context.call_conv.return_user_exc(builder, OverflowError, ())


def _checked(native, emit):
    """An operator that `emit`s checked code for two integers, and is Numba's own for anything else."""

    def typer(typing, a, b):
        if isinstance(a, _WHOLE) and isinstance(b, _WHOLE):
            return types.int64(types.int64, types.int64), lambda context, builder, _, args: emit(
                context, builder, *args
            )
        function = typing.resolve_value_type(native)
        signature = typing.resolve_function_type(function, (a, b), {})
        if signature is None:
            return None
        return signature, lambda context, builder, _, args: context.get_function(function, signature)(builder, args)

    typer.__name__ = native.__name__
    return intrinsic(typer)


def _overflowing(instruction):
    def emit(context, builder, a, b):
        pair = getattr(builder, instruction)(a, b)
        _raise_if(context, builder, builder.extract_value(pair, 1))
        return builder.extract_value(pair, 0)

    return emit


def _shift(context, builder, by):
    _raise_if(context, builder, builder.icmp_signed("<", by, by.type(0)))
    return builder.select(builder.icmp_signed(">", by, by.type(63)), by.type(63), by)


def _left(context, builder, a, b):
    by = _shift(context, builder, b)
    result = builder.shl(a, by)
    lost = builder.icmp_signed("!=", builder.ashr(result, by), a)
    too_far = builder.and_(builder.icmp_signed("!=", by, b), builder.icmp_signed("!=", a, a.type(0)))
    _raise_if(context, builder, builder.or_(lost, too_far))
    return result


def _floor_divide(context, builder, a, b):
    _raise_if(context, builder, builder.icmp_signed("==", a, a.type(-(2**63))))
    return context.get_function(operator.floordiv, types.int64(types.int64, types.int64))(builder, (a, b))


def _power(context, builder, a, b):
    def raised(base, exponent):
        if exponent < 0:
            raise OverflowError
        result = 1
        while exponent:
            result = mul(result, base) if exponent & 1 else result
            exponent >>= 1
            base = mul(base, base) if exponent else base
        return result

    return context.compile_internal(builder, raised, types.int64(types.int64, types.int64), (a, b))


add = _checked(operator.add, _overflowing("sadd_with_overflow"))
sub = _checked(operator.sub, _overflowing("ssub_with_overflow"))
mul = _checked(operator.mul, _overflowing("smul_with_overflow"))
lshift = _checked(operator.lshift, _left)
rshift = _checked(operator.rshift, lambda context, builder, a, b: builder.ashr(a, _shift(context, builder, b)))
floordiv = _checked(operator.floordiv, _floor_divide)
power = _checked(operator.pow, _power)


@intrinsic
def whole(typing, value):
    """Refuses to compile for anything but an integer, which an assignment would convert in silence."""
    return (types.int64(types.int64), lambda context, builder, _, args: args[0]) if isinstance(value, _WHOLE) else None


@intrinsic
def turn(typing, turns):
    """Count one turn of a loop."""

    def emit(context, builder, _, args):
        _raise_if(context, builder, builder.icmp_signed(">=", args[0], args[0].type(LOOP_TURNS)))
        return builder.add(args[0], args[0].type(1))

    return types.int64(types.int64), emit


def _part_of_step(at):
    def typer(typing, item):
        is_step = isinstance(item, types.BaseNamedTuple)
        result = item[at] if is_step else types.int64 if at else item

        def emit(context, builder, signature, args):
            value = builder.extract_value(args[0], at) if is_step else ir.IntType(64)(0) if at else args[0]
            context.nrt.incref(builder, result, value)
            return value

        return result(item), emit

    return intrinsic(typer)


state_of, gain_of, again_of = map(_part_of_step, range(3))


def _of_magnitude(emit):
    def typer(typing, value):
        def generate(context, builder, _, args):
            return emit(
                builder,
                builder.select(builder.icmp_signed("<", args[0], args[0].type(0)), builder.neg(args[0]), args[0]),
            )

        return (types.int64(types.int64), generate) if isinstance(value, _WHOLE) else None

    return intrinsic(typer)


bit_count = _of_magnitude(lambda builder, x: builder.ctpop(x))
bit_length = _of_magnitude(lambda builder, x: builder.sub(x.type(64), builder.ctlz(x, ir.IntType(1)(0))))


@helper
def absolute(value):
    return sub(0, value) if value < 0 else value


@helper
def power_mod(base, exponent, modulus):
    if exponent < 0:
        raise OverflowError
    result, base = 1 % modulus, base % modulus
    while exponent:
        result = mul(result, base) % modulus if exponent & 1 else result
        base, exponent = mul(base, base) % modulus, exponent >> 1
    return result


@helper
def same(items):
    return items


@helper
def total(items, start=0):
    for item in items:
        start = add(start, item)
    return start


@helper
def some(items):
    found = False
    for item in items:
        found |= bool(item)
    return found


@helper
def every(items):
    held = True
    for item in items:
        held &= bool(item)
    return held


@helper
def floor(value):
    if abs(value) >= 2**53:
        raise OverflowError
    return math.floor(value)


@helper
def ceil(value):
    return -floor(-value)


@helper
def isqrt(n):
    if n < 0:
        raise ValueError
    root = min(int(math.sqrt(n)) + 1, 3037000499)
    while root * root > n:
        root -= 1
    return root


@helper
def sorted2(a, b):
    return min(a, b), max(a, b)


@helper
def sorted3(a, b, c):
    return min(a, b, c), max(min(a, b), min(max(a, b), c)), max(a, b, c)


@helper
def sorted4(a, b, c, d):
    a, b, c = sorted3(a, b, c)
    return min(a, d), max(a, min(b, d)), max(b, min(c, d)), max(c, d)


@helper
def points(result):
    if result is None:
        return GOES_ON
    return sub(whole(result + 0), 1) + 1  # Raises for the one number that would read as None.


@helper
def word(result):
    if result is None:
        return GOES_ON
    for at in range(len(_WORDS)):
        if _WORDS[at] == result:
            return _VALUES[at]
    raise ValueError
