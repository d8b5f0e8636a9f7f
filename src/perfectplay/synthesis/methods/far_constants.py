"""A closed form that only shows beyond search, as with "take at most 1000". The prover supplies the evidence."""

import time

from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.of_numbers import formulas_of_numbers
from perfectplay.synthesis.terms import LARGEST_IN_GRAMMAR

ROUNDS = 6
MOST_DISTANT_INPUTS = 200


def by_far_constants(search: FormulaSearch) -> Formula | None:
    """Fits to the prover's counterexamples. They are few, so the formula counts only if it is proved."""
    evidence = search.evidence
    has_large_constants = any(abs(number) > LARGEST_IN_GRAMMAR for number in search.cases.literals.numbers)
    if not (search.prover and has_large_constants and evidence.numbers_only) or search.kind == "several":
        return None
    for _ in range(ROUNDS):
        known = len(evidence.solved)
        distant = [at for at in range(known) if evidence.is_distant(at)][-MOST_DISTANT_INPUTS:]
        solved = [evidence.solved[at] for at in (*search.fitted, *distant)]
        rows = [{name: case[name] for name in search.variables} for case, _ in solved]
        constants, deadline = search.cases.literals.numbers, search.fitting_deadline
        breakers: list[int] = []
        for formula in formulas_of_numbers(rows, [answer for _, answer in solved], constants, deadline):
            wrong = search.wrong(formula)
            if not wrong and search.is_proved(formula):
                return formula
            breakers += [at for at in wrong[:20] if not evidence.is_distant(at)]
        search.fitted |= dict.fromkeys(breakers)
        if (len(evidence.solved) == known and not breakers) or time.monotonic() > deadline:
            break
    return None
