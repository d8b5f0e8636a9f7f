"""Filling a table of intervals by their length, so that no cell waits for the one beside it.

It applies to a table over the two ends of an interval, if each move shortens that by a little.

    for left in range(n, -1, -1):               for length in range(n + 1):
        for right in range(left, n + 1):            for left in range(n - length + 1):
            table[left % 2][right] = ...                table[length % 2][left] = ...
"""

from collections.abc import Sequence
from dataclasses import replace

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.invariants import number
from perfectplay.compiler.builders import all_of, counting, expression, local, operation
from perfectplay.compiler.editing import copied
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.passes.tabulation import MOST_KEPT_ROWS, Filling
from perfectplay.compiler.queries import uses_of
from perfectplay.compiler.tables import ArrayTable, Axis
from perfectplay.compiler.tree import Expression, Statement, Variable
from perfectplay.compiler.types import INT, Slot, Type


class FillingByLength(Filling):
    """A filling that keeps the last few lengths. Its key is the length and the left end."""

    def is_possible(self) -> bool:
        ends = {sign: parameter for parameter, sign in self.order if parameter.type == INT}
        if len(self.order) != 2 or len(ends) != 2 or self.repeating_calls or not self.is_safe():
            return False
        self._left, self._right = ends[1], ends[-1]
        self._first, self._last = self._fixed_end(self._left, -1), self._fixed_end(self._right, 1)
        self._shortest = next((least for least in (0, -1) if self._covers_the_region(least)), None)
        self.kept_rows = next(filter(self._are_enough_rows, range(2, MOST_KEPT_ROWS + 1)), None)
        return (
            self._shortest is not None
            and self.kept_rows is not None
            and self.region.fits([self.kept_rows, self.region.lengths[self._left]], marks_unknown=False)
        )

    def _fixed_end(self, parameter: Variable, sign: int) -> Expression:
        own = (one for one in self.region.invariants.all_bounds if one.parameter is parameter and one.sign == sign)
        fixed = [one.value for one in own if uses_of([one.limit]).keys().isdisjoint(self.parameters)]
        return self.region.tightest(fixed, sign, [])[0]

    def _length(self, operands: Sequence[Expression]) -> Expression:
        left, right = (operands[self.function.parameters.index(one)] for one in (self._left, self._right))
        return operation("subtract", right, left)

    @property
    def _longest(self) -> Expression:
        return operation("subtract", copied(self._last), copied(self._first))

    def _covers_the_region(self, shortest: int) -> bool:
        """Whether the intervals from this length on are just the states within the function's bounds."""
        invariants, anchors = self.region.invariants, self.region.anchors
        is_long = operation("greater_or_equal", self._length(list(map(number, self.function.parameters))), shortest)
        inside = [
            operation("less_or_equal", self._first, self._left),
            operation("less_or_equal", self._right, self._last),
        ]
        at = anchors[0].statement if len(anchors) == 1 else None
        return invariants.inside.holds(is_long, None, invariants.tests) and all(
            invariants.outside.holds(bound.test, at, [is_long, *inside], is_given_there=True)
            for bound in invariants.all_bounds
        )

    def _are_enough_rows(self, rows: int) -> bool:
        invariants, own = self.region.invariants, self._length(list(map(number, self.function.parameters)))

        def is_kept(call: tree.Call, newest: Expression, least: int) -> Expression:
            gap = operation("subtract", newest, self._length(call.operands))
            return all_of([operation("less_or_equal", least, gap), operation("less", gap, rows)])

        return all(invariants.holds(is_kept(call, own, 1), call) for call in invariants.calls) and all(
            invariants.outside.holds(is_kept(call, self._longest, 0), call) for call in invariants.first_calls
        )

    def new_table(self, name: str, kind: Type, values: Range) -> ArrayTable:
        rows = Axis(expression(self.kept_rows or 0), self._shortest or 0, wraps=True, is_short=True)
        return ArrayTable(name, [rows, self.region.axis(self._left)], kind, values, marks_unknown=False)

    def key_of(self, operands: Sequence[Expression]) -> list[Expression]:
        return [self._length(operands), operands[self.function.parameters.index(self._left)]]

    def loops(self, table: ArrayTable) -> list[Statement]:
        length, left = Variable("length", Slot(INT)), replace(self._left, is_temporary=False)
        ends = {self._left: local(left), self._right: operation("add", left, length)}
        value = tree.Call(self.function.result.type, self.function, [ends[one] for one in self.function.parameters])
        stop = operation("add", operation("subtract", copied(self._last), length), 1)
        row = counting(left, copied(self._first), stop, [table.set([local(length), local(left)], value)])
        return [counting(length, self._shortest or 0, operation("add", self._longest, 1), [row])]
