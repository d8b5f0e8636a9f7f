"""The methods, cheapest first."""

from functools import partial

from perfectplay.synthesis.fit import EFFORTS
from perfectplay.synthesis.formula_search import Method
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
QUICK: tuple[Method, ...] = (PLAIN, by_far_constants, by_sequence, by_greedy_order, by_tree_fold)
SLOW: tuple[Method, ...] = (by_best_place, by_automaton, by_scan, by_weighted_sum, DEEPER)
METHODS: tuple[Method, ...] = (
    partial(by_each_place, methods=(*QUICK, by_weighted_sum, DEEPER, by_scan, DEEPEST)),
    *QUICK,
    partial(by_parts, methods=(PLAIN, by_sequence, DEEPER)),
    partial(by_score, methods=(*QUICK, by_scan, by_weighted_sum)),
    *SLOW,
    DEEPEST,
)
