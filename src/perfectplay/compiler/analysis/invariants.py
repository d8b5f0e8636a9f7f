"""What holds for every call of a recursive function: bounds on its numbers, and an order in which they fall.

The bounds are found as Houdini finds them: all candidates are assumed, and those that some call breaks are weakened.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.relations import Relations
from perfectplay.compiler.builders import convert, expression, local, operation
from perfectplay.compiler.editing import copied
from perfectplay.compiler.intervals import UNBOUNDED
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in, calls_from_outside, calls_in, is_cheap, structure, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, called_from, walk
from perfectplay.compiler.types import BOOL, INT, Mutable, holds

SLACKS = (-1, 0, 1)
"""How far past its limit a candidate lets a number go, from the strongest."""
MOST_LIMITS, MOST_NUMBERS = 8, 5


class Bound(NamedTuple):
    """That a parameter is at most `limit + slack`, or with the sign -1 at least `limit - slack`."""

    parameter: Variable
    sign: int
    limit: Expression
    slack: int = 0

    @property
    def value(self) -> Expression:
        return operation("add", copied(self.limit), self.sign * self.slack)

    @property
    def test(self) -> Expression:
        return operation("less_or_equal" if self.sign > 0 else "greater_or_equal", number(self.parameter), self.value)


class Direction(NamedTuple):
    """A parameter that calls only lower, or with the sign 1 only raise, unless an earlier one in the order moves."""

    parameter: Variable
    sign: int


def number(parameter: Variable) -> Expression:
    return convert(local(parameter), INT)


class Invariants:
    """The invariants of one function. `scope` are the entry's statements in which one table serves all its calls."""

    def __init__(self, entry: Function, function: Function, ranges: Ranges, scope: Sequence[Statement] = ()) -> None:
        self.function, self._entry, self._scope = function, entry, scope
        self.inside, self.outside = Relations(entry, function, ranges), Relations(entry, entry, ranges)
        self.calls, self.first_calls = calls_in(function.body, function), calls_from_outside(entry, function)
        assigned = assignments_in(function.body)
        steady = [one for one in function.parameters if not assigned[one] and not one.is_ghost]
        self.numbers = [one for one in steady if one.type in (INT, BOOL)]
        self.ranges = dict(zip(function.parameters, ranges.of_parameters(function), strict=True))
        callees = called_from(*(call.function for call in calls_in(function.body) if call.function is not function))
        self.is_plain = self.first_calls == calls_in(entry.body, function) and function not in callees
        """Whether only the entry and the function itself call it."""

    @cached_property
    def bounds(self) -> list[Bound]:
        """The bounds beyond those of each parameter's range."""
        if not self.is_plain or len(self.numbers) > MOST_NUMBERS:
            return []
        bounds = self._weakened(list(self._candidates()), self.outside, self.first_calls, [])
        while (weaker := self._weakened(bounds, self.inside, self.calls, [one.test for one in bounds])) != bounds:
            bounds = weaker
        return bounds

    @property
    def follow_the_input(self) -> bool:
        """Whether any bound is in terms of more than the parameters."""
        return not uses_of(bound.limit for bound in self.bounds).keys() <= {*self.function.parameters}

    @cached_property
    def all_bounds(self) -> list[Bound]:
        ends = [(one, -1, self.ranges[one].low) for one in self.numbers]
        ends += [(one, 1, self.ranges[one].high) for one in self.numbers]
        return [*self.bounds, *(Bound(one, sign, expression(end)) for one, sign, end in ends if abs(end) < UNBOUNDED)]

    @cached_property
    def tests(self) -> list[Expression]:
        return [bound.test for bound in self.bounds]

    def holds(self, test: Expression, at: tree.Node, *given: Expression) -> bool:
        return self.inside.holds(test, at, [*self.tests, *given])

    def change_in(self, call: tree.Call, parameter: Variable) -> Expression:
        return operation("subtract", call.operands[self.function.parameters.index(parameter)], number(parameter))

    @cached_property
    def descent(self) -> tuple[list[Direction], list[tree.Call]]:
        """A lexicographic order in which no call rises, and the calls that are not shown to fall in it."""
        order: list[Direction] = []
        calls = list(self.calls)
        while calls and self.is_plain:
            free = [one for one in self.numbers if one not in (direction.parameter for direction in order)]
            directions = [Direction(one, sign) for one in free for sign in (-1, 1)]
            steady = [one for one in directions if all(self._moves(call, one, 0, order) for call in calls)]
            left = {one: [call for call in calls if not self._moves(call, one, 1, order)] for one in steady}
            if not left:
                break
            order.append(min(left, key=lambda one: len(left[one])))
            calls = left[order[-1]]
        return order, calls

    @property
    def deepest(self) -> int | None:
        """The most calls that can be open at once, if that is known."""
        order, others = self.descent
        if others or not self.is_plain:
            return None
        widths = [self.ranges[one.parameter].high - self.ranges[one.parameter].low + 1 for one in order]
        never_turns = all(self._moves(call, one, 0, []) for call in self.calls for one in order)
        return sum(widths) if never_turns else prod(widths)

    def _moves(self, call: tree.Call, direction: Direction, least: int, earlier: Sequence[Direction]) -> bool:
        """Whether a call moves a parameter by `least` or more in its direction, unless it moves an earlier one."""
        test = operation(
            "greater_or_equal", operation("multiply", self.change_in(call, direction.parameter), direction.sign), least
        )
        for one in earlier:
            test = operation(
                "or",
                operation("greater", operation("multiply", self.change_in(call, one.parameter), one.sign), 0),
                test,
            )
        return self.holds(test, call)

    def _weakened(
        self, bounds: list[Bound], where: Relations, calls: list[tree.Call], given: list[Expression]
    ) -> list[Bound]:
        def is_kept(bound: Bound) -> bool:
            passed = (dict(zip(self.function.parameters, call.operands, strict=True)) for call in calls)
            return all(where.holds(bound.test, call, given, values) for call, values in zip(calls, passed, strict=True))

        weaker = ([bound._replace(slack=slack) for slack in SLACKS if slack >= bound.slack] for bound in bounds)
        return [found for options in weaker if is_kept(options[-1]) and (found := next(filter(is_kept, options)))]

    def _candidates(self) -> Iterator[Bound]:
        limits = list({structure(limit): limit for limit in self._limits()}.values())[:MOST_LIMITS]
        for at, parameter in enumerate(self.numbers):
            for limit in (*limits, *map(number, self.numbers[:at])):
                yield from (Bound(parameter, sign, copied(limit), SLACKS[0]) for sign in (-1, 1))

    def _limits(self) -> Iterator[Expression]:
        """Yields numbers that stay the same for a whole table: the first call's, and those that the rules look at."""
        changed = assignments_in(self._scope)
        operands = [one for call in self.first_calls for one in call.operands] if self._scope else []
        ends = [
            one
            for node in walk(*self._scope)
            if isinstance(node, tree.For) and calls_in([node], self.function)
            for one in walk(node.source)
        ]
        inside = [node for node in walk(*self.function.body) if all(one.is_global for one in uses_of([node]))]
        for node in (*operands, *inside, *ends, *walk(*operands)):
            is_simple = (
                isinstance(node, tree.Local)
                or node in operands
                or (isinstance(node, Expression) and is_primitive(node, "length"))
            )
            if not (isinstance(node, Expression) and node.type == INT and is_simple and is_cheap(node)):
                continue
            if _is_steady(node) and changed.keys().isdisjoint(used := uses_of([node])) and (used or node in operands):
                yield node
        yield expression(0)


def _is_steady(node: Expression) -> bool:
    return not any(isinstance(part, Expression) and holds(part.type, Mutable) for part in walk(node))
