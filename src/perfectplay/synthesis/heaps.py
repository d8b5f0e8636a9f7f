"""Games on a list of independent heaps: guess the Grundy value of one heap, and xor it over the list."""

import operator
from dataclasses import replace
from functools import reduce
from typing import Any

from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.move import as_number
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.shape import Shape
from perfectplay.shapes import shape_of
from perfectplay.synthesis.expr import apply, opposite
from perfectplay.synthesis.fit import EFFORTS
from perfectplay.synthesis.formula import Choice, Formula, Rule, heap_xor
from perfectplay.synthesis.formula_search import TESTING_RESERVE, FormulaSearch
from perfectplay.synthesis.grammar import EQUAL

HEAP_WORK = 3000
"""The moves for the Grundy value of one heap, while the game is tested for being a sum."""
LEAST_AGREEING = 30
"""So many inputs must show that it is one."""
LEAST_LONE_HEAPS = 3
"""With fewer among a file's own cases, a lone heap may be no input of its game."""
SUM_COST = 4
"""The formula for one heap has passed its own trial, so its length is not weighed again."""


def by_heaps(search: FormulaSearch) -> Formula | None:
    rules, free = search.cases.rules, search.cases.free
    lists = [argument for argument in rules.inputs if argument in free and _is_heaps(argument.shape)]
    others = [argument for argument in free if argument not in lists]
    if len(lists) != 1 or any(argument.shape.grammar_type != "i" for argument in others):
        return None
    if rules.no_grundy or not rules.asks_value:
        return None
    name = lists[0].name
    lone_heaps = {case[name] for case, _ in search.evidence.solved if len(case[name]) == 1}
    if not search.cases.from_shapes and len(lone_heaps) < LEAST_LONE_HEAPS:
        return None
    heap = Argument(next(free for free in ("x", "heap", "heap_size") if free not in rules.arguments), shape_of(int))
    lowest = min((size for case, _ in search.evidence.solved for size in case[name]), default=0)
    single = _one_heap(rules, name, heap, lowest)
    limits, compiled = search.brute_force.limits, search.brute_force.compiled
    try:
        if not _is_a_sum(search, BruteForce(single, limits, compiled=compiled, grundy=True), name, heap.name):
            return None
        inner = FormulaSearch(
            Cases(single, search.cases.given),
            BruteForce(single, limits, compiled=compiled, grundy=True),
            search.seed,
            seconds=search.seconds / 2,
            deadline=search.deadline - TESTING_RESERVE * search.seconds,
        )
        inner.gather()
        found = inner.fit(EFFORTS[:2])
    except PerfectPlayError:  # The game has no Grundy values, or a lone heap is no input of it.
        return None
    if not found:
        return None
    total = heap_xor(name, [argument.name for argument in others])
    result = total if search.what == "grundy" else Choice(opposite(apply(EQUAL, total, 0)), "P1", "P2")
    return Formula((Rule((), result),), SUM_COST, (found, (heap, *others)))


def _is_heaps(shape: Shape) -> bool:
    return shape.grammar_type == "l" and shape.dimensions == (None,)


def _is_a_sum(search: FormulaSearch, one_heap: BruteForce, name: str, heap: str) -> bool:
    agreed = []

    def compare() -> None:
        for case, answer in (search.evidence.solved[at] for at in search.fitted):
            values = [one_heap.answer(one_heap.rules.complete(case | {heap: size}), HEAP_WORK) for size in case[name]]
            if None not in values:
                total = reduce(operator.xor, map(as_number, values), 0)
                agreed.append(answer == (total if search.what == "grundy" else "P1" if total else "P2"))
                if not agreed[-1]:
                    return

    one_heap.until(search.deadline, compare)
    return len(agreed) > LEAST_AGREEING and all(agreed)


def _one_heap(rules: Rules, name: str, heap: Argument, lowest: int) -> Rules:
    """The same game, with one number as the input in place of the list."""
    inputs = tuple(heap if argument.name == name else argument for argument in rules.inputs)

    def as_list(values: tuple[Any, ...], parameters: dict[str, Any]) -> Case:
        case = {argument.name: value for argument, value in zip(rules.inputs, values, strict=True)}
        return case | {name: (case[name],)} | parameters

    def start(*values: Any, **parameters: Any) -> Any:
        case = as_list(values, parameters)
        return Game(rules, case).start(case).state

    def valid(*values: Any, **parameters: Any) -> bool:
        case = as_list(values, parameters)
        copies = (case | {name: case[name] * count} for count in (1, 2, 3))  # The list may have a least length.
        return case[name][0] >= lowest and any(map(Game(rules, case).valid, copies))

    keywords = tuple(argument.name for argument in rules.parameters)
    hooks = dict(rules.without("cases").hooks)
    for function in (start, valid):
        hook = replace(hooks["moves"], name=function.__name__, function=function, keywords=keywords)
        hooks[hook.name] = hook
    return replace(rules, hooks=hooks, inputs=inputs)
