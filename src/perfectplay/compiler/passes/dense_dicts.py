"""Making an array of a dict whose keys are a few small numbers, such as the one that numbers a graph's positions.

It applies to a dict of numbers that is only asked, read and set, also by functions that it is passed to. Where an array
would be too large, the dict stays, and its key becomes the one index.

    if (x, y) not in number:                if number[x * width + y] == -1:
        number[x, y] = len(queue)               number[x * width + y] = len(queue)
"""

from collections.abc import Iterator
from math import prod
from typing import TypeGuard

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import convert, expression, field_of, item_of, local, negation, operation, tuple_of
from perfectplay.compiler.editing import copied, replace_expressions
from perfectplay.compiler.intervals import Range, joined_all
from perfectplay.compiler.passes.core_types import list_type
from perfectplay.compiler.passes.folding import folded
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import calls_in, is_cheap, mentions_in
from perfectplay.compiler.tree import Expression, Function, Variable, called_from, walk
from perfectplay.compiler.types import BOOL, INT, NONE, DictOf, Record, Slot, TupleOf, Type

MOST_CELLS, MOST_KEYS = 10**7, 2**62
FEW_CELLS = 64
"""The largest array in a function that may run for each position."""
UNKNOWN = -1


def number_in_array(function: Function, ranges: Ranges) -> bool:
    """Returns whether it changed any of the dicts that a function makes."""
    made = [node for node in function.body if isinstance(node, tree.Assign) and is_primitive(node.value, "new_dict")]
    return any([_as_array(function, node, ranges) for node in made if not node.variable.is_global])  # noqa: C419


def _as_array(function: Function, making: tree.Assign, ranges: Ranges) -> bool:
    kind, statements = making.variable.type, [node for one in called_from(function) for node in one.body]
    assert isinstance(kind, DictOf)
    names = [making.variable]
    pairs = [
        pair for call in calls_in(statements) for pair in zip(call.function.parameters, call.operands, strict=True)
    ]
    for name in names:
        names += dict.fromkeys(
            one for one, value in pairs if getattr(value, "variable", None) is name and one not in names
        )
    if any(getattr(value, "variable", None) not in names for one, value in pairs if one in names):
        return False
    passings = sum(one in names for one, _ in pairs)
    uses = [
        node
        for node in walk(*statements)
        if isinstance(node, Expression)
        and is_primitive(node, "contains", "lookup", "put")
        and getattr(node.operands[0], "variable", None) in names
    ]
    mentions = mentions_in(statements)
    if sum(mentions[name] for name in names) != 1 + passings + len(uses) or kind.values.type != INT:
        return False
    keys, values = (joined_all(ranges.of(node.operands[at]) for node in uses if node.operands[at:]) for at in (1, 2))
    fields = keys and _fields(keys, kind.item)
    if not fields or not values or values.low <= UNKNOWN or not all(is_cheap(node.operands[1]) for node in uses):
        return False
    cells = prod(one.high - one.low + 1 for one in fields)
    is_too_large = cells > (MOST_CELLS if function.explores else FEW_CELLS)
    if cells > MOST_KEYS or (is_too_large and len(fields) == 1):
        return False
    if is_too_large:
        making.value.type = DictOf(Slot(INT), kind.values)
        for name in names:
            name.slot = Slot(making.value.type)
        for use in uses:
            use.operands[1] = folded(_index(use.operands[1], iter(fields), expression(0)))
        replace_expressions(statements, lambda node: local(node.variable) if _is_one_of(node, names) else node)
        return True
    for name in names:
        name.slot = Slot(list_type(INT))
    making.value = primitive(
        "list_of",
        list_type(INT),
        primitive("repeat", TupleOf(INT), tuple_of([expression(UNKNOWN)], INT), expression(cells)),
    )

    def change(node: Expression) -> Expression:
        if _is_one_of(node, names):
            return local(node.variable)
        if not isinstance(node, tree.Primitive) or node not in uses:
            return node
        whole, index = node.operands[0], folded(_index(node.operands[1], iter(fields), expression(0)))
        if node.name == "put":
            return tree.Primitive(NONE, "set_item", [whole, index, node.operands[2]], is_natural=True)
        cell = item_of(whole, index)
        cell.bounds = values if node.name == "lookup" else None
        return cell if node.name == "lookup" else negation(operation("equal", cell, UNKNOWN))

    replace_expressions(statements, change)
    return True


def _is_one_of(node: Expression, names: list[Variable]) -> TypeGuard[tree.Local]:
    return isinstance(node, tree.Local) and node.variable in names


def _fields(found: Range, kind: Type) -> list[Range] | None:
    """Returns the range of each number in a key, or None unless it has only numbers."""
    if kind in (INT, BOOL):
        return [found]
    if not isinstance(kind, Record) or len(found.fields or ()) != len(kind.fields):
        return None
    inner = list(map(_fields, found.fields or (), kind.fields))
    return None if None in inner else [one for part in inner for one in part or ()]


def _index(key: Expression, fields: Iterator[Range], so_far: Expression) -> Expression:
    if isinstance(key.type, Record):
        for at in range(len(key.type.fields)):
            so_far = _index(field_of(copied(key), at), fields, so_far)
        return so_far
    low, high, *_ = next(fields)
    return operation(
        "add", operation("multiply", so_far, high - low + 1), operation("subtract", convert(key, INT), low)
    )
