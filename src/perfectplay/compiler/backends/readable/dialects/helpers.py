"""The functions that stand in for operations that a language lacks, as typed functions for given types."""

from collections.abc import Callable
from functools import cache

from perfectplay.compiler import tree
from perfectplay.compiler.builders import all_of, failure, field_of, is_none, literal, local, negation, operation
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, called_from, walk
from perfectplay.compiler.types import BOOL, NONE, ListOf, Maybe, Record, Slot, Type


@cache
def translated(definition: Callable[..., object], *types: Type) -> Function:
    """Returns a function of `support`, for operands of these types."""
    own_types = (ListOf(Slot(kind.item)) if isinstance(kind, ListOf) else kind for kind in types)
    function = lowered(translate_function(definition, *own_types).functions[1])
    for node in (node for one in called_from(function) for node in walk(*one.body)):
        if isinstance(node, tree.Primitive) and node.name in ("floor_divide", "modulo", "slice"):
            node.is_natural = True
    return function


@cache
def failing(result: Type) -> Function:
    return Function("fail", [], [tree.Do(failure(NONE))], Slot(result))


@cache
def comparing(name: str, kind: Record | Maybe) -> Function:
    """Returns the test "equal" or "less" for a record, or for a value that may be None, which comes first."""
    parameters = [Variable("first", Slot(kind)), Variable("second", Slot(kind))]
    first, second = map(local, parameters)
    body = _on_maybes(name, first, second) if isinstance(kind, Maybe) else _on_records(name, first, second)
    return Function("are_equal" if name == "equal" else "is_less", parameters, body, Slot(BOOL))


def _on_records(name: str, first: Expression, second: Expression) -> list[Statement]:
    pairs = [(field_of(first, at), field_of(second, at)) for at in range(len(first.type.inner))]
    if name == "equal":
        return [tree.Return(all_of([operation("equal", *pair) for pair in pairs]))]
    tests = (tree.If(negation(operation("equal", *pair)), [tree.Return(operation("less", *pair))]) for pair in pairs)
    return [*tests, tree.Return(literal(False))]


def _on_maybes(name: str, first: Expression, second: Expression) -> list[Statement]:
    with_none = all_of([is_none(first), is_none(second)]) if name == "equal" else negation(is_none(second))
    values = (tree.Convert(one.type.inner[0], one) for one in (first, second))
    return [
        tree.If(operation("or", is_none(first), is_none(second)), [tree.Return(with_none)]),
        tree.Return(operation(name, *values)),
    ]
