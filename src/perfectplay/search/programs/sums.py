"""Seeing from the rules that each item of a tuple is a game of its own.

That is so where a move picks one item, looks at no other, and puts what it makes of it in its place.
"""

from perfectplay.compiler import tree
from perfectplay.compiler.builders import END, counting, expression, known_int, local, operation
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import (
    are_alike,
    assignments_in,
    calls_in,
    confined_to,
    is_local,
    mentions_of,
    uses_of,
)
from perfectplay.compiler.tree import Expression, Function, Variable, called_from, walk
from perfectplay.compiler.types import TupleOf
from perfectplay.model.rules import SHORTCUTS, Rules


def field_of_parts(rules: Rules, main: Function) -> int | None:
    """Returns the index of such a field, given a search of the plain rules as a lowered program."""
    solvers = [function for function in called_from(main) if function.is_cached and function.is_recursive]
    if rules.no_grundy or rules.hooks.keys() & {"outcome", *SHORTCUTS} or [one.name for one in solvers] != ["wins"]:
        return None
    [wins] = solvers
    match wins.body:
        case [tree.For() as loop, tree.Return(tree.Literal(value=False))]:
            whole = next((one for one in wins.parameters if _is_split(wins, loop, one)), None)
            return rules.fields.index(whole.name) if whole and whole.name in rules.fields else None
    return None


def _is_split(wins: Function, loop: tree.For, whole: Variable) -> bool:
    index, calls, nodes = loop.variable, calls_in(loop.body, wins), walk(*loop.body)
    if not isinstance(whole.type, TupleOf) or not are_alike(
        loop.source, counting(index, 0, operation("length", whole), []).source
    ):
        return False
    if len(confined_to([loop], mentions_of(wins))) < len(assignments_in([loop])) or _leaves(loop.body):
        return False
    negated = [node.operands[0] for node in nodes if isinstance(node, Expression) and is_primitive(node, "not")]
    are_wins = all(node.value and known_int(node.value) == 1 for node in nodes if isinstance(node, tree.Return))
    for call in calls:
        pairs = zip(wins.parameters, call.operands, strict=True)
        if call not in negated or not all(
            _replaces_one(value, whole, index) if one is whole else is_local(value, one) for one, value in pairs
        ):
            return False
    items = sum(
        isinstance(node, Expression)
        and is_primitive(node, "item")
        and is_local(node.operands[0], whole)
        and is_local(node.operands[1], index)
        for node in nodes
    )
    uses = uses_of(loop.body)
    return are_wins and uses[whole] == uses[index] == items + 2 * len(calls)


def _leaves(body: list[tree.Statement]) -> bool:
    return any(
        isinstance(node, tree.Break) or (isinstance(node, tree.If) and _leaves([*node.yes, *node.no])) for node in body
    )


def _replaces_one(value: Expression, whole: Variable, index: Variable) -> bool:
    while is_primitive(value, "sorted", "copy"):  # The order of the parts does not matter.
        value = value.operands[0]
    pieces = value.operands if is_primitive(value, "concat") else []
    ends = [(expression(0), local(index)), (operation("add", index, 1), expression(END))]
    return all(
        sum(are_alike(piece, primitive("slice", whole.type, local(whole), *pair)) for piece in pieces) == 1
        for pair in ends
    )
