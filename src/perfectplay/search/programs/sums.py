"""Seeing from the rules that each item of a tuple is a game of its own.

That is so where a move picks one item, looks at no other, and puts what it makes of it in its place.
"""

from collections.abc import Mapping
from typing import TypeGuard

from perfectplay.compiler import tree
from perfectplay.compiler.builders import END, counting, expression, known_int, local, operation
from perfectplay.compiler.passes.simplifying import lowered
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
from perfectplay.compiler.types import TupleOf, Type, Untranslatable
from perfectplay.model.rules import SHORTCUTS, Case, Rules
from perfectplay.search.programs.plan import Plan, Question
from perfectplay.search.programs.translation import typed_search


def is_a_sum_of_items(rules: Rules, held: Case, types: Mapping[str, Type]) -> bool:
    """Whether the state is such a tuple and no more, for arguments of these types."""
    passed = tuple(name for name in rules.arguments if name not in held)
    try:
        program = typed_search(Question(rules, passed, held, is_exported=True), Plan(), [types[one] for one in passed])
    except Untranslatable:
        return False
    return len(rules.fields) == 1 and field_of_parts(rules, lowered(program.functions[0])) is not None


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
    if assignments_in(loop.body)[index]:
        return False
    negated = [node.operands[0] for node in nodes if isinstance(node, Expression) and is_primitive(node, "not")]
    are_wins = all(node.value and known_int(node.value) == 1 for node in nodes if isinstance(node, tree.Return))
    rest = _Rest(loop, whole)
    explained: list[Expression] = [node for node in nodes if _is_item(node, whole, index)] + [*rest.named.values()]
    for call in calls:
        operands = dict(zip(wins.parameters, call.operands, strict=True))
        pieces = rest.around_the_item(operands.pop(whole))
        if call not in negated or not pieces or not all(is_local(value, one) for one, value in operands.items()):
            return False
        explained += pieces
    uses, explained_uses = uses_of(loop.body), uses_of(explained)
    return are_wins and all(uses[one] == explained_uses[one] for one in (whole, index, *rest.named))


def _is_item(node: tree.Node, whole: Variable, index: Variable) -> TypeGuard[Expression]:
    if not isinstance(node, Expression) or not is_primitive(node, "item"):
        return False
    return is_local(node.operands[0], whole) and is_local(node.operands[1], index)


def _leaves(body: list[tree.Statement]) -> bool:
    return any(
        isinstance(node, tree.Break) or (isinstance(node, tree.If) and _leaves([*node.yes, *node.no])) for node in body
    )


class _Rest:
    """The items before and after the one that a loop has come to."""

    def __init__(self, loop: tree.For, whole: Variable) -> None:
        ends = [(expression(0), local(loop.variable)), (operation("add", loop.variable, 1), expression(END))]
        self._slices = [primitive("slice", whole.type, local(whole), *pair) for pair in ends]
        self.named: dict[Variable, Expression] = {}
        """The variables that hold nothing but those."""
        assigned = assignments_in(loop.body)
        for one in loop.body:
            if (
                isinstance(one, tree.Assign)
                and assigned[one.variable] == 1
                and all(map(self._sides, _pieces(one.value)))
            ):
                self.named[one.variable] = one.value

    def around_the_item(self, value: Expression) -> list[Expression]:
        """Returns the pieces of a value that hold each of the other items once, if it has such."""
        while is_primitive(value, "sorted", "copy"):  # The order of the parts does not matter.
            value = value.operands[0]
        pieces = [piece for piece in _pieces(value) if self._sides(piece)]
        return pieces if sorted(side for piece in pieces for side in self._sides(piece)) == [0, 1] else []

    def _sides(self, piece: Expression) -> list[int]:
        """Lists 0 for each copy of the earlier items in a piece, and 1 for each of the later ones."""
        if isinstance(piece, tree.Local) and piece.variable in self.named:
            return [side for inner in _pieces(self.named[piece.variable]) for side in self._sides(inner)]
        return [side for side, items in enumerate(self._slices) if are_alike(piece, items)]


def _pieces(value: Expression) -> list[Expression]:
    return [piece for one in value.operands for piece in _pieces(one)] if is_primitive(value, "concat") else [value]
