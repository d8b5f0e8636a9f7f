"""A game's search, made into a table by the passes, as native code."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from perfectplay.compiler import tree
from perfectplay.compiler.backends.native.whole_program import program_source, written
from perfectplay.compiler.builders import convert, field_of, literal, local, operation
from perfectplay.compiler.editing import each_statement, replace_expressions
from perfectplay.compiler.passes.order import TableKind, optimise
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import BOOL, INT, NONE, Record, Slot, Untranslatable
from perfectplay.model.rules import Rules
from perfectplay.search.programs.driver import may_iterate
from perfectplay.search.programs.plan import Plan, Question, Wanted
from perfectplay.search.programs.steady_fields import steady_fields
from perfectplay.search.programs.sums import field_of_parts
from perfectplay.search.programs.translation import typed_search
from perfectplay.search.tables.program import NativeProgram
from perfectplay.search.tables.signature import Assumption, key_of


class Table:
    """The program for one question. A `reader` takes the arguments that all cases share, and gives the others."""

    def __init__(
        self,
        rules: Rules,
        assumptions: Sequence[Assumption],
        wanted: Wanted,
        has_cycles: bool,
        reader: Function | None = None,
    ) -> None:
        self._assumptions, self._has_cycles, self._reader = assumptions, has_cycles, reader
        passed = tuple(one.name for one in assumptions)
        fixed = {one.name for one in reader.parameters} if reader else {*passed}
        self._fixed = [one for one in assumptions if one.name in fixed]
        self._question = Question(
            rules.without("canonical"),  # Search takes its result only as a key, and a table would play on from it.
            passed,
            held={name: None for name in rules.arguments if name not in passed},
            wanted=wanted,
            shares_a_game=bool(reader) and fixed >= {*rules.playing_parameters},
        )

    def compiled(self, compiler: list[str], is_over: Callable[[], bool]) -> NativeProgram:
        """Raises Untranslatable if the passes gain nothing over plain search, and TimeoutError once it `is_over`."""

        def poll() -> None:
            if is_over():
                raise TimeoutError

        plain = self._with_input(self._main(Plan(self._has_cycles)))
        key = key_of(tuple(self._assumptions)) + program_source(plain)
        return NativeProgram(compiler, key, partial(self._source, poll))

    def _source(self, poll: Callable[[], None]) -> str:
        rules, plan = self._question.rules, Plan(self._has_cycles)
        if self._has_cycles and may_iterate(rules):
            with suppress(Untranslatable):
                return self._optimised(plan._replace(iterates=True), poll)
        if self._has_cycles and (rules.scoring or "parts" in rules.hooks):
            raise Untranslatable("only Python finds out whether the game has a value at all")
        plain = lowered(self._main(Plan(), self._question._replace(is_exported=True)))
        if self._has_cycles:
            return self._optimised(plan._replace(steady_fields=steady_fields(rules, plain)), poll)
        return self._optimised(plan._replace(split_field=field_of_parts(rules, plain)), poll)

    def _optimised(self, plan: Plan, poll: Callable[[], None]) -> str:
        main = lowered(self._main(plan))
        report = optimise(main, poll=poll)
        if report.table == TableKind.HASHED and not report.has_cheaper_moves and plan.split_field is None:
            raise Untranslatable("the passes gain nothing")
        poll()
        return program_source(self._with_input(main))

    def _main(self, plan: Plan, question: Question | None = None) -> Function:
        """Returns a program in the form that the passes know, which reads its input."""
        question = question or self._question
        program = typed_search(question, plan, [one.type for one in self._assumptions])
        variables = {one.name: Variable(one.name, Slot(one.type)) for one in self._assumptions}

        def read(one: Assumption) -> Statement:
            other = variables.get(one.length)
            length = literal(None) if not other else local(other) if other.type == INT else operation("length", other)
            return tree.Read(
                (tree.Input(variables[one.name], one.bounds, one.is_rectangular, one.is_a_tree),), [length]
            )

        call = tree.Call(program.functions[0].result.type, program.functions[0], list(map(local, variables.values())))
        body = [
            *(read(one) for one in self._assumptions if one not in self._fixed),
            written(call, question.rules.has_free_answers),
        ]
        if self._reader:
            body = [tree.While(primitive("has_input", BOOL), body)]
        return Function("main", [], [*map(read, self._fixed), *body], Slot(NONE))

    def _with_input(self, main: Function) -> Function:
        """Makes a program take the fixed arguments from its caller, and the others from the reader."""
        reader, others = self._reader, [one for one in self._assumptions if one not in self._fixed]
        types = [one.type for one in (reader.parameters if reader else self._fixed)]
        fixed = Variable("fixed", Slot(Record(tuple(types))))
        case = Variable("case", Slot(reader.result.type if reader else NONE))
        names = [one.name for one in (reader.parameters if reader else self._fixed)]
        values = [field_of(local(fixed), names.index(one.name)) for one in self._fixed]
        values += [convert(field_of(local(case), at), one.type) for at, one in enumerate(others)]
        reads = [node for node in tree.walk(*main.body) if isinstance(node, tree.Read)]
        taken = {node.inputs[0].variable: value for node, value in zip(reads, values, strict=True)}

        def as_assignment(node: Statement) -> list[Statement] | None:
            return (
                [tree.Assign(one.variable, taken[one.variable]) for one in node.inputs]
                if isinstance(node, tree.Read)
                else None
            )

        def with_reading(node: Expression) -> Expression:
            if not reader or not is_primitive(node, "has_input"):
                return node
            reading = tree.Call(case.type, reader, [field_of(local(fixed), at) for at in range(len(types))])
            return operation("and", node, tree.Block(BOOL, [tree.Assign(case, reading), tree.Result(literal(True))]))

        main.parameters, main.body = [fixed], each_statement(main.body, as_assignment)
        replace_expressions(main.body, with_reading)
        return main
