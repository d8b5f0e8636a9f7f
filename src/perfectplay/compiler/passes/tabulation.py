"""Filling an array in the order of a falling measure, in place of recursion. Only the rows still needed are kept.

It applies where the state is a few numbers, each move lowers them in one lexicographic order, and the rules neither
fail nor hang for any state within the bounds, be it reachable or not.

    @cache                                      for n in range(k + 1):
    def wins(n): ... wins(n - take)                 table[n] = wins(n)      # It reads table[n - take].
    print(wins(k))                              print(table[k])
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from math import factorial, prod

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.invariants import Bound, Direction, Invariants, number
from perfectplay.compiler.analysis.safety import may_fail
from perfectplay.compiler.builders import all_of, convert, counting, expression, known_int, local, operation, truth
from perfectplay.compiler.editing import copied, replace_expressions, substituted
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.passes.initialisation import Anchor
from perfectplay.compiler.passes.repetition import Iteration, layer_size
from perfectplay.compiler.queries import expressions_of, uses_of
from perfectplay.compiler.tables import ArrayTable, Axis, cell_bytes
from perfectplay.compiler.tree import Expression, Statement, Variable
from perfectplay.compiler.types import BOOL, INT, Slot, Type

MOST_BYTES = 210 << 20
"""The largest array, which leaves some of a judge's 256 MB for the rest."""
MOST_STATES = 4 * 10**8
LEAST_ROLLED = 10**6
"""The fewest cells in a table of which it is worth keeping only some rows."""
MOST_KEPT_ROWS = 8
SHORT_ROW = 12


class Region:
    """The states within a function's bounds, and the array that has a cell for each."""

    def __init__(self, invariants: Invariants, anchors: Sequence[Anchor], values: Range) -> None:
        self.invariants, self.function, self.values = invariants, invariants.function, values
        self.anchors = anchors
        self.extents = {one: invariants.ranges[one] for one in self.function.parameters}
        for parameter, sign, limit, slack in invariants.bounds:
            if sign < 0 and (least := known_int(limit)) is not None and least - slack > self.extents[parameter].low:
                self.extents[parameter] = self.extents[parameter]._replace(low=least - slack)
        self.offsets = {one: min(found.low, 0) for one, found in self.extents.items()}
        self.lengths = {one: found.high - self.offsets[one] + 1 for one, found in self.extents.items()}

    @property
    def is_numeric(self) -> bool:
        parameters = self.function.parameters
        return (
            bool(parameters)
            and self.invariants.numbers == parameters
            and ArrayTable.can_hold(self.function.result.type)
        )

    def fits(self, lengths: Sequence[int], marks_unknown: bool) -> bool:
        return prod(lengths) * cell_bytes(self.function.result.type, self.values, marks_unknown) <= MOST_BYTES

    def axis(self, parameter: Variable) -> Axis:
        bounds = [one for one in self.invariants.all_bounds if one.parameter is parameter and one.sign > 0]
        fixed = [one.value for one in bounds if uses_of([one.limit]).keys().isdisjoint(self.function.parameters)]
        most = self.tightest(fixed, 1, [])[0]
        size = operation("add", most, 1 - self.offsets[parameter])
        return Axis(size, self.offsets[parameter], is_short=self.lengths[parameter] <= SHORT_ROW)

    def tightest(self, values: list[Expression], sign: int, given: list[Expression]) -> list[Expression]:
        """Returns those of some upper bounds, or with the sign -1 lower ones, that the others do not make needless."""
        kept, at = list(values), self.anchors[0].statement if len(self.anchors) == 1 else None
        for value in reversed(values):
            others = [other for other in kept if other is not value]
            tests = (operation("less_or_equal", *[other, value][::sign]) for other in others)
            if any(self.invariants.outside.holds(test, at, given=given, is_given_there=True) for test in tests):
                kept = others
        return kept


class Filling:
    """The loops that fill a region's array. `is_possible` says whether they may."""

    def __init__(self, region: Region) -> None:
        self.region, self.function, self._invariants = region, region.function, region.invariants
        falling, self.repeating_calls = region.invariants.descent
        others = [one for one in self.function.parameters if one not in (direction.parameter for direction in falling)]
        self.order = [*falling, *(Direction(one, -1) for one in others)]
        self.parameters = [direction.parameter for direction in self.order]
        self._iteration = Iteration(layer_size(region.invariants)) if self.repeating_calls else None
        self.kept_rows: int | None = None
        self.before: list[Statement] = []
        """What has to be set up before the loops."""
        self.after_each: list[Statement] = []
        """What has to be done once each cell is filled."""

    @property
    def states(self) -> int:
        """About how many states there are at the limits."""
        widths = prod(found.high - found.low + 1 for found in self.region.extents.values())
        tied = {
            bound.parameter for bound in self._invariants.bounds if uses_of([bound.limit]).keys() & {*self.parameters}
        }
        return widths // factorial(len(tied) + 1)

    def is_safe(self) -> bool:
        """Whether the function may be run for every state of the region, in an order that the calls fall in."""
        invariants, calls = self._invariants, self._invariants.calls
        if not calls or not invariants.is_plain or self.states > MOST_STATES:
            return False
        if self.repeating_calls and not self.function.may_repeat:
            return False

        def holds(test: Expression, node: tree.Node) -> bool:
            return node in calls or invariants.holds(test, node)

        return not may_fail(*self.function.body, holds=holds)

    def is_possible(self) -> bool:
        if not self.is_safe():
            return False
        if prod(self.region.lengths.values()) >= LEAST_ROLLED and not self.repeating_calls:
            self.kept_rows = self._rows_needed()
        first, *others = (self.region.lengths[one] for one in self.parameters)
        return self.region.fits([self.kept_rows or first, *others], marks_unknown=False)

    def _rows_needed(self) -> int | None:
        """Returns how many rows each one is made from, with itself, if only the last row is ever asked for."""
        invariants, (parameter, sign) = self._invariants, self.order[0]
        at, ends = self.function.parameters.index(parameter), self._ends(0, -sign)
        tests = [(operation("equal", convert(call.operands[at], INT), ends), call) for call in invariants.first_calls]
        if not all(invariants.outside.holds(test, call) for test, call in tests):
            return None
        for rows in range(2, MOST_KEPT_ROWS + 1):
            steps = (
                (operation("multiply", invariants.change_in(call, parameter), sign), call) for call in invariants.calls
            )
            if all(invariants.holds(operation("less", step, rows), call) for step, call in steps):
                return rows
        return None

    def _bounds_of(self, depth: int) -> list[Bound]:
        """Returns the bounds of one parameter in terms of the earlier ones."""
        parameter, earlier, found = self.parameters[depth], self.parameters[:depth], []
        for bound in self._invariants.all_bounds:
            other = next((one for one in uses_of([bound.limit]) if one in self.parameters), None)
            if bound.parameter is parameter and other in (None, *earlier):
                found.append(bound)
            elif other is parameter and bound.parameter in earlier:
                found.append(Bound(parameter, -bound.sign, number(bound.parameter), bound.slack))
        return found

    def _ends(self, depth: int, sign: int) -> Expression:
        given = [bound.test for earlier in range(depth) for bound in self._bounds_of(earlier)]
        values = self.region.tightest([one.value for one in self._bounds_of(depth) if one.sign == sign], sign, given)
        return reduce(partial(operation, "minimum" if sign > 0 else "maximum"), values)

    def first_value(self) -> Expression:
        """Returns the value of the first parameter that is filled first."""
        return self._ends(0, self.order[0].sign)

    def is_within(self, key: Sequence[Expression], may_differ: Sequence[bool]) -> Expression:
        """Returns the test that a cell beside one that is being filled lies in the array, and in the first loop."""
        tests = []
        for depth in (depth for depth, differs in enumerate(may_differ) if differs):
            axis = self.region.axis(self.parameters[depth])
            last = operation("add", axis.size, axis.offset - 1)
            low, high = (self._ends(0, -1), self._ends(0, 1)) if depth == 0 else (expression(axis.offset), last)
            tests += [operation("less_or_equal", low, key[depth]), operation("less_or_equal", key[depth], high)]
        return all_of(tests)

    def new_table(self, name: str, kind: Type, values: Range) -> ArrayTable:
        axes = list(map(self.region.axis, self.parameters))
        if self.kept_rows:
            axes[0] = Axis(expression(self.kept_rows), axes[0].offset, wraps=True, is_short=True)
        return ArrayTable(name, axes, kind, values, marks_unknown=False)

    def key_of(self, operands: Sequence[Expression]) -> list[Expression]:
        return [operands[self.function.parameters.index(parameter)] for parameter in self.parameters]

    def loops(self, table: ArrayTable) -> list[Statement]:
        function = self.function
        counters = {one: replace(one, slot=Slot(INT), is_temporary=False) for one in self.parameters}
        values = {one: truth(local(new)) if one.type == BOOL else local(new) for one, new in counters.items()}
        operands = [values[parameter] for parameter in function.parameters]
        key, value = self.key_of(operands), tree.Call(function.result.type, function, operands)
        body = self._iteration.setting(table, key, value) if self._iteration else [table.set(key, value)]
        body += [substituted(statement, values) for statement in self.after_each]

        def nested(depths: range, body: list[Statement]) -> list[Statement]:
            for depth in reversed(depths):
                parameter, sign = self.order[depth]
                first, last = (substituted(self._ends(depth, end), values) for end in (sign, -sign))
                body = [counting(counters[parameter], first, operation("subtract", last, sign), body, -sign)]
            return body

        falling = len(self._invariants.descent[0])
        layer = nested(range(falling, len(self.order)), body)
        return nested(range(falling), self._iteration.around(layer) if self._iteration else layer)

    def apply(self, table: ArrayTable, entry: tree.Function) -> None:
        function = self.function
        fillings = [[table.emptying(), *map(copied, self.before), *self.loops(table)] for _ in self.region.anchors]

        def change(node: Expression) -> Expression:
            is_a_call = isinstance(node, tree.Call) and node.function is function
            return table.get(self.key_of(expressions_of(node))) if is_a_call else node

        replace_expressions([*function.body, *entry.body], change)
        function.is_cached = function.is_inlined = function.may_repeat = False
        function.fills_a_cell = True
        for anchor, statements in zip(self.region.anchors, fillings, strict=True):
            anchor.insert(statements)
