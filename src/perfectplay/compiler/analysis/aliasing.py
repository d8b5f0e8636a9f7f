"""Which lists, sets and dicts may have two names, so that a change under one shows under the other."""

from collections.abc import Iterator, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.primitives import CHANGING, is_primitive
from perfectplay.compiler.queries import all_bodies, assigned_by, assignments_in, expressions_of, root_of, uses_of
from perfectplay.compiler.tree import Expression, Function, Node, Variable, walk
from perfectplay.compiler.types import IteratorOf, Mutable, Type

_MAKING = ("list_of", "set_of", "new_dict", "dict_of", "new_cell", "blank")
_LOOKING_INSIDE = ("view", "members", "copied_members", "length", "truth", "contains", "lookup", "load", "gather")
_READING = ("length", "truth", "contains", "count", "index", "equal", "less", "less_or_equal", "greater")
_READING_ONLY = (*_READING, "greater_or_equal", "is_kind", "observe")
"""The primitives whose result holds nothing of their operands."""


def mutable_types_in(kind: Type) -> set[Type]:
    inner = {found for part in kind.inner for found in mutable_types_in(part)}
    return inner | {kind} if isinstance(kind, Mutable) else inner


def changed_by(node: Node) -> Expression | None:
    """Returns the list, set, dict or iterator that this one node changes in place."""
    if isinstance(node, tree.Primitive) and (node.name in CHANGING or node.name == "gather"):
        return node.operands[0]
    if isinstance(node, tree.For) and isinstance(node.source.type, IteratorOf):
        return None if isinstance(node.source, tree.Call) else node.source
    return None


def unaliased_variables(functions: Sequence[Function]) -> set[Variable]:
    """Returns the variables whose list, set or dict has no other name while their function runs."""
    candidates: set[Variable] = set()
    refused = {parameter for function in functions for parameter in function.parameters}
    for node in (node for function in functions for node in walk(*function.body)):
        if isinstance(node, tree.Assign) and is_primitive(node.value, *_MAKING):
            candidates.add(node.variable)
        else:
            refused.update(assigned_by(node))
        for at, child in enumerate(expressions_of(node)):
            if isinstance(child, tree.Local) and not (at == 0 and _only_borrows(node, child.variable)):
                refused.add(child.variable)
    return {variable for variable in candidates - refused if isinstance(variable.type, Mutable)}


def _only_borrows(node: Node, variable: Variable) -> bool:
    if isinstance(node, tree.Primitive):
        return node.name in CHANGING or node.name in _LOOKING_INSIDE
    return isinstance(node, tree.For) or (isinstance(node, tree.Return) and not variable.is_global)


def shared_types(functions: Sequence[Function]) -> set[Type]:
    """Returns the mutable types for which a copy of a value could be told from a second name for it."""
    unaliased = unaliased_variables(functions)
    changed: set[Type] = set()
    duplicated: set[Type] = set()
    for function in functions:
        moved = _last_uses(function)
        borrowed = {
            *function.parameters,
            *(node.variable for node in walk(*function.body) if isinstance(node, tree.For)),
        }
        for node in walk(*function.body):
            target = changed_by(node)
            is_last_change = isinstance(target, tree.Local) and target.variable in {*unaliased, *moved.values()}
            if target and not is_last_change:
                changed.add(target.type)
            for value in _stored_by(node):
                variable = value.variable if isinstance(value, tree.Local) and isinstance(node, tree.Return) else None
                if not variable or variable.is_global or variable in borrowed:  # Any other ends with the function.
                    duplicated |= _duplicated(value, moved)
        for parameter in assignments_in(function.body).keys() & function.parameters:
            duplicated |= mutable_types_in(parameter.type)
    return changed & duplicated


def _last_uses(function: Function) -> dict[Expression, Variable]:
    """Finds the uses that hand over a new list, set or dict, as its variable is never used again."""
    uses, assignments = uses_of(function.body), assignments_in(function.body)
    moved: dict[Expression, Variable] = {}
    for body in all_bodies(function.body):
        for at, statement in enumerate(body):
            if not (isinstance(statement, tree.Assign) and is_primitive(statement.value, *_MAKING)):
                continue
            variable = statement.variable
            users = [later for later in body[at + 1 :] if uses_of([later])[variable]]
            if (
                variable.is_global
                or assignments[variable] > 1
                or not users
                or uses_of(users)[variable] < uses[variable]
            ):
                continue
            in_last = [node for node in walk(users[-1]) if isinstance(node, tree.Local) and node.variable is variable]
            stored_before = (value for node in walk(*users[:-1]) for value in _stored_by(node))
            is_first_store = not any(
                root_of(value) is variable and value.type == variable.type for value in stored_before
            )
            if len(in_last) == 1 and is_first_store and not isinstance(users[-1], tree.For | tree.While | tree.If):
                moved[in_last[0]] = variable
    return moved


def _stored_by(node: Node) -> Iterator[Expression]:
    """Yields the operands of which a node keeps a copy, if lists are values."""
    match node:
        case tree.Assign() | tree.Return() | tree.Yield() | tree.Result() | tree.Convert() | tree.Choice():
            yield from expressions_of(node)
        case tree.Primitive() if changed_by(node):
            yield from node.operands[1:]
        case tree.Primitive() if node.name not in (*_READING_ONLY, "item", "view", "lookup"):
            yield from node.operands


def _duplicated(value: Expression, moved: dict[Expression, Variable]) -> set[Type]:
    is_a_place = isinstance(value, tree.Local | tree.Constant | tree.Field) or is_primitive(value, "item", "lookup")
    if is_primitive(value, "view"):
        return set() if value.operands[0] in moved else mutable_types_in(value.type)
    if is_primitive(value, "repeat") or (is_a_place and value not in moved):
        return mutable_types_in(value.type)
    return set()
