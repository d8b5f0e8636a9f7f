"""A whole program from a Python function that answers one case: translated where that can be, and else as it stands."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.names import Names, python_spelling
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.standalone import names_in
from perfectplay.compiler.tree import Function, Variable
from perfectplay.compiler.types import STR, Slot
from perfectplay.exporting.main_function import input_types, main_function
from perfectplay.exporting.printing import in_python
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.spelling import Spelling, spelt


def typed_main(problem: Problem, solve: Function) -> Function:
    """Returns the lowered program around a translated function of the arguments that are read."""
    solve = Spelling(problem.rules, problem.output_format.for_winners).returning_text(solve)
    return lowered(main_function(problem, input_types(problem), lambda arguments: tree.Call(STR, solve, arguments)))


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
    return in_python(problem, main, True, [*blocks, helper, wrapper], list(names.taken), recurses)
