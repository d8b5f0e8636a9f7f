"""Giving a cached function its table, which it looks in first and fills as it returns.

It applies to each cached function that is not filled in order.

    @cache                              def wins(n):
    def wins(n):                            if n in memo: return memo[n]
        return not wins(n - 1)              memo[n] = not wins(n - 1)
                                            return memo[n]
"""

from dataclasses import replace

from perfectplay.compiler import tree
from perfectplay.compiler.builders import local
from perfectplay.compiler.editing import each_statement
from perfectplay.compiler.passes.initialisation import Anchor
from perfectplay.compiler.queries import assignments_in
from perfectplay.compiler.tables import Table
from perfectplay.compiler.tree import Function, Statement


def memoise(function: Function, table: Table, anchors: list[Anchor]) -> None:
    assigned = assignments_in(function.body)
    parameters = [replace(one) if assigned[one] else one for one in function.parameters]
    copies = [
        tree.Assign(old, local(new)) for old, new in zip(function.parameters, parameters, strict=True) if old is not new
    ]
    key = list(map(local, parameters))

    def storing(node: Statement) -> list[Statement] | None:
        if isinstance(node, tree.Return) and node.value:
            return [table.set(key, node.value), tree.Return(table.get(key))]
        return None

    look_up = tree.If(table.has(key), [tree.Return(table.get(key))])
    function.body = [look_up, *copies, *each_statement(function.body, storing)]
    function.parameters, function.is_cached = parameters, False
    for anchor in anchors:
        anchor.insert([table.emptying()])
