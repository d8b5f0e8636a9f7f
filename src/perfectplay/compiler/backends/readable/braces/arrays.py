"""Which lists are tables, which can be plain arrays with narrow cells."""

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.unit import Unit
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assigned_by, is_cheap, root_of
from perfectplay.compiler.tree import Expression, Variable
from perfectplay.compiler.types import BOOL, INT


def is_a_table(variable: Variable, unit: Unit) -> bool:
    """Whether a list is only filled with one value, and then read and set cell by cell."""
    if any(variable in function.parameters for function in unit.functions):
        return False
    for node in unit.nodes:
        if variable in assigned_by(node):
            if not (isinstance(node, tree.Assign) and _is_a_new_table(node.value)):
                return False
            if variable in unit.effects.reads(node.value):  # The old array is gone before the new one is filled.
                return False
        for at, child in enumerate(node.children()):
            is_a_row = isinstance(child, Expression) and child.type.inner and root_of(child) is variable
            if is_a_row and not (at == 0 and isinstance(node, Expression) and _looks_into_a_row(node)):
                return False
    return True


def filling_of(node: Expression) -> tuple[Expression, Expression] | None:
    """Returns the length and the item of a sequence that is one item repeated."""
    while is_primitive(node, "list_of"):
        node = node.operands[0]
    match node:
        case tree.Primitive(name="repeat", operands=[tree.Convert(operand=tree.Primitive(operands=[item])), length]):
            return length, item
        case tree.Primitive(name="table", operands=[item, length]):
            return length, item
    return None


def _is_a_new_table(node: Expression) -> bool:
    """Whether a list is filled with one number or truth, in rows that are each a list of their own."""
    filling = filling_of(node)
    if filling is None:
        return False
    if filling[1].type in (INT, BOOL):
        return is_cheap(filling[1])
    return is_primitive(node, "list_of") and is_primitive(node.operands[0], "table") and _is_a_new_table(filling[1])


def _looks_into_a_row(node: Expression) -> bool:
    sets_a_cell = is_primitive(node, "set_item") and not node.operands[2].type.inner
    return sets_a_cell or is_primitive(node, "view", "item", "length")
