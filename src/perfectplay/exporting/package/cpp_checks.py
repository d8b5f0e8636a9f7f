"""The Python expressions of a validator, such as limits and `valid`, as functions of C++."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.readable.braces.unit import LONG_LONG
from perfectplay.compiler.backends.readable.cpp.source import CppSource
from perfectplay.compiler.builders import local
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.intervals import MOST_TURNS, Range, anything, record_of
from perfectplay.compiler.passes.core_types import core_type
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.tree import Function, Variable, called_from
from perfectplay.compiler.types import INT, NONE, Record, Slot, TupleOf, Type


class CppChecks:
    """Functions of the values of a case, which have these `types`. An expression may also use the names in `scope`."""

    def __init__(self, types: Mapping[str, Type], scope: Mapping[str, Any]) -> None:
        self._scope = scope
        self._variables = {name: Variable(name, Slot(core_type(kind))) for name, kind in types.items()}
        self._calls: list[tree.Call] = []

    def add(self, name: str, expression: str, used: Collection[str]) -> tuple[str, list[str]]:
        """Returns the name of a new function, and the values that it takes. Raises Untranslatable."""
        names = [one for one in self._variables if one in used]
        name = f"{name}_{len(self._calls) + 1}"
        definition = function_from(f"def {name}({', '.join(names)}): return {expression}", name, "LIMITS", self._scope)
        program = translate_function(definition, *(self._variables[one].type for one in names))
        function = lowered(program.functions[0])
        function.name = name
        for inner in called_from(function)[:-1]:
            inner.name = "test" if inner.name == name else inner.name
        call = tree.Call(function.result.type, function, [local(self._variables[one]) for one in names])
        self._source([call]).definitions()
        self._calls.append(call)
        return name, names

    def source(self) -> CppSource:
        """Returns the C++, whose last definition only holds the others together."""
        return self._source(self._calls)

    def _source(self, calls: Sequence[tree.Call]) -> CppSource:
        parameters = [*self._variables.values(), Variable("unused", Slot(INT))]
        entry = Function("all_checks", parameters, list(map(tree.Do, calls)), Slot(NONE))
        arguments = [_as_read(one.type) for one in parameters]
        return CppSource(entry, Ranges.of_call(entry, arguments), arguments)


def _as_read(kind: Type) -> Range:
    if isinstance(kind, Record):
        return record_of(list(map(_as_read, kind.fields)))
    if isinstance(kind, TupleOf):
        return Range(0, MOST_TURNS, _as_read(kind.item))
    return Range(-LONG_LONG, LONG_LONG) if kind == INT else anything(kind)
