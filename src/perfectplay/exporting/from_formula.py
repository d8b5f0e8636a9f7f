"""A program from a formula: one that was found, or the file's own."""

from collections.abc import Sequence

from perfectplay.emit.readable.cpp import READING, WRITING, CppSource
from perfectplay.emit.readable.names import Names, python_spelling
from perfectplay.emit.readable.python import PythonSource
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.program import Program, python_file
from perfectplay.exporting.reading import OWN_NAMES, CppMain, PythonMain
from perfectplay.exporting.search.solvers import spelt
from perfectplay.ir.making import choice, literal, local, record, truth
from perfectplay.ir.primitives import primitive
from perfectplay.ir.readable.assembly import call, constant_of, typed_function
from perfectplay.ir.readable.quoting import quoted
from perfectplay.ir.standalone import names_in, standalone_source
from perfectplay.ir.tree import Assign, Expression, Field, Function, Return, Variable
from perfectplay.ir.types import BOOL, INT, INTEGERS, STR, Record, Slot, TupleOf, Type, Untranslatable
from perfectplay.model.hook import Hook
from perfectplay.model.rules import Argument
from perfectplay.synthesis.formula import Formula, variables_for

SOLVE = "solve"


def found_program(problem: Problem, formula: Formula, words: str, known_by: str) -> Program:
    say = {winner: problem.words.spelled(winner) for winner in formula.winners}
    function = formula.function(SOLVE, variables_for(problem.arguments), say)
    if isinstance(function.result.type, Record) and STR in function.result.type.fields:
        function.name = "formula"
        function = _in_judges_words(problem, function.parameters, call(function, *map(local, function.parameters)))
    source = PythonSource(function, OWN_NAMES)
    main = PythonMain(problem, source.names.inner(), source.name(function)).blocks(_parts_of(function))
    python = python_file(source.imports, [*source.definitions, *main])
    return Program(formula.method, words, known_by, _cpp(problem, function), python)


def own_program(problem: Problem, hook: Hook, known_by: str) -> Program:
    cpp, why_not = None, ""
    try:
        cpp = _cpp(problem, _own_function(problem, hook))
    except Untranslatable as error:
        why_not = f"The formula has no C++: {error}."
    words = "the function `formula` of the rules, as it stands below."
    return Program("own formula", words, known_by, cpp, _own_python(problem, hook), why_not)


def _cpp(problem: Problem, function: Function) -> str:
    source = CppSource(function, list(map(problem.range_of, problem.arguments)), taken=OWN_NAMES)
    definitions = source.definitions()
    main = CppMain(problem, source.unit.names.inner(), source.unit.name(function)).blocks(_parts_of(function))
    streams = [READING] if function.result.type == STR else [WRITING, READING]
    return source.file([*definitions, *main], streams if source.is_wide else [])


def _parts_of(function: Function) -> int:
    return len(function.result.type.fields) if isinstance(function.result.type, Record) else 0


def _own_function(problem: Problem, hook: Hook) -> Function:
    variables = {one.name: Variable(one.name, Slot(_type_of(one))) for one in problem.arguments}
    operands = [
        local(variables[name]) if name in variables else constant_of(problem.held[name])
        for name in _names_taken(problem, hook)
    ]
    keywords = hook.keywords
    formula = typed_function(hook.function, *(operand.type for operand in operands), keywords=keywords)
    in_order = dict(zip([*list(hook.parameters)[: len(operands) - len(keywords)], *keywords], operands, strict=True))
    if [parameter.name for parameter in formula.parameters] != list(in_order):
        raise Untranslatable("it takes other arguments than the game's")
    return _in_judges_words(problem, list(variables.values()), call(formula, *operands))


def _names_taken(problem: Problem, hook: Hook) -> list[str]:
    return [*(argument.name for argument in problem.rules.inputs), *hook.keywords]


def _type_of(argument: Argument) -> Type:
    kind: Type = STR if argument.shape.textual else INT
    for _ in argument.shape.dimensions:
        kind = TupleOf(kind)
    return kind


def _in_judges_words(problem: Problem, parameters: list[Variable], value: Expression) -> Function:
    if value.type != STR and not isinstance(value.type, Record):
        result = _said(problem, value)
        return Function(SOLVE, parameters, [Return(result)], Slot(result.type))
    answer = Variable("answer", Slot(value.type))
    result = _said(problem, local(answer))
    return Function(SOLVE, parameters, [Assign(answer, value), Return(result)], Slot(result.type))


def _said(problem: Problem, value: Expression) -> Expression:
    def word(winner: str) -> Expression:
        return literal(problem.words.spelled(winner))

    if isinstance(value.type, Record):
        return record([_said(problem, Field(kind, value, at)) for at, kind in enumerate(value.type.fields)])
    if value.type == STR:
        said = value
        for winner in problem.words.words:
            said = choice(primitive("equal", BOOL, value, literal(winner)), word(str(winner)), said)
        return said
    if value.type not in INTEGERS:
        raise Untranslatable(f"it returns {value.type}")
    if problem.rules.asks_winner or (problem.rules.has_free_answers and value.type == BOOL):
        return choice(truth(value), word("P1"), word("P2"))
    return value


def _own_python(problem: Problem, hook: Hook) -> str | None:
    imports: Sequence[str] = ()
    source = standalone_source(hook)
    if hook.function.__module__.startswith("perfectplay.games"):
        imports, definitions = quoted([hook.function])
        source = "\n\n\n".join(definitions.values())
    if source is None:
        return None
    names = Names(python_spelling, [*OWN_NAMES, spelt.__name__, *names_in("\n".join([*imports, source]))])
    solve, inner = names.of(SOLVE, SOLVE), names.inner()
    read = {one.name: inner.of(one.name, one.name) for one in problem.arguments}
    values = {name: repr(value) for name, value in problem.held.items()} | read
    passed = [values[one.name] for one in problem.rules.inputs] + [f"{name}={values[name]}" for name in hook.keywords]
    answer = inner.of(("spare", "answer"), "answer")
    lines = [f"{answer} = {hook.function.__name__}({', '.join(passed)})"]
    if problem.rules.asks_winner:
        lines.append(f"{answer} = {answer} if isinstance({answer}, str) else bool({answer})")
    elif not problem.rules.has_free_answers:
        lines.append(f"{answer} = int({answer})")
    words = {winner: problem.words.spelled(winner) for winner in ("P1", "P2", "draw")}
    lines.append(f"return spelt({answer}, {words!a})")
    wrapper = "\n    ".join([f"def {solve}({', '.join(read.values())}):", *lines])
    main = PythonMain(problem, names.inner(), solve).blocks()
    return python_file(imports, [source, *quoted([spelt]).definitions.values(), wrapper, *main])
