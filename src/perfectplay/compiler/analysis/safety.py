"""Whether code can fail or go on for ever, which decides whether it may be run where the rules never would run it."""

from collections.abc import Callable

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.termination import is_sure_to_end
from perfectplay.compiler.builders import all_of, known_int, literal, negation, operation
from perfectplay.compiler.tree import Expression, Node, called_from, walk
from perfectplay.compiler.types import ANY, FLOAT, INT, Maybe

_MAY_FAIL = """
    fail lookup pop index erase parse_integer code_of letter_of set_item stepped_slice power_modulo truncate floor_of
    ceiling_of rounded
""".split()  # noqa: SIM905


def requirement_of(node: Node) -> Expression | None:
    """Returns the test that must hold for this one node not to fail, or None if it cannot fail."""
    if isinstance(node, tree.While):
        return None if is_sure_to_end(node) else literal(False)
    if isinstance(node, tree.Convert):
        return literal(False) if isinstance(node.operand.type, Maybe) or node.operand.type == ANY else None
    if isinstance(node, tree.Call):
        callees = [] if node.function.is_total else called_from(node.function)
        return literal(False) if any(one.is_recursive or may_fail(*one.body) for one in callees) else None
    if not isinstance(node, tree.Primitive) or node.is_safe:
        return None
    if node.name in _MAY_FAIL or any(operand.type in (FLOAT, ANY) for operand in node.operands):
        return literal(False)
    last = node.operands[-1] if node.operands else node
    match node.name:
        case "item" | "letter":
            length = operation("length", node.operands[0])
            least = literal(0) if node.is_natural else operation("negate", length)
            return all_of([operation("less_or_equal", least, last), operation("less", last, length)])
        case "floor_divide" | "modulo" if not known_int(last):
            return negation(operation("equal", last, 0))
        case "range" if not known_int(last):
            return negation(operation("equal", last, 0))
        case "shift_left" | "shift_right" | "power" | "isqrt" if node.type == INT and (known_int(last) or -1) < 0:
            return operation("greater_or_equal", last, 0)
    return None


def may_fail(*nodes: Node, holds: Callable[[Expression, Node], bool] = lambda test, at: False) -> bool:
    """Whether any of some code may fail. `holds` tells whether a test is sure to hold at a node."""
    return any((test := requirement_of(node)) and not holds(test, node) for node in walk(*nodes))
