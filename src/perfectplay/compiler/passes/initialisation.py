"""Working out derived values, such as prefix sums or an empty table, once for each value of what they depend on.

It applies to each cached function of a solver or of the library that has no parameter left.

    def sums(): ...     # from a        for each case:
    for each case:                          read a
        read a                              sums = ...
        print(sums()[n])                    print(sums[n])
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.builders import local
from perfectplay.compiler.editing import each_statement, renamed, replace_expressions
from perfectplay.compiler.passes.inlining import inlined_call
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in, bodies_of, calls_in, expressions_of, structure
from perfectplay.compiler.tree import Expression, Function, Node, Statement, Variable, called_from
from perfectplay.compiler.types import Slot, Untranslatable


class Anchor(NamedTuple):
    """A statement of the entry before which a function's table is out of date, and the list that it stands in."""

    statement: Statement
    body: list[Statement]

    def insert(self, statements: list[Statement]) -> None:
        at = self.body.index(self.statement)
        self.body[at:at] = statements


def anchors_of(entry: Function, function: Function, after_reading: bool = False) -> list[Anchor]:
    """Finds the first statement that calls a function after each change to the globals that it reads.

    With `after_reading`, the anchor of a program with one case lies where the input is known.
    """
    dependencies = Effects(called_from(entry)).globals_read_by(*function.body)

    def uses(*nodes: Node) -> bool:
        return function in called_from(*(call.function for call in calls_in(nodes)))

    def changes(statement: Statement) -> bool:
        is_the_case = after_reading and isinstance(statement, tree.While) and statement.runs_once
        return is_the_case or not dependencies.isdisjoint(assignments_in([statement]))

    anchors: list[Anchor] = []
    _find(entry.body, changes, uses, anchors)
    return anchors


def _find(
    body: list[Statement], changes: Callable[[Statement], bool], uses: Callable[..., bool], anchors: list[Anchor]
) -> None:
    is_stale = True
    for statement in body:
        sets = changes(statement)
        goes_inside = sets and bodies_of(statement)
        if uses(*expressions_of(statement)) and goes_inside and isinstance(statement, tree.While):
            raise Untranslatable("a loop changes the game that its own test solves")
        if is_stale and uses(*(expressions_of(statement) if goes_inside else [statement])):
            anchors.append(Anchor(statement, body))
            is_stale = False
        for inner in bodies_of(statement) if sets else ():
            _find(inner, changes, uses, anchors)
        is_stale |= sets


def initialise_derived_values(entry: Function) -> bool:
    """Returns whether there were any."""
    derived = [one for one in called_from(entry) if is_derived(one)]
    for function in reversed(derived):
        variable = Variable(function.name, Slot(function.result.type), is_global=True)
        anchors = anchors_of(entry, function)
        function.body = each_statement(function.body, _without_observing)
        _replace_calls(entry, function, variable)
        for anchor in anchors:
            anchor.insert(_setting(variable, function))
    return bool(derived)


def share_derived_values(entry: Function) -> None:
    """Makes one of the derived values that passes have made alike."""
    first: dict[Hashable, Function] = {}
    for call in [call for caller in called_from(entry) for call in calls_in(caller.body)]:
        if is_derived(call.function) and call.function.is_total:
            key = _without_variables(
                tuple(map(structure, call.function.body)), list(assignments_in(call.function.body))
            )
            call.function = first.setdefault(key, call.function)


def _without_variables(key: Hashable, own: list[Variable]) -> Hashable:
    if isinstance(key, tuple):
        return tuple(_without_variables(part, own) for part in key)
    return own.index(key) if isinstance(key, Variable) and key in own else key


def is_derived(function: Function) -> bool:
    return function.is_cached and function.is_library and not function.parameters


def _without_observing(node: Statement) -> list[Statement] | None:
    return [] if isinstance(node, tree.Do) and is_primitive(node.value, "observe") else None


def _replace_calls(entry: Function, function: Function, variable: Variable) -> None:
    def change(node: Expression) -> Expression:
        return local(variable) if isinstance(node, tree.Call) and node.function is function else node

    for caller in called_from(entry):
        replace_expressions(caller.body, change)


def _setting(variable: Variable, function: Function) -> list[Statement]:
    """Returns statements that set a global to a function's result. A list is filled under the global's name."""
    block = inlined_call(tree.Call(function.result.type, function, []))
    match block.body:
        case [*filling, tree.Result(tree.Local(variable=own))] if not own.is_global and not any(
            isinstance(node, tree.Result) for node in tree.walk(*filling)
        ):
            return renamed(filling, {own: variable})
    return [tree.Assign(variable, block)]
