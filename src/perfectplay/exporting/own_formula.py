"""A program from the formula that a rules file has."""

from collections.abc import Sequence

from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.set_order import require_no_set_order
from perfectplay.compiler.backends.names import Names, python_spelling
from perfectplay.compiler.backends.native.cpp import CppProgram
from perfectplay.compiler.builders import local
from perfectplay.compiler.frontend.assembly import call, constant_of, typed_function
from perfectplay.compiler.frontend.rules import type_of_argument
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.standalone import has_recursion, names_in, standalone_source
from perfectplay.compiler.tree import Function, Variable
from perfectplay.compiler.types import INT, INTEGERS, STR, Slot, TupleOf, Type, Untranslatable
from perfectplay.exporting.from_formula import SOLVE, in_judges_words, plain_cpp
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.reading import OWN_NAMES, PythonMain
from perfectplay.exporting.runtime import RuntimeAdapter, overflow_in
from perfectplay.exporting.search.solvers import spelt
from perfectplay.exporting.submission import Submission, python_file
from perfectplay.model.hook import Hook

_NUMBER: Type = INT


def own_program(problem: Problem, hook: Hook, known_by: str) -> Submission:
    cpp, why_not, overflow = None, "", ""
    try:
        cpp, overflow = _own_cpp(problem, hook)
    except Untranslatable as error:
        why_not = f"The formula has no C++: {error}."
    words = "the function `formula` of the rules, as it stands below."
    return Submission("own formula", words, known_by, cpp, _own_python(problem, hook), why_not, overflow=overflow)


def _own_cpp(problem: Problem, hook: Hook) -> tuple[str, str]:
    """Returns the formula's C++, and a reason if its integers are not known to be wide enough."""
    try:
        return plain_cpp(problem, _own_function(problem, hook)), ""
    except Untranslatable:
        return _on_runtime(problem, hook)


def _on_runtime(problem: Problem, hook: Hook) -> tuple[str, str]:
    """Writes the formula on the native runtime, which has sets, dicts, recursion and the like."""
    types = {name: type_of_argument(problem.rules, problem.held, name) for name in _names_taken(problem, hook)}
    typed = translate_function(hook.function, *types.values(), keywords=hook.keywords)
    require_no_set_order(typed)
    program, entry = CppProgram(typed), typed.functions[0]
    runtime = RuntimeAdapter(problem, typed, program, {})
    value = f"{program.name(entry)}({', '.join(map(runtime.value, types, types.values()))})"
    if entry.result.type in INTEGERS and not problem.rules.has_free_answers:
        value = f"{value} != 0" if problem.rules.asks_winner else f"Int({value})"
    overflow = overflow_in(lambda: Ranges.of_call(entry, [problem.ranges[name] for name in types], typed.functions))
    return runtime.file([], runtime.solve(value), "The formula"), overflow


def _own_function(problem: Problem, hook: Hook) -> Function:
    variables = {one.name: Variable(one.name, Slot(one.shape.fold(_NUMBER, STR, TupleOf))) for one in problem.arguments}
    operands = [
        local(variables[name]) if name in variables else constant_of(problem.held[name])
        for name in _names_taken(problem, hook)
    ]
    keywords = hook.keywords
    formula = typed_function(hook.function, *(operand.type for operand in operands), keywords=keywords)
    in_order = dict(zip([*list(hook.parameters)[: len(operands) - len(keywords)], *keywords], operands, strict=True))
    if [parameter.name for parameter in formula.parameters] != list(in_order):
        raise Untranslatable("it takes other arguments than the game's")
    return in_judges_words(problem, list(variables.values()), call(formula, *operands))


def _names_taken(problem: Problem, hook: Hook) -> list[str]:
    return [*(argument.name for argument in problem.rules.inputs), *hook.keywords]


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
    lines.append(f"return spelt({answer}, {problem.output_format.for_winners!a})")
    wrapper = "\n    ".join([f"def {solve}({', '.join(read.values())}):", *lines])
    main = PythonMain(problem, names.inner(), solve).blocks(recurses=has_recursion(source))
    return python_file(imports, [source, *quoted([spelt]).definitions.values(), wrapper, *main])
