"""Search as a program, and whether the order within its states may be ignored."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from perfectplay.compiler.passes.order import Report, TableKind, optimise
from perfectplay.compiler.tree import Function
from perfectplay.compiler.types import Untranslatable
from perfectplay.exporting.main_function import input_types
from perfectplay.exporting.printing import in_python, refused, with_braces
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.python_search import python_search
from perfectplay.exporting.submission import Submission
from perfectplay.exporting.whole_program import typed_main
from perfectplay.model.budget import Budget
from perfectplay.model.confidence import Confidence
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.rules import SHORTCUTS, Case, Rules
from perfectplay.search.programs.driver import may_iterate
from perfectplay.search.programs.plan import Plan
from perfectplay.search.programs.steady_fields import steady_fields
from perfectplay.search.programs.sums import field_of_parts
from perfectplay.search.programs.translation import typed_search
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.shortcuts import Shortcuts

ORDERED_INPUTS = 2000
LEAST_POSITIONS = 1000
"""How many positions must bear out that the order of a field does not matter."""


def search_programs(problem: Problem, has_cycles: bool) -> Iterator[Submission]:
    """Yields searches of the rules as they stand, each with a kind of table that looks at fewer states."""
    plan = Plan(has_cycles)
    if not has_cycles:
        with suppress(Untranslatable):
            plan = plan._replace(split_field=field_of_parts(problem.rules, _main(problem, plan)))
    else:
        with suppress(Untranslatable):
            plan = plan._replace(steady_fields=steady_fields(problem.rules, _main(problem, Plan())))
    if has_cycles and may_iterate(problem.rules):
        iterating, _ = search_program(problem, plan._replace(iterates=True), TableKind.FILLED)
        if "cpp" in iterating.sources.texts and not iterating.sources.overflows:
            yield iterating
    yield from programs_for(problem, plan)


def programs_for(problem: Problem, plan: Plan) -> Iterator[Submission]:
    kind = TableKind.FILLED
    while True:
        program, used = search_program(problem, plan, kind)
        yield program
        if used == TableKind.HASHED:
            return
        kind = TableKind(used + 1)


def search_program(problem: Problem, plan: Plan, quickest: TableKind) -> tuple[Submission, TableKind]:
    fields = problem.rules.fields
    known_by = "complete search of the rules"
    if trusted := [name for name in SHORTCUTS if name in problem.rules.hooks]:
        known_by += f", with their {' and '.join(trusted)}, which is tested, not proved"
    if plan.sorted_fields:
        names = " and ".join(fields[at] for at in plan.sorted_fields)
        known_by += f", with {names} sorted; that the order does not matter is tested, not proved"
    if plan.has_hidden_parts:
        known_by = "complete search of each part; that the game is their sum is tested, not proved"
    python, report = None, Report(TableKind.HASHED)
    try:
        main = _main(problem, plan)
        report = optimise(main, quickest)
        optimised = in_python(problem, main, keeps_tuples=True)
        sources = with_braces(problem, main, is_optimised=True)
        is_exact = "cpp" in sources.texts and not sources.overflows  # The passes take it that it is.
        python = optimised if is_exact else None
    except Untranslatable as error:
        sources = refused(problem, error)
    program = Submission(
        "search",
        _in_words(problem.rules, plan),
        known_by,
        sources.with_python(python or python_search(problem, plan)),
        is_search=True,
        confidence=Confidence("tested" if trusted or plan.sorted_fields else "exhaustive"),
        steps=report.steps,
    )
    return program, report.table


def _main(problem: Problem, plan: Plan) -> Function:
    return typed_main(problem, typed_search(problem.question, plan, input_types(problem)).functions[0])


def _in_words(rules: Rules, plan: Plan) -> str:
    if plan.split_field is not None:
        field = rules.fields[plan.split_field]
        return f"Each item of {field} is a game of its own. It takes the xor of their Grundy values."
    if "parts" in rules.hooks:
        return "It finds the Grundy value of each part, and takes their xor."
    if plan.iterates:
        return "It fills a table. Positions that can come again start as draws, and are solved until none changes."
    if plan.has_cycles:
        return "It lists the positions that play can reach, and solves them from the endings back."
    return "It tries each move, and keeps the value of each position in a table."


def with_sorted_fields(problem: Problem, plan: Plan, example: Case, budget: Budget, seconds: float) -> Plan | None:
    """Adds to a plan the tuple fields whose order changed no tested value. Returns None if there are none."""
    rules = problem.rules
    if "canonical" in rules.hooks or not rules.asks_value:
        return None
    game = Game(rules, example)
    tuples = [at for at, field in enumerate(game.fields(game.start(example).state)) if isinstance(field, tuple)]
    chosen: tuple[int, ...] = ()
    for at in tuples:
        if _may_be_sorted(problem, (*chosen, at), budget, time.monotonic() + seconds / len(tuples)):
            chosen += (at,)
    return plan._replace(sorted_fields=chosen) if chosen else None


def _may_be_sorted(problem: Problem, places: tuple[int, ...], budget: Budget, deadline: float) -> bool:
    def canonical(*fields: Any) -> Any:
        key = tuple(tuple(sorted(field)) if at in places else field for at, field in enumerate(fields))
        return key if len(key) > 1 else key[0]

    rules = problem.rules
    hook = replace(rules.hooks["moves"], name="canonical", function=canonical, keywords=())
    rules = replace(rules, hooks={**rules.hooks, "canonical": hook})
    shortcuts = Shortcuts(rules, budget)
    try:
        fault = shortcuts.test_in_order(Cases(rules, problem.held, problem.layout), deadline, ORDERED_INPUTS)
    except PerfectPlayError:  # The items have no order.
        return False
    return fault is None and shortcuts.positions >= LEAST_POSITIONS
