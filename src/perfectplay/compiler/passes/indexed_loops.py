"""Making a loop that counts its items into a loop over their indexes.

It applies to `enumerate` over a tuple or a string, as it is translated.

    for i, x in enumerate(a): ...       for i in range(len(a)):
                                            x = a[i]; ...
"""

from perfectplay.compiler import tree
from perfectplay.compiler.builders import counting, item_of, operation, temporary
from perfectplay.compiler.editing import each_body, held
from perfectplay.compiler.queries import is_local, mentions_of
from perfectplay.compiler.tree import Function, Statement
from perfectplay.compiler.types import INT, STR, TupleOf


def index_loops(function: Function) -> None:
    everywhere = mentions_of(function)

    def change(body: list[Statement]) -> list[Statement]:
        result: list[Statement] = []
        for statement in body:
            loop = statement.body[0] if isinstance(statement, tree.Scope) and statement.body else statement
            counters = [one for one in result[-2:] if isinstance(one, tree.Assign) and one.variable.is_temporary]
            indexed = next(
                filter(None, (_indexed(loop, one) for one in counters if everywhere[one.variable] == 3)), None
            )
            if indexed and isinstance(statement, tree.Scope):
                indexed = [tree.Scope(statement.label, [*indexed, *statement.body[1:]])]
            result += indexed or [statement]
        return result

    function.body = each_body(function.body, change)


def _indexed(loop: Statement, first: tree.Assign) -> list[Statement] | None:
    if not isinstance(loop, tree.For) or not (loop.source.type == STR or isinstance(loop.source.type, TupleOf)):
        return None
    scope = loop.body[0] if loop.body and isinstance(loop.body[0], tree.Scope) else None
    match scope.body if scope else loop.body:
        case [tree.Assign(number, count), tree.Assign(counter, tree.Primitive(name="add")), *rest] if (
            counter is first.variable and is_local(count, counter)
        ):
            before: list[Statement] = []
            whole, index = held(loop.source, before), temporary("i", INT)
            body = [tree.Assign(number, operation("add", index, counter)), *rest]
            body = [
                tree.Assign(loop.variable, item_of(whole, index)),
                *([tree.Scope(scope.label, body)] if scope else body),
            ]
            return [*before, counting(index, 0, operation("length", whole), body)]
    return None
