"""Where each variable of a function is declared, and what it is called there."""

from collections import Counter

from perfectplay.compiler import tree
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.queries import assignments_in, bodies_of, mentions_in, mentions_of, uses_of
from perfectplay.compiler.tree import Function, Statement, Variable, walk
from perfectplay.compiler.types import Mutable, Record, Slot, Type, Untranslatable, holds

_FIELD_NAMES = ("first", "second", "third", "fourth")


class Scopes:
    """The variables of one function. Each is declared as late as it can be, and a name is used again once it is free.

    If the language `unpacks`, a record of which only the fields are read gets a variable for each field. Unless it
    `shadows`, no variable has the name of one that a block around it declares later.
    """

    def __init__(self, function: Function, names: Names, unpacks: bool = True, shadows: bool = True) -> None:
        self.declared_at: dict[Statement, list[Variable]] = {}
        """The variables that each statement is the first to need, but for that of a loop."""
        self.unpacked: dict[Variable, list[Variable]] = {}
        self.skipped: set[Statement] = set()
        """The assignments that only give a name to an unpacked field."""
        self._outer, self._names = names, dict[Variable, str]()
        self._everywhere = mentions_of(function)
        self._loops = Counter(node.variable for node in walk(*function.body) if isinstance(node, tree.For))
        self._require_own_loop_variables(function)
        self._shadows = shadows
        if unpacks:
            self._unpack(function)
        inner = names.inner()
        for parameter in function.parameters:
            self._add(parameter, inner)
        self._visit(function.body, inner, set(function.parameters))

    def name(self, variable: Variable) -> str:
        return self._outer.of(variable, variable.name) if variable.is_global else self._names[variable]

    def spare_name(self, wanted: str) -> str:
        """Returns a name that no variable of the function has."""
        return self._outer.inner(self._names.values()).of(None, wanted)

    def spare_variable(self, wanted: str, kind: Type) -> Variable:
        """Returns a new variable, which the printer will declare."""
        variable = Variable(wanted, Slot(kind), is_temporary=True)
        self._names[variable] = self.spare_name(wanted)
        return variable

    def _require_own_loop_variables(self, function: Function) -> None:
        inside: Counter[Variable] = Counter()
        for loop in (node for node in walk(*function.body) if isinstance(node, tree.For)):
            inside[loop.variable] += 1 + uses_of(loop.body)[loop.variable]
        for variable in self._loops:
            if inside[variable] != self._everywhere[variable] and not variable.is_global:
                raise Untranslatable(f"{variable.name} is used outside its loop")

    def _unpack(self, function: Function) -> None:
        nodes, assignments = list(walk(*function.body)), assignments_in(function.body)
        fields = Counter(
            node.record.variable
            for node in nodes
            if isinstance(node, tree.Field) and isinstance(node.record, tree.Local)
        )
        for variable, count in fields.items():
            is_set_once = assignments[variable] == 1 and self._everywhere[variable] == count + 1
            if is_set_once and not variable.is_global and not holds(variable.type, Mutable):
                self._unpack_one(variable, function, assignments)

    def _unpack_one(self, variable: Variable, function: Function, assignments: Counter[Variable]) -> None:
        assert isinstance(variable.type, Record)
        for body in (
            inner for node in [tree.Scope(None, function.body), *walk(*function.body)] for inner in bodies_of(node)
        ):
            setter = next((one for one in body if getattr(one, "variable", None) is variable), None)
            scope = setter.body if isinstance(setter, tree.For) else body[body.index(setter) + 1 :] if setter else []
            if uses_of(scope)[variable] + 1 == self._everywhere[variable]:
                break
        else:
            return
        parts = [_field_variable(variable, at) for at in range(len(variable.type.fields))]
        unnamed = list(parts)
        for node in walk(*scope):
            match node:
                case tree.Assign(named, tree.Field(record=tree.Local(variable=whole), index=at)) if whole is variable:
                    is_confined = mentions_in(scope)[named] == self._everywhere[named] and not named.is_global
                    is_plain = assignments[named] == 1 and not isinstance(named.type, Record)
                    if is_plain and is_confined and parts[at] in unnamed:
                        parts[at] = named
                        self.skipped.add(node)
        self.unpacked[variable] = parts

    def _add(self, variable: Variable, names: Names) -> None:
        for one in self.unpacked.get(variable, [variable]):
            self._names[one] = self._names.get(one) or names.of(one, one.name)
            names.taken.add(self._names[one])

    def _visit(self, body: list[Statement], names: Names, declared: set[Variable]) -> None:
        mentions = [mentions_in([statement]) for statement in body]
        for statement, mentioned in zip(body, mentions, strict=True):
            insides = list(map(mentions_in, bodies_of(statement)))
            self.declared_at[statement] = [
                variable
                for variable in mentioned
                if not (variable.is_global or variable in declared or variable in self._loops)
                and not any(inside[variable] == self._everywhere[variable] for inside in insides)
            ]
            for variable in self.declared_at[statement]:
                self._add(variable, names)
                declared |= {variable, *self.unpacked.get(variable, ())}
            if self._shadows:
                self._visit_inside(statement, names, declared)
        if not self._shadows:
            for statement in body:
                self._visit_inside(statement, names, declared)

    def _visit_inside(self, statement: Statement, names: Names, declared: set[Variable]) -> None:
        for inner in bodies_of(statement):
            inner_names = names.inner()
            if isinstance(statement, tree.For) and not statement.variable.is_global:
                self._add(statement.variable, inner_names)
                declared.update(self.unpacked.get(statement.variable, ()))
            self._visit(inner, inner_names, declared)


def _field_variable(whole: Variable, at: int) -> Variable:
    is_plain = whole.is_temporary and at < len(_FIELD_NAMES)
    name = _FIELD_NAMES[at] if is_plain else f"{whole.name}{at}"
    return Variable(name, Slot(whole.type.inner[at]), is_temporary=True)
