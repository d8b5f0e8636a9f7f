"""Moving a statement that uses a result to each place that sets the result.

It applies where that decides a test, or where the statement only hands the result on.

    scope:                              if n == 0:
        if n == 0: final = 1; leave         return 1 > 0
        final = None
    if final is not None:
        return final > 0
"""

from collections import Counter
from collections.abc import Callable

from perfectplay.compiler import tree
from perfectplay.compiler.editing import each_body, fresh, held, recounted, renamed, substituted
from perfectplay.compiler.passes.folding import folded, has_literal_leaves
from perfectplay.compiler.queries import confined_to, expressions_of, may_complete, mentions_of, size_of, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import ANY, STR, Maybe

LARGEST_GROWTH = 120
"""The most nodes that threading may add to a function at one place."""
_Ending = Callable[[Expression], list[Statement]]
"""A function that gives the statements to stand in place of one assignment of the result."""


class _DoesNotApply(Exception):
    pass


def thread_jumps(function: Function) -> None:
    everywhere = mentions_of(function)

    def change(body: list[Statement]) -> list[Statement]:
        result: list[Statement] = []
        for statement in body:
            threaded = _threaded(result[-1], statement, everywhere) if result else None
            result[-1:] = [*result[-1:], statement] if threaded is None else threaded
        return result

    function.body = each_body(function.body, change)


def _threaded(first: Statement, second: Statement, everywhere: Counter[Variable]) -> list[Statement] | None:
    if not isinstance(second, tree.If | tree.Return | tree.Write | tree.Assign | tree.Yield):
        return None
    for variable in uses_of(expressions_of(second)):
        if _is_worth_threading(first, second, variable):
            try:
                return recounted(everywhere, [first, second], _moved(first, second, variable, everywhere))
            except _DoesNotApply:
                continue
    return None


def _is_worth_threading(first: Statement, second: Statement, variable: Variable) -> bool:
    if isinstance(first, tree.Assign):
        value = first.value
        is_untyped = isinstance(value.type, Maybe) or value.type == ANY
        is_a_word = value.type == STR and has_literal_leaves(value) and not isinstance(second, tree.Write)
        return isinstance(value, tree.Choice) and (is_a_word or (is_untyped and isinstance(second, tree.If)))
    if isinstance(second, tree.Assign):
        return isinstance(second.value, tree.Local) and variable.is_temporary
    return isinstance(first, tree.Scope | tree.If) and (isinstance(second, tree.If) or variable.is_temporary)


def _moved(first: Statement, second: Statement, variable: Variable, everywhere: Counter[Variable]) -> list[Statement]:
    own = confined_to([second], everywhere)
    own += [variable] if variable in confined_to([first, second], everywhere) else []
    if variable in own and uses_of([first])[variable]:
        own.remove(variable)
    added = 0

    def ending(value: Expression) -> list[Statement]:
        nonlocal added
        is_open = (
            _decided(second, variable, value) is None if isinstance(second, tree.If) else has_literal_leaves(value)
        )
        if isinstance(value, tree.Choice) and is_open:
            return [tree.If(value.condition, ending(value.yes), ending(value.no))]
        before: list[Statement] = []
        if isinstance(value, tree.Convert) and not isinstance(value.operand, tree.Literal | tree.Local):
            value = tree.Convert(value.type, held(value.operand, before))
        rest = [second]
        if isinstance(second, tree.If) and (holds := _decided(second, variable, value)) is not None:
            rest = second.yes if holds else second.no
        added += size_of(*rest)
        variables = fresh(own)
        return [*before, tree.Assign(variables.get(variable, variable), value), *renamed(rest, variables)]

    moved = _with_endings([first], variable, ending, frozenset(), is_last=True)
    if added > size_of(second) + LARGEST_GROWTH:
        raise _DoesNotApply
    return moved


def _decided(test: tree.If, variable: Variable, value: Expression) -> bool | None:
    result = folded(substituted(test.condition, {variable: value}))
    return bool(result.value) if isinstance(result, tree.Literal) else None


def _with_endings(
    body: list[Statement], variable: Variable, ending: _Ending, labels: frozenset[object], is_last: bool
) -> list[Statement]:
    """Replaces the last assignment on each way out, be that a jump out of one of `labels` or the end if `is_last`."""
    if is_last and not body:
        raise _DoesNotApply
    result: list[Statement] = []
    for at, node in enumerate(body):
        following = body[at + 1] if at + 1 < len(body) else None
        is_final = (isinstance(following, tree.Leave) and following.label in labels) or (is_last and not following)
        if isinstance(node, tree.Leave):
            if node.label in labels and at == 0:
                raise _DoesNotApply
            result.append(node)
        elif is_final and isinstance(node, tree.Assign) and node.variable is variable:
            result += ending(node.value)
        elif isinstance(node, tree.If):
            yes, no = (_with_endings(branch, variable, ending, labels, is_final) for branch in (node.yes, node.no))
            result.append(tree.If(node.condition, yes, no))
        elif isinstance(node, tree.Scope):
            inner = labels | {node.label} if is_final else labels
            result.append(tree.Scope(node.label, _with_endings(node.body, variable, ending, inner, is_final)))
        elif is_final and may_complete([node]):
            raise _DoesNotApply
        elif isinstance(node, tree.For | tree.While):
            loop = tree.shallow_copy(node)
            loop.body = _with_endings(node.body, variable, ending, labels, is_last=False)
            result.append(loop)
        else:
            result.append(node)
    return result
