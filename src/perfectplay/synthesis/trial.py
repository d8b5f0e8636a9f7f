"""What a formula that fits must also show before it is offered. A false formula is worse than none."""

from collections import Counter
from collections.abc import Callable, Collection
from math import log2

from perfectplay.model.rules import Case
from perfectplay.synthesis.evidence import Evidence
from perfectplay.synthesis.fit import BITS
from perfectplay.synthesis.formula import Formula

OUTWEIGH = 3
"""How many times over the answers' bits must exceed the formula's."""
LEAST_TESTED = 12
CONSTANT_TESTED = 40
SMALL_EXCEPTIONS = 40


def objection(
    formula: Formula, branch: Callable[[Case], int], evidence: Evidence, fitted: Collection[int]
) -> str | None:
    """Why a formula that is right on all the evidence still cannot be trusted, if it cannot."""
    solved, sizes = evidence.solved, evidence.sizes
    if evidence.complete:
        return None if BITS * formula.cost < len(solved) else "it is no shorter than a list of the answers"
    answers = Counter(answer for _, answer in solved)
    if len(solved) - len(fitted) < (CONSTANT_TESTED if len(answers) == 1 else LEAST_TESTED):
        return "search finished too few larger inputs to test it on"
    bits = sum(count * log2(len(solved) / count) for count in answers.values())
    if len(answers) > 1 and max(bits, len(solved) / 30) < OUTWEIGH * BITS * formula.cost:
        return "the solved inputs are too few, or too much alike, to tell it from chance"
    # Each rule, and each winner that it names, must be borne out by inputs that the fit never saw.
    groups: dict[object, list[int]] = {}
    for at, (case, answer) in enumerate(solved):
        groups.setdefault((branch(case), answer if isinstance(answer, str) else None), []).append(at)
    one_number = len(evidence.cases.free) == 1 and not isinstance(
        solved[0][0][evidence.cases.free[0].name], tuple | str
    )
    for members in groups.values():
        largest = max(sizes[at] for at in members)
        margin = 8 * largest if one_number else max(largest + 2, 1.5 * largest)
        small = len(members) <= SMALL_EXCEPTIONS and margin <= evidence.reach
        if not small and sum(at not in fitted for at in members) < (2 if one_number else 6):
            return "one of its rare cases never came up again on unseen inputs"
    return None
