"""Whether a `while` loop is sure to end, as it counts towards a fixed number."""

from perfectplay.compiler import tree
from perfectplay.compiler.builders import known_int
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in, calls_in, is_local, uses_of
from perfectplay.compiler.tree import Expression, Variable, walk
from perfectplay.compiler.types import INT, Mutable, holds

_LESSER_FIRST = {"less": 1, "less_or_equal": 1, "greater": -1, "greater_or_equal": -1}


def is_sure_to_end(loop: tree.While) -> bool:
    if loop.is_sure_to_end:
        return True
    test, assigned = loop.condition, assignments_in(loop.body)
    while is_primitive(test, "and"):
        test = test.operands[0]
    if not is_primitive(test, *_LESSER_FIRST) or any(isinstance(node, tree.Continue) for node in walk(*loop.body)):
        return False
    lesser, greater = test.operands[:: _LESSER_FIRST[test.name]]
    steps = {
        node.variable: _step_of(node)
        for node in loop.body
        if isinstance(node, tree.Assign) and assigned[node.variable] == 1
    }

    def is_fixed(node: Expression) -> bool:
        may_change = calls_in([node]) or any(holds(one.type, Mutable) for one in uses_of([node]))
        return node.type == INT and not may_change and assigned.keys().isdisjoint(uses_of([node]))

    rises = is_fixed(greater) and any(step > 0 and _grows_with(lesser, one) for one, step in steps.items())
    return rises or (is_fixed(lesser) and any(step < 0 and is_local(greater, one) for one, step in steps.items()))


def _step_of(node: tree.Assign) -> int:
    """Returns the constant that an assignment adds to its variable, or 0."""
    if not is_primitive(value := node.value, "add", "subtract") or not is_local(value.operands[0], node.variable):
        return 0
    return (known_int(value.operands[1]) or 0) * (1 if value.name == "add" else -1)


def _grows_with(node: Expression, counter: Variable) -> bool:
    """Whether a value passes any bound as a counter rises."""
    if not is_primitive(node, "add", "multiply", "floor_divide", "power"):
        return is_local(node, counter)
    growing = [_grows_with(operand, counter) for operand in node.operands]
    is_positive = [(known_int(operand) or 0) > 0 for operand in node.operands]
    if node.name in ("floor_divide", "power"):
        return growing[0] and is_positive[1]
    return any(growing) and all(grows or positive for grows, positive in zip(growing, is_positive, strict=True))
