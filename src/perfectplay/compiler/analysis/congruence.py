"""Fields of a state of which only a remainder can matter.

That is so where the rules only add, subtract and multiply the field, take its remainders, and put it back in its place.
"""

from collections.abc import Iterator

from perfectplay.compiler.builders import known_int
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import (
    Assign,
    Call,
    Choice,
    Constant,
    Convert,
    Expression,
    Field,
    For,
    Function,
    Local,
    Node,
    Variable,
    walk,
)
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.compiler.types import INT, Record

_RING = ("add", "subtract", "multiply", "negate")


class _NotCongruent(Exception):
    """More of the field than a remainder may matter."""


def moduli_of(typed: TypedRules) -> dict[int, list[Expression]]:
    """Maps each field that matters only as a remainder to its divisors, which are literals or parameters."""
    if not isinstance(typed.state, Record) or typed.hooks.keys() - {"start", "moves", "outcome"}:
        return {}
    hooks = [hook for name, hook in typed.hooks.items() if name != "start"]
    found = {}
    for field in (at for at, kind in enumerate(typed.state.fields) if kind == INT):
        try:
            moduli = [modulus for hook in hooks for modulus in _moduli_in(hook, field)]
        except _NotCongruent:
            continue
        if moduli:
            found[field] = moduli
    return found


def _moduli_in(hook: Function, field: int) -> Iterator[Expression]:
    calls = [node for node in walk(*hook.body) if isinstance(node, Call)]
    if len(calls) != 1:
        raise _NotCongruent
    function = calls[0].function
    pairs = list(zip(function.parameters, calls[0].operands, strict=True))
    fixed = {parameter: operand for parameter, operand in pairs if isinstance(operand, Constant)}
    tainted = {parameter for parameter, operand in pairs if isinstance(operand, Field) and operand.index == field}
    if not tainted or function.is_recursive:
        raise _NotCongruent
    nodes = list(walk(*function.body))
    assignments = [node for node in nodes if isinstance(node, Assign)]
    if any(isinstance(node, For) and node.variable in fixed for node in nodes):
        raise _NotCongruent
    while more := {node.variable for node in assignments if _is_tainted(node.value, tainted)} - tainted:
        tainted |= more
    states = [node.operands[0] for node in nodes if isinstance(node, Expression) and is_primitive(node, "move")]
    for node in nodes:
        places = [at for at, child in enumerate(node.children()) if _is_tainted(child, tainted)]
        if not places or isinstance(node, Assign):
            continue
        if not isinstance(node, Expression):
            raise _NotCongruent
        if is_primitive(node, "modulo") and places == [0]:
            yield _fixed_modulus(node.operands[1], fixed, assignments)
            continue
        is_put_back = node in states and is_primitive(node, "record") and places == [field]
        if not is_put_back and not _is_tainted(node, tainted):
            raise _NotCongruent


def _is_tainted(node: Node, tainted: set[Variable]) -> bool:
    """Whether a node is a number that is known only up to the remainder."""
    if isinstance(node, Local):
        return node.variable in tainted
    if not isinstance(node, Expression) or node.type != INT:
        return False
    keeps_remainders = isinstance(node, Convert | Choice) or is_primitive(node, *_RING)
    return keeps_remainders and any(_is_tainted(child, tainted) for child in node.children())


def _fixed_modulus(modulus: Expression, parameters: dict[Variable, Constant], assignments: list[Assign]) -> Expression:
    if (known_int(modulus) or 0) > 0:
        return modulus
    is_a_parameter = isinstance(modulus, Local) and modulus.variable in parameters and modulus.type == INT
    if not isinstance(modulus, Local) or not is_a_parameter:
        raise _NotCongruent
    if any(assignment.variable is modulus.variable for assignment in assignments):
        raise _NotCongruent
    return parameters[modulus.variable]
