"""The methods, cheapest first."""

from functools import partial

from perfectplay.synthesis.fit import EFFORTS
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import FormulaSearch, Method
from perfectplay.synthesis.methods.automaton import by_automaton
from perfectplay.synthesis.methods.best_place import by_best_place
from perfectplay.synthesis.methods.closed_form import by_closed_form
from perfectplay.synthesis.methods.far_constants import by_far_constants
from perfectplay.synthesis.methods.greedy import by_greedy_order
from perfectplay.synthesis.methods.parts import by_parts
from perfectplay.synthesis.methods.related import by_each_place, by_score
from perfectplay.synthesis.methods.scan import by_scan
from perfectplay.synthesis.methods.sequence import by_sequence
from perfectplay.synthesis.methods.tree_fold import by_tree_fold
from perfectplay.synthesis.methods.weighted_sum import by_weighted_sum

PLAIN, DEEPER, DEEPEST = (partial(by_closed_form, effort=effort) for effort in EFFORTS)


def by_tree_fold_or_shorter(search: FormulaSearch) -> Formula | None:
    """Tries a fold before a closed form, as long closed forms fit the few small trees by chance."""
    if not (fold := by_tree_fold(search)):
        return None
    longest, search.longest = search.longest, fold.cost
    shorter = PLAIN(search)
    search.longest = longest
    # Testing the closed forms adds evidence, which the fold must fit too.
    return shorter or (None if search.wrong(fold) else fold)


QUICK: tuple[Method, ...] = (by_tree_fold_or_shorter, PLAIN, by_far_constants, by_sequence, by_greedy_order)
SLOW: tuple[Method, ...] = (by_best_place, by_automaton, by_scan, by_weighted_sum, DEEPER)
METHODS: tuple[Method, ...] = (
    partial(by_each_place, methods=(*QUICK, by_weighted_sum, DEEPER, by_scan, DEEPEST)),
    *QUICK,
    partial(by_parts, methods=(PLAIN, by_sequence, DEEPER)),
    partial(by_score, methods=(*QUICK, by_scan, by_weighted_sum)),
    *SLOW,
    DEEPEST,
)
