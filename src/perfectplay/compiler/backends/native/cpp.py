"""A typed program as C++, on the headers in `runtime/`."""

from collections.abc import Collection
from graphlib import TopologicalSorter
from pathlib import Path

from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.native.cpp_body import NativeBody, NativeUnit
from perfectplay.compiler.builders import local
from perfectplay.compiler.queries import may_complete
from perfectplay.compiler.tree import Call, Constant, Function, Program, Return, Variable
from perfectplay.compiler.types import NONE, Record, Type, Untranslatable

RUNTIME = Path(__file__).with_name("runtime")


class CppProgram:
    """The C++ of a typed program, for the namespace `pp`. It reads its constants from `given()`.

    `openers` are functions that only call a generator. They return the generator itself, so that its user can be
    compiled into its loops. The functions in `releasing` free all that they allocate.
    """

    def __init__(
        self,
        program: Program,
        openers: Collection[Function] = (),
        releasing: Collection[Function] = (),
    ) -> None:
        self._program = program
        self._unit: NativeUnit = NativeUnit(program)
        self._openers, self._releasing = openers, releasing
        self._structs: dict[Function, list[str]] = {}
        self._held: dict[Function, list[Function]] = {}
        self._heads: list[str] = []
        self._memos: list[str] = []
        self._definitions = [line for function in program.functions for line in ("", *self._definition(function))]

    def name(self, thing: Function | Constant) -> str:
        return self._unit.name(thing)

    def type_name(self, kind: Type) -> str:
        return self._unit.types.name(kind)

    def converted(self, value: str, given: Type, wanted: Type) -> str:
        return self._unit.types.converted(value, given, wanted)

    @property
    def text(self) -> str:
        given = self._given()
        in_order = TopologicalSorter(self._held).static_order()
        structs = [line for function in in_order for line in ("", *self._structs[function])]
        parts = [*self._unit.types.aliases, *self._unit.tables, "", *given, *structs, "", *self._heads]
        return "\n".join([*parts, *self._definitions, "", *self._reader(), ""])

    def _given(self) -> list[str]:
        members: list[Constant | Variable] = [*self._program.constants, *self._unit.globals]
        return [
            "struct Given {",
            *indented([*(f"{self.type_name(one.type)} {self._unit.name(one)};" for one in members), *self._memos]),
            "};",
            "",
            "static ALWAYS_INLINE Given& given() { return *(Given*)context()->given; }",
        ]

    def _reader(self) -> list[str]:
        constants = [(self.type_name(one.type), self._unit.name(one)) for one in self._program.constants]
        return [
            "static void read_given(WordReader& reader) {",
            *indented(["swap_arenas();", "context()->given = boxed(Given{});"]),
            *indented(f"given().{name} = read<{kind}>(reader);" for kind, name in constants),
            *indented(["swap_arenas();"]),
            "}",
        ]

    def _definition(self, function: Function) -> list[str]:
        body = NativeBody(self._unit, function)
        if function.is_generator:
            return self._generator(function, body)
        result = self.type_name(function.result.type)
        match function.body:
            case [Return(value=Call() as call)] if function in self._openers:
                result, lines = self.name(call.function), f"return {body.generator(call)};".split("\n")
            case _ if function in self._openers:
                raise Untranslatable(f"{function.name.removesuffix('_hook')} never gets as far as a state")
            case _:
                end = "return {};" if function.result.type == NONE and may_complete(function.body) else "fail();"
                lines = [*body.locals_of(None), *body.statements(function.body), end]
        if function in self._releasing:
            lines = [f"return releasing([&]() -> {result} {{", *indented(lines), "});"]
        if function.is_recursive:
            lines.insert(0, "recurse();")
        if function.is_cached:
            lines = self._cached(function, body, lines)
        head = f"static inline {result} {self.name(function)}({', '.join(map(body.declaration, function.parameters))})"
        self._heads.append(f"{head};")
        return [f"{head} {{", *indented(lines), "}"]

    def _cached(self, function: Function, body: NativeBody, lines: list[str]) -> list[str]:
        key = Record(tuple(parameter.type for parameter in function.parameters))
        memo, result = f"{self.name(function)}memo", self.type_name(function.result.type)
        self._memos.append(f"DictBody<{self.type_name(key)}, {result}> {memo};")
        arguments = self._unit.types.record(key, (body.value(local(one)) for one in function.parameters))
        return [f"return cached(given().{memo}, {arguments}, [&]() -> {result} {{", *indented(lines), "});"]

    def _generator(self, function: Function, body: NativeBody) -> list[str]:
        name, statements = self.name(function), body.statements(function.body)
        parameters = [f"{body.declaration(parameter)};" for parameter in function.parameters]
        members = ["int place;", *parameters, *body.locals_of(None), *body.cursors]
        inlining = "inline" if function.is_recursive else "ALWAYS_INLINE"
        resume = f"template <class Take> {inlining} bool resume(Take take);"
        self._structs[function] = [f"struct {name} {{", *indented([*members, resume]), "};"]
        self._held[function] = body.held_generators
        jumps = [f"case {number}: goto resume_{number};" for number in range(1, body.pauses + 1)]
        switch = ["switch (place) {", *indented(["case FINISHED: return false;", *jumps]), "}"]
        lines = [*switch, *statements, "return place = FINISHED, false;"]
        return [f"template <class Take> {inlining} bool {name}::resume(Take take) {{", *indented(lines), "}"]
