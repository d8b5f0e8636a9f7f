"""A program from the formula that a rules file has."""

from perfectplay.compiler.analysis.set_order import require_no_set_order
from perfectplay.compiler.frontend.translator import Translator, translate_function
from perfectplay.compiler.passes.order import optimise
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.syntax.standalone import has_recursion, standalone_source
from perfectplay.compiler.types import Untranslatable
from perfectplay.exporting.main_function import input_types
from perfectplay.exporting.printing import refused, with_braces
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.submission import Sources, Submission
from perfectplay.exporting.whole_program import python_around, typed_main
from perfectplay.model.hook import Hook


def own_program(problem: Problem, hook: Hook, known_by: str) -> Submission:
    try:
        sources = _translated(problem, hook)
    except Untranslatable as error:
        sources = refused(problem, error)
    sources = sources.with_python(_own_python(problem, hook))
    if (contest := problem.contest) and hook.function is contest.formula:
        return Submission("own formula", contest.rule, known_by, sources, why=contest.why)
    return Submission("own formula", "the function `formula` of the rules, as it stands below.", known_by, sources)


def _translated(problem: Problem, hook: Hook) -> Sources:
    names = [f"argument{at}" for at in range(len(problem.arguments))]
    source = f"def solve({', '.join(names)}): return formula({_operands(problem, hook, names)})"
    solve = function_from(source, "solve", hook.file, {"formula": hook.function})
    translator = Translator(is_wide=True)
    if problem.rules.has_free_answers:
        translator.answers = {hook.definition, hook.scope.get("answer", hook.definition)}
    program = translate_function(solve, *input_types(problem), translator=translator)
    require_no_set_order(program)
    for function in program.functions[:2]:
        function.is_inlined = True
    main = typed_main(problem, program.functions[0])
    has_a_table = any(function.is_cached for function in program.functions)
    if has_a_table:
        optimise(main)
    return with_braces(problem, main, is_optimised=has_a_table)


def _operands(problem: Problem, hook: Hook, read: list[str]) -> str:
    """Writes what the formula is called with, given an expression for each argument that is read."""
    values = {name: repr(value) for name, value in problem.held.items()}
    values |= dict(zip((one.name for one in problem.arguments), read, strict=True))
    inputs = [values[name] for name in problem.rules.inputs_of(hook)]
    return ", ".join([*inputs, *(f"{name}={values[name]}" for name in hook.keywords)])


def _own_python(problem: Problem, hook: Hook) -> str | None:
    source = standalone_source(hook)
    if hook.function.__module__.startswith("perfectplay.games"):
        imports, definitions = quoted([hook.function])
        source = "\n\n\n".join(filter(None, ["\n".join(imports), *definitions.values()]))
    if source is None:
        return None
    operands = _operands(problem, hook, [f"arguments[{at}]" for at in range(len(problem.arguments))])
    answer = f"{hook.function.__name__}({operands})"
    if not problem.rules.has_free_answers:
        conversion = "bool" if problem.rules.asks_winner else "int"
        answer = f"(lambda it: it if isinstance(it, str) else {conversion}(it))({answer})"
    return python_around(problem, [source], answer, has_recursion(source))
