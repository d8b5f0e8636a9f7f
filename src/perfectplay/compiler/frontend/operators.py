"""Arithmetic and comparison, on whatever types Python allows them."""

import ast
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from perfectplay.compiler.builders import (
    END,
    Unreached,
    alike,
    as_float,
    as_int,
    as_str,
    convert,
    is_none,
    known_int,
    literal,
    negation,
    present,
    truth,
)
from perfectplay.compiler.frontend.iteration import (
    as_frozenset,
    as_tuple,
    concatenated,
    hashable,
    item_type,
    key_for,
    new_list,
    new_set,
    set_into,
)
from perfectplay.compiler.frontend.library import sequences, tables
from perfectplay.compiler.frontend.site import Site, fields_of
from perfectplay.compiler.frontend.subscripts import between, set_slice
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import Expression, Literal
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NEVER,
    NONE,
    RANGE,
    STR,
    WHOLE,
    DequeOf,
    DictOf,
    FrozenSetOf,
    FunctionOf,
    IteratorOf,
    ListOf,
    Maybe,
    MoveOf,
    Mutable,
    Record,
    SetOf,
    TupleOf,
    Type,
    Untranslatable,
    ViewOf,
    holds,
    is_ordered,
    join,
)
from perfectplay.compiler.value_types import fits_a_word

_ARITHMETIC: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "modulo",
    ast.Pow: "power",
}
_BITS: dict[type[ast.operator], str] = {
    ast.BitAnd: "bit_and",
    ast.BitOr: "bit_or",
    ast.BitXor: "bit_xor",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
}
_ON_SETS: dict[type[ast.operator], str] = {
    ast.BitOr: "joined",
    ast.BitAnd: "common",
    ast.Sub: "without",
    ast.BitXor: "in_only_one",
}
_ON_COUNTERS: dict[type[ast.operator], Callable[..., Any]] = {
    ast.Add: tables.counter_sum,
    ast.Sub: tables.counter_difference,
}
_ORDERINGS: dict[type[ast.cmpop], str] = {
    ast.Lt: "less",
    ast.LtE: "less_or_equal",
    ast.Gt: "greater",
    ast.GtE: "greater_or_equal",
}
_NUMBERS = (*INTEGERS, FLOAT, ANY)


def binary(site: Site, sign: type[ast.operator], left: Expression, right: Expression) -> Expression:
    left, right = present(left), present(right)
    if left.type in _NUMBERS and right.type in _NUMBERS:
        return _on_numbers(sign, left, right)
    if sign in _ON_SETS and _is_set(left.type) and _is_set(right.type):
        return set_operation(site, _ON_SETS[sign], left, right)
    if sign is ast.Add and (joined := _added(site, left, right)):
        return joined
    if sign is ast.Mult and (repeated := _repeated(site, left, right) or _repeated(site, right, left)):
        return repeated
    if isinstance(left.type, DictOf) and isinstance(right.type, DictOf):
        if sign in _ON_COUNTERS and left.type.missing is right.type.missing is Counter:
            return site.call(_ON_COUNTERS[sign], left, right)
        if sign is ast.BitOr and left.type.missing is right.type.missing is None:
            return site.call(tables.merged, left, right)
    raise Untranslatable(f"this operator cannot be compiled for {left.type} and {right.type}")


def in_place(site: Site, sign: type[ast.operator], left: Expression, right: Expression) -> Expression:
    """The new value of `left` after `+=` or its like, which changes a list or a set for all who share it."""
    left = present(left)
    if not isinstance(left.type, Mutable):
        return binary(site, sign, left, right)
    left = site.hold(left)
    if isinstance(left.type, ListOf | DequeOf) and sign is ast.Add:
        site.hold(extend(site, left, right))
    elif isinstance(left.type, ListOf):
        set_slice(site, left, between(), binary(site, sign, left, right))
    elif isinstance(left.type, SetOf):
        site.do("set_members", left, set_into(left.type.slot, as_frozenset(site, binary(site, sign, left, right))))
    else:
        raise Untranslatable(f"this operator cannot be compiled for {left.type}. Write out the assignment")
    return left


def extend(site: Site, items: Expression, more: Expression) -> Expression:
    if isinstance(more.type, IteratorOf):  # It may look at the list as that grows.
        return site.call(sequences.append_each, items, more)
    return set_slice(site, items, between(literal(END)), more)


def unary(sign: type[ast.unaryop], operand: Expression) -> Expression:
    operand = present(operand)
    if sign is ast.Invert:
        return primitive("invert", INT, as_int(operand))
    if operand.type not in (FLOAT, ANY):
        operand = as_int(operand)
    if sign is ast.UAdd:
        return _on_numbers(ast.Mult, operand, literal(1))
    return literal(-operand.value) if isinstance(operand, Literal) else primitive("negate", operand.type, operand)


def compared(site: Site, sign: type[ast.cmpop], left: Expression, right: Expression) -> Expression:
    if sign in (ast.NotEq, ast.NotIn, ast.IsNot):
        opposite: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.NotEq: ast.Eq, ast.NotIn: ast.In, ast.IsNot: ast.Is}
        return negation(compared(site, opposite[sign], left, right))
    if sign is ast.Eq:
        return equal(site, left, right)
    if sign is ast.In:
        return contains(site, right, left)
    if sign is ast.Is:
        return _identical(site, left, right)
    left, right = present(left), present(right)
    if _is_set(left.type) and _is_set(right.type):
        if sign in (ast.Gt, ast.GtE):
            left, right = right, left
        small, large = map(site.hold, alike(as_frozenset(site, left), as_frozenset(site, right)))
        is_subset = primitive("is_subset", BOOL, small, large)
        if sign in (ast.LtE, ast.GtE):
            return is_subset
        return primitive("and", BOOL, is_subset, negation(equal(site, small, large)))
    return primitive(_ORDERINGS[sign], BOOL, *ordered(left, right))


def ordered(*values: Expression) -> list[Expression]:
    """Converts values to one type, which must have an order."""
    converted = alike(*map(present, values))
    require_order(converted[0].type)
    return converted


def require_order(item: Type) -> None:
    if not is_ordered(item):
        raise Untranslatable(f"the order of {item} cannot be compiled. Sort by a key of numbers, strings or tuples")


def equal(site: Site, left: Expression, right: Expression) -> Expression:
    if _is_set(left.type) and _is_set(right.type):
        left, right = as_frozenset(site, left), as_frozenset(site, right)
    elif isinstance(left.type, DictOf) and isinstance(right.type, DictOf):
        are_counters = left.type.missing is right.type.missing is Counter
        return site.call(tables.equal_counters if are_counters else tables.equal_dicts, left, right)
    elif NONE in (left.type, right.type):
        return _identical(site, left, right)
    left, right = alike(left, right)
    _require_equality(left.type)
    return primitive("equal", BOOL, left, right)


def contains(site: Site, whole: Expression, part: Expression) -> Expression:
    whole = present(whole)
    if isinstance(whole.type, ViewOf) and whole.type.part == "keys":
        whole = convert(whole, whole.type.dict)
    if whole.type == STR:
        return primitive("contains", BOOL, whole, as_str(part))
    if whole.type == RANGE and part.type in INTEGERS:
        return primitive("contains", BOOL, whole, as_int(part))
    if isinstance(whole.type, DictOf | SetOf):
        return primitive("contains", BOOL, whole, key_for(whole, part))
    if isinstance(whole.type, FrozenSetOf):
        item = hashable(join(whole.type.item, part.type))
        return primitive("contains", BOOL, convert(whole, FrozenSetOf(item)), convert(part, item))
    if isinstance(whole.type, Record) and whole.type.fields:
        part = site.hold(part)
        tests = [equal(site, part, field) for field in fields_of(site, site.hold(whole))]
        return reduce(lambda first, second: primitive("or", BOOL, first, second), tests)
    if isinstance(whole.type, IteratorOf):
        return site.call(sequences.is_among, part, whole)
    return searched(site, "contains", BOOL, whole, part)


def searched(site: Site, name: str, result: Type, whole: Expression, part: Expression) -> Expression:
    """Makes a primitive that looks for a value among a sequence's items."""
    items = as_tuple(site, whole)
    item = join(item_type(items.type), part.type)
    _require_equality(item)
    return primitive(name, result, convert(items, TupleOf(item)), convert(part, item))


def set_operation(site: Site, name: str, left: Expression, right: Expression) -> Expression:
    """Translates an operation on two sets, whose result is of the kind of `left`."""
    first, second = alike(as_frozenset(site, left), as_frozenset(site, right))
    result = primitive(name, first.type, first, second)
    if isinstance(left.type, FrozenSetOf):
        return result
    return new_set(site, result)


def _is_set(kind: Type) -> bool:
    return isinstance(kind, SetOf | FrozenSetOf) or (isinstance(kind, ViewOf) and kind.part == "keys")


def _require_equality(kind: Type) -> None:
    if holds(kind, (DictOf, IteratorOf, MoveOf, FunctionOf)):
        raise Untranslatable(f"== cannot be compiled for {kind}")


def _identical(site: Site, left: Expression, right: Expression) -> Expression:
    if left.type == right.type == BOOL:
        return primitive("equal", BOOL, left, right)
    if NONE not in (left.type, right.type):
        raise Untranslatable("`is` can be compiled only with None, or between truth values. Use ==")
    none, other = (left, right) if left.type == NONE else (right, left)
    if other.type == NEVER:
        raise Unreached
    site.hold(none)
    if isinstance(other.type, Maybe) or other.type == ANY:
        return is_none(other)
    site.hold(other)
    return literal(other.type == NONE)


def _on_numbers(sign: type[ast.operator], left: Expression, right: Expression) -> Expression:
    kinds = {left.type, right.type}
    if folded := _folded(sign, left, right):
        return folded
    if sign is ast.Div:
        return primitive("divide", FLOAT, as_float(left), as_float(right))
    if sign in _BITS:
        result = primitive(_BITS[sign], INT, as_int(left), as_int(right))
        if sign in (ast.LShift, ast.RShift) or INT in kinds:
            return result
        return truth(result) if kinds == {BOOL} else convert(result, WHOLE)
    if sign not in _ARITHMETIC:
        raise Untranslatable("this operator cannot be compiled")
    if FLOAT in kinds:
        return primitive(_ARITHMETIC[sign], FLOAT, as_float(left), as_float(right))
    if ANY in kinds:
        return primitive(_ARITHMETIC[sign], ANY, convert(left, ANY), convert(right, ANY))
    return primitive(_ARITHMETIC[sign], INT, as_int(left), as_int(right))


def _added(site: Site, left: Expression, right: Expression) -> Expression | None:
    kinds = (left.type, right.type)
    if STR in kinds:
        return joined_strings([as_str(left), as_str(right)])
    if all(isinstance(kind, Record | TupleOf) or kind == ANY for kind in kinds):
        return concatenated(site, [left, right])
    if all(isinstance(kind, ListOf) for kind in kinds):
        return new_list(site, concatenated(site, [left, right]))
    return None


def joined_strings(parts: Sequence[Expression]) -> Expression:
    pieces = [piece for part in parts for piece in (part.operands if is_primitive(part, "concat") else [part])]
    return primitive("concat", STR, *pieces)


def _repeated(site: Site, whole: Expression, times: Expression) -> Expression | None:
    if times.type not in _NUMBERS or not (whole.type == STR or isinstance(whole.type, Record | TupleOf | ListOf)):
        return None
    items = whole if whole.type == STR else as_tuple(site, whole)
    result = primitive("repeat", items.type, items, as_int(times))
    return new_list(site, result) if isinstance(whole.type, ListOf) else result


def _folded(sign: type[ast.operator], left: Expression, right: Expression) -> Expression | None:
    """Computes a power of literals, such as 10**9, which a C++ compiler might work out on every use."""
    base, exponent = known_int(left), known_int(right)
    if sign is not ast.Pow or base is None or exponent is None or not 0 <= exponent < 64:
        return None
    return literal(base**exponent) if fits_a_word(base**exponent) else None
