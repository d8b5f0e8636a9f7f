"""A program from a formula's typed function."""

from dataclasses import replace

from perfectplay.compiler.frontend.assembly import call
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.queries import calls_in
from perfectplay.compiler.tree import Expression, Function
from perfectplay.compiler.types import STR, Untranslatable
from perfectplay.exporting.main_function import main_function
from perfectplay.exporting.printing import in_python, refused, with_braces
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.spelling import Spelling
from perfectplay.exporting.submission import Submission
from perfectplay.synthesis.formula import Formula, variables_for


def found_program(problem: Problem, formula: Formula, words: str, known_by: str) -> Submission:
    say = {winner: problem.output_format.spelled(winner) for winner in formula.winners}
    function = formula.function("solve", variables_for(problem.arguments), say)
    main = _main_for(problem, replace(function, body=[], is_external=True))
    for found in calls_in(main.body):  # The formula's Python is that of `guess`, which no pass has changed.
        found.function = function if found.function.is_external else found.function
    python = in_python(problem, main, keeps_tuples=False)
    try:
        sources = with_braces(problem, _main_for(problem, function), is_optimised=False)
    except Untranslatable as error:
        sources = refused(problem, error)
    return Submission(formula.method, words, known_by, sources.with_python(python))


def _main_for(problem: Problem, solve: Function) -> Function:
    spelling = Spelling(problem.rules, problem.output_format.for_winners)

    def line(arguments: list[Expression]) -> Expression:
        answer = call(solve, *arguments)
        return answer if answer.type == STR else spelling.of(answer)

    return lowered(main_function(problem, [parameter.type for parameter in solve.parameters], line))
