"""Adding each piece to one string, where the pieces were gathered in a list only to be joined.

It applies to a new list whose one use is `join`. It is for languages whose strings can grow in place.

    pieces = []                             text = ""
    for x in a: pieces.append(f(x))         for x in a: text += f(x)
    print("".join(pieces))                  print(text)
"""

from perfectplay.compiler import tree
from perfectplay.compiler.builders import literal, local, temporary
from perfectplay.compiler.editing import each_statement, replace_expressions
from perfectplay.compiler.passes.fusion import appended_by, is_new_list, list_behind
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.queries import mentions_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import STR


def build_strings(function: Function) -> None:
    for node in walk(*function.body):
        match node:
            case tree.Primitive(name="join", operands=[tree.Literal(value=str(separator)), pieces]):
                if variable := list_behind(pieces):
                    _build(function, node, variable, separator)


def _build(function: Function, joining: tree.Primitive, pieces: Variable, separator: str) -> None:
    nodes = walk(*function.body)
    own = [
        node
        for node in nodes
        if appended_by(node, pieces) or (isinstance(node, Statement) and is_new_list(node, pieces))
    ]
    if mentions_of(function)[pieces] != len(own) + 1 or pieces.is_global or not separator.isascii():
        return
    text = temporary("text", STR)

    def change(node: Statement) -> list[Statement] | None:
        if piece := appended_by(node, pieces):
            return [
                tree.Assign(
                    text, primitive("concat", STR, local(text), piece, *([literal(separator)] if separator else []))
                )
            ]
        return [tree.Assign(text, literal(""))] if is_new_list(node, pieces) else None

    whole: Expression = (
        primitive("slice", STR, local(text), literal(0), literal(-len(separator))) if separator else local(text)
    )
    replace_expressions(function.body, lambda node: whole if node is joining else node)
    function.body = each_statement(function.body, change)
