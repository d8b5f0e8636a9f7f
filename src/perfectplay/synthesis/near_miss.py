"""The short rule that comes nearest, where none fits."""

from collections import Counter

from perfectplay.model.findings import NearMiss, Unexplained
from perfectplay.model.move import Answer, answer_order
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import FormulaSearch

COMPARED = 3000
"""About how many of the solved inputs a near miss is held to."""
LEAST_GAIN = 0.5
"""The share of the inputs with a rarer answer that a near miss must explain, beyond always giving the commonest."""
GAIN_PER_COST = 0.025
"""The share of those that each unit of its cost must explain, so that a plain rule beats a patched one."""
MOST_LETTERS = 240
"""A rule that takes more letters to say is of no use to a reader."""
LISTED_UNEXPLAINED, LISTED_FOR_ONE_ANSWER = 6, 3


def near_miss_of(search: FormulaSearch) -> NearMiss | None:
    """Returns a short formula that is mostly right, unless giving the commonest answer is nearly as good."""
    if search.unrefuted_doubt():  # The report shows that one, which has no miss.
        return None
    evidence, writer = search.evidence, search.writer
    solved = [search.solved[at] for at in sorted(range(len(search.solved)), key=evidence.sizes.__getitem__)]
    compared = solved[:: 1 + len(solved) // COMPARED]
    rarer = len(compared) - max(Counter(answer for _, answer in compared).values())

    def misses_of(formula: Formula) -> int:
        answer = writer.function(formula)
        return sum(answer(case) != right for case, right in compared)

    misses = {one: misses_of(one) for one in search.near_misses if len(writer.words(one)) <= MOST_LETTERS}
    near = [one for one in misses if 0 < misses[one] <= (1 - LEAST_GAIN) * rarer]
    if not near:
        return None
    best = min(near, key=lambda one: misses[one] + GAIN_PER_COST * rarer * one.cost)
    answer, listed = writer.function(best), Counter[Answer]()
    unexplained: list[Unexplained] = []
    for case, right in solved:
        if len(unexplained) < LISTED_UNEXPLAINED and listed[right] < LISTED_FOR_ONE_ANSWER and answer(case) != right:
            unexplained.append(Unexplained(case, right))
            listed[right] += 1
    if search.kind == "winner":
        unexplained.sort(key=lambda one: answer_order(one.answer))
    return NearMiss(writer.words(best), len(compared) - misses[best], len(compared), tuple(unexplained))
