"""A search in C++: the translated rules, on the same headers as native search."""

from collections.abc import Iterator
from pathlib import Path

from perfectplay.emit.cpp_body import indented
from perfectplay.emit.readable.cpp import with_aliases
from perfectplay.emit.readable.cpp_values import escaped
from perfectplay.emit.readable.names import Names, cpp_spelling
from perfectplay.emit.words import Misfit, writer
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.reading import OWN_NAMES, CppMain
from perfectplay.exporting.search.plan import Plan
from perfectplay.exporting.search.shaking import shaken
from perfectplay.ir.congruence import moduli_of
from perfectplay.ir.making import known_int
from perfectplay.ir.primitives import is_primitive
from perfectplay.ir.translate.rules import translate_rules
from perfectplay.ir.tree import Constant, Expression, called_from, walk
from perfectplay.ir.types import STR, TupleOf, Type, Untranslatable
from perfectplay.ir.values import fits_a_word, type_of_annotation
from perfectplay.model.game import Game
from perfectplay.model.rules import Argument
from perfectplay.search.native.source import INCLUDED, METHODS, program_of, rules_struct

HERE = Path(__file__).parent


class CppSearch:
    """Raises Untranslatable for rules that have no C++."""

    def __init__(self, problem: Problem, plan: Plan) -> None:
        rules = problem.rules
        if rules.leftovers:
            raise Untranslatable("`start` or `valid` may leave something in a global")
        if not all(fits_a_word(problem.range_of(one).largest) for one in problem.arguments):
            raise Untranslatable("the limits go past 64 bits")
        self._problem, self._plan, self._rules = problem, plan, rules
        self._typed = typed = translate_rules(rules, cases=[problem.held], with_start=True)
        self._program = program_of(typed)
        self._names = Names(cpp_spelling)
        self._is_record = len(rules.fields) > 1
        self._fields = list(typed.state.inner if self._is_record else [typed.state])
        self.moduli = moduli_of(typed) if self._is_record else {}
        self.sliced = self._sliced_fields()

    @property
    def text(self) -> str:
        header, method = METHODS[self._plan.kind]
        game = Game(self._rules, dict.fromkeys(self._rules.arguments))
        lines = [*rules_struct(game, self._typed, self._program, "Game"), "", *self._shrunk(), ""]
        lines += [f"static {method} method;", "", *self._solve()]
        own = "\n".join(["namespace pp {", "", self._program.text_without_reader, *lines, "", "}  // namespace pp"])
        names = Names(cpp_spelling, [*OWN_NAMES, "pp", "Int", "List", "Rows", "Words"])
        main = CppMain(self._problem, names, "pp::solve").blocks(2 if self._rules.question == "both" else 0)
        outer = with_aliases("\n\n".join(main), "using Int = long long;", "std::vector<Int>")
        library = shaken([f"{header}.hpp", "judge.hpp"], (*INCLUDED, HERE), own)
        headers = "#include <iostream>\n#include <tuple>\n"
        return f"{headers}\n// Python's values and a table of positions.\n{library}\n\n// The rules.\n{own}\n\n{outer}"

    def _sliced_fields(self) -> list[int]:
        """A graph keeps copies of its states, and the table of a sum serves all its cases."""
        nodes = (node for function in called_from(self._typed.hooks["moves"]) for node in walk(*function.body))
        sliced = {node.type for node in nodes if isinstance(node, Expression) and is_primitive(node, "slice")}
        if self._plan.kind in ("graph", "grundy") or "canonical" in self._typed.hooks or self._plan.sorted_fields:
            return []
        sequences = [at for at, kind in enumerate(self._fields) if kind == STR or isinstance(kind, TupleOf)]
        return [at for at in sequences if self._fields[at] in sliced]

    def _field(self, state: str, at: int) -> str:
        return f"field<{at}>({state})" if self._is_record else state

    def _shrunk(self) -> Iterator[str]:
        """The rules, with keys and states that are smaller."""
        members = []
        keys = [self._field("state", at) for at in range(len(self._fields))]
        if self.moduli:
            reduced = [self._reduced(key, self.moduli.get(at, [])) for at, key in enumerate(keys)]
            value = f"State{{{', '.join(f'{{{one}}}' for one in reduced)}}}"
            members.append(f"static ALWAYS_INLINE State bound(const State& state, Int) {{ return {value}; }}")
        for at in self.sliced:
            keys[at] = f"as_ends({keys[at]}, {self._field('first_state', at)})"
        for at in self._plan.sorted_fields:
            keys[at] = f"sorted({keys[at]}, false)"
        if self.sliced or self._plan.sorted_fields:
            fields = ", ".join(f"Field<{at}, decltype({key})>" for at, key in enumerate(keys))
            value = f"Record<{fields}>{{{', '.join(f'{{{key}}}' for key in keys)}}}"
            members.append(f"static ALWAYS_INLINE auto canonical(const State& state, Int) {{ return {value}; }}")
        if self.moduli or self._plan.sorted_fields:
            members.append("static constexpr bool reduces = true;")
        if self.sliced:
            yield "static Game::State first_state;"
        yield from ["struct Rules : Game {", *indented(members), "};"] if members else ["using Rules = Game;"]

    def _reduced(self, field: str, moduli: list[Expression]) -> str:
        factors = dict.fromkeys(
            f"given().{self._program.name(one)}" if isinstance(one, Constant) else f"Int({known_int(one)})"
            for one in moduli
        )
        if not factors:
            return field
        product, *others = factors
        for factor in others:
            product = f"multiply({product}, {factor})"
        return f"modulo({field}, {product})"

    def _solve(self) -> list[str]:
        problem = self._problem
        parameters = [one for one in problem.arguments if one in self._rules.parameters]
        declared = ", ".join(f"const {_cpp_type(one)}& {self._name(one.name)}" for one in problem.arguments)
        tied = ", ".join(self._name(one.name) for one in parameters)
        result = {"winner": "const char*", "both": "std::tuple<Int, Int>", "length": "std::string"}
        kind = result.get(self._rules.question, "Int")
        body = [
            "if (is_new) {",
            *indented(["method.drop();", "swap_arenas();", "context()->given = boxed(Given{});"]),
            *indented([*self._constants(), "swap_arenas();", "is_new = false;"]),
            "}",
            f"Position<Rules> start{{{self._start()}, 1}};",
            *(["first_state = start.state, method.drop();"] if self.sliced else []),
            *self._answer(),
        ]
        lines = ["static bool is_new = true;  // The table is kept for as long as the game stays the same."]
        if parameters:
            lines.append(f"static std::tuple<{', '.join(map(_cpp_type, parameters))}> last_parameters;")
            lines.append(f"if (last_parameters != std::tie({tied})) last_parameters = std::tie({tied}), is_new = true;")
        lines += [f"{kind} answer;", "run_search(method, [&] {", *indented(body), "});", "return answer;"]
        return [f"{kind} solve({declared}) {{", *indented(lines), "}"]

    def _name(self, name: str) -> str:
        return self._names.of(name, f"{name}_given")

    def _value(self, name: str, kind: Type) -> str:
        if name in self._problem.held:
            return self._constant(self._problem.held[name], kind)
        return f"copied_in<{self._program.type_name(kind)}>({self._name(name)})"

    def _constant(self, value: object, kind: Type) -> str:
        words: list[int] = []
        try:
            writer(kind)(value, words)
        except Misfit:
            raise Untranslatable("a constant of the rules changes its type") from None
        if not all(map(fits_a_word, words)):
            raise Untranslatable("a constant of the rules goes past 64 bits")
        table = f"static const Int words[] = {{{', '.join(map(str, words or [0]))}}};"
        return f"[] {{ {table} WordReader reader{{words}}; return read<{self._program.type_name(kind)}>(reader); }}()"

    def _constants(self) -> Iterator[str]:
        for constant in self._typed.program.constants:
            name = self._typed.parameters.get(constant)
            value = self._value(name, constant.type) if name else self._constant(constant.read(), constant.type)
            yield f"given().{self._program.name(constant)} = {value};"

    def _start(self) -> str:
        inputs, start = self._rules.inputs, self._typed.hooks.get("start")
        if start:
            values = (self._value(one.name, taken.type) for one, taken in zip(inputs, start.parameters, strict=True))
            return f"{self._program.name(start)}({', '.join(values)})"
        fields = []
        for one, wanted in zip(inputs, self._fields, strict=True):
            kind = wanted if one.name in self._problem.held else type_of_annotation(one.shape.plain_type)
            fields.append(self._program.converted(self._value(one.name, kind), kind, wanted))
        return f"Game::State{{{', '.join(f'{{{field}}}' for field in fields)}}}" if self._is_record else fields[0]

    def _answer(self) -> list[str]:
        first, second, draw = (f'"{escaped(self._problem.words.spelled(one))}"' for one in ("P1", "P2", "draw"))
        if self._plan.kind == "grundy":
            return [f"answer = method.worth(start).value ? {first} : {second};"]
        points = "Points points = own_points(method, start);"
        return {
            "winner": [
                "Int value = method.worth(start).value;",
                f"answer = value > 0 ? {first} : value < 0 ? {second} : {draw};",
            ],
            "score": ["answer = method.worth(start).value;"],
            "moves": ["answer = winning_moves(method, start);"],
            "length": [
                "Worth worth = method.worth(start);",
                f"answer = worth.value ? std::to_string(worth.rank) : {draw};",
            ],
            "first": [points, "answer = points.first;"],
            "second": [points, "answer = points.second;"],
            "both": [points, "answer = {points.first, points.second};"],
        }[self._rules.question]


def _cpp_type(argument: Argument) -> str:
    name = "std::string" if argument.shape.textual else "long long"
    for _ in argument.shape.dimensions:
        name = f"std::vector<{name}>"
    return name
