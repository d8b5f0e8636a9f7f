"""Keeping only the last vertex of a walk on a tree, in place of all that it has visited.

It applies to a set or a path in the state, if each move goes to a neighbour that is not in it, and nothing else is
looked for in it. In a tree, the only neighbour that such a walk has visited is the one that it came from.

    if to not in seen:                  if to != previous:
        wins(to, seen | {to})               wins(to, here)
"""

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.relations import Relations
from perfectplay.compiler.builders import field_of, known_int, listed_items, literal, local, negation, operation
from perfectplay.compiler.editing import copied, replace_expressions
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import (
    are_alike,
    assignments_in,
    calls_from_outside,
    calls_in,
    is_local,
    uses_of,
)
from perfectplay.compiler.tree import Expression, Function, Variable, walk
from perfectplay.compiler.types import BOOL, INT, FrozenSetOf, Record, Slot, TupleOf

NO_VERTEX = 0
"""What stands for the vertex before the first. Vertices are numbered from 1."""


def forget_visited_vertices(entry: Function, function: Function, ranges: Ranges) -> bool:
    """Returns whether it found such a walk."""
    edges = _edges_in(entry, function)
    steady = [one for one in function.parameters if not assignments_in(function.body)[one]]
    if not edges or calls_from_outside(entry, function) != calls_in(entry.body, function):
        return False
    relations = Relations(entry, function, ranges)
    for visited in (one for one in steady if one.type in (FrozenSetOf(INT), TupleOf(INT))):
        for token in (*(one for one in steady if one.type == INT), None):
            if token or visited.type == TupleOf(INT):
                found = _Walk(entry, function, visited, token, edges, relations)
                if found.is_simple():
                    found.apply()
                    return True
    return False


def _edges_in(entry: Function, function: Function) -> list[Expression]:
    """Returns the expressions of a function that are edges of the input's tree. With two trees, there are none."""
    reads = (node for node in walk(*entry.body) if isinstance(node, tree.Read))
    trees = [one.variable for node in reads for one in node.inputs if one.is_a_tree]
    if len(trees) != 1 or assignments_in(entry.body)[trees[0]] != 1:
        return []
    nodes, assigned = walk(*function.body), assignments_in(function.body)
    items = [node.variable for node in nodes if isinstance(node, tree.For) and is_local(node.source, trees[0])]

    def is_an_edge(node: Expression) -> bool:
        if isinstance(node, tree.Local):
            return items.count(node.variable) == assigned[node.variable] > 0
        return is_primitive(node, "item") and is_local(node.operands[0], trees[0])

    return [
        node for node in nodes if isinstance(node, Expression) and isinstance(node.type, Record) and is_an_edge(node)
    ]


class _Walk:
    """A walk that is now at the `token`, or else at the last item of what is `visited`."""

    def __init__(
        self,
        entry: Function,
        function: Function,
        visited: Variable,
        token: Variable | None,
        edges: list[Expression],
        relations: Relations,
    ) -> None:
        self._function, self._visited, self._token = function, visited, token
        self._edges, self._relations = edges, relations
        self._at = function.parameters.index(visited)
        self._here = local(token) if token else primitive("item", INT, local(visited), literal(-1))
        self._first_calls, calls = calls_from_outside(entry, function), calls_in(function.body, function)
        self._stays = [call for call in calls if is_local(call.operands[self._at], visited)]
        self._steps = [call for call in calls if call not in self._stays]
        nodes = [node for node in walk(*function.body) if isinstance(node, Expression)]
        self._looks = [node for node in nodes if is_primitive(node, "contains") and is_local(node.operands[0], visited)]
        self._ends = [] if token else [node for node in nodes if self._is_last(node)]

    def _is_last(self, node: Expression) -> bool:
        return (
            is_primitive(node, "item")
            and is_local(node.operands[0], self._visited)
            and known_int(node.operands[1]) == -1
        )

    def _added_by(self, call: tree.Call) -> Expression | None:
        """Returns the one vertex that a call adds to those that are visited."""
        grown = call.operands[self._at]
        if not is_primitive(grown, "joined", "concat") or len(grown.operands) != 2:
            return None
        added = _members_of(grown.operands[1])
        return added[0] if added and len(added) == 1 and is_local(grown.operands[0], self._visited) else None

    def _target_of(self, call: tree.Call) -> Expression | None:
        """Returns the vertex where the walk is after a call."""
        if self._token:
            return call.operands[self._function.parameters.index(self._token)]
        if call in self._first_calls:
            return next(iter(_members_of(call.operands[self._at]) or ()), None)
        return self._here if call in self._stays else self._added_by(call)

    def _is_same(self, first: Expression | None, second: Expression | None, at: tree.Node) -> bool:
        return bool(first and second and self._relations.holds(operation("equal", first, second), at))

    def _is_a_neighbour(self, vertex: Expression, at: tree.Node) -> bool:
        def leads_there(edge: Expression) -> bool:
            ends = field_of(edge, 0), field_of(edge, 1)
            touches = operation("or", *(operation("equal", end, self._here) for end in ends))
            is_the_other = self._is_same(operation("add", *ends), operation("add", self._here, vertex), at)
            return is_the_other and self._relations.holds(touches, at)

        return any(map(leads_there, self._edges))

    def _is_a_new_neighbour(self, call: tree.Call) -> bool:
        target = self._target_of(call)
        if target is None:
            return False
        is_new = negation(primitive("contains", BOOL, local(self._visited), target))
        return self._is_a_neighbour(target, call) and self._relations.holds(is_new, call)

    def is_simple(self) -> bool:
        """Whether what is visited is always the path to here, with or without its last vertex."""
        uses = len(self._stays) + len(self._steps) + len(self._looks) + len(self._ends)
        if not self._steps or uses != uses_of(self._function.body)[self._visited]:
            return False
        adds_targets = all(self._is_same(self._added_by(call), self._target_of(call), call) for call in self._steps)
        adds_sources = all(self._is_same(self._added_by(call), self._here, call) for call in self._steps)

        def starts_well(call: tree.Call) -> bool:
            members, start = _members_of(call.operands[self._at]), self._target_of(call)
            if members is None or start is None or not all(are_alike(one, start) for one in members):
                return False
            return adds_sources or (adds_targets and bool(members))

        return (
            all(map(starts_well, self._first_calls))
            and all(self._is_same(self._target_of(call), self._here, call) for call in self._stays)
            and all(map(self._is_a_new_neighbour, self._steps))
            and all(self._is_a_neighbour(look.operands[1], look) for look in self._looks)
        )

    def apply(self) -> None:
        function, previous = self._function, Variable("previous", Slot(INT))
        here = self._token or Variable("here", Slot(INT))

        def change(node: Expression) -> Expression:
            if isinstance(node, tree.Primitive) and node in self._looks:
                return operation("equal", node.operands[1], previous)
            return local(here) if node in self._ends else node

        groups = (self._first_calls, literal(NO_VERTEX)), (self._stays, local(previous)), (self._steps, local(here))
        for calls, passed in groups:
            for call in calls:
                target = local(here) if call in self._stays else self._target_of(call)
                assert target
                call.operands[self._at] = copied(passed)
                if not self._token:
                    call.operands.append(target)
        replace_expressions(function.body, change)
        function.parameters[self._at] = previous
        if not self._token:
            function.parameters.append(here)


def _members_of(node: Expression) -> list[Expression] | None:
    """Returns the members of a set or a tuple that is spelt out."""
    if is_primitive(node, "frozenset_of", "view", "copy"):
        return _members_of(node.operands[0])
    if is_primitive(node, "frozenset") or (is_primitive(node, "concat") and not node.operands):
        return node.operands
    return listed_items(node)
