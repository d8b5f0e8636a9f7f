"""Undoing the temporaries and blocks of translation, wherever that cannot change the meaning."""

from collections.abc import Iterable
from copy import copy

from perfectplay.compiler import tree
from perfectplay.compiler.primitives import CHANGING, has_effects, is_primitive
from perfectplay.compiler.queries import assignments_in, root_of, uses_of
from perfectplay.compiler.tree import Expression, Function, Node, Statement, Variable, called_from, rebuilt, walk
from perfectplay.compiler.types import IteratorOf

TEMPORARY = "held"
"""The name that the translator gives to each value that it computes ahead."""
_FIRST_EVALUATED: dict[type[Node], str] = {
    **dict.fromkeys((tree.Assign, tree.Do, tree.Return, tree.Result, tree.Yield), "value"),
    tree.If: "condition",
    tree.For: "source",
}
"""The expression that a statement evaluates once, before anything else."""


def tidy(function: Function) -> None:
    function.body = _Inliner(function).statements(function.body)


def changed_in(body: Iterable[Node], *how: str) -> set[Variable | None]:
    """Returns the variables whose lists are changed in place. None stands for a list with no name."""
    primitives = (node for node in walk(*body) if isinstance(node, tree.Primitive))
    return {root_of(node.operands[0]) for node in primitives if node.name in (how or CHANGING)}


def _replaced(statement: Statement, variable: Variable, value: Expression) -> Statement:
    return rebuilt(
        statement, lambda node: value if isinstance(node, tree.Local) and node.variable is variable else node
    )


class _Inliner:
    def __init__(self, function: Function) -> None:
        self._uses = uses_of(function.body)
        self._assignments = assignments_in(function.body)

    def statements(self, body: list[Statement]) -> list[Statement]:
        flat = [part for statement in body for part in _with_blocks_first(statement)]
        tidied: list[Statement] = []
        for statement in map(self._inside, flat):
            while tidied and (joined := self._joined(tidied[-1], statement)):
                tidied.pop()
                statement = joined
            tidied.append(statement)
        return tidied

    def _inside(self, statement: Statement) -> Statement:
        statement = copy(statement)
        for name, value in vars(statement).items():
            if isinstance(value, list):
                setattr(statement, name, self.statements(value))
            elif isinstance(value, Expression):
                setattr(statement, name, rebuilt(value, self._block))
        return self._loop(statement) if isinstance(statement, tree.For) else statement

    def _block(self, node: Node) -> Node:
        if not isinstance(node, tree.Block):
            return node
        match self.statements(node.body):
            case [tree.Result(value)]:
                return value
            case [
                tree.Assign(kept),
                tree.For(item, source, [tree.Do(tree.Primitive(name="gather", operands=[_, tree.Local() as got]))]),
                _,
            ]:
                is_a_copy = got.variable is item and isinstance(source.type, IteratorOf) and kept.name == "gathered"
                return tree.Primitive(node.type, "copy", [source]) if is_a_copy else node
            case body:
                return tree.Block(node.type, body)

    def _loop(self, loop: tree.For) -> tree.For:
        """Makes a loop use the variable that its first statement copies the item to."""
        match loop.body:
            case [tree.Assign(named, tree.Local(variable=item)), *rest] if (
                item is loop.variable and self._uses[item] == 1
            ):
                if named.type == item.type and not assignments_in(rest)[named]:
                    return tree.For(named, loop.source, rest)
        return loop

    def _joined(self, first: Statement, second: Statement) -> Statement | None:
        """Merges two statements into one, if the first only sets a temporary for the second."""
        if not isinstance(first, tree.Assign) or self._assignments[first.variable] != 1:
            return None
        evaluated = getattr(second, _FIRST_EVALUATED.get(type(second), ""), None)
        if first.variable.name != TEMPORARY or evaluated is None or _has_effects(first.value):
            return None
        uses = uses_of([evaluated])[first.variable]
        is_costly = any(isinstance(node, tree.Call | tree.Block) for node in walk(first.value))
        if uses != self._uses[first.variable] or (is_costly and uses > 1):
            return None
        if not uses:
            return second
        operands = evaluated.children() if isinstance(second, tree.Do) else [evaluated]
        if any(map(_has_effects, operands)):
            return None
        self._uses.update({read: (uses - 1) * count for read, count in uses_of([first.value]).items()})
        return _replaced(second, first.variable, first.value)


def _with_blocks_first(statement: Statement) -> list[Statement]:
    """Moves the statements of a block that is sure to be evaluated before the statement that holds it."""
    name = _FIRST_EVALUATED.get(type(statement))
    evaluated = getattr(statement, name) if name else None
    if name is None or evaluated is None or isinstance(statement, tree.While):
        return [statement]
    before: list[Statement] = []
    statement = copy(statement)
    setattr(statement, name, _without_blocks(evaluated, before))
    return [*(part for earlier in before for part in _with_blocks_first(earlier)), statement]


def _without_blocks(value: Expression, before: list[Statement]) -> Expression:
    if isinstance(value, tree.Block):
        *first, last = value.body
        if not isinstance(last, tree.Result) or any(map(_ends_its_block, first)) or _has_effects(value):
            return value
        before += first
        return _without_blocks(last.value, before)
    if isinstance(value, tree.Choice):
        return tree.Choice(value.type, _without_blocks(value.condition, before), value.yes, value.no)
    if is_primitive(value, "and", "or") or not any(value.children()):
        return value
    value = copy(value)
    for name, held in vars(value).items():
        if isinstance(held, Expression):
            setattr(value, name, _without_blocks(held, before))
        elif isinstance(held, list):
            setattr(value, name, [_without_blocks(operand, before) for operand in held])
    return value


def _has_effects(value: Expression) -> bool:
    """Whether a value has effects. Unlike the translator, this looks into the functions that it calls."""

    def without_harmless_call(node: Node) -> Node:
        if not isinstance(node, tree.Call):
            return node
        if any(changed_in(one.body) & {None, *one.parameters} for one in called_from(node.function)):
            return node
        return tree.Primitive(node.type, "record", node.operands)

    return has_effects(rebuilt(value, without_harmless_call))


def _ends_its_block(node: Node) -> bool:
    return isinstance(node, tree.Result) or (
        not isinstance(node, tree.Block) and any(map(_ends_its_block, node.children()))
    )
