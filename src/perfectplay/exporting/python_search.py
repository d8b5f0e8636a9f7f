"""A search in Python on the rules as they were written, for those that cannot be translated."""

import ast

from perfectplay.compiler.frontend.rules import SEARCH_HOOKS
from perfectplay.compiler.syntax.portable import portable_source
from perfectplay.compiler.syntax.standalone import standalone_source
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.whole_program import python_around
from perfectplay.search.programs.driver import ENTRY, Driver
from perfectplay.search.programs.plan import Plan

_HOOKS = ("start", "answer", *SEARCH_HOOKS)
_MOVE = """class Move:
    def __init__(self, state, gain=0, name=None, again=False):
        self.state, self.gain, self.name, self.again = state, gain, name, again"""


def python_search(problem: Problem, plan: Plan) -> str | None:
    """Returns a search on the rules as they were written, or None if they need more than the standard library."""
    rules = problem.rules
    hooks = [hook for name, hook in rules.hooks.items() if name in _HOOKS or (name == "valid" and rules.global_state)]
    found = [hook for hook in hooks if hook.name == "parts" and plan.has_hidden_parts]  # It has a source of its own.
    sources = [
        standalone_source(*(one for one in hooks if one not in found), has_move=True),
        *map(standalone_source, found),
    ]
    if None in sources:
        return None
    solver = ast.parse(f"def make_solver(): return {ENTRY}").body[0]  # Its names stay apart from the user's.
    assert isinstance(solver, ast.FunctionDef)
    solver.body[:0] = Driver(problem.question, plan).statements()
    blocks = [_MOVE, *filter(None, sources), portable_source(solver), f"{ENTRY} = make_solver()"]
    return python_around(problem, blocks, f"{ENTRY}(*arguments)", recurses=True)
