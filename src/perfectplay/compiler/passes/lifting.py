"""Lifting a loop that does not depend on all of the state into a cached function of its own.

It applies to statements with a long loop that only work out one value, from some of the fields or from none.

    def wins(mouse, cat):                   def wins(mouse, cat):
        near = ...  # From mouse alone.         near = near_of(mouse)       # It is cached.
        for to in near: wins(to, cat)           for to in near: wins(to, cat)
"""

from collections.abc import Hashable

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import mutable_types_in
from perfectplay.compiler.analysis.effects import OUTSIDE, Effects
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import as_sequence, local, temporary
from perfectplay.compiler.editing import duplicate, substituted
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.queries import (
    all_bodies,
    assignments_in,
    bodies_of,
    calls_in,
    confined_to,
    mentions_in,
    mentions_of,
    uses_of,
)
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, rebuilt, walk
from perfectplay.compiler.types import FrozenSetOf, ListOf, Mutable, SetOf, Slot, TupleOf, holds

LEAST_TURNS = 64
"""The fewest turns for which looking a value up is quicker than working it out."""


def lift_loops(function: Function, ranges: Ranges, effects: Effects) -> bool:
    """Returns whether it lifted one."""
    sources = _Sources(function)
    for body in all_bodies(function.body):
        for last in reversed([at for at, node in enumerate(body) if _turns([node], ranges) >= LEAST_TURNS]):
            first = _start_of(body, last, effects)
            if first is not None and (call := _lifted(body[first : last + 1], function, sources, effects)):
                body[first : last + 1] = call
                return True
    return False


class _Sources:
    """The fields of the state from which each variable is worked out. A solver takes them, or has them in a queue."""

    def __init__(self, function: Function) -> None:
        nodes = walk(*function.body)
        self._queued = {
            one.variable for one in function.body if isinstance(one, tree.For) and isinstance(one.source.type, ListOf)
        }
        self._of: dict[Variable, set[Hashable]] = {one: {one} for one in function.parameters if function.is_recursive}
        before = None
        while before != (before := sum(map(len, self._of.values()))):
            for node in (node for node in nodes if bodies_of(node) or isinstance(node, tree.Assign)):
                for variable in assignments_in([node]).keys() - self._queued:
                    own = (
                        [node]
                        if isinstance(node, tree.Assign)
                        else [part for part in node.children() if isinstance(part, Expression)]
                    )
                    if (
                        isinstance(node, tree.Assign)
                        or variable not in confined_to([node], mentions_of(function))
                        or variable is getattr(node, "variable", None)
                    ):
                        self._of.setdefault(variable, set()).update(self.of(*own))
        self.all = self.of(*function.body)

    def of(self, *nodes: tree.Node) -> set[Hashable]:
        found: set[Hashable] = set()
        for node in walk(*nodes):
            if field := self._queued_field(node):
                found.add(field)
            elif isinstance(node, tree.Local):
                found |= self._of.get(node.variable, set())
        return found

    def with_named_fields(self, run: list[Statement]) -> tuple[list[Statement], list[Statement]]:
        """Returns statements that name the fields of a queued position that a run reads, and the run on those names."""
        named: dict[Hashable, tree.Assign] = {}

        def change(node: tree.Node) -> tree.Node:
            if not (field := self._queued_field(node)):
                return node
            assert isinstance(node, Expression)
            variable = named.setdefault(field, tree.Assign(temporary("field", node.type), node)).variable
            self._of[variable] = {field}
            return local(variable)

        changed = [rebuilt(statement, change) for statement in run]
        return list(named.values()), changed

    def _queued_field(self, node: tree.Node) -> Hashable:
        if (
            isinstance(node, tree.Field)
            and isinstance(node.record, tree.Local)
            and node.record.variable in self._queued
        ):
            return node.record.variable, node.index
        return None


def _turns(body: list[Statement], ranges: Ranges) -> int:
    """Estimates how often the innermost of some statements run."""
    counts = [1]
    for node in body:
        turns = ranges.of(node.source).high if isinstance(node, tree.For) else 1
        counts += [turns * _turns(inner, ranges) for inner in bodies_of(node)]
    return max(counts)


def _start_of(body: list[Statement], last: int, effects: Effects) -> int | None:
    """Returns the first statement that makes what a loop changes or goes through, or None if it changes a global."""
    first = last
    while True:
        run = body[first : last + 1]
        if (written := _written_by(run, effects)) is None:
            return None
        written |= {one for one in uses_of(run) if isinstance(one.type, SetOf)}
        earlier = next((at for at in range(first) if not written.isdisjoint(assignments_in([body[at]]))), first)
        if earlier == first:
            return first
        first = earlier


def _written_by(run: list[Statement], effects: Effects) -> set[Variable] | None:
    """Returns the variables under which a run's changes may show, or None if they may show outside its function."""
    places, read = effects.writes(*run), effects.reads(*run)
    written = {place for place in places if isinstance(place, Variable)}
    written |= {one for one in read if isinstance(one, Variable) and not places.isdisjoint(mutable_types_in(one.type))}
    return None if OUTSIDE in places or any(one.is_global for one in written) else written


def _lifted(run: list[Statement], function: Function, sources: _Sources, effects: Effects) -> list[Statement] | None:
    nodes, everywhere = walk(*run), mentions_of(function)
    if any(isinstance(node, tree.Return | tree.Yield) for node in nodes) or _leaves_its_loop(run):
        return None
    if any(call.function.is_recursive for call in calls_in(run)):
        return None
    assigned = assignments_in(run)
    results = [one for one in assigned if mentions_in(run)[one] < everywhere[one]]
    if (_written_by(run, effects) or set()) - set(assigned):
        return None
    naming, run = sources.with_named_fields(run)
    taken = [one for one in uses_of(run) if one not in assigned and not one.is_global]
    if len(results) != 1 or not isinstance(run[0], tree.Assign):
        return None
    [result] = results
    starts = [
        one for one in run if isinstance(one, tree.Assign) and one.variable is result and not uses_of([one])[result]
    ]
    if (
        not starts
        or mentions_in(run[: run.index(starts[0])])[result]
        or not sources.of(*map(local, taken)) < sources.all
    ):
        return None
    frozen = [_frozen(local(one)) for one in (result, *taken)]
    is_nested = any(
        isinstance(inner, tree.For) for node in nodes if isinstance(node, tree.For) for inner in walk(*node.body)
    )
    if any(holds(value.type, Mutable) for value in frozen) or (result.type.inner and taken and not is_nested):
        return None
    parameters = [Variable(one.name, Slot(value.type)) for one, value in zip(taken, frozen[1:], strict=True)]
    thawed = {one: _thawed(local(parameter), one) for one, parameter in zip(taken, parameters, strict=True)}
    body = [*(substituted(statement, thawed) for statement in run), tree.Return(frozen[0])]
    lifted = duplicate(Function(f"{result.name}_of", parameters, body, Slot(frozen[0].type), is_cached=True))
    return [*naming, tree.Assign(result, _thawed(tree.Call(frozen[0].type, lifted, frozen[1:]), result))]


def _leaves_its_loop(body: list[Statement]) -> bool:
    return any(
        isinstance(node, tree.Break | tree.Continue)
        or (isinstance(node, tree.If) and _leaves_its_loop([*node.yes, *node.no]))
        for node in body
    )


def _frozen(value: Expression) -> Expression:
    if isinstance(value.type, SetOf):
        return primitive("copied_members", FrozenSetOf(value.type.item), value)
    return primitive("copy", TupleOf(value.type.item), as_sequence(value)) if isinstance(value.type, ListOf) else value


def _thawed(value: Expression, variable: Variable) -> Expression:
    if value.type == variable.type:
        return value
    return primitive("set_of" if isinstance(variable.type, SetOf) else "list_of", variable.type, value)
