"""Formulas over a few numbers that may use the large constants of the rules. Only a proof can vouch for those."""

from collections.abc import Iterator, Sequence

from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import FEATURE_LIMIT, Bank
from perfectplay.synthesis.columns import VARIABLE_COST, Columns, Feature
from perfectplay.synthesis.expr import INTEGER, variable
from perfectplay.synthesis.fit import EFFORTS, Fitter
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.periodic import periods_in
from perfectplay.synthesis.terms import terms_of_constants

OFFERED = 4


def formulas_of_numbers(
    rows: Sequence[Case], answers: Sequence[Answer], constants: Sequence[int], deadline: float, effort: int = 0
) -> Iterator[Formula]:
    """Yields the shortest few formulas that give these answers, as far as the numbers fit a column."""
    kept = [at for at, row in enumerate(rows) if max(map(abs, row.values())) < FEATURE_LIMIT]
    answers = [answers[at] for at in kept]
    if not kept or any(isinstance(answer, int) and abs(answer) >= FEATURE_LIMIT for answer in answers):
        return
    columns, numbers = Columns([rows[at] for at in kept], dict.fromkeys(rows[0], INTEGER)), [*map(variable, rows[0])]
    features = [Feature(number, VARIABLE_COST, columns[number]) for number in numbers]
    for term in terms_of_constants(constants):
        features += term.features(numbers, columns.__getitem__)
    bank = Bank(features, EFFORTS[effort].integers)
    if bank.count:
        found = [*periods_in(bank, answers), *Fitter(bank, answers, EFFORTS[effort]).formulas(deadline)]
        yield from sorted(found, key=lambda formula: formula.cost)[:OFFERED]
