"""Removing each assignment, list and parameter whose value nothing needs.

It applies to a whole flattened program. A field of the state that only its own next value reads goes too.

    def wins(n, turns):                 def wins(n):
        return not wins(n - 1, turns + 1)   return not wins(n - 1)
"""

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.editing import drop_parameters, with_bodies
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assigned_by, expressions_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, called_from
from perfectplay.compiler.types import Mutable, holds


def remove_dead_code(entry: Function, effects: Effects) -> None:
    functions = called_from(entry)
    liveness = _Liveness(effects)
    for function in functions:
        makes_a_list_for_each_key = function.is_cached and holds(function.result.type, Mutable)
        if function is entry or function.is_external or makes_a_list_for_each_key:
            liveness.needed.update(function.parameters)
        liveness.needed.update(one for one in function.parameters if one.is_ghost)
    bodies, count = {}, -1
    while count < (count := len(liveness.needed)):
        for function in functions:
            bodies[function], live = liveness.body(function.body, set())
            liveness.needed |= live.intersection(function.parameters)
    for function in functions:
        function.body = bodies[function]
    for function in functions:
        if dead := [parameter for parameter in function.parameters if parameter not in liveness.needed]:
            drop_parameters(entry, function, dead)


class _Liveness:
    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self.needed: set[Variable] = set()
        """The parameters and the globals whose values something needs."""
        self._after: dict[object, set[Variable]] = {}

    def body(self, body: list[Statement], live: set[Variable]) -> tuple[list[Statement], set[Variable]]:
        """Returns the statements that are needed, and the variables that are live before them."""
        kept: list[Statement] = []
        for statement in reversed(body):
            new, live = self._statement(statement, live)
            kept += [new] if new else []
        return kept[::-1], live

    def _statement(self, node: Statement, live: set[Variable]) -> tuple[Statement | None, set[Variable]]:
        match node:
            case tree.Assign() if not self._is_live(node.variable, live):
                return self._statement(tree.Do(node.value), live)
            case tree.Do() if not self._has_effects(node.value, live):
                return None, live
            case tree.Do(tree.Primitive(name="fail")) | tree.Return():
                live = set()
            case tree.Leave():
                return node, self._after[node.label]
            case tree.Scope():
                self._after[node.label] = live
                body, live = self.body(node.body, live)
                return tree.Scope(node.label, body), live
            case tree.If():
                (yes, before_yes), (no, before_no) = self.body(node.yes, live), self.body(node.no, live)
                if not yes and not no:
                    return self._statement(tree.Do(node.condition), live)
                node, live = tree.If(node.condition, yes, no), before_yes | before_no
            case tree.For() | tree.While():
                return self._loop(node, live)
        return node, live.difference(assigned_by(node)) | self._used_by(expressions_of(node))

    def _loop(self, node: tree.For | tree.While, live: set[Variable]) -> tuple[Statement | None, set[Variable]]:
        is_read_again = isinstance(node, tree.While) or isinstance(node.source.type, Mutable)  # The list may grow.
        at_top = live | self._used_by(expressions_of(node) if is_read_again else [])
        while True:
            body, before = self.body(node.body, at_top)
            if (before := before.difference(assigned_by(node))) <= at_top:
                break
            at_top = at_top | before
        loop = with_bodies(node, lambda _: body)
        is_idle = isinstance(node, tree.For) and not body and self._effects.writes(loop) == {node.variable}
        if is_idle and not any(self._is_live(variable, live) for variable in assigned_by(node)):
            return None, live
        return loop, at_top | self._used_by(expressions_of(node))

    def _is_live(self, variable: Variable, live: set[Variable]) -> bool:
        return variable in (self.needed if variable.is_global else live)

    def _has_effects(self, value: Expression, live: set[Variable]) -> bool:
        target = changed_by(value)
        if target and isinstance(place := self._effects.place_of(target), Variable) and not self._is_live(place, live):
            return bool(self._effects.writes(*expressions_of(value)))
        return is_primitive(value, "fail", "observe") or bool(self._effects.writes(value))

    def _used_by(self, values: list[Expression]) -> set[Variable]:
        used: set[Variable] = set()
        waiting = list(values)
        for node in waiting:
            if isinstance(node, tree.Local):
                (self.needed if node.variable.is_global else used).add(node.variable)
            elif isinstance(node, tree.Call):
                pairs = list(zip(node.function.parameters, node.operands, strict=True))
                self.needed.update(parameter for parameter, operand in pairs if self._effects.writes(operand))
                waiting += [operand for parameter, operand in pairs if parameter in self.needed]
            else:
                waiting += expressions_of(node)
        return used
