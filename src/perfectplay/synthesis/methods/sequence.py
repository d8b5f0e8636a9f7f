"""Answers that one number decides, by a period or by a recurrence on halving. A test of the others may choose which."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import log2
from typing import NamedTuple

from perfectplay.model.move import Answer, as_number
from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import Expr, apply, constant, evaluate, variable
from perfectplay.synthesis.fit import BITS, JOIN_COST
from perfectplay.synthesis.formula import Formula, Rule
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import ABOVE, EQUAL, IS_EVEN, MODULO
from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.outline import Outline, code_words, decoded, winners_among
from perfectplay.synthesis.periodic import periodic

BASES = (2, 3)
LONGEST_MODULUS = 12
FIRST_RECURRING = range(1, 17)
"""The numbers at which a recurrence may start. The values below its start are listed."""
MOST_VALUES = 6
LEAST_USES = 3
"""The numbers that bear a recurrence out must be this many times as many as its entries."""
HALVING_COST, TEST_COST = 3, 2
METHOD = "recurrence"


def by_halving(number: int, base: int, modulus: int, first_values: Numbers, next_values: Numbers) -> int:
    rests: list[int] = []
    while number >= len(first_values):
        rests.append(number % modulus)
        number //= base
    value = first_values[number]
    for rest in rests[::-1]:
        value = next_values[value * modulus + rest]
    return value


class Recurrence(NamedTuple):
    """The value of n is table[the value of n // base, n % modulus]."""

    base: int
    modulus: int
    first_values: tuple[int, ...]
    table: dict[tuple[int, int], int]


def by_sequence(search: FormulaSearch) -> Formula | None:
    if not search.evidence.numbers_only or search.kind == "several":
        return None
    return search.refined(lambda: _candidates(search))


def _candidates(search: FormulaSearch) -> Iterator[Formula]:
    cases, answers = search.samples
    solved = list(zip(cases, answers, strict=True))
    for name in search.variables:
        if whole := _pattern(search, name, solved):
            yield whole
            continue
        for test in _tests([other for other in search.variables if other != name]):
            sides = [[one for one in solved if evaluate(test, one[0]) == holds] for holds in (True, False)]
            if (yes := _pattern(search, name, sides[0])) and (no := _pattern(search, name, sides[1])):
                rules = (*(Rule((test, *guard), result) for guard, result in yes.rules), *no.rules)
                method = METHOD if METHOD in (yes.method, no.method) else no.method
                yield Formula(rules, yes.cost + no.cost + JOIN_COST + TEST_COST, method)


def _tests(names: Sequence[str]) -> Iterator[Expr]:
    for other in map(variable, names):
        yield apply(IS_EVEN, other)
        yield from (apply(ABOVE, other, number) for number in (0, 1, 2))
        yield apply(EQUAL, apply(MODULO, other, 3), 0)


def _pattern(search: FormulaSearch, name: str, solved: Sequence[tuple[Case, Answer]]) -> Formula | None:
    answers: dict[int, Answer] = {}
    if not solved or any(answers.setdefault(case[name], answer) != answer for case, answer in solved):
        return None
    if found := periodic(variable(name), 1, answers):
        return found
    winners = winners_among(list(answers.values()))
    values = {n: winners.index(one) if isinstance(one, str) else as_number(one) for n, one in answers.items()}
    if min(values) < 0 or not set(values.values()) <= set(range(MOST_VALUES)):
        return None
    shapes = sorted(product(range(1, LONGEST_MODULUS + 1), FIRST_RECURRING, BASES), key=lambda one: 3 * one[0] + one[1])
    recurrences = (_recurrence(values, base, modulus, first) for modulus, first, base in shapes)
    recurrence = next(filter(None, recurrences), None)
    return recurrence and _formula(search, name, recurrence, winners)


def _recurrence(values: Mapping[int, int], base: int, modulus: int, first: int) -> Recurrence | None:
    lowest = min(values)
    if first // base < lowest or any(n not in values for n in range(lowest, first)):
        return None
    table: dict[tuple[int, int], int] = {}
    uses = [n for n in values if n >= first and n // base in values]
    if any(table.setdefault((values[n // base], n % modulus), values[n]) != values[n] for n in uses):
        return None
    first_values = tuple(values.get(n, 0) for n in range(first))
    recurrence = Recurrence(base, modulus, first_values, table)
    return recurrence if len(uses) >= LEAST_USES * len(table) and _is_whole(recurrence) else None


def _is_whole(recurrence: Recurrence) -> bool:
    """Whether a recurrence's table has every entry that any number could need."""
    base, modulus, first_values, table = recurrence
    needed = [(first_values[n // base], n % modulus) for n in range(len(first_values), base * len(first_values))]
    for entry in needed:
        if entry not in table:
            return False
        later = [(table[entry], (entry[1] * base + digit) % modulus) for digit in range(base)]
        needed += [one for one in later if one not in needed]
    return True


def _formula(search: FormulaSearch, name: str, recurrence: Recurrence, winners: Sequence[str]) -> Formula:
    base, modulus, first_values, table = recurrence
    kinds = 1 + max(*first_values, *table.values(), 1)
    next_values = tuple(table.get((value, rest), 0) for value in range(kinds) for rest in range(modulus))
    explanation = (
        f"The value{code_words(winners)} of 0, 1... is {', '.join(map(str, first_values))}. That of a larger {name} is "
        f"entry {modulus} * (the value of floor({name} / {base})) + {name} mod {modulus}, counting from 0, of the list "
        f"{', '.join(map(str, next_values))}."
    )
    operands = [variable(name), *map(constant, (base, modulus, first_values, next_values))]
    value = Outline(search.variables).called(by_halving, operands, {}, f"the value of {name}", explanation)
    cost = HALVING_COST + (len(first_values) + len(table)) * log2(kinds) / BITS
    return decoded(value, winners, cost, METHOD)
