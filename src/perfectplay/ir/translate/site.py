"""A place in the source while it is translated, and the conversions that every construct needs."""

import ast
import math
from collections.abc import Container, Hashable, Sequence
from typing import Any, Protocol

from perfectplay.ir.primitives import has_effects, is_primitive, primitive
from perfectplay.ir.tree import (
    Assign,
    Block,
    Choice,
    Constant,
    Convert,
    Do,
    Expression,
    Field,
    Literal,
    Local,
    Result,
    Statement,
    Variable,
)
from perfectplay.ir.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NEVER,
    NONE,
    STR,
    WHOLE,
    FunctionOf,
    MoveOf,
    Record,
    Slot,
    Type,
    Untranslatable,
    join_all,
    without_none,
)
from perfectplay.ir.values import fits_a_word, type_of
from perfectplay.model.wording import brief

EITHER = object()
"""The target of `max if first else min`. It captures the condition and both functions."""


class Unreached(Exception):
    """An operand has no value: computing it raises, or no type has flowed into it yet."""


class Surroundings(Protocol):
    """What the function that is being translated does for its sites."""

    def slot(self, key: Hashable) -> Slot: ...

    def apply(
        self, site: "Site", callee: Expression, operands: list[Expression], named: dict[str, Expression]
    ) -> Expression: ...


class Site:
    def __init__(self, surroundings: Surroundings, node: ast.AST, key: Hashable = None) -> None:
        self.surroundings = surroundings
        self.node = node
        self.key = key or node
        self.before: list[Statement] = []
        """What has to run before the site's value is computed."""

    def nested(self) -> "Site":
        """For a branch, or the body of a loop."""
        return Site(self.surroundings, self.node, self.key)

    def part(self, which: Hashable) -> "Site":
        """The same place, for one of several alike steps that may each have types of their own."""
        part = Site(self.surroundings, self.node, (self.key, which))
        part.before = self.before
        return part

    def slot(self, purpose: str) -> Slot:
        """The same one in every pass of the inference."""
        return self.surroundings.slot((self.key, purpose))

    def call(self, function: Any, *operands: Expression, **named: Expression) -> Expression:
        """`function` is a Python function, or an expression that stands for one."""
        callee = function if isinstance(function, Expression) else function_value(function)
        return self.surroundings.apply(self, callee, list(operands), named)

    def do(self, name: str, *operands: Expression) -> Expression:
        """Run a primitive for its effect."""
        self.before.append(Do(primitive(name, NONE, *operands)))
        return literal(None)

    def assign(self, variable: Variable, value: Expression) -> None:
        self.before.append(Assign(variable, convert(value, variable.slot.widen(value.type))))

    def variable(self, name: str, value: Expression) -> Variable:
        variable = Variable(name, Slot(value.type))
        self.before.append(Assign(variable, value))
        return variable

    def hold(self, value: Expression) -> Expression:
        """Compute it once, for an operand that is to be used twice or not at all."""
        return value if isinstance(value, Literal | Local | Constant) else local(self.variable("held", value))

    def keep(self, value: Expression) -> Expression:
        """Like `hold`, and safe from later assignments too."""
        return value if isinstance(value, Literal | Constant) else local(self.variable("held", value))

    def in_order(self, values: list[Expression]) -> list[Expression]:
        """Operands whose order of evaluation no longer matters."""
        if len(values) > 1 and any(map(has_effects, values)):
            return list(map(self.keep, values))
        return values

    def finish(self, value: Expression) -> Expression:
        return Block(value.type, [*self.before, Result(value)]) if self.before else value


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


def fields_of(site: Site, value: Expression) -> list[Expression]:
    """Those of a record, or the captures of a function. The caller is to use them all."""
    if is_primitive(value, "record"):
        return value.operands
    value = site.hold(value)
    return [Field(field, value, index) for index, field in enumerate(value.type.inner)]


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
    """The values in one type."""
    joined = join_all(value.type for value in values)
    return [convert(value, joined) for value in values]


def present(value: Expression) -> Expression:
    """For a use where None would raise."""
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
