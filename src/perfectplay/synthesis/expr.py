"""The terms that are enumerated, and the expression of the typed program that each stands for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from perfectplay.compiler.builders import local, negation
from perfectplay.compiler.frontend.assembly import Build, call, constant_of, inlined, typed_function
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Expression, Function, Variable
from perfectplay.compiler.types import BOOL, INT, STR, ListOf, TupleOf, Type
from perfectplay.synthesis.library import operators

INTEGER, TRUTH, LIST, STRING, LETTER, VERTEX = "i", "b", "l", "s", "c", "v"
EDGES, PARENTS, ROWS, WORDS = "e", "p", "r", "w"
TYPES: dict[str, Type] = {
    **dict.fromkeys((INTEGER, VERTEX), INT),
    TRUTH: BOOL,
    **dict.fromkeys((LIST, PARENTS), TupleOf(INT)),
    **dict.fromkeys((STRING, LETTER), STR),
    **dict.fromkeys((EDGES, ROWS), TupleOf(TupleOf(INT))),
    WORDS: TupleOf(STR),
}
"""The type that each letter of an operation's signature stands for."""


@dataclass(frozen=True, eq=False)
class Op:
    """One entry of the grammar."""

    signature: str
    """The types of the arguments, then ">", then the type of the result."""
    cost: int | None
    """What the operation adds to a formula's length, or None if its second argument must be one of `constants`."""
    definition: Callable[..., Any]
    column: Callable[..., Any] | None = None
    """The operation on NumPy arrays. Without one, `definition` is run on each value."""
    constants: Mapping[Any, int] = field(default_factory=dict)
    """Second arguments that are worth a try, each with the cost of the operation."""
    symmetric: bool = False
    divides: bool = False
    """Whether the second argument must be positive."""
    squares: bool = False
    """Whether the result has twice the digits. Only one such step is allowed, so that 128 bits always hold it."""
    aligned: bool = False
    """Whether the operation pairs two lists place by place, so that they should be of one length."""

    @property
    def takes(self) -> str:
        return self.signature.partition(">")[0]

    @property
    def gives(self) -> str:
        return self.signature[-1]

    def build(self, *operands: Expression) -> Expression:
        function = typed_function(self.definition, *(TYPES[letter] for letter in self.takes))
        is_in_place = self.definition.__module__ == operators.__name__
        return (inlined if is_in_place else call)(function, *map(_unchangeable, operands))


class Expr(NamedTuple):
    """A term: `op` on `args`, or what `made` builds of them, or else the variable `name` or the constant `value`."""

    op: Op | None
    args: tuple["Expr", ...] = ()
    name: str = ""
    value: Any = None
    negated: bool = False
    made: Build | None = None

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


def variable(name: str) -> Expr:
    return Expr(None, name=name)


def constant(value: Any) -> Expr:
    return Expr(None, value=value)


def apply(op: Op, *args: Any) -> Expr:
    return Expr(op, tuple(arg if isinstance(arg, Expr) else constant(arg) for arg in args))


def calling(function: Function, *args: Expr) -> Expr:
    """Makes a call of a method's own function. Its last parameters get the variables of their names."""
    named = (variable(parameter.name) for parameter in function.parameters[len(args) :])
    return Expr(None, (*args, *named), made=partial(call, function))


def opposite(expr: Expr) -> Expr:
    return expr._replace(negated=not expr.negated)


def typed(expr: Expr, variables: Mapping[str, Variable | Expression]) -> Expression:
    operands = [typed(arg, variables) for arg in expr.args]
    if expr.made:
        value = expr.made(*operands)
    elif expr.op:
        value = expr.op.build(*operands)
    elif expr.name:
        named = variables[expr.name]
        value = local(named) if isinstance(named, Variable) else named
    else:
        value = constant_of(expr.value)
    return negation(value) if expr.negated else value


def evaluate(expr: Expr, values: Mapping[str, Any]) -> Any:
    """Evaluates a term that consists only of the grammar's operations."""
    if expr.op is None:
        return values[expr.name] if expr.name else expr.value
    result = expr.op.definition(*[evaluate(arg, values) for arg in expr.args])
    return not result if expr.negated else result


def _unchangeable(value: Expression) -> Expression:
    return primitive("view", TupleOf(value.type.item), value) if isinstance(value.type, ListOf) else value
