"""Keeping one parameter of a recursive function in another form, which the passes for smaller states have in common."""

from abc import ABC, abstractmethod

from perfectplay.compiler import tree
from perfectplay.compiler.builders import local
from perfectplay.compiler.editing import with_bodies, with_expressions
from perfectplay.compiler.queries import assigned_by, calls_from_outside, calls_in, is_local
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import Slot, Type


class Encoding(ABC):
    """A parameter, and each variable that is only set from it, get a code in place of their value."""

    def __init__(self, entry: Function, function: Function, parameter: Variable, kind: Type) -> None:
        self.entry, self.function, self.parameter, self.kind = entry, function, parameter, kind
        self.at = function.parameters.index(parameter)
        self.first_calls = calls_from_outside(entry, function)
        self.passed = [call.operands[self.at] for call in calls_in(function.body, function)]
        self.codes: dict[Variable, Variable] = {}

    @abstractmethod
    def makes(self, node: Expression) -> bool:
        """Whether an expression that is no variable and no choice can be worked out as a code."""

    @abstractmethod
    def made(self, node: Expression) -> Expression:
        """Returns the code for such an expression."""

    @abstractmethod
    def used(self, node: Expression) -> Expression | None:
        """Returns what stands for an expression whose operand has a code, or None if it needs the whole value."""

    @abstractmethod
    def looped(self, loop: tree.For, body: list[Statement]) -> list[Statement] | None:
        """Returns what stands for a loop, with this new body, or None if it is as it was."""

    @abstractmethod
    def decoded(self, code: Expression) -> Expression: ...

    def is_possible(self) -> bool:
        """Finds the variables that get a code, and returns whether all calls can pass one."""
        nodes = list(walk(*self.function.body))
        setters = [(variable, node) for node in nodes for variable in assigned_by(node)]
        chosen = [self.parameter, *(variable for variable, _ in setters if variable.type == self.parameter.type)]
        self.codes = {
            one: Variable(one.name, Slot(self.kind), is_temporary=one is not self.parameter) for one in chosen
        }
        while others := [
            one
            for one, node in setters
            if one in self.codes and not (isinstance(node, tree.Assign) and self.has_code(node.value))
        ]:
            self.codes = {one: code for one, code in self.codes.items() if one not in others}
        is_changed = not all(is_local(operand, self.parameter) for operand in self.passed)
        is_plain = self.first_calls == calls_in(self.entry.body, self.function)
        return self.parameter in self.codes and is_changed and is_plain and all(map(self.has_code, self.passed))

    def has_code(self, node: Expression) -> bool:
        if isinstance(node, tree.Choice):
            return self.has_code(node.yes) and self.has_code(node.no)
        return (
            node.variable in self.codes
            if isinstance(node, tree.Local)
            else node.type == self.parameter.type and self.makes(node)
        )

    def code_of(self, node: Expression) -> Expression:
        if isinstance(node, tree.Choice):
            return tree.Choice(self.kind, self.value(node.condition), self.code_of(node.yes), self.code_of(node.no))
        return local(self.codes[node.variable]) if isinstance(node, tree.Local) else self.made(node)

    def value(self, node: Expression) -> Expression:
        if isinstance(node, tree.Call) and node.function is self.function:
            operands = [self.code_of(one) if at == self.at else self.value(one) for at, one in enumerate(node.operands)]
            return tree.Call(node.type, node.function, operands)
        if self.has_code(node) and any(
            isinstance(part, tree.Local) and part.variable in self.codes for part in walk(node)
        ):
            return self.decoded(self.code_of(node))
        return self.used(node) or with_expressions(node, self.value)

    def rewrite(self) -> None:
        self.function.body = self._body(self.function.body)
        self.function.parameters[self.at] = self.codes[self.parameter]

    def _body(self, body: list[Statement]) -> list[Statement]:
        return [new for statement in body for new in self._statement(statement)]

    def _statement(self, node: Statement) -> list[Statement]:
        if isinstance(node, tree.Assign) and node.variable in self.codes:
            return [tree.Assign(self.codes[node.variable], self.code_of(node.value))]
        twin = with_bodies(node, self._body)
        if isinstance(node, tree.For) and isinstance(twin, tree.For) and (loop := self.looped(node, twin.body)):
            return loop
        return [with_expressions(twin, self.value)]

    def add_whole(self, whole: Variable, values: list[Expression]) -> Variable:
        """Adds a last parameter that each call passes on. It starts as one of `values`, each for one first call.

        Returns the entry's variable that holds it, which the caller must set unless it is the only value.
        """
        for call in calls_in(self.function.body, self.function):
            call.operands.append(local(whole))
        self.function.parameters.append(whole)
        if isinstance(first := values[0], tree.Local) and all(is_local(value, first.variable) for value in values):
            return first.variable
        return Variable(whole.name, Slot(whole.type), is_global=True)
