"""Whether the inputs that the fit never saw are enough to tell a formula from one that fits by chance."""

from collections import Counter
from collections.abc import Callable, Collection
from math import log2

from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.evidence import Evidence
from perfectplay.synthesis.fit import BITS
from perfectplay.synthesis.formula import Formula
from perfectplay.testing.claim import Solved

Branch = Callable[[Case], int | None]

OUTWEIGH = 3
"""How many times over the answers' bits must exceed the formula's."""
INPUTS_PER_BIT = 30
"""This many inputs count as a bit however alike their answers, so that a rare answer can be explained."""
LEAST_TESTED = 12
"""The fewest test inputs that the fit never saw. Fewer could all come out right by luck."""
CONSTANT_TESTED = 40
"""The fewest such test inputs where every answer is alike, and so each says less."""

LEAST_UNSEEN = 6
"""The fewest inputs that the fit never saw, for each rule and each winner that it names."""
LEAST_UNSEEN_ONE_NUMBER = 2
"""The fewest unseen inputs for each rule in a game of one number, where they lie far apart."""
SMALL_EXCEPTIONS = 100
"""A rule for at most this many inputs needs no unseen ones, if search went well past the largest of them."""
PAST_FACTOR, PAST_SIZES = 1.5, 2
"""Search is well past an input once it is PAST_FACTOR times as far, and at least PAST_SIZES further."""
PAST_FACTOR_ONE_NUMBER = 8
"""How many times as far search must go in a game of one number, where that is cheap."""


def holdout_gap(
    formula: Formula, branch: Branch, solved: list[Solved], evidence: Evidence, fitted: Collection[int]
) -> str | None:
    """Says why the unseen inputs are too few to vouch for a formula that is right on all the evidence."""
    if evidence.complete:
        if BITS * formula.cost >= len(solved):
            return "The formula is no shorter than a list of the answers."
        return None
    answers = Counter(answer for _, answer in solved)
    all_alike = len(answers) == 1
    if len(solved) - len(fitted) < (CONSTANT_TESTED if all_alike else LEAST_TESTED):
        return "Search finished too few larger inputs to test the formula on."
    if not all_alike and _answer_bits(answers) < OUTWEIGH * BITS * formula.cost:
        return "The solved inputs are too few, or too much alike, to tell the formula from chance."
    if not all(_is_borne_out(group, evidence, fitted) for group in _groups(solved, branch)):
        return "One of the formula's rare cases never came up again on unseen inputs."
    return None


def _answer_bits(answers: Counter[Answer]) -> float:
    total = answers.total()
    bits = sum(count * log2(total / count) for count in answers.values())
    return max(bits, total / INPUTS_PER_BIT)


def _groups(solved: list[Solved], branch: Branch) -> list[list[int]]:
    """The indexes of the solved inputs, grouped by the rule that decides them and by their winner, if any."""
    groups: dict[tuple[int | None, str | None], list[int]] = {}
    for index, (case, answer) in enumerate(solved):
        winner = answer if isinstance(answer, str) else None
        groups.setdefault((branch(case), winner), []).append(index)
    return list(groups.values())


def _is_borne_out(group: list[int], evidence: Evidence, fitted: Collection[int]) -> bool:
    """Whether a group came up among inputs that the fit never saw, or is confined to the very smallest."""
    largest = max(evidence.sizes[index] for index in group)
    if evidence.one_number:
        well_past: float = PAST_FACTOR_ONE_NUMBER * largest
        least_unseen = LEAST_UNSEEN_ONE_NUMBER
    else:
        well_past = max(largest + PAST_SIZES, PAST_FACTOR * largest)
        least_unseen = LEAST_UNSEEN
    if len(group) <= SMALL_EXCEPTIONS and well_past <= evidence.reach:
        return True
    return sum(index not in fitted for index in group) >= least_unseen
