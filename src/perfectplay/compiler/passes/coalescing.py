"""Filling a list under its final name, where it was filled as a temporary and then copied.

It applies where the copy is the last use of the temporary. Likewise, a short sum is worked out in one statement.

    gathered = []                       rest = []
    for x in a: gathered.append(x)      for x in a: rest.append(x)
    rest = list(gathered)
"""

from perfectplay.compiler import tree
from perfectplay.compiler.editing import each_body, recounted, renamed, substituted
from perfectplay.compiler.passes.fusion import is_new_list, list_behind
from perfectplay.compiler.queries import is_cheap, mentions_in, mentions_of, uses_of
from perfectplay.compiler.tree import Function, Statement


def coalesce(function: Function) -> None:
    everywhere = mentions_of(function)

    def change(body: list[Statement]) -> list[Statement]:
        for last, copy in enumerate(body):
            if not isinstance(copy, tree.Assign) or not (gathered := list_behind(copy.value)):
                continue
            first = next((at for at in range(last) if is_new_list(body[at], gathered)), None)
            if first is None or gathered.type != copy.variable.type or copy.variable.is_global:
                continue
            inside = mentions_in(body[first:last])
            if inside[gathered] + 1 == everywhere[gathered] and not inside[copy.variable]:
                filling = renamed(body[first:last], {gathered: copy.variable})
                recounted(everywhere, body[first : last + 1], filling)
                return [*body[:first], *filling, *body[last + 1 :]]
        return body

    function.body = each_body(each_body(function.body, change), _with_whole_sums)


def _with_whole_sums(body: list[Statement]) -> list[Statement]:
    """Joins `total = x` and `total += y`, as an unrolled loop leaves them."""
    result: list[Statement] = []
    for node in body:
        match result[-1:], node:
            case [tree.Assign(total, first)], tree.Assign(same, tree.Primitive(name="add") as later) if total is same:
                whole = substituted(later, {total: first})
                if uses_of([later])[total] == 1 and is_cheap(whole):
                    result[-1] = tree.Assign(total, whole)
                    continue
        result.append(node)
    return result
