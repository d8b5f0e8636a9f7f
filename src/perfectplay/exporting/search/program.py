"""Search as a program, and whether the order within its states may be ignored."""

import time
from dataclasses import replace
from typing import Any

from perfectplay.compiler.types import Untranslatable
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.search.in_cpp import CppSearch
from perfectplay.exporting.search.in_python import python_search
from perfectplay.exporting.search.plan import Plan
from perfectplay.exporting.submission import Submission
from perfectplay.model.budget import Budget
from perfectplay.model.confidence import Confidence
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.rules import SHORTCUTS, Case
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.shortcuts import Shortcuts

ORDERED_INPUTS = 2000
LEAST_POSITIONS = 1000
"""How many positions must bear out that the order of a field does not matter."""
_HOW = {
    "grundy": "It finds the Grundy value of each part, and takes their xor.",
    "graph": "It lists the positions that play can reach, and solves them from the endings back.",
}


def search_program(problem: Problem, plan: Plan) -> Submission:
    fields = problem.rules.fields
    sentences = [_HOW.get(plan.algorithm, "It tries the moves depth first, and keeps the value of each position.")]
    known_by = "complete search of the rules"
    if trusted := [name for name in SHORTCUTS if name in problem.rules.hooks]:
        known_by += f", with their {' and '.join(trusted)}, which is tested, not proved"
    cpp, why_not, overflow = None, "", ""
    try:
        search = CppSearch(problem, plan)
        cpp, overflow = search.text, search.overflow
        sentences += [f"Of {fields[at]} only a remainder matters." for at in search.moduli]
    except Untranslatable as error:
        why_not = f"The rules have no C++: {error}."
    if plan.sorted_fields:
        names = " and ".join(fields[at] for at in plan.sorted_fields)
        known_by += f", with {names} sorted; that the order does not matter is tested, not proved"
    if plan.items:
        sentences.append(f"Each item of {' and '.join(plan.items)} is a part.")
    if plan.items or plan.has_hidden_parts:
        known_by = "complete search of each part; that the game is their sum is tested, not proved"
    is_plain = not (trusted or plan.sorted_fields or plan.items)
    return Submission(
        "search",
        " ".join(sentences),
        known_by,
        cpp,
        python_search(problem, plan),
        why_not,
        is_search=True,
        confidence=Confidence("exhaustive" if is_plain else "tested"),
        overflow=overflow,
    )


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
