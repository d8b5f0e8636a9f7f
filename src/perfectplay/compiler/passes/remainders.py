"""Keeping only the remainder of a number in the state.

It applies where the rules only add, subtract and multiply the number, take its remainders by fixed divisors, and put
it back into the state. Two such numbers may change places.

    wins(i + 1, 10 * x + digit)         wins(i + 1, (10 * x + digit) % 7)
    if i == n: return x % 7 == 0
"""

from functools import partial, reduce
from itertools import combinations
from math import lcm

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import expression, known_int, operation
from perfectplay.compiler.editing import copied
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import calls_in, expressions_of, is_local, structure
from perfectplay.compiler.tree import Expression, Function, Node, Variable, called_from, walk
from perfectplay.compiler.types import INT

_RING = ("add", "subtract", "multiply", "negate")


def keep_remainders(entry: Function, function: Function, ranges: Ranges) -> bool:
    """Returns whether it found any."""
    numbers = [parameter for parameter in function.parameters if parameter.type == INT]
    done: set[Variable] = set()
    for group in (*combinations(numbers, 1), *combinations(numbers, 2)):
        moduli = None if done.intersection(group) else _moduli(function, set(group), ranges)
        if not moduli:
            continue
        done.update(group)
        fixed = lcm(*(known_int(one) or 1 for one in moduli))
        factors = list({structure(one): one for one in moduli if known_int(one) is None}.values())
        modulus = reduce(partial(operation, "multiply"), factors, expression(fixed))
        for call in (call for caller in called_from(entry) for call in calls_in(caller.body, function)):
            for at in map(function.parameters.index, group):
                if not any(is_local(call.operands[at], parameter) for parameter in group):
                    call.operands[at] = operation("modulo", call.operands[at], copied(modulus))
    return bool(done)


def _moduli(function: Function, group: set[Variable], ranges: Ranges) -> list[Expression] | None:
    """Returns the divisors of some parameters, or None if more than their remainders may matter."""
    nodes, tainted, moduli = walk(*function.body), set(group), []
    assignments = [node for node in nodes if isinstance(node, tree.Assign)]
    while more := {node.variable for node in assignments if _is_tainted(node.value, tainted)} - tainted:
        tainted |= more
    for node in nodes:
        places = [at for at, child in enumerate(expressions_of(node)) if _is_tainted(child, tainted)]
        if not places or isinstance(node, tree.Assign) or _is_tainted(node, tainted):
            continue
        if isinstance(node, tree.Call) and node.function is function:
            if not group.issuperset(function.parameters[at] for at in places):
                return None
        elif (
            isinstance(node, tree.Primitive)
            and node.name == "modulo"
            and places == [0]
            and _is_fixed(node.operands[1], ranges)
        ):
            moduli.append(node.operands[1])
        else:
            return None
    return moduli


def _is_tainted(node: Node, tainted: set[Variable]) -> bool:
    """Whether a node is a number that is known only up to the remainder."""
    if isinstance(node, tree.Local):
        return node.variable in tainted
    if not isinstance(node, Expression) or node.type != INT:
        return False
    keeps_remainders = isinstance(node, tree.Choice) or is_primitive(node, *_RING)
    return keeps_remainders and any(_is_tainted(child, tainted) for child in node.children())


def _is_fixed(modulus: Expression, ranges: Ranges) -> bool:
    if isinstance(modulus, tree.Local) and modulus.variable.is_global:
        return (found := ranges.summary(modulus.variable)) is not None and found.low > 0
    return (known_int(modulus) or 0) > 0
