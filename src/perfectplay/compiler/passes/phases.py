"""Call-pattern specialisation: a table only for one phase of play, with the other phases worked out where they are met.

It applies where a flag in the state, or the player, is a constant in each call, and all its values but one lead to no
loop. A call whose numbers are all constants is worked out too, if that takes no further call.

    def cost(low, high, guess, player):             def cost(low, high):
        if player == 1:                                 for x in range(low, high + 1):
            for x in ...: cost(low, high, x, 2)             x + max(cost(low, x - 1), cost(x + 1, high))
        else: guess + max(cost(low, guess - 1, 0, 1), ...)
"""

from dataclasses import replace

from perfectplay.compiler import tree
from perfectplay.compiler.editing import duplicate, replace_expressions
from perfectplay.compiler.passes.simplifying import simplify
from perfectplay.compiler.queries import calls_from_outside, calls_in, size_of
from perfectplay.compiler.tree import Expression, Function, Literal, called_from, walk
from perfectplay.compiler.types import BOOL, INT

MOST_PHASES = 3
LARGEST_PHASE = 150
"""The most nodes in a phase that is worked out where it is met."""


def merge_phases(entry: Function, function: Function) -> bool:
    """Returns whether it did."""
    first_calls = calls_from_outside(entry, function)
    for at, parameter in enumerate(function.parameters):
        if (
            parameter.type not in (INT, BOOL)
            or parameter.is_ghost
            or not (phases := _phases(function, at, first_calls))
        ):
            continue
        kept = [one for one in phases.values() if _is_long(one) or _leads_to_itself(one, phases, function, at)]
        if len(kept) != 1 or len(phases) == 1:
            continue
        for phase in phases.values():
            phase.is_cached, phase.is_inlined = phase in kept, True
            if not phase.is_cached:
                phase.may_repeat = False
                for one in phase.parameters:
                    one.is_ghost = False
        for call in (*first_calls, *(call for phase in phases.values() for call in calls_in(phase.body, function))):
            call.function = phases[_constant(call.operands.pop(at))]
        return True
    return False


def evaluate_constant_calls(function: Function) -> bool:
    """Returns whether it found any."""
    results: dict[Expression, Expression] = {}
    for call in calls_in(function.body, function):
        if all(isinstance(operand, Literal) for operand in call.operands):
            match _specialised(function, dict(enumerate(call.operands))).body:
                case [tree.Return(Expression() as value)] if not any(
                    isinstance(one, tree.Local | tree.Call) for one in walk(value)
                ):
                    results[call] = value
    replace_expressions(function.body, lambda node: results.get(node, node))
    return bool(results)


def _phases(function: Function, at: int, first_calls: list[tree.Call]) -> dict[object, Function] | None:
    """Returns a copy of a function for each value of one parameter, or None unless each call passes one of a few."""
    phases: dict[object, Function] = {}
    waiting = [call.operands[at] for call in first_calls]
    for operand in waiting:
        if not isinstance(operand, Literal) or len(phases) > MOST_PHASES:
            return None
        if operand.value not in phases:
            phases[operand.value] = phase = _specialised(function, {at: operand})
            waiting += [call.operands[at] for call in calls_in(phase.body, function)]
    callees = called_from(*(call.function for call in calls_in(function.body) if call.function is not function))
    return None if function in callees else phases


def _specialised(function: Function, values: dict[int, Expression]) -> Function:
    """Returns a simplified copy of a function, with constants for some parameters. It still calls the original."""
    twin = duplicate(function)
    twin.body[:0] = [tree.Assign(twin.parameters[at], value) for at, value in values.items()]
    twin.parameters = [one for at, one in enumerate(twin.parameters) if at not in values]
    stand_ins = {call.function: replace(call.function, body=[], is_external=True) for call in calls_in(twin.body)}
    for call in calls_in(twin.body):  # Simplifying must not change what other functions call too.
        call.function = stand_ins[call.function]
    simplify(twin)
    for call in calls_in(twin.body):
        call.function = next(original for original, stand_in in stand_ins.items() if stand_in is call.function)
    return twin


def _constant(operand: Expression) -> object:
    assert isinstance(operand, Literal)
    return operand.value


def _is_long(phase: Function) -> bool:
    return size_of(*phase.body) > LARGEST_PHASE or any(
        isinstance(node, tree.For | tree.While) for node in walk(*phase.body)
    )


def _leads_to_itself(phase: Function, phases: dict[object, Function], function: Function, at: int) -> bool:
    """Whether a phase comes again with no long one in between."""
    reached = [phase]
    for one in reached:
        later = [phases[_constant(call.operands[at])] for call in calls_in(one.body, function)]
        if phase in later:
            return True
        reached += [other for other in later if other not in reached and not _is_long(other)]
    return False
