"""Loops whose whole body stands under one test, which the passes for cheaper moves look for."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.builders import all_of, operation
from perfectplay.compiler.editing import copied, substituted
from perfectplay.compiler.passes.folding import folded
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import (
    all_bodies,
    are_alike,
    assignments_in,
    confined_to,
    is_cheap,
    mentions_of,
)
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk


class GuardedLoop(NamedTuple):
    loop: tree.For
    names: list[tree.Assign]
    """The assignments before the test, which only name parts of the item."""
    tests: list[Expression]
    """The tests that must all hold."""
    body: list[Statement]

    def spelt_out(self, node: Expression) -> Expression:
        """Returns an expression in terms of the loop's own variable."""
        for name in reversed(self.names):
            node = substituted(node, {name.variable: name.value})
        return folded(node)

    def inside(self, tests: Sequence[Expression]) -> list[Statement]:
        """Returns the loop's body with other tests."""
        return [*self.names, tree.If(all_of(tests), self.body)]


def guarded_loops(function: Function, effects: Effects) -> Iterator[tuple[list[Statement], GuardedLoop]]:
    """Yields each guarded loop with the list that it stands in, the innermost first. The caller may replace it."""
    for body in reversed(list(all_bodies(function.body))):
        for node in list(body):
            if guarded := _as_guarded(node, function, effects):
                yield body, guarded


def branching_loops(function: Function, effects: Effects) -> Iterator[tuple[list[Statement], GuardedLoop]]:
    """Yields each loop of several tests that all ask for equality with one value, under the test that any holds."""
    for body in reversed(list(all_bodies(function.body))):
        for loop in [node for node in body if isinstance(node, tree.For)]:
            names = _names_in(loop, function)
            branches = loop.body[len(names) :]
            tests = _tests_in(branches)
            if not tests or len(tests) == 1 or effects.writes(*tests):
                continue
            if guard := _common_guard(tests, loop, effects):
                yield body, GuardedLoop(loop, names, [guard], branches)


def _common_guard(tests: Sequence[Expression], loop: tree.For, effects: Effects) -> Expression | None:
    """Returns a test that each of these implies, which is that one of some values equals a fixed one."""
    equalities = [[one for one in operands_of("and", test) if is_primitive(one, "equal")] for test in tests]
    for wanted in (side for one in equalities[0] for side in one.operands if is_invariant(side, loop, effects)):
        matching = [[one for one in own if any(are_alike(wanted, side) for side in one.operands)] for own in equalities]
        if all(matching):
            chosen: list[Expression] = [copied(own[0]) for own in matching]
            return reduce(partial(operation, "or"), chosen)
    return None


def _tests_in(branches: Sequence[Statement]) -> list[Expression] | None:
    """Returns the tests of statements that do nothing unless one of those holds, or else None."""
    tests: list[Expression] = []
    for node in branches:
        if not isinstance(node, tree.If) or (others := _tests_in(node.no)) is None:
            return None
        tests += [node.condition, *others]
    return tests


def _names_in(loop: tree.For, function: Function) -> list[tree.Assign]:
    """Returns the first statements of a loop, as far as they only name parts of the item."""
    own, counts, names = confined_to([loop], mentions_of(function)), assignments_in([loop]), []
    for one in loop.body:
        if not (
            isinstance(one, tree.Assign) and one.variable in own and counts[one.variable] == 1 and is_cheap(one.value)
        ):
            break
        names.append(one)
    return names


def may_skip_a_part(*nodes: tree.Node) -> bool:
    """Whether some code has a choice, an `and` or an `or`, so that a part of it may not be evaluated."""
    return any(isinstance(node, tree.Choice) or getattr(node, "name", "") in ("and", "or") for node in walk(*nodes))


def _as_guarded(node: Statement, function: Function, effects: Effects) -> GuardedLoop | None:
    if not isinstance(node, tree.For) or not node.body:
        return None
    *first, last = node.body
    names = _names_in(node, function)
    if len(names) < len(first) or not isinstance(last, tree.If) or last.no or effects.writes(last.condition):
        return None
    return GuardedLoop(node, names, operands_of("and", last.condition), last.yes)


def operands_of(name: str, node: Expression) -> list[Expression]:
    """Returns the operands of a chain of one operation."""
    return (
        [part for operand in node.operands for part in operands_of(name, operand)]
        if is_primitive(node, name)
        else [node]
    )


def is_invariant(node: Expression, loop: tree.For, effects: Effects) -> bool:
    return effects.reads(node).isdisjoint(effects.writes(loop)) and not effects.writes(node)


def depends_only_on(node: tree.Node, variables: Sequence[Variable], effects: Effects) -> bool:
    """Whether a value follows from these variables, and from globals that hold no list."""
    return all(isinstance(place, Variable) and (place in variables or place.is_global) for place in effects.reads(node))
