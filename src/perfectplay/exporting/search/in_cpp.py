"""A search in C++: the translated rules, on the same headers as native search."""

from collections.abc import Iterator

from perfectplay.compiler.analysis.congruence import moduli_of
from perfectplay.compiler.analysis.games import GameRanges
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.native.cpp import CppProgram
from perfectplay.compiler.builders import known_int
from perfectplay.compiler.frontend.answer_hook import translate_answer
from perfectplay.compiler.frontend.rules import translate_rules, type_of_argument
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Constant, Expression, Local, called_from, walk
from perfectplay.compiler.types import STR, TupleOf, Type, Untranslatable
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.runtime import RuntimeAdapter, overflow_in
from perfectplay.exporting.search.plan import Plan
from perfectplay.model.game import Game
from perfectplay.search.native.source import METHODS, program_of, rules_struct

LARGEST_SCORE = 2**62
"""The largest score in a table, which keeps two bits of each entry for itself."""


class CppSearch:
    """Writes a search in C++. It raises Untranslatable for rules that have no C++."""

    def __init__(self, problem: Problem, plan: Plan) -> None:
        rules = problem.rules
        if rules.global_state:
            raise Untranslatable("`start` or `valid` may leave something in a global")
        self._problem, self._plan, self._rules = problem, plan, rules
        self._typed = typed = translate_rules(rules, cases=[problem.held], with_start=True)
        self._program = program_of(typed)
        self._runtime = RuntimeAdapter(problem, typed.program, self._program, typed.parameters)
        self._is_record = len(rules.fields) > 1
        self._fields = list(typed.state.inner if self._is_record else [typed.state])
        self.moduli = moduli_of(typed) if self._is_record else {}
        self.sliced = self._sliced_fields()
        self._typed_answer = translate_answer(rules, problem.held) if "answer" in rules.hooks else None

    @property
    def overflow(self) -> str:
        """Why 64 bits are not known to be enough, if they are not."""

        def analysed() -> Ranges:
            ranges = GameRanges(self._rules, self._typed, self._problem.ranges, self._typed_answer, self.moduli)
            if ranges.scores.peak >= LARGEST_SCORE:
                raise Untranslatable("a score may grow past that")
            return ranges

        return overflow_in(analysed)

    @property
    def text(self) -> str:
        header, method = METHODS[self._plan.algorithm]
        game = Game(self._rules, dict.fromkeys(self._rules.arguments))
        lines = [*rules_struct(game, self._typed, self._program, "Game"), "", *self._shrunk(), ""]
        lines += [f"static {method} method;", "", *self._searched(), ""]
        if "answer" in self._rules.hooks:
            before, call = self._own_answer()
        else:
            names = (argument.name for argument in self._rules.inputs)
            before, call = [], f"searched({', '.join(map(self._runtime.value, names, self._input_types))})"
        return self._runtime.file(
            [f"{header}.hpp"], [*lines, *before, *self._runtime.solve(call, "method")], "The rules"
        )

    def _sliced_fields(self) -> list[int]:
        """Returns the fields that can be keyed by their two ends, as slices of the first state's."""
        nodes = (node for function in called_from(self._typed.hooks["moves"]) for node in walk(*function.body))
        sliced = {node.type for node in nodes if isinstance(node, Expression) and is_primitive(node, "slice")}
        if self._plan.algorithm in ("graph", "grundy") or "canonical" in self._typed.hooks or self._plan.sorted_fields:
            return []
        sequences = [at for at, kind in enumerate(self._fields) if kind == STR or isinstance(kind, TupleOf)]
        return [at for at in sequences if self._fields[at] in sliced or self._is_passed_on(at)]

    def _is_passed_on(self, at: int) -> bool:
        """Whether `moves` copies this field unchanged into every next state."""
        moves = called_from(self._typed.hooks["moves"])[-2]
        records = (node for node in walk(*moves.body) if isinstance(node, Expression) and is_primitive(node, "record"))
        fields = [node.operands[at] for node in records if self._is_record and node.type == self._typed.state]
        return bool(fields) and all(isinstance(one, Local) and one.variable in moves.parameters for one in fields)

    def _field(self, state: str, at: int) -> str:
        return f"field<{at}>({state})" if self._is_record else state

    def _shrunk(self) -> Iterator[str]:
        """Writes the rules with smaller keys and states."""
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

    def _searched(self) -> list[str]:
        """Writes the function that gives the game's own answer, for inputs in the types of the rules."""
        names = [self._runtime.names.of(("typed", one.name), f"{one.name}_") for one in self._rules.inputs]
        kinds = map(self._program.type_name, self._input_types)
        declared = ", ".join(f"{kind} {name}" for kind, name in zip(kinds, names, strict=True))
        if not self._plan.items:
            lines = [f"Position<Rules> start{{{self._start(names)}, 1}};"]
            lines += ["first_state = start.state, method.drop();"] if self.sliced else []
            return [f"static auto searched({declared}) {{", *indented([*lines, *self._answer()]), "}"]
        lone = dict(zip((one.name for one in self._rules.inputs), names, strict=True))
        loop = f"for (Int at = 0; at < {lone[self._plan.items[0]]}.size; at++)"
        lone |= {name: f"slice({lone[name]}, at, at + 1)" for name in self._plan.items}
        lone |= dict.fromkeys(self._plan.lengths, "Int(1)")
        lines = ["Int total = 0;", f"{loop} total ^= method.worth({{{self._start(list(lone.values()))}, 1}}).value;"]
        return [f"static auto searched({declared}) {{", *indented([*lines, "return total != 0;"]), "}"]

    def _own_answer(self) -> tuple[list[str], str]:
        rules, keywords = self._rules, self._rules.hooks["answer"].keywords
        types = {name: type_of_argument(rules, self._problem.held, name) for name in rules.arguments}
        typed = self._typed_answer
        assert typed
        program = CppProgram(typed.program, declared=typed.stand_ins, beside=self._program)
        definitions = []
        for function in typed.stand_ins:
            kinds = [parameter.type for parameter in function.parameters]
            declared = ", ".join(f"{program.type_name(kind)} input{at}" for at, kind in enumerate(kinds))
            pairs = enumerate(zip(kinds, self._input_types, strict=True))
            value = f"searched({', '.join(program.converted(f'input{at}', *pair) for at, pair in pairs)})"
            if self._plan.algorithm == "grundy":
                value = f'{value} ? Str{{U"P1", 2}} : Str{{U"P2", 2}}'
            head = f"static inline {program.type_name(function.result.type)} {program.name(function)}({declared})"
            definitions.append(f"{head} {{ return {value}; }}")
        values = (self._runtime.value(name, types[name]) for name in (*(one.name for one in rules.inputs), *keywords))
        call = f"own::{program.name(typed.program.functions[0])}({', '.join(values)})"
        return ["namespace own {", "", program.text_without_reader, *definitions, "", "}", ""], call

    @property
    def _input_types(self) -> list[Type]:
        if start := self._typed.hooks.get("start"):
            return [parameter.type for parameter in start.parameters]
        return [type_of_argument(self._rules, self._problem.held, argument.name) for argument in self._rules.inputs]

    def _start(self, inputs: list[str]) -> str:
        if start := self._typed.hooks.get("start"):
            return f"{self._program.name(start)}({', '.join(inputs)})"
        fields = list(map(self._program.converted, inputs, self._input_types, self._fields))
        return f"Game::State{{{', '.join(f'{{{field}}}' for field in fields)}}}" if self._is_record else fields[0]

    def _answer(self) -> list[str]:
        if self._plan.algorithm == "grundy":
            return ["return method.worth(start).value != 0;"]
        value, points = "Int value = method.worth(start).value;", "Points points = own_points(method, start);"
        return {
            "winner": [value, 'return value > 0 ? Str{U"P1", 2} : value < 0 ? Str{U"P2", 2} : Str{U"draw", 4};'],
            "score": [value, "return value;"],
            "moves": ["return winning_moves(method, start);"],
            "length": [
                "Worth worth = method.worth(start);",
                'return worth.value ? any(worth.rank) : any(Str{U"draw", 4});',
            ],
            "first": [points, "return points.first;"],
            "second": [points, "return points.second;"],
            "both": [points, "return Record<Field<0, Int>, Field<1, Int>>{{points.first}, {points.second}};"],
        }[self._rules.without("answer").question]
