"""Putting typed programs together from small Python functions."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from perfectplay.compiler.builders import convert, literal, record
from perfectplay.compiler.frontend.tidying import tidy
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.queries import assignments_in
from perfectplay.compiler.tree import (
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Local,
    Node,
    Return,
    Statement,
    Variable,
    called_from,
    rebuilt,
    walk,
)
from perfectplay.compiler.types import INT, NEVER, WHOLE, ListOf, TupleOf, Type

LONGEST_IN_PLACE = 8
"""The longest table that is written where it is used. A longer one gets a name of its own."""
Build = Callable[..., Expression]
_functions: dict[object, Function] = {}


@cache
def typed_function(definition: Callable[..., Any], *types: Type, keywords: tuple[str, ...] = ()) -> Function:
    """Translates and tidies a function. The first line of its docstring becomes its phrase."""
    [entry, *_] = translate_function(definition, *types, keywords=keywords).functions
    *functions, _ = called_from(entry)
    for function in functions:
        for node in walk(*function.body):
            if isinstance(node, Call):
                node.function = _first_of_its_kind(node.function)
        tidy(function)
        if function.definition:
            function.name = function.definition.__name__
            line = (function.definition.__doc__ or "").partition("\n")[0].removesuffix(".")
            function.phrase = line[:1].lower() + line[1:]
    return _first_of_its_kind(functions[-1])


def call(function: Function, *operands: Expression) -> Expression:
    return Call(function.result.type, function, list(operands))


def inlined(function: Function, *operands: Expression) -> Expression:
    """What a function of one statement returns, with the operands in place of its parameters."""
    match function.body:
        case [Return(value=Expression() as value), *_]:
            return rebuilt(value, _substitution(dict(zip(function.parameters, operands, strict=True)), {}))
    raise ValueError(f"{function.name} does more than return a value")


def filled(outline: Function, operands: Sequence[Expression], blanks: Mapping[str, Build]) -> list[Statement]:
    """The body of a function for these operands. `blanks` gives what stands for each call of a function, by name."""
    first: list[Statement] = []
    known, assigned = {}, assignments_in(outline.body)
    for parameter, operand in zip(outline.parameters, operands, strict=True):
        if not any(operand.children()) and parameter not in assigned:
            known[parameter] = operand
        else:
            first.append(Assign(parameter, operand))
    return [*first, *(rebuilt(statement, _substitution(known, blanks)) for statement in outline.body)]


def constant_of(value: Any, name: str = "TABLE") -> Expression:
    """Makes the expression for a number, a string, or a tuple of numbers."""
    if not isinstance(value, tuple):
        return literal(value)
    if len(value) > LONGEST_IN_PLACE:
        return Constant(TupleOf(INT), name, lambda: value)
    return convert(record(list(map(literal, value))), TupleOf(INT))


def _first_of_its_kind(function: Function) -> Function:
    """Returns the one translation that is kept for these types, where a list counts as a tuple."""
    if function.definition is None:
        return function
    types = tuple(_outline(parameter.type) for parameter in function.parameters)
    return _functions.setdefault((function.definition, types), function)


def _outline(kind: Type) -> object:
    if isinstance(kind, TupleOf | ListOf):
        return (_outline(kind.item),)
    return INT if kind in (NEVER, WHOLE) else kind


def _substitution(known: Mapping[Variable, Expression], blanks: Mapping[str, Build]) -> Callable[[Node], Node]:
    def change(node: Node) -> Node:
        if isinstance(node, Local) and node.variable in known:
            return known[node.variable]
        if isinstance(node, Call) and node.function.name in blanks:
            return blanks[node.function.name](*node.operands)
        return node

    return change
