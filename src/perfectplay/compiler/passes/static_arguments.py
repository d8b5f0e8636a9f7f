"""The static argument transformation: a parameter that is the same in all calls becomes a constant or a global.

It applies to a game's parameters, and to each field of the state that no move changes. A table then has a shorter key,
and is emptied wherever such a global is set.

    def wins(n, takes):                 def wins(n):
        ... wins(n - take, takes)           ... wins(n - take)
    print(wins(n, takes))               print(wins(n))          # takes is global.
"""

from dataclasses import replace

from perfectplay.compiler import tree
from perfectplay.compiler.builders import local, temporary
from perfectplay.compiler.editing import drop_parameters, replace_expressions, substituted
from perfectplay.compiler.passes.folding import folded
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.queries import (
    are_alike,
    assignments_in,
    calls_from_outside,
    calls_in,
    is_cheap,
    is_local,
    uses_of,
)
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, called_from, walk
from perfectplay.compiler.types import BOOL, INT, NONE, Mutable, holds

_Origins = dict[Variable, Expression | None]
"""For each parameter, its value in terms of the entry's variables. None stands for many values."""


def hoist_static_arguments(entry: Function) -> bool:
    """Returns whether it found any."""
    *functions, _ = called_from(entry)
    cached = [one for one in functions if one.is_cached and (one.is_recursive or holds(one.result.type, Mutable))]
    for function in cached:
        _name_static_operands(entry, function)
    origins = _origins(entry)
    searches = [one for one in functions if one.explores]
    for parameter in (parameter for function in (*cached, *searches) for parameter in function.parameters):
        if origin := origins.get(parameter):
            for variable in uses_of([origin]):
                make_global(entry, variable)
    origins, has_found_any = _origins(entry), False
    for function in functions:
        static = {one: origin for one in function.parameters if (origin := origins.get(one)) and _is_global(origin)}
        function.body = [substituted(statement, static) for statement in function.body] if static else function.body
        if static and function.is_cached and holds(function.result.type, Mutable):  # Its list belongs to these values.
            function.body.insert(0, tree.Do(primitive("observe", NONE, *static.values())))
        drop_parameters(entry, function, static)
        has_found_any |= bool(static)
    return has_found_any


def make_global(entry: Function, variable: Variable) -> None:
    """Makes one of the entry's variables a global. That of a loop, or a parameter, is copied into it."""
    if variable.is_global:
        return
    own = replace(variable, name=f"each_{variable.name}")
    variable.is_global = True
    if variable in entry.parameters:
        entry.parameters[entry.parameters.index(variable)] = own
        entry.body.insert(0, tree.Assign(variable, local(own)))
    for node in walk(*entry.body):
        if isinstance(node, tree.For) and node.variable is variable:
            node.variable = replace(own)
            node.body.insert(0, tree.Assign(variable, local(node.variable)))


def _is_global(value: Expression) -> bool:
    return all(variable.is_global for variable in uses_of([value]))


def _name_static_operands(entry: Function, function: Function) -> None:
    """Puts what the entry passes for each unchanging parameter into one variable, unless it is as good as one."""
    outside, inside = calls_from_outside(entry, function), calls_in(function.body, function)
    if not outside or outside != calls_in(entry.body, function) or not function.is_recursive:
        return
    for at, parameter in enumerate(function.parameters):
        operands = [call.operands[at] for call in outside]
        if not all(is_local(call.operands[at], parameter) for call in inside):
            continue
        if all(are_alike(operand, operands[0]) for operand in operands) and is_cheap(operands[0]):
            continue
        if len(outside) == 1 or parameter.type not in (INT, BOOL):  # Otherwise calls had better share one table.
            pass_through(entry, outside, at, temporary(parameter.name, parameter.type)).is_global = True


def pass_through(entry: Function, calls: list[tree.Call], at: int, variable: Variable) -> Variable:
    """Makes some of the entry's calls put one operand into a variable first."""

    def change(node: Expression) -> Expression:
        if not isinstance(node, tree.Call) or node not in calls:
            return node
        before: list[Statement] = [tree.Assign(variable, node.operands[at])]
        node.operands[at] = local(variable)
        return tree.Block(node.type, [*before, tree.Result(node)])

    replace_expressions(entry.body, change)
    return variable


def _origins(entry: Function) -> _Origins:
    functions = called_from(entry)
    origins: _Origins = {}
    for function in functions:
        origins |= dict.fromkeys(assignments_in(function.body).keys() & function.parameters)
    calls = [(caller, call) for caller in reversed(functions) for call in calls_in(caller.body)]
    before = None
    while before != (before := dict(origins)):
        for caller, call in calls:
            for parameter, operand in zip(call.function.parameters, call.operands, strict=True):
                taken = [one for one in uses_of([operand]) if caller is not entry and not one.is_global]
                if any(one in caller.parameters and one not in origins for one in taken):
                    continue
                value = _origin(operand, taken, origins, call.function)
                known = origins.setdefault(parameter, value)
                if known and not (value and are_alike(known, value)):
                    origins[parameter] = None
    return origins


def _origin(operand: Expression, taken: list[Variable], origins: _Origins, callee: Function) -> Expression | None:
    values = {variable: origin for variable in taken if (origin := origins.get(variable))}
    if len(values) < len(taken) or callee.is_external:
        return None
    value = folded(substituted(operand, values))
    if not uses_of([value]) and not holds(value.type, Mutable) and not calls_in([value]):
        return value
    may_change = any(holds(part.type, Mutable) for part in walk(value) if isinstance(part, Expression))
    return (
        value
        if not callee.is_generator and (isinstance(value, tree.Local) or (is_cheap(value) and not may_change))
        else None
    )
