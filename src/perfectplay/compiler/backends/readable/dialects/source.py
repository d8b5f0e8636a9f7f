"""A lowered program as one file of C, Java, C# or JavaScript."""

from string import digits

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.braces.snippets import comment_on
from perfectplay.compiler.backends.readable.braces.unit import deepest_recursion
from perfectplay.compiler.backends.readable.dialects.body import Body
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect, Features
from perfectplay.compiler.backends.readable.dialects.reading import with_plain_reading
from perfectplay.compiler.backends.readable.dialects.types import Types
from perfectplay.compiler.backends.readable.dialects.unit import DialectUnit, File
from perfectplay.compiler.backends.readable.dialects.wrapper import written_method
from perfectplay.compiler.backends.readable.method import Method
from perfectplay.compiler.queries import calls_in, mentions_of
from perfectplay.compiler.tree import Expression, Function, called_from, walk
from perfectplay.compiler.types import DictOf, FrozenSetOf, SetOf, TupleOf, Untranslatable, holds
from perfectplay.compiler.values import literal_tree


def dialect_source(language: type[Dialect], main: Function, ranges: Ranges, method: Method | None = None) -> str:
    """Writes a whole program, or else a method. `ranges` are those of `main`."""
    entry = method.function if method else with_plain_reading(main)
    functions = called_from(entry)
    nodes = [node for function in called_from(main) for node in walk(*function.body)]
    changed_sets = {target.type for target in map(changed_by, nodes) if target and isinstance(target.type, SetOf)}
    maps = {node.type for node in nodes if isinstance(node, Expression) and isinstance(node.type, DictOf)}
    keys = {kind.inner[0] for kind in (*maps, *changed_sets)}
    largest = _largest_number(nodes, ranges)
    if language.largest and largest > language.largest:
        raise Untranslatable(f"a number may pass {language.largest.bit_length() + 1} bits")
    features = Features(
        is_wide=largest > language.largest_plain,
        has_lists_in_keys=any(holds(key, (TupleOf, FrozenSetOf)) for key in keys),
        deepest=deepest_recursion(functions),
    )
    dialect = language(features)
    names = Names(dialect.spelling, [*dialect.snippets.names, *([method.name] if method else [])])
    writer = _Writer(dialect, names, Types(dialect, names, changed_sets, keys), functions, ranges)
    if method:
        wrapper = written_method(method, writer.unit, ranges)
        return dialect.solution(writer.blocks(), wrapper)
    return dialect.program(writer.blocks(), writer.unit.name(entry))


def _largest_number(nodes: list[tree.Node], ranges: Ranges) -> int:
    inputs = (one.bounds.largest for node in nodes if isinstance(node, tree.Read) for one in node.inputs)
    moduli = (node.operands[2] for node in nodes if isinstance(node, tree.Primitive) and node.name == "power_modulo")
    return max(ranges.largest_number, *inputs, *(ranges.of(one).peak ** 2 for one in moduli))


class _Writer:
    def __init__(self, dialect: Dialect, names: Names, types: Types, functions: list[Function], ranges: Ranges) -> None:
        variables = (variable for function in functions for variable in mentions_of(function))
        self._file = File(dialect, names, types, self._helper, {one.name.rstrip(digits) for one in variables})
        self.unit = DialectUnit(functions, ranges, self._file)
        self._definitions: dict[str, str] = {}
        self._begun: set[str] = set()
        self._called_early: dict[str, None] = {}
        for variable in self.unit.globals:
            names.of(variable, dialect.global_spelling(variable.name))
        for function in reversed(functions):
            self.unit.name(function)
        for constant in self.unit.constants:
            self.unit.name(constant)

    def blocks(self) -> list[str]:
        """Returns the records, the globals and the functions, of which the entry is last."""
        unit, dialect = self.unit, self._file.dialect
        self._define_all(unit)
        variables = [
            *(dialect.global_variable(unit.types.name(one.type), unit.name(one)) for one in unit.constants),
            *(dialect.global_variable(unit.type_of(one), unit.names.of(one, one.name)) for one in unit.globals),
            *dialect.announcements(list(self._called_early)),
        ]
        records = map(dialect.record_class, unit.types.record_classes)
        return [*filter(None, [*records, "\n".join(variables)]), *self._definitions.values()]

    def _helper(self, function: Function) -> str:
        unit = DialectUnit(called_from(function), Ranges([]), self._file, is_support=True)
        self._define_all(unit)
        return unit.name(function)

    def _define_all(self, unit: DialectUnit) -> None:
        for function in unit.functions:  # No variable may hide one of them.
            unit.name(function)
        for at, function in enumerate(unit.functions):
            if (name := unit.name(function)) in self._begun:
                continue
            self._begun.add(name)
            body = Body(unit, function)
            if any(calls_in(earlier.body, function) for earlier in unit.functions[:at]):
                self._called_early[body.head()] = None
            constants = unit.constants if function is unit.functions[-1] else []
            lines = [*(body.constant(one, literal_tree(one.read(), one.type)) for one in constants), *body.lines()]
            self._definitions[name] = "\n".join([*comment_on(function), f"{body.head()} {{", *indented(lines), "}"])
