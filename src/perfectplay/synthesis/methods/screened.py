"""A closed form over the few long comprehensions that tell most about the answers."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from perfectplay.synthesis.columns import VARIABLE_COST, Columns, Feature
from perfectplay.synthesis.expr import Expr
from perfectplay.synthesis.fit import EFFORTS, Effort
from perfectplay.synthesis.formula import Formula, Rule
from perfectplay.synthesis.formula_search import SHORT, FormulaSearch
from perfectplay.synthesis.methods.closed_form import closed_forms, features_of
from perfectplay.synthesis.screening import Screen

SCREENED_SAMPLES, RICHEST_SAMPLES = 128, 96
"""How many samples screening looks at, and how many of those are new. The others have mostly broken a formula."""
MOST_FRAME_COST = 2
MOST_PARTNERS = 5
LEAST_MISSES, SELDOM = 40, 0.3
"""The fewest inputs that the best feature must miss for a second screening, and the largest share."""


def by_screening(search: FormulaSearch, size: int, effort: Effort, longest: int) -> Formula | None:
    """Seeks a closed form with the best of many comprehensions, from banks of this size."""
    refuted_before: int | None = None

    def fit() -> Iterable[Formula]:
        nonlocal refuted_before
        if refuted_before != len(search.refuted_costs):  # New inputs have broken what the last screening found.
            refuted_before = len(search.refuted_costs)
            search.screened = _screened(search, size)
        return closed_forms(search, effort._replace(longest=longest)) if search.screened or effort in EFFORTS else ()

    return None if search.kind == "several" or search.cost_to_beat <= SHORT else search.refined(fit)


def _screened(search: FormulaSearch, size: int) -> dict[Expr, int]:
    if search.evidence.numbers_only:
        return {}
    search.fit_to_richest(RICHEST_SAMPLES)
    found = _best_on_last_samples(search, size, SCREENED_SAMPLES)
    if found and search.kind == "number":  # The answer may be the larger of two, of which one is seldom right.
        wrong = [at for at in search.wrong(Formula.of(next(iter(found)), 0)) if search.may_be_a_sample(at)]
        if LEAST_MISSES <= len(wrong) < SELDOM * len(search.solved):
            search.fit_last(missed := search.rng.sample(wrong, min(len(wrong) // 2, RICHEST_SAMPLES)))
            found = _best_on_last_samples(search, size, len(missed)) | found
    return found


def _best_on_last_samples(search: FormulaSearch, size: int, count: int) -> dict[Expr, int]:
    if not (features := features_of(search, MOST_FRAME_COST, is_for_frames=True)):
        return {}
    search.report("screening comprehensions")
    cases, answers = search.samples[0][-count:], search.samples[1][-count:]
    columns, plain = Columns(cases, search.vocabulary.types), dict[bytes, Feature]()
    for feature in features.found:
        if feature.cost == VARIABLE_COST and np.ptp(feature.column):
            plain.setdefault(feature.column.tobytes(), feature._replace(column=feature.column[-count:]))
    subsets = [np.ones(len(cases), bool)]
    for rule in search.partial_rules[:1]:  # What a first rule leaves may need a feature that tells little overall.
        branch = search.writer.branch(Formula((rule, Rule((), rule.result)), 0))
        subsets.append(np.array([branch(case) != 0 for case in cases]))
    frames = chain.from_iterable(features.frames(columns, cost) for cost in range(MOST_FRAME_COST + 1))
    screen = Screen(answers, list(plain.values())[:MOST_PARTNERS], subsets)
    return screen.best(frames, size, search.fitting_deadline)
