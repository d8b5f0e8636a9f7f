"""Exported Python and the validator on the oldest Python that judges have. $PERFECTPLAY_OLD_PYTHON names a 3.8."""

import ast
import inspect
import os
import shutil
import subprocess

import pytest

from perfectplay.api.find import find_rules
from perfectplay.compiler.syntax.portable import portable_source
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.standalone import standalone_source
from perfectplay.exporting.own_formula import own_program
from perfectplay.exporting.package.validator import validator
from perfectplay.exporting.problem import problem_of
from perfectplay.exporting.python_search import python_search
from perfectplay.search.programs.plan import Plan
from perfectplay.synthesis.library import graphs, lists, numbers, operators, rows, strings, totals

RULES = r"""
from functools import cache
from perfectplay import Dag
FORMAT = 2
LAYOUT = "n m v / edges[m][2]"
LIMITS = {"n": (1, 9), "m": (0, 9), "v": (1, "n")}
@cache
def label(v): return f"{'a' if v % 2 else 'b'!r:>{v}}|{f'{v}'}|{v:02}" + f"{chr(10).join(['x', 'y'])}{{"
def moves(v: int, *, edges: Dag):
    table = {(v, *edge): edge[1] for edge in edges}
    return [table[(v, *edge)] for edge in edges if edge[0] == v and label(v)]
def valid(v, *, edges): return bool(label(v))
def formula(v, *, edges): return any(not formula(to, edges=edges) for to in moves(v, edges=edges))
"""
GIVEN = "3 2 2\n1 2\n2 3\n"


@pytest.fixture(params=["pypy3", os.environ.get("PERFECTPLAY_OLD_PYTHON", "python3.8")], ids=["PyPy", "3.8"])
def run(request, file):
    if not shutil.which(request.param):
        pytest.skip(f"it needs {request.param}")
    return lambda source: subprocess.run(
        [request.param, file(source, "a.py")], input=GIVEN, capture_output=True, text=True
    )


def test_rewriting_keeps_the_meaning():
    original, rewritten = {}, {}
    exec(RULES, original)
    exec(portable_source(ast.parse(RULES)), rewritten)
    assert [rewritten["label"](v) for v in range(1, 6)] == [original["label"](v) for v in range(1, 6)]


def test_the_users_own_code(run, file):
    rules = find_rules(file(RULES))
    problem = problem_of(rules)
    for source in (own_program(problem, problem.formula, "").sources.texts["python"], python_search(problem, Plan())):
        assert (ran := run(source)).stdout == "P1\n", ran.stderr
    ran = run(validator(rules, problem.layout, {}, standalone_source(rules.hooks["valid"])))
    assert ran.returncode == 42, ran.stderr


def test_the_functions_that_formulas_are_made_of(run):
    modules = (graphs, lists, numbers, operators, rows, strings, totals)
    functions = [one for module in modules for _, one in inspect.getmembers(module, inspect.isfunction)]
    imports, definitions = quoted(one for one in functions if one.__module__.startswith("perfectplay"))
    source = "\n".join([*imports, *definitions.values()])
    assert (ran := run(source)).returncode == 0, ran.stderr
    assert not [newer for newer in ("strict=", ".bit_count(", ".removeprefix(", ".removesuffix(") if newer in source]
