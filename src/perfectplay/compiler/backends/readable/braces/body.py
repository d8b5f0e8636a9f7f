"""The statements that all languages with braces write alike: branches, loops and updates."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.readable.braces.unit import Unit
from perfectplay.compiler.backends.readable.braces.values import BraceValues
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import LINE_LENGTH
from perfectplay.compiler.builders import known_int, literal, local, operation
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import is_cheap, root_of, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import BOOL, INT, ListOf

ROOM_FOR_INDENTS = 12


class BraceBody(ABC):
    """Writes the body of one function. A generator becomes a function that returns all its items."""

    def __init__(self, unit: Unit, function: Function, scopes: Scopes, values: BraceValues) -> None:
        self._unit, self._function, self._scopes, self._values = unit, function, scopes, values

    def _statement(self, node: Statement) -> list[str]:
        match node:
            case tree.If():
                return self._if(node)
            case tree.While():
                return self._loop(f"while ({self._values.of(node.condition)})", node.body)
            case tree.For(source=tree.Primitive(name="range", operands=[start, stop, step])):
                return self._loop(f"for ({self._counting(node, start, stop, step)})", node.body)
            case tree.For():
                return self._for_each(node)
            case tree.Break():
                return ["break;"]
            case tree.Continue():
                return ["continue;"]
        return self._simple(node)

    def _first_set(self, node: Statement) -> Variable | None:
        """Returns the variable that a statement both declares and sets, if it does."""
        if isinstance(node, tree.Assign) and node.variable in self._scopes.declared_at.get(node, []):
            return None if uses_of([node])[node.variable] else node.variable
        return None

    def _loop(self, head: str, body: list[Statement]) -> list[str]:
        return self._compound(head, self._statements(body), body)

    def _compound(self, head: str, lines: list[str], body: list[Statement], needs_braces: bool = False) -> list[str]:
        is_simple = len(lines) == 1 and not any(
            isinstance(node, tree.If | tree.For | tree.While) or self._scopes.declared_at.get(node) for node in body
        )
        if is_simple and not needs_braces and len(head + lines[0]) < LINE_LENGTH - ROOM_FOR_INDENTS:
            return [f"{head} {lines[0]}"]
        return [f"{head} {{", *indented(lines), "}"]

    def _if(self, node: tree.If) -> list[str]:
        head = f"if ({self._values.of(node.condition)})"
        lines = self._compound(head, self._statements(node.yes), node.yes, needs_braces=bool(node.no))
        if not node.no:
            return lines
        if len(node.no) == 1 and isinstance(node.no[0], tree.If) and not self._scopes.declared_at[node.no[0]]:
            first, *others = self._if(node.no[0])
        else:
            first, *others = ["{", *indented(self._statements(node.no)), "}"]
        return [*lines[:-1], f"}} else {first}", *others]

    def _may_grow(self, loop: tree.For) -> bool:
        """Whether a loop may change the very list that it goes over."""
        effects, source = self._unit.effects, loop.source
        is_stored = isinstance(source.type, ListOf) and root_of(source) is not None
        return is_stored and effects.place_of(source) in effects.writes(*loop.body) & effects.reads(source)

    def _counting(self, loop: tree.For, start: Expression, stop: Expression, step: Expression) -> str:
        counter, effects, steps = loop.variable, self._unit.effects, self._unit.ranges.of(step)
        name, written, firsts = self._scopes.name(counter), effects.writes(*loop.body), [(counter, start)]

        def steady(value: Expression, role: str) -> Expression:
            if is_cheap(value) and not written & effects.reads(value):
                return value
            firsts.append((self._scopes.spare_variable(f"{name}_{role}", INT), value))
            return local(firsts[-1][0])

        stop, step, stride = steady(stop, "stop"), steady(step, "step"), known_int(step)
        if stride is None and steps.low < 0 < steps.high:
            rises = operation("greater", step, 0)
            test: Expression = tree.Choice(BOOL, rises, _is_before(counter, stop), _is_past(counter, stop))
        else:
            test = _is_past(counter, stop) if (stride or steps.high) <= 0 else _is_before(counter, stop)
        return f"{self._counters(firsts)}; {self._values.of(test)}; {self._step(counter, step)}"

    def _step(self, counter: Variable, step: Expression) -> str:
        stride, name = known_int(step), self._scopes.name(counter)
        return updated(name, "-", "1") if stride == -1 else updated(name, "+", self._values.of(step).text)

    @abstractmethod
    def _statements(self, body: list[Statement]) -> list[str]: ...

    @abstractmethod
    def _simple(self, node: Statement) -> list[str]: ...

    @abstractmethod
    def _for_each(self, node: tree.For) -> list[str]: ...

    @abstractmethod
    def _counters(self, firsts: Sequence[tuple[Variable, Expression]]) -> str:
        """Declares the counter of a loop, and then any other numbers that the loop keeps."""


def updated(target: str, sign: str, amount: str) -> str:
    return f"{target}{sign}{sign}" if amount == "1" and sign in "+-" else f"{target} {sign}= {amount}"


def _is_before(counter: Variable, stop: Expression) -> Expression:
    if is_primitive(stop, "add") and known_int(stop.operands[1]) == 1:
        return operation("less_or_equal", counter, stop.operands[0])
    return operation("less", counter, stop)


def _is_past(counter: Variable, stop: Expression) -> Expression:
    if known_int(stop) == -1:
        return operation("greater_or_equal", counter, literal(0))
    if is_primitive(stop, "subtract") and known_int(stop.operands[1]) == 1:
        return operation("greater_or_equal", counter, stop.operands[0])
    return operation("greater", counter, stop)
