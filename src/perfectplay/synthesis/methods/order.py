"""The methods, cheapest first."""

from functools import partial

from perfectplay.synthesis.fit import EFFORTS, LONGEST
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import FormulaSearch, Method
from perfectplay.synthesis.methods.closed_form import MIDDLING, by_closed_form
from perfectplay.synthesis.methods.far_constants import by_far_constants
from perfectplay.synthesis.methods.greedy import by_greedy_order
from perfectplay.synthesis.methods.parts import by_parts
from perfectplay.synthesis.methods.recurrence import by_recurrence
from perfectplay.synthesis.methods.related import by_each_place, by_length, by_score, by_shared_moves
from perfectplay.synthesis.methods.screened import by_screening
from perfectplay.synthesis.methods.sequence import by_sequence
from perfectplay.synthesis.methods.weighted_sum import by_weighted_sum
from perfectplay.synthesis.splits.quotients import plain_quotients
from perfectplay.synthesis.splits.rows import first_items, intervals
from perfectplay.synthesis.splits.subtrees import subtrees

PLAIN, DEEPER, DEEPEST = (partial(by_closed_form, effort=effort) for effort in EFFORTS)
SCREENED = partial(by_screening, size=4000, effort=EFFORTS[0]._replace(integers=5000, truths=60_000), longest=MIDDLING)
WIDELY_SCREENED = partial(by_screening, size=12_000, effort=EFFORTS[2], longest=LONGEST)
SCAN, BY_QUOTIENT, BY_INTERVALS = (
    partial(by_recurrence, splits=one) for one in (first_items, plain_quotients, intervals)
)


def by_subtrees_or_shorter(search: FormulaSearch) -> Formula | None:
    """Tries a recurrence before a closed form, as long closed forms fit the few small trees by chance."""
    if not (fold := by_recurrence(search, subtrees)):
        return None
    longest, search.longest = search.longest, fold.cost
    shorter = PLAIN(search)
    search.longest = longest
    # Testing the closed forms adds evidence, which the fold must fit too.
    return shorter or (None if search.wrong(fold) else fold)


QUICK: tuple[Method, ...] = (by_subtrees_or_shorter, PLAIN, by_far_constants, by_sequence, by_greedy_order)
SLOW: tuple[Method, ...] = (SCREENED, SCAN, BY_QUOTIENT, by_weighted_sum, partial(PLAIN, longest=LONGEST))
OF_ONE_PART: tuple[Method, ...] = (PLAIN, by_sequence, DEEPER)
METHODS: tuple[Method, ...] = (
    partial(by_each_place, methods=(*QUICK, by_weighted_sum, DEEPER, SCAN, SCREENED, DEEPEST)),
    *QUICK,
    partial(by_parts, methods=OF_ONE_PART),
    partial(by_score, methods=(*QUICK, SCAN, by_weighted_sum, SCREENED)),
    partial(by_length, methods=(PLAIN, by_weighted_sum, DEEPER, SCAN)),
    DEEPER,
    partial(by_shared_moves, methods=(partial(by_parts, methods=OF_ONE_PART), PLAIN)),
    *SLOW,
    WIDELY_SCREENED,
    BY_INTERVALS,  # It takes quadratic time, so any other formula is better.
)
