"""Running a loop's body where its items are made, so that no list of them is needed.

It applies where a new list is filled, and then used only by the next statement, which is a loop over it.

    later = [n - t for t in takes]      for t in takes:
    for m in later: visit(m)                visit(n - t)
"""

from collections import Counter

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.editing import each_body, each_statement, recounted
from perfectplay.compiler.passes.folding import is_empty
from perfectplay.compiler.passes.inlining import copy_of_turn
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import confined_to, is_local, labels_left, mentions_of, size_of, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk

LARGEST_GROWTH = 600
"""The most nodes that the copies of one loop's body may have together."""


def fuse(function: Function, effects: Effects) -> bool:
    """Returns whether it changed anything."""
    everywhere = mentions_of(function)
    before = everywhere.copy()

    def change(body: list[Statement]) -> list[Statement]:
        for last, statement in enumerate(body):
            loop = statement.body[0] if isinstance(statement, tree.Scope) and statement.body else statement
            variable = list_behind(loop.source) if isinstance(loop, tree.For) else None
            first = next((at for at in range(last) if variable and is_new_list(body[at], variable)), None)
            if first is None or not variable or not isinstance(loop, tree.For):
                continue
            if (fused := _fused(body[first + 1 : last], loop, variable, everywhere, effects)) is not None:
                if isinstance(statement, tree.Scope):
                    fused = [tree.Scope(statement.label, [*fused, *statement.body[1:]])]
                recounted(everywhere, body[first : last + 1], fused)
                return [*body[:first], *fused, *body[last + 1 :]]
        return body

    function.body = each_body(function.body, change)
    return everywhere != before


def list_behind(value: Expression) -> Variable | None:
    """Returns the variable whose items a value has."""
    while is_primitive(value, "view", "list_of", "copy"):
        value = value.operands[0]
    return value.variable if isinstance(value, tree.Local) else None


def is_new_list(node: Statement, variable: Variable) -> bool:
    if not isinstance(node, tree.Assign) or node.variable is not variable:
        return False
    return is_primitive(node.value, "list_of") and is_empty(node.value.operands[0])


def appended_by(node: tree.Node, variable: Variable) -> Expression | None:
    match node:
        case tree.Do(tree.Primitive(name="append", operands=[whole, item])) if is_local(whole, variable):
            return item
    return None


def _fused(
    filling: list[Statement], loop: tree.For, variable: Variable, everywhere: Counter[Variable], effects: Effects
) -> list[Statement] | None:
    appends = sum(appended_by(node, variable) is not None for node in walk(*filling))
    if uses_of(filling)[variable] != appends or everywhere[variable] != appends + 2:
        return None
    if appends > 1 and appends * size_of(*loop.body) > LARGEST_GROWTH:
        return None
    labels = {node.label for node in walk(*filling) if isinstance(node, tree.Scope)}
    if not labels.issuperset(labels_left(filling)) or any(
        isinstance(node, tree.Return | tree.Yield) for node in walk(*filling)
    ):
        return None
    if effects.writes(*filling) - {variable, *confined_to(filling, everywhere)}:
        return None
    if effects.writes(loop) & effects.reads(*filling):
        return None
    own = confined_to([loop], everywhere)

    def change(node: Statement) -> list[Statement] | None:
        item = appended_by(node, variable)
        return copy_of_turn(loop, item, own) if item else None

    return each_statement(filling, change)
