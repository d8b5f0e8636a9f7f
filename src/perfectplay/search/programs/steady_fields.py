"""Seeing from the rules that no move changes a list in the state, such as the edges of a graph."""

from perfectplay.compiler.queries import assignments_in, calls_in, is_local
from perfectplay.compiler.tree import Function, called_from
from perfectplay.model.rules import SHORTCUTS, Rules


def steady_fields(rules: Rules, main: Function) -> tuple[int, ...]:
    """Returns the indexes of such fields, given a search of the rules as a lowered program that expects no cycle."""
    solvers = [function for function in called_from(main) if function.is_cached and function.is_recursive]
    if len(solvers) != 1 or rules.hooks.keys() & {*SHORTCUTS}:
        return ()
    [solver] = solvers
    calls = [call for function in called_from(solver) for call in calls_in(function.body, solver)]
    steady = {
        one.name
        for at, one in enumerate(solver.parameters)
        if one.type.inner
        and not assignments_in(solver.body)[one]
        and all(is_local(call.operands[at], one) for call in calls)
    }
    names = [one.name for one in solver.parameters]
    found = tuple(at for at, name in enumerate(rules.fields) if name in steady and names.count(name) == 1)
    return found if len(found) < len(rules.fields) and steady.isdisjoint(rules.playing_parameters) else ()
