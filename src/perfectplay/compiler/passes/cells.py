"""Making a plain variable of a closure's cell.

It applies to each cell that only its own function sets, and that no generator or stored closure holds.

    k = cell(); store(k, 3)             k = 3
    return scaled(k, x)                 return scaled(k, x)     # It now takes the number.
"""

from functools import partial

from perfectplay.compiler import tree
from perfectplay.compiler.builders import local
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import assigned_by, calls_in, expressions_of
from perfectplay.compiler.tree import Function, Node, Variable, called_from, rebuilt, walk
from perfectplay.compiler.types import CellOf, Slot


def promote_cells(entry: Function) -> None:
    """Makes a plain variable of each cell that no other function can set."""
    functions = called_from(entry)
    nodes = [node for function in functions for node in walk(*function.body)]
    parameters = {parameter for function in functions for parameter in function.parameters}
    links = [
        (operand.variable, parameter)
        for call in calls_in(node for function in functions for node in function.body)
        for operand, parameter in zip(call.operands, call.function.parameters, strict=True)
        if isinstance(operand, tree.Local) and isinstance(operand.type, CellOf)
    ]
    kept = {parameter for function in functions if function.is_generator for parameter in function.parameters}
    for node in nodes:
        if isinstance(node, tree.Call):
            pairs = zip(node.operands, node.function.parameters, strict=True)
            kept |= {parameter for operand, parameter in pairs if not isinstance(operand, tree.Local)}
        elif not (isinstance(node, tree.Assign) and is_primitive(node.value, "new_cell")):
            kept.update(assigned_by(node))
        for at, child in enumerate(expressions_of(node)):
            name = node.name if isinstance(node, tree.Primitive) and at == 0 else ""
            if isinstance(child, tree.Local) and not isinstance(node, tree.Call) and name != "load":
                kept |= {child.variable} if name != "store" or child.variable in parameters else set()
    while more := {one for link in links if not kept.isdisjoint(link) for one in link} - kept:
        kept |= more
    variables = [*parameters, *(one for node in nodes for one in assigned_by(node))]
    cells = [one for one in variables if isinstance(one.type, CellOf) and one not in kept]
    plain = {cell: Variable(cell.name, Slot(cell.type.inner[0]), cell.is_temporary) for cell in cells}
    for function in functions if plain else ():
        function.parameters = [plain.get(parameter, parameter) for parameter in function.parameters]
        function.body = [rebuilt(statement, partial(_without_cells, plain)) for statement in function.body]


def _without_cells(plain: dict[Variable, Variable], node: Node) -> Node:
    match node:
        case tree.Local() if node.variable in plain:
            return local(plain[node.variable])
        case tree.Primitive(name="load", operands=[value]) if not isinstance(value.type, CellOf):
            return value
        case tree.Do(tree.Primitive(name="store", operands=[tree.Local() as cell, value])):
            return node if isinstance(cell.type, CellOf) else tree.Assign(cell.variable, value)
        case tree.Assign() if node.variable in plain:
            return tree.Assign(plain[node.variable], primitive("blank", plain[node.variable].type))
    return node
