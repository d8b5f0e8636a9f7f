"""A whole program from a Python function that answers one case: translated where that can be, and else as it stands."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.names import Names, python_spelling
from perfectplay.compiler.backends.readable.cpp import CppSource
from perfectplay.compiler.backends.readable.cpp_unit import INT128
from perfectplay.compiler.backends.readable.python import PythonSource
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.passes.string_building import build_strings
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.standalone import names_in
from perfectplay.compiler.tree import Function, Variable, called_from
from perfectplay.compiler.types import STR, Slot
from perfectplay.exporting.main_function import input_types, main_function
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.spelling import Spelling, spelt
from perfectplay.search.programs.translation import SOLVER


def typed_main(problem: Problem, solve: Function) -> Function:
    """Returns the lowered program around a translated function of the arguments that are read."""
    solve = Spelling(problem.rules, problem.output_format.for_winners).returning_text(solve)
    return lowered(main_function(problem, input_types(problem), lambda arguments: tree.Call(STR, solve, arguments)))


def cpp_of(main: Function) -> tuple[str, str]:
    """Returns a program's C++, and a reason if its integers are not known to be wide enough."""
    for function in called_from(main):
        build_strings(function)
    source = CppSource(main)
    place = source.ranges.first_place_beyond(INT128)
    where = f" at {place}" if place and not place.startswith((SOLVER, "library.py")) else ""
    why_not = f"it stops where a number passes 128 bits, and the limits do not rule that out{where}"
    return source.program(), "" if place is None else why_not


def python_around(problem: Problem, blocks: Sequence[str], answer: str, recurses: bool) -> str:
    """Returns a program of these blocks. `answer` is an expression in their names and in the tuple `arguments`."""
    taken = names_in("\n".join(blocks))
    names = Names(python_spelling, [*taken, "arguments"])
    solve, spelling = names.of("solve", "solve"), names.of("spelt", "spelt")
    helper = quoted([spelt]).definitions["spelt"].replace("spelt(", f"{spelling}(")
    wrapper = f"def {solve}(*arguments):\n    return {spelling}({answer}, {problem.output_format.for_winners!a})"
    types = input_types(problem)
    external = Function(solve, [Variable("argument", Slot(kind)) for kind in types], result=Slot(STR), is_external=True)
    main = lowered(main_function(problem, types, lambda arguments: tree.Call(STR, external, arguments)))
    return PythonSource(main, names.taken, keeps_tuples=True).program([*blocks, helper, wrapper], recurses)
