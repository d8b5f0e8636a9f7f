"""Filling a list under its final name, where it was filled as a temporary and then copied.

It applies where the copy is the last use of the temporary.

    gathered = []                       rest = []
    for x in a: gathered.append(x)      for x in a: rest.append(x)
    rest = list(gathered)
"""

from perfectplay.compiler import tree
from perfectplay.compiler.editing import each_body, recounted, renamed
from perfectplay.compiler.passes.fusion import is_new_list, list_behind
from perfectplay.compiler.queries import mentions_in, mentions_of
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

    function.body = each_body(function.body, change)
