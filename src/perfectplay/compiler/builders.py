"""Making expressions of the typed program, with the conversions that every construct needs."""

import math
from collections.abc import Container, Sequence
from typing import Any

from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import Choice, Convert, Expression, Literal, Local, Variable
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NEVER,
    STR,
    WHOLE,
    FunctionOf,
    MoveOf,
    Record,
    Type,
    Untranslatable,
    join_all,
    without_none,
)
from perfectplay.compiler.value_types import fits_a_word, type_of
from perfectplay.model.wording import brief

EITHER = object()
"""The target of `max if first else min`. It captures the condition and both functions."""


class Unreached(Exception):
    """An operand has no value: computing it raises, or no type has flowed into it yet."""


def literal(value: Any) -> Literal:
    if isinstance(value, int) and not fits_a_word(value):
        raise Untranslatable(f"{brief(value)} does not fit 64 bits")
    if isinstance(value, float) and math.isnan(value):
        raise Untranslatable("nan cannot be compiled")
    return Literal(type_of(value), value)


def local(variable: Variable) -> Local:
    return Local(variable.type, variable)


def failure(result: Type = NEVER) -> Expression:
    return primitive("fail", result)


def record(fields: Sequence[Expression]) -> Expression:
    return primitive("record", Record(tuple(field.type for field in fields)), *fields)


def function_value(target: Any, captures: Sequence[Expression] = ()) -> Expression:
    return primitive("record", FunctionOf(target, tuple(capture.type for capture in captures)), *captures)


def convert(value: Expression, wanted: Type) -> Expression:
    if value.type == wanted:
        return value
    if value.type == NEVER:
        return failure(wanted)
    if is_primitive(value, "record") and isinstance(wanted, Record) and len(wanted.fields) == len(value.operands):
        return primitive("record", wanted, *map(convert, value.operands, wanted.fields))
    if is_primitive(value, "move") and isinstance(wanted, MoveOf):
        state, *others = value.operands
        return primitive("move", wanted, convert(state, wanted.state), *others)
    if isinstance(value, Literal) and value.type in INTEGERS and wanted in (INT, WHOLE):
        return Literal(wanted, int(value.value))
    return Convert(wanted, value)


def alike(*values: Expression) -> list[Expression]:
    """Converts values to one type that holds them all."""
    joined = join_all(value.type for value in values)
    return [convert(value, joined) for value in values]


def present(value: Expression) -> Expression:
    """Narrows a value that may be None, for a use where None would raise."""
    wanted = without_none(value.type)
    if wanted == NEVER:
        raise Unreached
    return convert(value, wanted)


def narrowed(value: Expression, wanted: Type, accepted: Container[Type], noun: str) -> Expression:
    value = present(value)
    if value.type not in accepted and value.type != ANY:
        raise Untranslatable(f"{noun} is needed here, not {value.type}")
    return convert(value, wanted)


def as_int(value: Expression) -> Expression:
    return narrowed(value, INT, INTEGERS, "an integer")


def as_str(value: Expression) -> Expression:
    return narrowed(value, STR, [STR], "a string")


def as_float(value: Expression) -> Expression:
    value = present(value)
    if value.type == FLOAT:
        return value
    return primitive("to_float", FLOAT, value if value.type == ANY else as_int(value))


def truth(value: Expression) -> Expression:
    if value.type in (BOOL, NEVER):
        return convert(value, BOOL)
    if isinstance(value, Literal):
        return literal(bool(value.value))
    inner = without_none(value.type)
    if isinstance(inner, FunctionOf) or (isinstance(inner, MoveOf) and not inner.is_certain):
        raise Untranslatable(f"the truth of {value.type} cannot be compiled")
    return primitive("truth", BOOL, value)


def negation(value: Expression) -> Expression:
    value = truth(value)
    return literal(not value.value) if isinstance(value, Literal) else primitive("not", BOOL, value)


def choice(condition: Expression, yes: Expression, no: Expression) -> Expression:
    if is_primitive(yes, "record") and is_primitive(no, "record") and _are_unlike_functions(yes.type, no.type):
        return function_value(EITHER, [condition, yes, no])
    yes, no = alike(yes, no)
    return Choice(yes.type, condition, yes, no)


def _are_unlike_functions(first: Type, second: Type) -> bool:
    return isinstance(first, FunctionOf) and isinstance(second, FunctionOf) and first.target != second.target


def known_int(value: Expression) -> int | None:
    return int(value.value) if isinstance(value, Literal) and value.type in INTEGERS else None


def is_none(value: Expression) -> Expression:
    return primitive("is_kind", BOOL, value, literal("None"))
