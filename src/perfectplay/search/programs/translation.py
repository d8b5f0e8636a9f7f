"""A search as a typed function of a case's arguments."""

import ast
from collections.abc import Sequence
from functools import cache

from perfectplay.compiler.analysis.set_order import require_no_set_order
from perfectplay.compiler.builders import convert, present
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.frontend.translator import Translator, translate_function
from perfectplay.compiler.queries import mentions_of
from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.tree import Expression, Function, Program
from perfectplay.compiler.types import STR, MoveOf, Type, Untranslatable
from perfectplay.model.move import Move
from perfectplay.search.programs.driver import ENTRY, Driver
from perfectplay.search.programs.plan import Plan, Question
from perfectplay.search.programs.solvers.gains import INFINITE

SOLVER = "the solver"
"""The name of the file that a search's own functions seem to come from."""
_OWN_FUNCTIONS = (
    "mex",
    "numbered",
    "solve_backwards",
    "forced_result",
    "margin_backwards",
    "best_totals",
    "able_to_idle",
    "lowered",
)
"""The solvers' functions that are clearer by themselves than inlined."""
_GLUE = ("game", "start", "first", "drawn", "state", "final", "move", "after")
"""The variables of those functions that only hand values on."""
_IN_ORDER = ("legal_moves", "moves_of", "parts_of", "all_advice", "line_from", "value_and_move")
"""The solvers' functions whose result shows the order of the moves."""


def typed_search(question: Question, plan: Plan, types: Sequence[Type]) -> Program:
    """Translates a search for arguments of these types. Raises Untranslatable for rules that only Python can run."""
    rules, driver = question.rules, Driver(question, plan)
    if rules.global_state or rules.memos:
        raise Untranslatable("the rules keep something in a global")
    statements = [one for one in driver.statements() if getattr(one, "name", "") != "table"]
    scope = {name: hook.function for name, hook in rules.hooks.items()} | {
        "__name__": __name__,
        "Move": Move,
        "table": cache,
    }
    entry = function_from(ast.unparse(ast.Module(statements, [])), ENTRY, SOLVER, scope)
    translator = Translator(is_wide=question.is_exported, keeps_names="name" in driver.reads)
    translator.answers = {
        hook.definition for name, hook in rules.hooks.items() if name == "answer" and question.is_exported
    }
    adapters = {"moves_of": _as_move} | ({"parts_of": _as_part} if "parts" in rules.hooks else {})
    translator.to_yield = {
        entry.__globals__[name]: each for name, each in adapters.items() if name in entry.__globals__
    }
    program = translate_function(entry, *types, translator=translator)
    own = [one.function for one in translator.calls.instances if one.source.file == SOLVER]
    require_no_set_order(program, trusted=[one for one in own if _name_of(one) not in _IN_ORDER])
    _mark_for_inlining(program, own, {hook.definition.__name__ for hook in rules.hooks.values()})
    for function in own if plan.iterates else ():
        function.may_repeat = function.is_cached
        for parameter in function.parameters:
            parameter.is_ghost = parameter.name == "has_scored"
    return program


def _as_move(site: Site, value: Expression) -> Expression:
    value = present(value)
    return convert(value, MoveOf(value.type.state)) if isinstance(value.type, MoveOf) else site.call(Move, value)


def _as_part(site: Site, value: Expression) -> Expression:
    return present(value)


def _name_of(function: Function) -> str:
    return function.definition.__name__ if function.definition else function.name


def _mark_for_inlining(program: Program, own: list[Function], hooks: set[str]) -> None:
    """Marks the solver's glue and the hooks, and the user's helpers that take a sequence, which may be a state."""
    for function in program.functions:
        function.name = _name_of(function)
        if function not in own:
            takes_a_sequence = any(one.type == STR or one.type.inner for one in function.parameters)
            function.is_inlined = function.name in hooks or (takes_a_sequence and not function.is_library)
            continue
        function.is_inlined = function.name not in _OWN_FUNCTIONS
        function.is_library, function.is_total = function.name == "solved_positions", function.name == "mex"
        function.is_mex = function.name == "mex"
        function.explores = function.name in ("forced_result", "margin_backwards")
        function.peak = 2 * INFINITE if function.name == "best_totals" else None
        for variable in mentions_of(function):
            variable.is_temporary |= function.is_inlined or variable.name in _GLUE
    program.functions[0].is_inlined = True
