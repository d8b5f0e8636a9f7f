"""The terms that are enumerated, and the expression of the typed program that each stands for."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from perfectplay.compiler.builders import as_sequence, local, negation
from perfectplay.compiler.frontend.assembly import Build, call, constant_of, inlined, typed_function
from perfectplay.compiler.tree import Expression, Function, Variable
from perfectplay.compiler.types import BOOL, INT, STR, TupleOf, Type
from perfectplay.model.expert import Array
from perfectplay.synthesis.library import operators
from perfectplay.synthesis.ragged import as_array

INTEGER, TRUTH, LIST, STRING, LETTER, VERTEX = "i", "b", "l", "s", "c", "v"
EDGES, PARENTS, ROWS, WORDS = "e", "p", "r", "w"
BLANK = "blank "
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
    """The operation on the values of all samples. Without one, `definition` is run on each value."""
    constants: Mapping[Any, int] = field(default_factory=dict)
    """Second arguments that are worth a try, each with the cost of the operation."""
    symmetric: bool = False
    divides: bool = False
    """Whether the second argument must be positive."""
    squares: bool = False
    """Whether the result has twice the digits. Only one such step is allowed, so that 128 bits always hold it."""
    builder: Build | None = None
    """What makes the typed program's expression, where that is no translation of `definition`."""
    family: Hashable = None
    """What the operation shares with those that differ from it only in a detail, as the two halves of a list do."""

    @property
    def takes(self) -> str:
        return self.signature.partition(">")[0]

    @property
    def gives(self) -> str:
        return self.signature[-1]

    def build(self, *operands: Expression) -> Expression:
        if self.builder:
            return self.builder(*map(as_sequence, operands))
        function = typed_function(self.definition, *(TYPES[letter] for letter in self.takes))
        is_in_place = self.definition.__module__ == operators.__name__
        return (inlined if is_in_place else call)(function, *map(as_sequence, operands))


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


def blank_variable(name: str) -> Expr:
    """Makes a variable that a loop binds. Its key is no identifier, so it hides none of the game's arguments."""
    return variable(f"{BLANK}{name}")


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


def substituted(expr: Expr, terms: Mapping[str, Expr]) -> Expr:
    if expr.name in terms:
        return opposite(terms[expr.name]) if expr.negated else terms[expr.name]
    return expr._replace(args=tuple(substituted(arg, terms) for arg in expr.args))


def shape_of(expr: Expr) -> Hashable:
    """Returns the operations of an expression, without its names and constants."""
    return expr.op and (expr.op.family or expr.op, tuple(map(shape_of, expr.args)))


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


def on_arrays(expr: Expr, values: Mapping[str, Array]) -> Any:
    """Evaluates an integer or a truth for many values of its variables at once."""
    if expr.op is None:
        return values[expr.name] if expr.name else expr.value
    operands = [on_arrays(arg, values) for arg in expr.args]
    result = expr.op.column(*operands) if expr.op.column else run_in_python(expr.op, *operands)
    return ~result if expr.negated else result


def run_in_python(op: Op, *operands: Array) -> Array:
    """Applies an operation that has no NumPy form. With one operand, it runs once for each distinct value."""
    if len(operands) > 1:
        results = as_array(list(map(_memoised(op), *(operand.tolist() for operand in operands))))
    else:
        values, places = np.unique(operands[0], return_inverse=True)
        results = as_array(list(map(_memoised(op), values.tolist())))[places].reshape(operands[0].shape)
    return results.astype(bool) if op.gives == TRUTH else results


@cache
def _memoised(op: Op) -> Callable[..., Any]:
    return cache(op.definition)
