"""Taking statements out of expressions, and making each jump name the scope that it leaves.

It applies to every function before it is simplified. `structuring` turns the jumps back.

    if any(x > 0 for x in a): ...       scope:
                                            for x in a:
                                                if x > 0: found = True; leave
                                            found = False
                                        if found: ...
"""

from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.builders import literal, local, negation, temporary
from perfectplay.compiler.editing import with_bodies, with_expressions
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import labels_left
from perfectplay.compiler.tree import Expression, Statement, Variable, walk
from perfectplay.compiler.types import NONE


class _Targets(NamedTuple):
    """The labels that `break`, `continue` and a Result leave, and the variable that takes the Result."""

    loop: object = None
    turn: object = None
    block: object = None
    result: Variable | None = None


def flattened(body: list[Statement]) -> list[Statement]:
    return _body(body, _Targets())


def scoped(label: object, body: list[Statement]) -> list[Statement]:
    """Puts statements into a scope, if any of them leaves it."""
    return [tree.Scope(label, body)] if label in labels_left(body) else body


def _body(body: list[Statement], targets: _Targets) -> list[Statement]:
    flat: list[Statement] = []
    for statement in body:
        flat += _statement(statement, targets)
    return flat


def _statement(node: Statement, targets: _Targets) -> list[Statement]:
    before: list[Statement] = []
    match node:
        case tree.Break() | tree.Continue():
            return [tree.Leave(targets.loop if isinstance(node, tree.Break) else targets.turn)]
        case tree.Do(tree.Primitive(name="fail")):
            return [node]
        case tree.Result(value):
            kept = tree.Assign(targets.result, value) if targets.result else tree.Do(value)
            return [*_statement(kept, targets), tree.Leave(targets.block)]
        case tree.While(condition, body) if _has_statements(condition):
            return _statement(tree.While(literal(True), [tree.If(negation(condition), [tree.Break()]), *body]), targets)
    twin = with_expressions(node, lambda value: _value(value, before, targets))
    if not isinstance(twin, tree.For | tree.While):
        return [*before, with_bodies(twin, lambda body: _body(body, targets))]
    inner = targets._replace(loop=object(), turn=object())
    twin.body = scoped(inner.turn, _body(twin.body, inner))
    return [*before, *scoped(inner.loop, [twin])]


def _has_statements(value: Expression) -> bool:
    return any(isinstance(node, tree.Block) or getattr(node, "name", "") == "fail" for node in walk(value))


def _value(node: Expression, before: list[Statement], targets: _Targets) -> Expression:
    if not _has_statements(node):
        return node
    if is_primitive(node, "fail"):
        before.append(tree.Do(node))
        return primitive("blank", node.type)
    result = temporary("result", node.type)
    if isinstance(node, tree.Block):
        inner = targets._replace(block=object(), result=None if node.type == NONE else result)
        before += scoped(inner.block, _body(node.body, inner))
        return literal(None) if node.type == NONE else local(result)
    if is_primitive(node, "and", "or") and _has_statements(node.operands[1]):
        first, second = node.operands
        yes, no = (second, literal(False)) if node.name == "and" else (literal(True), second)
        node = tree.Choice(node.type, first, yes, no)
    if isinstance(node, tree.Choice) and (_has_statements(node.yes) or _has_statements(node.no)):
        branches = tree.If(node.condition, [tree.Assign(result, node.yes)], [tree.Assign(result, node.no)])
        before += _statement(branches, targets)
        return local(result)
    return with_expressions(node, lambda operand: _value(operand, before, targets))
