"""A whole program made into LeetCode's form: what it read become parameters, and what it wrote is returned."""

from collections.abc import Sequence
from dataclasses import replace

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.unit import LONG_LONG
from perfectplay.compiler.backends.readable.method import Method, Parameter
from perfectplay.compiler.builders import item_of, literal, local, negation, operation
from perfectplay.compiler.editing import each_statement
from perfectplay.compiler.intervals import MOST_TURNS, Range
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, called_from, walk
from perfectplay.compiler.types import BOOL, INT, STR, Slot, Type, Untranslatable
from perfectplay.exporting.problem import Problem
from perfectplay.model.layout import Item

_LENGTHS = Range(0, MOST_TURNS)


def method_of(problem: Problem, main: Function) -> Method | None:
    """Returns the method that the problem asks for, if it asks for one."""
    if problem.function is None:
        return None
    inputs = [one for node in walk(*main.body) if isinstance(node, tree.Read) for one in node.inputs]
    read = list(zip(problem.layout.items, inputs, strict=True))
    given = {
        item.name: replace(one.variable, is_global=False) if one.variable.is_global else one.variable
        for item, one in read
        if item.is_argument
    }
    result = BOOL if problem.returns_a_truth else INT if problem.has_whole_answers else STR

    def change(node: Statement) -> list[Statement] | None:
        if isinstance(node, tree.While) and is_primitive(node.condition, "has_input"):
            return node.body
        if isinstance(node, tree.Write):
            return _returned(node.value, result)
        return [] if isinstance(node, tree.Read) else None

    body = each_statement(main.body, change)
    used = uses_of([*body, *(node for function in called_from(main)[:-1] for node in function.body)])
    first = [
        tree.Assign(
            one.variable,
            local(given[item.name]) if item.is_argument else _from_lengths(item.name, problem.layout.items, given),
        )
        for item, one in read
        if used[one.variable] and given.get(item.name) is not one.variable
    ]
    parameters = [Parameter(item.name, one.variable.type, one.bounds) for item, one in read if item.is_argument]
    return Method(problem.function, parameters, Function("answer", list(given.values()), [*first, *body], Slot(result)))


def _returned(text: Expression, result: Type) -> list[Statement]:
    if result == STR:
        return [tree.Return(text)]
    match text:
        case tree.Choice(yes=tree.Literal(value=yes), no=tree.Literal(value=no)) if result == BOOL and yes != no:
            return [tree.Return(text.condition if yes == "true" else negation(text.condition))]
        case tree.Choice():
            return [tree.If(text.condition, _returned(text.yes, result)), *_returned(text.no, result)]
        case tree.Primitive(name="decimal", operands=[number]) if number.type == result:
            return [tree.Return(number)]
        case tree.Literal():
            return [tree.Return(literal(text.value == "true" if result == BOOL else int(text.value)))]
    if result == BOOL:
        return [tree.Return(operation("equal", text, literal("true")))]
    return [tree.Return(tree.Primitive(INT, "parse_integer", [text, literal(10)], bounds=Range(-LONG_LONG, LONG_LONG)))]


def _from_lengths(name: str, items: Sequence[Item], given: dict[str, Variable]) -> Expression:
    """Works out a number that the method is not given from the length of a list that it is."""
    for item in (one for one in items if one.name in given):
        for depth, length in enumerate(item.all_lengths[:2]):
            if length.names != {name}:
                continue
            at_zero, at_one, far = (length.value({name: value}) for value in (0, 1, 1000))
            if at_one > at_zero and far == at_zero + 1000 * (at_one - at_zero):
                whole = item_of(given[item.name], 0) if depth else local(given[item.name])
                value: Expression = tree.Primitive(INT, "length", [whole], bounds=_LENGTHS)
                if at_zero:
                    value = tree.Primitive(INT, "subtract", [value, literal(at_zero)], bounds=_LENGTHS)
                if (slope := at_one - at_zero) > 1:
                    value = tree.Primitive(
                        INT, "floor_divide", [value, literal(slope)], is_natural=True, bounds=_LENGTHS
                    )
                return value
    raise Untranslatable(f"{name} does not follow from the length of a list, so a method cannot know it")
