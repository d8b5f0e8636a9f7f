"""Running one function of the typed program on ranges in place of values."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from math import inf
from typing import Protocol, TypeGuard

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.facts import Facts, Value, join_all
from perfectplay.compiler.analysis.narrowing import narrow_by_extreme, narrow_by_range, narrow_by_test
from perfectplay.compiler.analysis.points_to import PointsTo
from perfectplay.compiler.analysis.transfer import item_of, result_of
from perfectplay.compiler.intervals import (
    MOST_TURNS,
    TRUTHS,
    UNBOUNDED,
    ZERO,
    Range,
    anything,
    joined,
    joined_all,
    merged,
    range_of,
    repeated,
)
from perfectplay.compiler.primitives import CHANGING, is_primitive
from perfectplay.compiler.queries import expressions_of, root_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import ANY, BOOL, INTEGERS, NONE, STR, FrozenSetOf, ListOf, Mutable, TupleOf, holds

GAINS = "gains"
"""The key of the summary that holds the gain of every move."""
_STORING = frozenset([*CHANGING, "gather"])
Paths = tuple[Facts | None, Facts | None]
"""What is known where a test holds, and where it fails. None stands for never."""


class WholeProgram(Protocol):
    """What the analysis of one function needs from that of the whole program."""

    constants: dict[tree.Constant, Range]
    outcomes: set[int]
    is_endless: bool
    points_to: PointsTo
    unsteady: set[Variable]

    def carried_by(self, loop: tree.For | tree.While, function: Function) -> set[Variable]: ...

    def call(self, function: Function, arguments: Sequence[Range]) -> Range | None: ...

    def summary(self, key: Hashable, added: Range | None = None) -> Range | None: ...

    def note(self, node: Expression, found: Range, place: str) -> None: ...


class _PathEnds(Exception):
    """The path has jumped or failed, or is never taken."""


def result_of_call(program: WholeProgram, function: Function, arguments: Sequence[Range]) -> Range | None:
    """Returns the range of a function's result, or None if it never returns."""
    facts = Facts(dict(zip(function.parameters, map(Value.of, arguments), strict=True)), {})
    run = _RangeInterpreter(program, function, facts)
    run.after(facts, function.body)
    return joined(ZERO, run.result) if function.is_generator or function.result.type == NONE else run.result


class _RangeInterpreter:
    def __init__(self, program: WholeProgram, function: Function, facts: Facts) -> None:
        self._program, self._function, self._facts = program, function, facts
        self._jumps: list[Facts] = []
        self._block_ends: list[tuple[Facts, Value]] = []
        self._place = ""
        self.result: Range | None = None

    def after(self, facts: Facts | None, body: Sequence[Statement]) -> Facts | None:
        """Runs statements, using up `facts`.

        Returns what is known after them, or None if their end is never reached.
        """
        if facts is None:
            return None
        self._facts = facts
        try:
            for node in body:
                self._place = node.place or self._place
                self._statement(node)
        except _PathEnds:
            return None
        return self._facts

    def _go_on(self, *paths: Facts | None) -> None:
        if (facts := join_all(*paths)) is None:
            raise _PathEnds
        self._facts = facts

    def _statement(self, node: Statement) -> None:
        match node:
            case tree.Assign():
                self._set(node.variable, self._value(node.value))
            case tree.Read():
                for length in node.lengths:
                    self._value(length)
                for one in node.inputs:
                    self._set(one.variable, Value.of(one.bounds))
            case tree.Do() | tree.Write():
                self._value(node.value)
            case tree.If():
                holding, failing = self._test(node.condition)
                self._go_on(self.after(holding, node.yes), self.after(failing, node.no))
            case tree.For() | tree.While():
                self._loop(node)
            case tree.Yield():
                self.result = joined(Range(0, MOST_TURNS, self._value(node.value).range), self.result)
            case tree.Return():
                self.result = joined(self._value(node.value).range, self.result) if node.value else self.result
                raise _PathEnds
            case tree.Result():
                value = self._value(node.value)
                self._block_ends.append((self._facts, value))
                raise _PathEnds
            case tree.Break() | tree.Continue():
                self._jumps.append(self._facts)
                raise _PathEnds

    def _set(self, variable: Variable, value: Value) -> None:
        self._facts.variables[variable] = value
        if variable.is_global:
            self._program.summary(variable, value.range)

    def _loop(self, node: tree.For | tree.While) -> None:
        bounds: list[Value] = []
        source = Range(0, MOST_TURNS)
        if isinstance(node, tree.For):
            source = self._value(node.source).range
            bounds = list(map(self._value, node.source.operands)) if is_primitive(node.source, "range") else []
        if source.high <= 0:
            return
        may_grow = isinstance(node, tree.For) and isinstance(node.source.type, ListOf) and bool(root_of(node.source))
        before, changed = self._facts, self._program.carried_by(node, self._function)

        def entering(known: dict[Variable, Range]) -> Facts:
            facts = before.copy()
            facts.variables |= {variable: Value.of(found) for variable, found in known.items()}
            return facts

        def turn(known: dict[Variable, Range]) -> dict[Variable, Range]:
            self._facts, outer_jumps, self._jumps = entering(known), self._jumps, []
            ends: list[Facts | None] = []
            with suppress(_PathEnds):
                if isinstance(node, tree.While):
                    inside, outside = self._test(node.condition)
                    ends.append(outside)
                else:
                    items = self._value(node.source).range if may_grow else source
                    self._set(node.variable, item := Value.of(item_of(items, node.source.type)))
                    inside = self._facts if not bounds or narrow_by_range(self._facts, item, *bounds) else None
                ends.append(self.after(inside, node.body))
            for facts in filter(None, [*ends, *self._jumps]):
                known = merged(known, _ranges_of(changed, facts))
            self._jumps = outer_jumps
            return known

        turns = UNBOUNDED if self._program.is_endless else MOST_TURNS if may_grow else min(source.high, MOST_TURNS)
        known = repeated(turn, _ranges_of(changed, before), turns, is_additive=self._function.is_additive)
        self._facts = entering(known)

    def _test(self, node: Expression) -> Paths:
        if not is_primitive(node, "not", "and", "or", "cover"):
            operands = list(map(self._value, node.operands if _is_a_comparison(node) else [node]))
            return narrow_by_test(self._facts, node, operands)
        holding, failing = self._test(node.operands[-1 if node.name == "cover" else 0])
        if node.name == "not":
            return failing, holding
        if node.name == "cover":
            first = self._value(node.operands[0]).offset
            self._program.outcomes |= {first + truth for truth, facts in enumerate((failing, holding)) if facts}
            return holding, failing
        later: Paths = None, None
        if undecided := holding if node.name == "and" else failing:
            self._facts = undecided
            with suppress(_PathEnds):
                later = self._test(node.operands[1])
        if node.name == "and":
            return later[0], join_all(failing, later[1])
        return join_all(holding, later[0]), later[1]

    def _value(self, node: Expression) -> Value:
        value = self._computed(node)
        if node.bounds:
            value = Value.of(node.bounds)
        if isinstance(node.type, Mutable):  # A fact about it could be undone at any moment.
            found = value.range._replace(low=0, fields=None)
            if group := self._program.points_to.group_of(node):
                found = self._program.summary(group, found._replace(high=MOST_TURNS)) or found
            value = Value.of(found)
        found = self._facts.range_of(value)
        if found.is_empty:
            raise _PathEnds
        found = found._replace(low=max(found.low, -UNBOUNDED), high=min(found.high, UNBOUNDED))
        if node.type in INTEGERS:  # A dict has one range for its keys and its values.
            found = Range(found.low, found.high)
        if node.type == STR or isinstance(node.type, TupleOf | FrozenSetOf | Mutable):
            found = found._replace(low=min(max(found.low, 0), MOST_TURNS), high=min(found.high, MOST_TURNS))
        self._program.note(node, found, self._place)
        return value._replace(range=found)

    def _computed(self, node: Expression) -> Value:
        match node:
            case tree.Literal() if node.type in INTEGERS:
                return Value(range_of(node.value), offset=int(node.value))
            case tree.Literal():
                return Value.of(range_of(node.value), repr(node.value))
            case tree.Constant():
                if node not in self._program.constants:
                    self._program.constants[node] = range_of(node.read())
                return Value.of(self._program.constants[node], node)
            case tree.Local(variable=variable) if variable.is_global:
                found = self._program.summary(variable) or ZERO
                if variable in self._program.unsteady:
                    return Value.of(found)
                return self._facts.variables.get(variable) or Value.of(found, variable)
            case tree.Local():
                return self._facts.variables.get(node.variable) or Value.of(ZERO)
            case tree.Convert(operand=tree.Literal(value=value)) if node.type == ANY and value in (inf, -inf):
                return Value.of(ZERO)  # The range of such a value speaks only of the integers that it may be.
            case tree.Convert() if node.operand.type == ANY and node.type == STR:  # It may write out a number.
                self._value(node.operand)
                return Value.of(anything(STR))
            case tree.Convert():
                return self._value(node.operand)
            case tree.Field():
                record = self._value(node.record)
                fields = record.range.fields or ()
                found = fields[node.index] if node.index < len(fields) else record.range.item or ZERO
                return Value.of(found, (record.identity, node.index))
            case tree.Choice():
                return self._choice(node)
            case tree.Call():
                result = self._program.call(node.function, [self._value(one).range for one in node.operands])
                if result is None:
                    raise _PathEnds
                return Value.of(result)
            case tree.Block():
                outer, self._block_ends = self._block_ends, []
                self.after(self._facts, node.body)
                ends, self._block_ends = self._block_ends, outer
                return self._one_of(ends)
        assert isinstance(node, tree.Primitive)
        return self._primitive(node)

    def _choice(self, node: tree.Choice) -> Value:
        ends = []
        for facts, branch in zip(self._test(node.condition), (node.yes, node.no), strict=True):
            if facts:
                self._facts = facts
                with suppress(_PathEnds):
                    value = self._value(branch)
                    ends.append((self._facts, value))
        return self._one_of(ends)

    def _one_of(self, ends: Sequence[tuple[Facts, Value]]) -> Value:
        self._go_on(*(facts for facts, _ in ends))
        return ends[0][1] if len(ends) == 1 else Value.of(joined_all(value.range for _, value in ends) or ZERO)

    def _primitive(self, node: tree.Primitive) -> Value:
        if is_primitive(node, "not", "and", "or", "cover") or _is_a_comparison(node):
            holding, failing = self._test(node)
            self._go_on(holding, failing)
            return Value.of(Range(0 if failing else 1, 1 if holding else 0))
        operands = list(map(self._value, node.operands))
        ranges, are_integers = [one.range for one in operands], node.type in INTEGERS
        match node.name:
            case "fail":
                raise _PathEnds
            case "add" | "subtract" if are_integers:
                return operands[0].plus(operands[1], 1 if node.name == "add" else -1)
            case "length" if not isinstance(node.operands[0].type, Mutable):
                return operands[0]._replace(range=Range(*ranges[0][:2]))
            case "move":  # A move has the range of its state.
                self._program.summary(GAINS, ranges[1])
                return Value.of(ranges[0])
            case "move_state":
                return operands[0]
            case "move_gain":
                return Value.of(self._program.summary(GAINS, ZERO) or ZERO)
        if node.name in _STORING:
            self._store(node, ranges)
        is_pure = not any(holds(operand.type, Mutable) for operand in node.operands)
        symbol = (node.name, *(one.identity for one in operands)) if is_pure else None
        value = Value.of(TRUTHS if node.type == BOOL else result_of(node, ranges), symbol)
        if are_integers and node.name in ("minimum", "maximum"):
            narrow_by_extreme(self._facts, node.name, value, operands)
        return value

    def _store(self, node: tree.Primitive, ranges: Sequence[Range]) -> None:
        added: Range | None = None
        if node.name in ("replace_slice", "set_members"):
            added = Range(0, MOST_TURNS, ranges[-1].item)
        elif node.name not in ("pop", "discard", "erase"):
            item = joined_all(ranges[1:] if node.name == "put" else ranges[-1:])
            added = Range(0, ranges[0].high + (node.name != "set_item"), item)
        if added:
            self._add_to(node.operands[0], added)

    def _add_to(self, target: Expression, added: Range) -> None:
        if group := self._program.points_to.group_of(target):
            self._program.summary(group, added._replace(high=MOST_TURNS))
        elif isinstance(target, tree.Local):
            self._set(target.variable, Value.of(joined(added, self._value(target).range)))
        elif is_primitive(target, "view"):
            self._add_to(target.operands[0], added)
        elif is_primitive(target, "item", "lookup", "load") or isinstance(target, tree.Field):
            self._add_to(expressions_of(target)[0], Range(0, 0, added))


def _is_a_comparison(node: Expression) -> TypeGuard[tree.Primitive]:
    names = ("less", "less_or_equal", "greater", "greater_or_equal", "equal", "truth", "contains")
    return is_primitive(node, *names)


def _ranges_of(variables: set[Variable], facts: Facts) -> dict[Variable, Range]:
    return {one: facts.range_of(value) for one, value in facts.variables.items() if one in variables}
