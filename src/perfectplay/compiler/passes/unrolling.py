"""Unrolling a loop over a few items that are spelt out, and splitting one over joined or chosen sequences.

It applies where the items are more than plain constants, since later passes must see each of them.

    for rest in (a[1:], a[:-1]):        visit(a[1:])
        visit(rest)                     visit(a[:-1])
"""

from perfectplay.compiler import tree
from perfectplay.compiler.builders import known_int, listed_items
from perfectplay.compiler.editing import each_statement, fresh, held, recounted, renamed
from perfectplay.compiler.passes.inlining import copy_of_turn
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import confined_to, mentions_of, size_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import STR

MOST_COPIES = 8
LARGEST_GROWTH = 600
"""The most nodes that the copies of one loop's body may have together."""


def unroll(function: Function) -> None:
    everywhere = mentions_of(function)

    def change(node: Statement) -> list[Statement] | None:
        if not isinstance(node, tree.For):
            return None
        return recounted(everywhere, [node], _unrolled(node, confined_to([node], everywhere)))

    function.body = each_statement(function.body, change)


def _unrolled(loop: tree.For, own: list[Variable]) -> list[Statement] | None:
    source, before = loop.source, list[Statement]()
    most = min(MOST_COPIES, max(1, LARGEST_GROWTH // (size_of(*loop.body) or 1)))

    def over(part: Expression) -> list[Statement]:
        [twin] = renamed([loop], fresh(own))
        assert isinstance(twin, tree.For)
        twin.source = part
        return [twin]

    items = _items_of(source)
    if items is not None and len(items) <= most and not (len(items) > 1 and _stays_a_loop(loop, items)):
        items = [held(item, before) for item in items]
        return before + [statement for item in items for statement in copy_of_turn(loop, item, own)]
    if is_primitive(source, "concat") and source.type != STR and len(source.operands) <= most:
        pieces = [held(piece, before) for piece in source.operands]
        return before + [statement for piece in pieces for statement in over(piece)]
    if isinstance(source, tree.Choice) and most >= 2:
        return [tree.If(source.condition, over(source.yes), over(source.no))]
    return None


def _items_of(source: Expression) -> list[Expression] | None:
    if is_primitive(source, "range"):
        start, stop, step = map(known_int, source.operands)
        if start is not None and stop is not None and step and len(range(start, stop, step)) <= 1:
            return source.operands[:1] if range(start, stop, step) else []
    return listed_items(source)


def _stays_a_loop(loop: tree.For, items: list[Expression]) -> bool:
    """Whether a loop is over plain constants, or has another inside it that would only be repeated."""
    is_nested = any(isinstance(node, tree.For | tree.While) for node in walk(*loop.body))
    are_constants = not any(isinstance(node, tree.Local) for node in walk(*items))
    return all(isinstance(item, tree.Literal) for item in items) or (is_nested and are_constants)
