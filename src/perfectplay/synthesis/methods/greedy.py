"""A greedy order: sort the items by a key, and let the players take them in turns."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from perfectplay.compiler.backends.readable.prose import in_words
from perfectplay.model.expert import Array
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.columns import VARIABLE_COST, Feature
from perfectplay.synthesis.expr import Expr, apply, blank_variable, constant, evaluate, substituted, typed, variable
from perfectplay.synthesis.formula import Formula, number_variable
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import LARGER, LENGTH, MODULO, MULTIPLY, NEGATE
from perfectplay.synthesis.items import ItemView, items_in, numbers_beside
from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.lists import largest_first
from perfectplay.synthesis.linear import WeightedSum, weighted_sum
from perfectplay.synthesis.outline import Outline, item_of
from perfectplay.synthesis.ragged import as_array
from perfectplay.synthesis.relations import divided, shifted, sum_of_terms

KEYS = 80
"""How many of the cheapest expressions of an item's numbers are tried as a key, both rising and falling."""
ORDER_COST = 2
METHOD = "greedy order"


def key_at(at: int) -> int:
    return at


def first_gain(at: int) -> int:
    return at


def second_gain(at: int) -> int:
    return at


def taken_in_turns(count: int) -> int:
    keys: list[int] = []
    for at in range(count):
        keys.append(key_at(at))
    order: Numbers = largest_first(keys)
    total = 0
    for turn in range(count):
        taken = order[turn]
        total += first_gain(taken) if turn % 2 == 0 else second_gain(taken)
    return total


def by_greedy_order(search: FormulaSearch) -> Formula | None:
    if search.kind != "number":
        return None

    def fit() -> Iterator[Formula]:
        for items in items_in(search.cases, search.samples[0]):
            yield from _candidates(search, items)

    return search.refined(fit)


def _candidates(search: FormulaSearch, items: ItemView) -> Iterator[Formula]:
    cases, answers = search.samples
    others = numbers_beside(items.sources, search.cases) or []
    owners = np.array([at for at, case in enumerate(cases) for _ in items.of(case)])
    scopes = [case | dict(zip(items.names, item, strict=True)) for case in cases for item in items.of(case)]
    if not scopes:
        return
    names = [*items.names, *others]
    numbers = [Feature(variable(name), VARIABLE_COST, as_array([scope[name] for scope in scopes])) for name in names]
    bank = Bank(numbers, KEYS)
    gains = _gains(items.names, others)
    values = np.array([[evaluate(gain, scope) for scope in scopes] for gain in gains], float)
    costs = np.tile([sum(1 for part in gain.walk() if part.op) + 1 for gain in gains], 2)
    for row in range(min(bank.count, KEYS)):
        for sign in (1, -1):
            is_firsts = _is_taken_by_first(sign * bank.rows[row], owners)
            sums = [np.bincount(owners, one * turns, len(cases)) for turns in (is_firsts, ~is_firsts) for one in values]
            if found := weighted_sum(np.array(sums), costs, np.array(answers)):
                key = bank.expr(row) if sign > 0 else apply(NEGATE, bank.expr(row))
                cost = ORDER_COST + int(bank.costs[row]) + int(costs[list(found.weights)].sum())
                yield Formula.of(_total(search, items, key, gains, found), cost, METHOD)
                return


def _gains(names: Sequence[str], others: Sequence[str]) -> list[Expr]:
    """Returns the terms of which an item's worth may be a weighted sum."""
    own = list(map(variable, names))
    parities = [apply(MODULO, one, 2) for one in own]
    if_odd = [apply(MULTIPLY, one, parity) for one, parity in zip(own, parities, strict=True)]
    larger = [apply(LARGER, first, second) for first, second in combinations([*own, *map(variable, others)], 2)]
    return [*own, constant(1), *map(variable, others), *parities, *if_odd, *larger]


def _is_taken_by_first(keys: Array, owners: Array) -> Array:
    """Tells which items P1 takes. `owners` gives the number of each item's sample, in rising order."""
    order = np.lexsort((-keys, owners))
    turns = np.empty(len(keys), int)
    turns[order] = np.arange(len(keys)) - np.searchsorted(owners, owners)
    is_even: Array = turns % 2 == 0
    return is_even


def _total(search: FormulaSearch, items: ItemView, key: Expr, gains: Sequence[Expr], found: WeightedSum) -> Expr:
    by_turn = []
    for turn in range(2):
        weights = [found.weights.get(turn * len(gains) + at, 0) for at in range(len(gains))]
        terms = [(weight, gain) for weight, gain in zip(weights, gains, strict=True) if weight and gain != constant(1)]
        by_turn.append(sum_of_terms(terms, weights[gains.index(constant(1))]))
    variables = {**search.variables, **{name: number_variable(name) for name in items.names}}
    said_key, first, second = (in_words(typed(expr, variables)) for expr in (key, *by_turn))
    explanation = (
        f"For that, take the items {', '.join(items.names)} of {search.writer.said(*map(variable, items.sources))} "
        f"in falling order of {said_key}. The 1st, 3rd, 5th... adds {first}, and each of the others adds {second}."
    )
    outline, at = Outline(search.variables), blank_variable("at")
    columns = [outline.kept(name, column) for name, column in zip(items.names, items.columns, strict=True)]
    numbers = {name: item_of(column, at) for name, column in zip(items.names, columns, strict=True)}
    filling = {"key_at": key, "first_gain": by_turn[0], "second_gain": by_turn[1]}
    blanks = {name: outline.blank(substituted(expr, numbers), at) for name, expr in filling.items()}
    total = outline.called(taken_in_turns, [apply(LENGTH, columns[0])], blanks, "the total of the turns", explanation)
    return divided(shifted(total, found.offset), found.divisor)
