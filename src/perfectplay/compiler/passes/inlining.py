"""Putting the body of a function in place of its calls, and that of a generator in place of a loop over it.

It applies to generators, to short functions of the library, and to functions that are marked for it.

    def moves(n):                       if n >= 2:
        if n >= 2: yield n - 2              visit(n - 2)
        yield n // 2                    visit(n // 2)
    for m in moves(n): visit(m)
"""

from collections import Counter

from perfectplay.compiler import tree
from perfectplay.compiler.builders import literal
from perfectplay.compiler.editing import duplicate, each_statement, fresh, recounted, renamed
from perfectplay.compiler.passes.flattening import flattened, scoped
from perfectplay.compiler.queries import calls_in, confined_to, mentions_of, size_of
from perfectplay.compiler.tree import Function, Node, Statement, Variable, called_from, rebuilt, walk
from perfectplay.compiler.types import NONE, CellOf, IteratorOf, holds

LARGEST_REPEATED = 150
"""The most nodes in a function that is inlined in more than one place."""
LARGEST_GROWTH = 2500
"""The most nodes that the copies of one loop's body may have together."""
LARGEST_LIBRARY_FUNCTION = 25


def inline(entry: Function) -> None:
    functions = called_from(entry)
    counts = Counter(call.function for caller in functions for call in calls_in(caller.body))
    for function in functions:
        _inline_into(function, counts)


def _inline_into(function: Function, counts: Counter[Function]) -> None:
    everywhere = mentions_of(function)

    def as_loops(node: Statement) -> list[Statement] | None:
        if not isinstance(node, tree.For) or not isinstance(node.source, tree.Call):
            return None
        generator = node.source.function
        if not generator.is_generator or _calls_itself(generator):
            return None
        yields = sum(isinstance(part, tree.Yield) for part in walk(*generator.body))
        if yields > 1 and yields * size_of(*node.body) > LARGEST_GROWTH:
            return None
        return recounted(everywhere, [node], _loop_over(node, node.source, confined_to([node], everywhere)))

    def as_block(node: Node) -> Node:
        if isinstance(node, tree.Call) and _is_inlined(node.function, counts[node.function]):
            return inlined_call(node)
        return node

    body = each_statement(function.body, as_loops)
    function.body = flattened([rebuilt(statement, as_block) for statement in body])


def inlined_call(call: tree.Call) -> tree.Block:
    def as_result(node: Statement) -> list[Statement] | None:
        return [tree.Result(node.value or literal(None))] if isinstance(node, tree.Return) else None

    body = each_statement(_body_of(call), as_result)
    return tree.Block(NONE if call.function.result.type == NONE else call.type, body)


def copy_of_turn(loop: tree.For, value: tree.Expression, own: list[Variable]) -> list[Statement]:
    """Returns a loop's body for one item. The copy has new variables in place of those that are the loop's `own`."""
    variables = fresh(own)
    return [tree.Assign(variables.get(loop.variable, loop.variable), value), *renamed(loop.body, variables)]


def _body_of(call: tree.Call) -> list[Statement]:
    function = duplicate(call.function)
    return [*map(tree.Assign, function.parameters, call.operands), *flattened(function.body)]


def _loop_over(loop: tree.For, call: tree.Call, own: list[Variable]) -> list[Statement]:
    label = object()

    def change(node: Statement) -> list[Statement] | None:
        if isinstance(node, tree.Yield):
            return copy_of_turn(loop, node.value, own)
        return [tree.Leave(label)] if isinstance(node, tree.Return) else None

    return scoped(label, each_statement(_body_of(call), change))


def _is_inlined(function: Function, calls: int) -> bool:
    if function.is_generator or function.is_cached or _calls_itself(function):
        return False
    size = size_of(*function.body)
    if function.is_inlined:
        return calls == 1 or size <= LARGEST_REPEATED
    kinds = [function.result.type, *(parameter.type for parameter in function.parameters)]
    if any(holds(kind, IteratorOf) for kind in kinds):
        return calls == 1 or size <= LARGEST_REPEATED
    if calls == 1 and any(isinstance(kind, CellOf) for kind in kinds):
        return True
    return function.is_library and size <= LARGEST_LIBRARY_FUNCTION


def _calls_itself(function: Function) -> bool:
    """Whether a function lies on a cycle of calls that no cached function breaks."""
    reached = [call.function for call in calls_in(function.body)]
    for callee in reached:
        if not callee.is_cached:
            reached += {call.function for call in calls_in(callee.body)}.difference(reached)
    return function in reached
