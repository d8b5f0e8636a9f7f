"""Formulas over a few numbers that may use the large constants of the rules. Only a proof can vouch for those."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import FEATURE_LIMIT, Bank
from perfectplay.synthesis.expr import apply, variable
from perfectplay.synthesis.features import VARIABLE_COST, Feature
from perfectplay.synthesis.fit import EFFORTS, Fitter
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.grammar import DIVIDE, MODULO, SUBTRACT
from perfectplay.synthesis.periodic import periods_in

LARGEST_IN_GRAMMAR = 10
MOST_CONSTANTS = 4
OFFERED = 4
COSTS = {MODULO: 2, SUBTRACT: 3, DIVIDE: 3}


def formulas_of_numbers(
    rows: Sequence[Case], answers: Sequence[Answer], constants: Sequence[int], deadline: float, effort: int = 0
) -> Iterator[Formula]:
    """Yields the shortest few formulas that give these answers, as far as the numbers fit a column."""
    kept = [at for at, row in enumerate(rows) if max(map(abs, row.values())) < FEATURE_LIMIT]
    answers = [answers[at] for at in kept]
    if not kept or any(isinstance(answer, int) and abs(answer) >= FEATURE_LIMIT for answer in answers):
        return
    numbers = [Feature(variable(name), VARIABLE_COST, [rows[at][name] for at in kept]) for name in rows[0]]
    features = list(numbers)
    for op, cost in COSTS.items():
        for constant in _near(constants):
            for expr, _, column in numbers:
                features.append(Feature(apply(op, expr, constant), cost, [op.definition(x, constant) for x in column]))
    bank = Bank(features, EFFORTS[effort].integers)
    if bank.count:
        found = [*periods_in(bank, answers), *Fitter(bank, answers, EFFORTS[effort]).formulas(deadline)]
        yield from sorted(found, key=lambda formula: formula.cost)[:OFFERED]


def _near(constants: Sequence[int]) -> list[int]:
    """Returns likely periods, which are most often one more than the longest move, or the sum of two moves."""
    large = sorted({abs(one) for one in constants if abs(one) > LARGEST_IN_GRAMMAR})[-MOST_CONSTANTS:]
    small = sorted({one for one in constants if 1 < one <= LARGEST_IN_GRAMMAR})[-MOST_CONSTANTS:]
    sums = [a + b + by for a, b in combinations([*small, *large], 2) for by in (0, -1) if b in large]
    return list(dict.fromkeys([*(one + by for by in (1, 0, -1, 2) for one in large), *sums]))
