"""A place in the source while it is translated."""

import ast
from collections.abc import Hashable
from typing import Any, Protocol

from perfectplay.compiler.builders import convert, function_value, literal, local, temporary
from perfectplay.compiler.primitives import has_effects, is_primitive, primitive
from perfectplay.compiler.tree import (
    Assign,
    Block,
    Constant,
    Do,
    Expression,
    Field,
    Literal,
    Local,
    Result,
    Statement,
    Variable,
)
from perfectplay.compiler.types import NONE, Slot


class EnclosingFunction(Protocol):
    """The services that a Site needs from the function that is being translated."""

    @property
    def keeps_names(self) -> bool: ...

    def slot(self, key: Hashable) -> Slot: ...

    def apply(
        self, site: "Site", callee: Expression, operands: list[Expression], named: dict[str, Expression]
    ) -> Expression: ...


class Site:
    def __init__(self, surroundings: EnclosingFunction, node: ast.AST, key: Hashable = None) -> None:
        self.surroundings = surroundings
        self.node = node
        self.key = key or node
        self.before: list[Statement] = []
        """What has to run before the site's value is computed."""

    def nested(self) -> "Site":
        """Returns a site for a branch, or for the body of a loop."""
        return Site(self.surroundings, self.node, self.key)

    def part(self, which: Hashable) -> "Site":
        """Returns the same site for one of several alike steps, which may each have types of their own."""
        part = Site(self.surroundings, self.node, (self.key, which))
        part.before = self.before
        return part

    def slot(self, purpose: str) -> Slot:
        """Returns this site's slot for a purpose, which is the same one in every pass of the inference."""
        return self.surroundings.slot((self.key, purpose))

    def call(self, function: Any, *operands: Expression, **named: Expression) -> Expression:
        """Calls a Python function, or an expression that stands for one."""
        callee = function if isinstance(function, Expression) else function_value(function)
        return self.surroundings.apply(self, callee, list(operands), named)

    def do(self, name: str, *operands: Expression) -> Expression:
        """Run a primitive for its effect."""
        self.before.append(Do(primitive(name, NONE, *operands)))
        return literal(None)

    def assign(self, variable: Variable, value: Expression) -> None:
        self.before.append(Assign(variable, convert(value, variable.slot.widen(value.type))))

    def variable(self, name: str, value: Expression) -> Variable:
        variable = temporary(name, value.type)
        self.before.append(Assign(variable, value))
        return variable

    def hold(self, value: Expression) -> Expression:
        """Computes a value once, for an operand that is to be used twice or not at all."""
        return value if isinstance(value, Literal | Local | Constant) else local(self.variable("held", value))

    def keep(self, value: Expression) -> Expression:
        """Computes a value once, into a variable that later assignments cannot change."""
        return value if isinstance(value, Literal | Constant) else local(self.variable("held", value))

    def in_order(self, values: list[Expression]) -> list[Expression]:
        """Evaluates operands now if any has effects, so that their order no longer matters."""
        if len(values) > 1 and any(map(has_effects, values)):
            return list(map(self.keep, values))
        return values

    def finish(self, value: Expression) -> Expression:
        return Block(value.type, [*self.before, Result(value)]) if self.before else value


def fields_of(site: Site, value: Expression) -> list[Expression]:
    """Returns the fields of a record, or the captures of a function. The caller must use them all."""
    if is_primitive(value, "record"):
        return value.operands
    value = site.hold(value)
    return [Field(field, value, index) for index, field in enumerate(value.type.inner)]
