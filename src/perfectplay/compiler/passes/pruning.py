"""Using what ranges and relations show: a test that always goes one way goes, and so does a needless min or max.

It applies to every function. It also marks each index and each division in which nothing is negative.

    if left < right:                    if left < right:
        score(min(left + 1, right))         score(left + 1)
"""

from collections.abc import Callable

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import all_of, literal, negation, operation
from perfectplay.compiler.editing import replace_expressions
from perfectplay.compiler.primitives import has_effects
from perfectplay.compiler.queries import calls_in
from perfectplay.compiler.tree import Expression, Function, Node, walk
from perfectplay.compiler.types import INT, STR

Holds = Callable[[Expression, Node], bool]
_TESTS = ("less", "less_or_equal", "greater", "greater_or_equal", "equal", "truth")


def prune(function: Function, ranges: Ranges, holds: Holds) -> bool:
    """Returns whether it removed anything."""
    shorter: dict[Expression, Callable[[], Expression]] = {}
    for node in walk(*function.body):
        if not isinstance(node, tree.Primitive):
            continue
        if node.name in ("item", "letter", "set_item", "floor_divide", "modulo") and not node.is_natural:
            numbers = node.operands if node.name in ("floor_divide", "modulo") else node.operands[1:2]
            if all(number.type == INT for number in numbers):
                node.is_natural = holds(all_of([operation("greater_or_equal", one, 0) for one in numbers]), node)
        elif not has_effects(node) and not calls_in([node], function) and (found := _shorter(node, ranges, holds)):
            shorter[node] = found
    replace_expressions(function.body, lambda node: shorter[node]() if node in shorter else node)
    return bool(shorter)


def _shorter(node: tree.Primitive, ranges: Ranges, holds: Holds) -> Callable[[], Expression] | None:
    """Returns a function that gives a node's replacement, once its operands have been replaced in their turn."""
    first = node.operands[0] if node.operands else node
    if node.name in ("minimum", "maximum") and node.type == INT:
        name = "less_or_equal" if node.name == "minimum" else "greater_or_equal"
        if holds(operation(name, *node.operands), node):
            return lambda: node.operands[0]
        return (lambda: node.operands[1]) if holds(operation(name, *node.operands[::-1]), node) else None
    if node.name == "absolute" and node.type == INT and holds(operation("greater_or_equal", first, 0), node):
        return lambda: node.operands[0]
    if node.name == "equal" and first.type == STR:
        for one, other in (node.operands, node.operands[::-1]):
            letters = ranges.of(one).letters
            if isinstance(other, tree.Literal) and letters is not None and not letters.issuperset(other.value):
                return lambda: literal(False)
    elif node.name in _TESTS and first.type == INT:
        test = tree.Primitive(node.type, node.name, node.operands)
        if holds(test, node):
            return lambda: literal(True)
        return (lambda: literal(False)) if holds(negation(test), node) else None
    return None
