"""Starting a maximum from minus infinity, where a flag told whether it had a value yet. A minimum is alike.

It applies where the ranges show that no value comes near the sentinel.

    best, has_moved = 0, False                      best = -INF
    for ...:                                        for ...:
        best = max(best, x) if has_moved else x         best = max(best, x)
        has_moved = True                            return 0 if best == -INF else best
    return best
"""

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import expression, known_int, local, negation, operation
from perfectplay.compiler.editing import each_statement, replace_expressions
from perfectplay.compiler.intervals import joined_all
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import all_bodies, are_alike, is_local, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import INT

INFINITY = 10**18


def use_sentinels(function: Function, ranges: Ranges) -> None:
    pairs = dict.fromkeys(pair for node in walk(*function.body) if (pair := _update(node)))
    for best, flag, name in pairs:
        _replace_flag(function, best, flag, name, ranges)


def _update(node: tree.Node) -> tuple[Variable, Variable, str] | None:
    """Returns the variable, the flag and the operation of `best = max(best, value) if flag else value`."""
    match node:
        case tree.Assign(best, tree.Choice(condition=tree.Local(variable=flag), yes=extreme, no=value)) if (
            best.type == INT
        ):
            if (
                is_primitive(extreme, "minimum", "maximum")
                and is_local(extreme.operands[0], best)
                and are_alike(extreme.operands[1], value)
            ):
                return best, flag, extreme.name
    return None


def _replace_flag(function: Function, best: Variable, flag: Variable, name: str, ranges: Ranges) -> None:
    setters = [node for node in walk(*function.body) if isinstance(node, tree.Assign) and node.variable in (best, flag)]
    lowering = [node for node in setters if node.variable is flag and known_int(node.value) == 0]
    raising = [node for node in setters if node.variable is flag and known_int(node.value) == 1]
    bodies = list(all_bodies(function.body))
    updates = [
        body[at - 1]
        for body in bodies
        for at, node in enumerate(body)
        if at and node in raising and body[at - 1] in setters
    ]
    others = [node for node in setters if node not in (*lowering, *raising, *updates)]
    if len(lowering) != 1 or len(updates) != len(raising) or len(others) > 1:
        return
    home = next(body for body in bodies if lowering[0] in body)
    if others and not (
        others[0] in home
        and others[0].variable is best
        and isinstance(others[0].value, tree.Literal)
        and abs(home.index(others[0]) - home.index(lowering[0])) == 1
    ):
        return
    if not all(
        _update(node) == (best, flag, name)
        for node in updates
        if isinstance(node, tree.Assign) and uses_of([node])[best]
    ):
        return
    found = joined_all(ranges.of(node.value) for node in (*updates, *others) if isinstance(node, tree.Assign))
    if not found or found.peak >= INFINITY:
        return
    sentinel = -INFINITY if name == "maximum" else INFINITY

    def is_unset() -> Expression:
        return operation("equal", best, sentinel)

    def as_read(node: Expression) -> Expression:
        if is_local(node, best):
            value = tree.Choice(INT, is_unset(), others[0].value, node) if others else node
            value.bounds = found
            return value
        return negation(is_unset()) if is_local(node, flag) else node

    def change(node: Statement) -> list[Statement] | None:
        if isinstance(node, tree.Assign) and node.variable is flag:
            return [] if known_int(node.value) else [tree.Assign(best, expression(sentinel))]
        return None

    kept = [node for node in updates if _update(node) and isinstance(node, tree.Assign)]
    values = [node.value.no for node in kept if isinstance(node.value, tree.Choice)]
    replace_expressions(function.body, as_read)
    for node, value in zip(kept, values, strict=True):
        node.value = operation(name, local(best), value)
    home[:] = [node for node in home if node not in others]
    function.body = each_statement(function.body, change)
