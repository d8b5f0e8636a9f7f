"""The main function of an exported program, which reads a layout and prints the judge's lines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from perfectplay.compiler import tree
from perfectplay.compiler.builders import convert, counting, literal, local, operation
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.intervals import Range, anything
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import BOOL, INT, NONE, STR, Slot, TupleOf, Type
from perfectplay.compiler.value_types import type_as_read, type_of_annotation
from perfectplay.exporting.problem import Problem
from perfectplay.model.domain import HUGE
from perfectplay.model.layout import OWN_LENGTH, Item, Quantity
from perfectplay.shapes.grid import GridShape

MOST_CASES = 10**9
"""More cases than any file holds, for a count with no limit."""
Line = Callable[[list[Expression]], Expression]
"""A function that makes the code for a case's line of output, from the arguments that are read."""


def input_types(problem: Problem) -> list[Type]:
    """Returns the type in which each argument is read."""
    return [type_as_read(type_of_annotation(argument.shape.plain_type)) for argument in problem.arguments]


def main_function(problem: Problem, types: Sequence[Type], line: Line) -> Function:
    layout, reader = problem.layout_of_a_run, _Reader(problem, types)
    head, body = list(reader.reads(layout.head)), list[Statement](reader.reads(layout.body))
    case = Variable("test", Slot(INT))
    first, *later = map(literal, problem.output_format.prefix.split("{case}"))
    prefix = [first, *(piece for text in later for piece in (primitive("decimal", STR, local(case)), text))]
    answer = line([local(reader.variables[argument.name]) for argument in problem.arguments])
    body.append(tree.Write(primitive("concat", STR, *prefix, answer)))
    if layout.counted:
        loop: list[Statement] = [counting(case, 1, operation("add", reader.count, 1), body)]
    else:
        body.insert(0, tree.Assign(case, operation("add", case, 1)))
        has_input = primitive("has_input", BOOL, *map(literal, layout.closing))
        loop = [tree.Assign(case, literal(0)), tree.While(has_input, body, runs_once=not layout.has_many_cases)]
    return Function("main", [], [*head, *loop], Slot(NONE))


class _Reader:
    def __init__(self, problem: Problem, types: Sequence[Type]) -> None:
        self._problem = problem
        self._types: Mapping[str, Type] = dict(zip((one.name for one in problem.arguments), types, strict=True))
        self.variables: dict[str, Variable] = {}
        self.count = Variable("tests", Slot(INT))

    def reads(self, items: Sequence[Item]) -> Iterator[tree.Read]:
        """Yields one Read for each run of single values, for each sequence, and for each group of columns."""
        for _, group in groupby(items, key=lambda item: item.columns or (item.lengths and id(item))):
            run = list(group)
            lengths = list(map(self._length, run[0].lengths))
            yield tree.Read(tuple(one for item in run for one in self._inputs(item)), lengths)

    def _inputs(self, item: Item) -> list[tree.Input]:
        if item.counts_cases:
            return [tree.Input(self.count, Range(0, min(self._problem.limits.cases.high, MOST_CASES)))]
        if item.words:
            kind: Type = TupleOf(STR) if item.lengths else STR
            return [tree.Input(Variable("word", Slot(kind)), anything(kind)) for _ in item.words]
        kind = self._types.get(item.name) or type_as_read(type_of_annotation(item.shape.plain_type))
        variable = self.variables[item.name] = Variable(item.name, Slot(kind))
        has_row_lengths = len(item.lengths) > 1 and item.lengths[1] is not OWN_LENGTH
        is_rectangular = has_row_lengths or isinstance(item.shape, GridShape)
        return [tree.Input(variable, self._range(item, kind), is_rectangular, item.shape.is_a_tree)]

    def _range(self, item: Item, kind: Type) -> Range:
        if item.is_argument:
            return self._problem.ranges[item.name]
        domain = self._problem.cases.space.loosest.get(item.name)
        is_limited = domain and item.name in self._problem.limits.subjects
        return (
            Range(*domain.numbers) if domain and is_limited else Range(-HUGE, HUGE) if kind == INT else anything(kind)
        )

    def _length(self, length: Quantity) -> Expression:
        if length is OWN_LENGTH:
            return literal(None)
        names = sorted(length.names & self.variables.keys())
        source = f"def length({', '.join(names)}): return {length.text}"
        function = function_from(source, "length", "LAYOUT", self._problem.held)
        operands: list[Expression] = [local(self.variables[name]) for name in names]
        program = translate_function(function, *(operand.type for operand in operands))
        for one in program.functions:
            one.is_inlined = True
        return convert(tree.Call(program.functions[0].result.type, program.functions[0], operands), INT)
