"""Answering "any of" or "the best of" a range of table entries from running values, or from a segment tree.

It applies to a loop over a range in a table that is filled in order, where the next states lie side by side.

    for take in range(1, k + 1):                if losses[n - 1] > losses[n - k - 1]:
        if not table[n - take]: return True         return True
"""

from collections.abc import Sequence

from perfectplay.compiler import library, tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.invariants import number
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.safety import requirement_of
from perfectplay.compiler.builders import all_of, convert, expression, known_int, literal, local, operation, temporary
from perfectplay.compiler.editing import copied, held, substituted
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.linear import Linear
from perfectplay.compiler.passes.folding import folded
from perfectplay.compiler.passes.guards import is_invariant
from perfectplay.compiler.passes.library_calls import library_call
from perfectplay.compiler.passes.tabulation import Filling
from perfectplay.compiler.passes.terms import Terms
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import (
    all_bodies,
    are_alike,
    calls_in,
    confined_to,
    is_local,
    mentions_of,
    structure,
    uses_of,
)
from perfectplay.compiler.tables import ArrayTable, Axis
from perfectplay.compiler.tree import Expression, Function, Statement, rebuilt, walk
from perfectplay.compiler.types import INT

SHORTEST = 64
"""The fewest turns of a loop that is worth a structure of its own."""
LOWEST = -2 * 10**18
"""The value of a leaf that is not set."""


def answer_ranges(filling: Filling, table: ArrayTable, ranges: Ranges, effects: Effects) -> None:
    for body in list(all_bodies(filling.function.body)) if not filling.kept_rows else ():
        for loop in [node for node in body if isinstance(node, tree.For) and ranges.of(node.source).high >= SHORTEST]:
            line = Line.of(loop, filling.function, filling, table, ranges, effects)
            if line and (new := line.any_of() or line.best_of()):
                body[body.index(loop) : body.index(loop) + 1] = new


class Line:
    """A loop whose one call goes along a line of cells. `statements` is its body, with all its own names spelt out."""

    def __init__(
        self,
        loop: tree.For,
        statements: list[Statement],
        filling: Filling,
        table: ArrayTable,
        ranges: Ranges,
        effects: Effects,
    ) -> None:
        assert isinstance(loop.source, tree.Primitive)
        self.loop, self.statements, self._filling, self._table = loop, statements, filling, table
        self._ranges, self._effects, self._terms = ranges, effects, Terms()
        self.call = calls_in(statements, filling.function)[0]
        self._atom, self._before = structure(local(loop.variable)), list[Statement]()
        self._forms = [self._terms.form(convert(operand, INT)) for operand in filling.key_of(self.call.operands)]
        self._steps = [form.terms.get(self._atom, 0) for form in self._forms]
        start, stop, step = map(copied, loop.source.operands)
        if known_int(step) == -1:  # The order of the turns does not matter.
            start, stop = operation("add", stop, 1), operation("add", start, 1)
        self._start, self._stop = held(start, self._before), held(stop, self._before)
        self._cell = list(map(number, filling.parameters))

    @classmethod
    def of(
        cls, loop: tree.For, home: Function, filling: Filling, table: ArrayTable, ranges: Ranges, effects: Effects
    ) -> "Line | None":
        if not is_primitive(loop.source, "range") or known_int(loop.source.operands[2]) not in (1, -1):
            return None
        own, statements = confined_to([loop], mentions_of(home)), list(loop.body)
        while (
            statements
            and isinstance(name := statements[0], tree.Assign)
            and name.variable in own
            and not effects.writes(name.value)
        ):
            if any(
                name.variable is getattr(node, "variable", None) and not isinstance(node, tree.Local)
                for node in walk(*statements[1:])
            ):
                return None
            statements = [substituted(statement, {name.variable: name.value}) for statement in statements[1:]]
        calls = calls_in(statements, filling.function)
        if not calls or not all(are_alike(call, calls[0]) for call in calls):
            return None
        line = cls(loop, statements, filling, table, ranges, effects)
        rests = [
            line._terms.expression(form - Linear.of(line._atom) * step)
            for form, step in zip(line._forms, line._steps, strict=True)
        ]
        is_straight = any(line._steps) and max(map(abs, line._steps)) == 1
        return line if is_straight and all(is_invariant(rest, loop, effects) for rest in rests) else None

    @property
    def _backwards(self) -> int:
        """1 if the loop goes towards the cells that are filled first, and else -1."""
        return next(step * sign for step, (_, sign) in zip(self._steps, self._filling.order, strict=True) if step)

    def ends(self) -> tuple[list[Expression], list[Expression]]:
        """Returns the key of the line's end that is filled last, and that of the other."""
        turns = [self._start, operation("subtract", self._stop, 1)][:: self._backwards]
        keys = self._filling.key_of(self.call.operands)
        near, far = ([folded(substituted(one, {self.loop.variable: turn})) for one in keys] for turn in turns)
        return near, far

    def ends_before_the_cell(self) -> bool:
        """Whether the line, if it has any cell, ends at the one that was filled last. The table has one index."""
        [near], _ = self.ends()
        before = operation("add", self._cell[0], self._filling.order[0].sign)
        return self._holds_with_a_turn(operation("equal", near, before))

    def _holds_with_a_turn(self, test: Expression) -> bool:
        ends = {one.variable: one.value for one in self._before if isinstance(one, tree.Assign)}
        is_empty = operation("greater_or_equal", self._start, self._stop)
        return self._filling.region.invariants.holds(substituted(operation("or", is_empty, test), ends), self.loop)

    def _with_entry(self, value: Expression, key: Sequence[Expression]) -> Expression:
        return rebuilt(
            value,
            lambda node: self._table.get(key) if getattr(node, "function", None) is self._filling.function else node,
        )

    def _running(self, name: str, values: Range, own: Expression, combining: str) -> ArrayTable:
        """Makes a table in which each cell combines its own value with that of the cell before it on the line."""
        running = self._filling.new_table(name, INT, values)
        earlier = [
            operation("add", one, step * self._backwards) for one, step in zip(self._cell, self._steps, strict=True)
        ]
        has_earlier = self._filling.is_within(earlier, [bool(step) for step in self._steps])
        value = tree.Choice(INT, has_earlier, operation(combining, own, running.get(earlier)), copied(own))
        self._filling.before.append(running.emptying())
        self._filling.after_each.append(running.set(self._cell, value))
        return running

    def if_any_turn(self, body: list[Statement]) -> list[Statement]:
        return [*self._before, tree.If(operation("less", self._start, self._stop), body)]

    def any_of(self) -> list[Statement] | None:
        first, *flags = self.statements
        if not isinstance(first, tree.If) or first.no or not all(map(_sets_a_flag, flags)):
            return None
        if len(first.yes) != 1 or not isinstance(first.yes[0], tree.Return) or uses_of(first.yes):
            return None
        own = self._with_entry(first.condition, self._cell)
        if uses_of(
            [rebuilt(first.condition, lambda node: literal(0) if isinstance(node, tree.Call) else node)]
        ) or calls_in([own]):
            return None
        counts = self._running("counts", Range(0, max(self._filling.region.lengths.values())), convert(own, INT), "add")
        near, far = self.ends()
        is_any = operation(
            "or", operation("greater", counts.get(near), counts.get(far)), self._with_entry(first.condition, far)
        )
        return self.if_any_turn([tree.If(is_any, first.yes), *flags])

    def best_of(self) -> list[Statement] | None:
        first, *flags = self.statements
        if len(self._cell) > 1 or not isinstance(first, tree.Assign) or not all(map(_sets_a_flag, flags)):
            return None
        best = first.value.yes if isinstance(first.value, tree.Choice) else first.value
        if not is_primitive(best, "maximum") or best.type != INT or not is_local(best.operands[0], first.variable):
            return None
        value = best.operands[1]
        if isinstance(first.value, tree.Choice):
            condition = first.value.condition
            is_a_flag = any(isinstance(flag, tree.Assign) and is_local(condition, flag.variable) for flag in flags)
            if not (is_a_flag and are_alike(first.value.no, value)):
                return None
        if not (split := self._split(value)):
            return None
        fixed, own = split
        greatest = operation("add", fixed, self._greatest(own))
        seen = [node for node in walk(self.loop) if isinstance(node, tree.Assign) and node.variable is first.variable]
        maximum = next(node for node in walk(*seen) if isinstance(node, Expression) and is_primitive(node, "maximum"))
        greatest.bounds = self._ranges.of(maximum.operands[1])
        body: list[Statement] = []
        greatest = held(greatest, body, "value")
        update = rebuilt(first, lambda node: greatest if are_alike(node, value) else node)
        return self.if_any_turn([*body, update, *flags])

    def _split(self, value: Expression) -> tuple[Expression, Expression] | None:
        """Splits a move's value into what is the same for all turns, and what follows from the next state's cell."""
        [step], [form], place = self._steps, self._forms, temporary("place", INT)
        turn = operation(
            "multiply", operation("subtract", place, self._terms.expression(form - Linear.of(self._atom) * step)), step
        )
        whole = self._terms.form(
            folded(substituted(self._with_entry(value, [local(place)]), {self.loop.variable: turn}))
        )
        own = Linear(
            {atom: factor for atom, factor in whole.terms.items() if uses_of([self._terms.atoms[atom]])[place]}
        )
        fixed, varying = self._terms.expression(whole - own), self._terms.expression(own)
        is_own = all(one is place or one.is_global for one in uses_of([varying]))
        partial = [node for node in walk(varying) if requirement_of(node) and isinstance(node, Expression)]
        numbers = [node for node in walk(self.loop) if isinstance(node, Expression) and node.type == INT]
        largest = max(*self._filling.region.lengths.values(), *(self._ranges.of(node).peak for node in numbers))
        if (
            not is_own
            or largest * sum(map(abs, own.terms.values())) >= -LOWEST
            or not is_invariant(fixed, self.loop, self._effects)
            or not all(is_primitive(node, "item", "letter") for node in partial)
        ):
            return None
        # No move leads to a cell where one of these fails.
        tests = [copied(test) for node in reversed(partial) if (test := requirement_of(node))]
        return fixed, substituted(tree.Choice(INT, all_of(tests), varying, expression(LOWEST)), {place: self._cell[0]})

    def _greatest(self, own: Expression) -> Expression:
        filling, (near, far) = self._filling, self.ends()
        if self._holds_with_a_turn(operation("equal", far[0], filling.first_value())):
            return self._running("greatest", Range(LOWEST, -LOWEST), own, "maximum").get(near)
        axis = filling.region.axis(filling.parameters[0])
        leaves = ArrayTable(
            "tree", [Axis(operation("multiply", axis.size, 2))], INT, Range(LOWEST, -LOWEST), False, first=LOWEST
        )
        low, high, at = (
            operation("subtract", one, axis.offset)
            for one in (*[far[0], near[0]][:: -filling.order[0].sign], self._cell[0])
        )
        filling.before.append(leaves.emptying())
        filling.after_each.append(tree.Do(library_call(library.put_in_tree, local(leaves.variable), at, own)))
        return library_call(library.greatest_in_tree, local(leaves.variable), low, high)


def _sets_a_flag(node: Statement) -> bool:
    return isinstance(node, tree.Assign) and isinstance(node.value, tree.Literal) and node.value.value is True
