"""Making expressions of the typed program, with the conversions that every construct needs."""

import math
from collections.abc import Container, Sequence
from functools import partial, reduce
from typing import Any

from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import (
    Choice,
    Convert,
    Expression,
    Field,
    For,
    Literal,
    Local,
    Primitive,
    Statement,
    Variable,
)
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NEVER,
    RANGE,
    STR,
    WHOLE,
    FunctionOf,
    ListOf,
    MoveOf,
    Record,
    Slot,
    TupleOf,
    Type,
    Untranslatable,
    join_all,
    without_none,
)
from perfectplay.compiler.value_types import fits_a_word, type_of
from perfectplay.model.wording import brief

EITHER = object()
"""The target of `max if first else min`. It captures the condition and both functions."""


END = 2**63 - 1
"""The number that stands for an end of a slice that is left out. Slices clip it."""
_TESTS = ("equal", "less", "less_or_equal", "greater", "greater_or_equal", "and", "or")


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


def temporary(name: str, kind: Type) -> Variable:
    return Variable(name, Slot(kind), is_temporary=True)


def expression(value: Expression | Variable | int) -> Expression:
    if isinstance(value, Variable):
        return local(value)
    return value if isinstance(value, Expression) else Literal(type_of(value), value)


def operation(name: str, *operands: Expression | Variable | int) -> Expression:
    """Makes a primitive that gives an integer, or a truth value if it is a test."""
    return primitive(name, BOOL if name in _TESTS else INT, *map(expression, operands))


def all_of(tests: Sequence[Expression]) -> Expression:
    return reduce(partial(operation, "and"), tests) if tests else literal(True)


def field_of(value: Expression, index: int) -> Expression:
    return Field(value.type.inner[index], value, index)


def as_sequence(value: Expression | Variable) -> Expression:
    """Lends the items of a list as a tuple. Any other sequence stays as it is."""
    value = expression(value)
    return primitive("view", TupleOf(value.type.item), value) if isinstance(value.type, ListOf) else value


def item_of(whole: Expression | Variable, index: Expression | Variable | int) -> Primitive:
    """Makes the item of a sequence at an index that is not negative."""
    whole = as_sequence(whole)
    name, kind = ("letter", STR) if whole.type == STR else ("item", whole.type.inner[0])
    return Primitive(kind, name, [whole, expression(index)], is_natural=True)


def tuple_of(items: Sequence[Expression], item: Type) -> Expression:
    return Convert(TupleOf(item), record(items)) if items else primitive("concat", TupleOf(item))


def counting(
    variable: Variable,
    start: Expression | Variable | int,
    stop: Expression | Variable | int,
    body: list[Statement],
    step: int = 1,
) -> For:
    return For(variable, primitive("range", RANGE, *map(expression, (start, stop, step))), body)


def listed_items(node: Expression) -> list[Expression] | None:
    """Returns the items of a tuple that is spelt out, or None for any other value."""
    if isinstance(node, Convert) and isinstance(node.type, TupleOf | Record):
        return listed_items(node.operand)
    return node.operands if is_primitive(node, "record") else None
