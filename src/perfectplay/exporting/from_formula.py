"""A program from a formula's typed function."""

from perfectplay.compiler.backends.readable.cpp import READING, WRITING, CppSource
from perfectplay.compiler.backends.readable.python import PythonSource
from perfectplay.compiler.builders import choice, literal, local, record, truth
from perfectplay.compiler.frontend.assembly import call
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Assign, Expression, Field, Function, Return, Variable
from perfectplay.compiler.types import BOOL, INTEGERS, STR, Record, Slot, Untranslatable
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.reading import OWN_NAMES, CppMain, PythonMain
from perfectplay.exporting.submission import Submission, python_file
from perfectplay.synthesis.formula import Formula, variables_for

SOLVE = "solve"


def found_program(problem: Problem, formula: Formula, words: str, known_by: str) -> Submission:
    say = {winner: problem.output_format.spelled(winner) for winner in formula.winners}
    function = formula.function(SOLVE, variables_for(problem.arguments), say)
    if isinstance(function.result.type, Record) and STR in function.result.type.fields:
        function.name = "formula"
        function = in_judges_words(problem, function.parameters, call(function, *map(local, function.parameters)))
    source = PythonSource(function, OWN_NAMES)
    main = PythonMain(problem, source.names.inner(), source.name(function)).blocks(_parts_of(function))
    python = python_file(source.imports, [*source.definitions, *main])
    try:
        return Submission(formula.method, words, known_by, plain_cpp(problem, function), python)
    except Untranslatable as error:
        return Submission(formula.method, words, known_by, None, python, f"The formula has no C++: {error}.")


def plain_cpp(problem: Problem, function: Function) -> str:
    source = CppSource(function, [problem.ranges[one.name] for one in problem.arguments], taken=OWN_NAMES)
    definitions = source.definitions()
    main = CppMain(problem, source.unit.names.inner(), source.unit.name(function)).blocks(_parts_of(function))
    streams = [READING] if function.result.type == STR else [WRITING, READING]
    return source.file([*definitions, *main], streams if source.is_wide else [])


def _parts_of(function: Function) -> int:
    return len(function.result.type.fields) if isinstance(function.result.type, Record) else 0


def in_judges_words(problem: Problem, parameters: list[Variable], value: Expression) -> Function:
    if value.type != STR and not isinstance(value.type, Record):
        result = _said(problem, value)
        return Function(SOLVE, parameters, [Return(result)], Slot(result.type))
    answer = Variable("answer", Slot(value.type))
    result = _said(problem, local(answer))
    return Function(SOLVE, parameters, [Assign(answer, value), Return(result)], Slot(result.type))


def _said(problem: Problem, value: Expression) -> Expression:
    def word(winner: str) -> Expression:
        return literal(problem.output_format.spelled(winner))

    if isinstance(value.type, Record):
        return record([_said(problem, Field(kind, value, at)) for at, kind in enumerate(value.type.fields)])
    if value.type == STR:
        said = value
        for winner in problem.output_format.spellings:
            said = choice(primitive("equal", BOOL, value, literal(winner)), word(str(winner)), said)
        return said
    if value.type not in INTEGERS:
        raise Untranslatable(f"it returns {value.type}")
    if problem.rules.asks_winner or (problem.rules.has_free_answers and value.type == BOOL):
        return choice(truth(value), word("P1"), word("P2"))
    return value
