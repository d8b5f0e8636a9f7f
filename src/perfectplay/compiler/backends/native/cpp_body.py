"""The C++ for the statements and expressions of one function."""

import itertools
import re
from collections.abc import Sequence
from typing import cast

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.native.cpp_types import CppTypes
from perfectplay.compiler.builders import convert
from perfectplay.compiler.primitives import has_effects, is_primitive
from perfectplay.compiler.queries import assigned_by
from perfectplay.compiler.tree import Expression, Function, Node, Program, Statement, Variable, walk
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    NONE,
    STR,
    DequeOf,
    FrozenSetOf,
    Mutable,
    TupleOf,
    Untranslatable,
    holds,
)
from perfectplay.compiler.value_types import fits_a_word

_INFIX = {"and": "&&", "or": "||"}
_MEMBERS = {"range_start", "range_stop", "range_step", "move_state", "move_gain", "move_again"}
_KINDS = {"int": "INT", "float": "FLOAT", "str": "STR", "tuple": "TUPLE"}


def _spelling(name: str) -> str:
    return "_".join(re.findall("[A-Za-z][A-Za-z0-9]*", name)) or "unnamed"


class NativeUnit:
    """What the functions of one file share."""

    def __init__(self, program: Program) -> None:
        self.types = CppTypes()
        self.tables: list[str] = []
        """The declarations of tuples that the source spells out."""
        self.names = Names(_spelling, suffix="_")  # No keyword and no name of the runtime ends in that.
        for function in program.functions:
            self.name(function)
        self.globals = list({one: None for node in program.nodes() for one in assigned_by(node) if one.is_global})
        for constant in program.constants:
            self.name(constant)

    def name(self, thing: Function | tree.Constant | Variable) -> str:
        return self.names.of(thing, thing.name)


class NativeBody:
    def __init__(self, unit: NativeUnit, function: Function) -> None:
        self.unit, self.types, self.function = unit, unit.types, function
        self.cursors: list[str] = []
        """The declarations of the loop cursors that a generator keeps while it pauses."""
        self.held_generators: list[Function] = []
        self.pauses = 0
        self._names = unit.names.inner()
        self._homes = _homes(function)
        self._open_blocks = 0

    def declaration(self, variable: Variable) -> str:
        return f"{self.types.name(variable.type)} {self._name(variable)}"

    def locals_of(self, block: tree.Block | None) -> list[str]:
        own = [one for one, home in self._homes.items() if home is block and not one.is_global]
        own = [one for one in own if one not in self.function.parameters]
        return [f"{self.declaration(variable)}{{}};" for variable in own]

    def statements(self, body: Sequence[Statement]) -> list[str]:
        return [line for node in body for text in self._statement(node) for line in text.split("\n")]

    def generator(self, call: tree.Call) -> str:
        """Writes a generator itself, rather than an iterator that hides which it is."""
        return f"{self.unit.name(call.function)}{{{', '.join(['0', *map(self.value, call.operands)])}}}"

    def value(self, node: Expression) -> str:
        match node:
            case tree.Literal():
                is_empty = node.value is None and node.type != NONE
                return f"{self.types.name(node.type)}{{}}" if is_empty else _literal(node)
            case tree.Local():
                return self.types.converted(self._name(node.variable), node.variable.type, node.type)
            case tree.Constant():
                return f"given().{self.unit.name(node)}"
            case tree.Field():
                return f"field<{node.index}>({self.value(node.record)})"
            case tree.Convert():
                return self._table(node) or self.types.converted(self.value(node.operand), node.operand.type, node.type)
            case tree.Choice():
                return f"({self.value(node.condition)} ? {self.value(node.yes)} : {self.value(node.no)})"
            case tree.Call() if node.function.is_generator:
                return f"iterator<{self.types.name(node.type.inner[0])}>({self.generator(node)})"
            case tree.Call():
                return f"{self.unit.name(node.function)}({', '.join(map(self.value, node.operands))})"
            case tree.Primitive():
                return self._primitive(node)
        assert isinstance(node, tree.Block)
        self._open_blocks += 1
        lines = indented([*self.locals_of(node), *self.statements(node.body)])
        self._open_blocks -= 1
        return "\n".join([f"[&]() -> {self.types.name(node.type)} {{", *lines, "}()"])

    def _name(self, variable: Variable) -> str:
        return f"given().{self.unit.name(variable)}" if variable.is_global else self._names.of(variable, variable.name)

    def _inner(self, body: Sequence[Statement]) -> list[str]:
        return indented(self.statements(body))

    def _statement(self, node: Statement) -> list[str]:
        match node:
            case tree.Assign():
                return [f"{self._name(node.variable)} = {self.value(node.value)};"]
            case tree.Do():
                return [f"(void){self.value(node.value)};"]
            case tree.If():
                lines = [f"if ({self.value(node.condition)}) {{", *self._inner(node.yes)]
                return [*lines, *(["} else {", *self._inner(node.no)] if node.no else []), "}"]
            case tree.While():
                return [f"while (spend(), {self.value(node.condition)}) {{", *self._inner(node.body), "}"]
            case tree.For():
                return self._loop(node)
            case tree.Yield():
                return self._yield(node)
            case tree.Write():
                return [f"write_answer({self.value(node.value)});"]
            case tree.Return(value=None):
                return ["return place = FINISHED, false;" if self.function.is_generator else "return {};"]
            case tree.Result(value) | tree.Return(Expression() as value):
                return [f"return {self.value(value)};"]
        return ["break;" if isinstance(node, tree.Break) else "continue;"]

    def _loop(self, node: tree.For) -> list[str]:
        name, source = self._names.of(object(), "cursor"), node.source
        if isinstance(source, tree.Call) and source.function.is_generator and not source.function.is_recursive:
            kind, made = self.unit.name(source.function), self.generator(source)
            self.held_generators.append(source.function)
        elif isinstance(source.type, DequeOf):
            kind = f"Deque<{self.types.name(source.type)}>"
            made = f"{kind}{{{self.value(source)}}}"
        else:
            kind, made = self.types.name(source.type), self.value(source)
        is_kept = not self._open_blocks and any(isinstance(inner, tree.Yield) for inner in walk(*node.body))
        if is_kept:
            self.cursors.append(f"Cursor<{kind}> {name}{{}};")
        start = f"{'' if is_kept else 'auto '}{name} = cursor({made})"
        return [f"for ({start}; {name}.next({self._name(node.variable)});) {{", *self._inner(node.body), "}"]

    def _yield(self, node: tree.Yield) -> list[str]:
        self.pauses += 1
        pause = f"if (!take({self.value(node.value)})) return place = {self.pauses}, true;"
        if not has_effects(node.value) and any(map(allocates, walk(node.value))):  # Then nothing can still see it.
            pause = "\n".join(["{", *indented(["Arena before = mark();", *pause.split("\n"), "release(before);"]), "}"])
        return [pause, f"resume_{self.pauses}:;"]

    def _primitive(self, node: tree.Primitive) -> str:
        name, kind = node.name, self.types.name(node.type)
        if name == "is_kind":
            value, wanted = self.value(node.operands[0]), cast(tree.Literal, node.operands[1]).value
            return f"is_none({value})" if wanted == "None" else f"({value}.kind == Kind::{_KINDS[wanted]})"
        operands = [self.value(operand) for operand in node.operands]
        listed = ", ".join(operands)
        if name in _INFIX:
            return f"({operands[0]} {_INFIX[name]} {operands[1]})"
        if name in _MEMBERS:
            return f"{listed}.{name.partition('_')[2]}"
        match name:
            case "not":
                return f"(!{listed})"
            case "fail":
                return f"fail<{kind}>()"
            case "record":
                return self.types.record(node.type, operands)
            case "move":
                return f"{kind}{{{listed}}}"
            case "new_dict" | "new_cell":
                return f"blank({kind}{{}})"
            case "dict_of":
                return f"dict_of({', '.join([f'blank({kind}{{}})', *operands])})"
            case "blank":
                return f"{kind}{{}}"
            case "table":
                item = self.types.name(node.type.inner[0])
                return f"tabulated<{item}>(maximum({operands[1]}, Int(0)), [&](Int) {{ return {operands[0]}; }})"
            case "list_of" if is_primitive(node.operands[0], "repeat", "table", "concat"):
                return f"list_of_new({listed})"
            case "concat" | "frozenset":
                return f"{name}<{'Letter' if node.type == STR else self.types.name(node.type.inner[0])}>({listed})"
        return f"{name}({listed})"

    def _table(self, node: tree.Convert) -> str | None:
        """Writes a tuple of literals as a static table, or returns None for any other value."""
        if not isinstance(node.type, TupleOf) or not is_primitive(node.operand, "record") or not node.operand.operands:
            return None
        items = [convert(operand, node.type.item) for operand in node.operand.operands]
        if not all(
            isinstance(part, tree.Literal) or is_primitive(cast(Expression, part), "record") for part in walk(*items)
        ):
            return None
        name, kind = f"table{len(self.unit.tables)}", self.types.name(node.type.item)
        self.unit.tables.append(f"static const {kind} {name}[] = {{{', '.join(map(self.value, items))}}};")
        return f"Seq<{kind}>{{{name}, {len(items)}}}"


def _literal(node: tree.Literal) -> str:
    value = node.value
    if node.type == NONE:
        return "None{}"
    if node.type == BOOL:
        return "true" if value else "false"
    if node.type == FLOAT:
        return f"({value.hex().replace('inf', '__builtin_inf()')})"
    if node.type == STR:  # Anything but a plain letter goes by its number, so that no text can become code.
        letters = (one if one.isascii() and one.isalnum() else f'\\x{ord(one):x}" U"' for one in value)
        return f'Str{{U"{"".join(letters)}", {len(value)}}}'
    if not fits_a_word(value):
        raise Untranslatable("a number does not fit 64 bits")
    return "Int(INT64_MIN)" if value == -(2**63) else f"Int({value})"


def allocates(node: Node) -> bool:
    """Whether a node may allocate. A wrong guess costs a little time or memory, and nothing else."""
    if isinstance(node, tree.Call):
        return True
    if not isinstance(node, tree.Primitive | tree.Convert) or is_primitive(node, "record", "move", "item", "slice"):
        return False
    return node.type in (STR, ANY) or holds(node.type, (TupleOf, FrozenSetOf, Mutable))


def _homes(function: Function) -> dict[Variable, tree.Block | None]:
    """Maps each variable to the innermost block that holds all its uses."""
    paths: dict[Variable, tuple[tree.Block, ...]] = {}

    def visit(node: Node, path: tuple[tree.Block, ...]) -> None:
        if isinstance(node, tree.Local | tree.Assign | tree.For):
            pairs = zip(paths.get(node.variable, path), path, strict=False)
            paths[node.variable] = tuple(one for one, _ in itertools.takewhile(lambda pair: pair[0] is pair[1], pairs))
        for child in node.children():
            visit(child, (*path, node) if isinstance(node, tree.Block) else path)

    for statement in function.body:
        visit(statement, ())
    return {variable: path[-1] if path else None for variable, path in paths.items()}
