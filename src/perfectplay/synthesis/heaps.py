"""Games on a list of independent heaps: guess the Grundy value of one heap, and xor it over the list."""

from dataclasses import replace
from functools import partial, reduce
from operator import xor
from typing import Any

from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.kinds import INT, INTS
from perfectplay.model.rules import Argument, Rules
from perfectplay.synthesis.expr import apply, opposite
from perfectplay.synthesis.fit import EFFORTS
from perfectplay.synthesis.formula import Choice, Formula, Rule, heap_xor
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import EQUAL


def by_heaps(quest: FormulaSearch, seconds: float) -> Formula | None:
    rules, free = quest.cases.rules, quest.cases.free
    lists = [argument for argument in rules.inputs if argument in free and argument.kind == INTS]
    others = [argument for argument in free if argument not in lists]
    if len(lists) != 1 or any(argument.kind.item or argument.kind.name == "str" for argument in others):
        return None
    if rules.no_grundy or rules.ask == "moves":
        return None
    name = lists[0].name
    heap = Argument(next(n for n in ("x", "heap", "heap_size") if n not in rules.arguments), INT)
    single = _one_heap(rules, name, heap, {item for case, _ in quest.evidence.solved for item in case[name]})
    try:
        if not _is_a_sum(quest, single, name, heap.name):
            return None
        inner = FormulaSearch(
            Cases(single, quest.cases.given),
            replace(quest.options, grundy=True),
            seconds / 2,
            quest.deadline - seconds / 5,
        )
        inner.gather()
        found = inner.pursue(EFFORTS[:2])
    except PerfectPlayError:  # The game has no Grundy values, or a lone heap is no input of it.
        return None
    if not found:
        return None
    total = heap_xor(name, [argument.name for argument in others])
    result = total if quest.what == "grundy" else Choice(opposite(apply(EQUAL, total, 0)), "P1", "P2")
    # The inner formula has passed its own trial, so its length is not weighed again.
    return Formula((Rule((), result),), 4, (found, (heap, *others)))


def _is_a_sum(quest: FormulaSearch, single: Rules, name: str, heap: str) -> bool:
    truth = BruteForce(single, replace(quest.options, grundy=True))
    agreed = []

    def compare() -> None:
        for case, answer in (quest.evidence.solved[at] for at in quest.fitted):
            values = [truth.answer(single.complete(case | {heap: item}), 3000) for item in case[name]]
            if None not in values:
                total = reduce(xor, (int(value or 0) for value in values), 0)
                agreed.append(answer == (total if quest.what == "grundy" else "P1" if total else "P2"))
                if not agreed[-1]:
                    return

    truth.until(quest.deadline, compare)
    return len(agreed) > 30 and all(agreed)


def _one_heap(rules: Rules, name: str, heap: Argument, seen: set[int]) -> Rules:
    """The same game, with one number as the input in place of the list."""
    inputs = tuple(heap if argument.name == name else argument for argument in rules.inputs)

    def whole(values: tuple[Any, ...], parameters: dict[str, Any]) -> tuple[Game, dict[str, Any]]:
        case = {a.name: (v,) if a.name == name else v for a, v in zip(rules.inputs, values, strict=True)} | parameters
        return Game(rules, case), case

    def start(*values: Any, **parameters: Any) -> Any:
        game, case = whole(values, parameters)
        return game.start(case).state

    def valid(*values: Any, **parameters: Any) -> bool:
        game, case = whole(values, parameters)
        return case[name][0] >= min(seen) and any(game.valid(case | {name: case[name] * k}) for k in (1, 2, 3))

    keywords = tuple(argument.name for argument in rules.parameters)
    hooks = {key: hook for key, hook in rules.hooks.items() if key != "cases"}
    for function in (start, valid):
        hooks[function.__name__] = replace(
            hooks["moves"], name=function.__name__, function=partial(function), keywords=keywords
        )
    return replace(rules, hooks=hooks, inputs=inputs)
