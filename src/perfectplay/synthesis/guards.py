"""The search for guards: a few truths that together pick out samples on which a result is right, and no others."""

from collections.abc import Iterator
from math import log2

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.synthesis.bitsets import Bitsets, Mask

Guard = tuple[int, ...]
"""The numbers of truths that must all hold."""

COST_WEIGHTS = (1, 6)
"""The samples that a unit of cost must cover: one ranking favours wide guards, and the other cheap ones."""
GUARDS_PER_WEIGHT = 2
"""How many of the best guards of each ranking are offered to the beam search."""

MOST_JOINED = 80_000
"""Only this many of the cheapest truths are joined with others, since each one tried takes a pass over them all."""
GAIN_PER_COST = 6.0
"""Bits that a first truth must gain for each unit of its cost: twice what it takes to state."""
BEST_OPENINGS = {2: 2, 3: 4}
"""How many first truths are tried for their gain, by the longest guard allowed."""
CHEAP_OPENINGS = {2: 3, 3: 12}
"""How many first truths are tried from the very cheapest, which may gain little alone and yet be right."""
VERY_CHEAP = 60
"""How many truths count as the very cheapest."""
TINY = 1e-9
"""A small number that keeps a logarithm and a division away from zero."""


def guards(truths: Bitsets, within: Mask, right: Mask, most: int, longest: int) -> Iterator[Guard]:
    """Guards that hold on many of the `right` samples `within`, and on no other sample `within`.

    Each has up to `longest` truths, at most three, from among the first `most`.
    """
    good, bad = within & right, within & ~right
    yield from _single_truths(truths, good, bad, most)
    if longest == 1 or not bad:
        return
    most = min(most, MOST_JOINED)
    gains = _gains(truths, good, bad, most)
    best = highest(gains, BEST_OPENINGS[longest])
    cheap = highest(gains[:VERY_CHEAP], CHEAP_OPENINGS[longest])
    for rank, first in enumerate(dict.fromkeys(best + cheap)):
        if gains[first] == -np.inf:
            continue
        # Only the best opening is followed to the full length, or the search would multiply.
        longest_rest = longest - 1 if rank == 0 else 1
        for rest in guards(truths, within & truths.mask(first), right, most, longest_rest):
            yield (first, *rest)


def _single_truths(truths: Bitsets, good: Mask, bad: Mask, most: int) -> Iterator[Guard]:
    never_bad = truths.matching(within=bad, wanted=0, most=most)
    covered = truths.counts_of(good, never_bad)
    for weight in COST_WEIGHTS:
        for place in highest(covered - weight * truths.costs[never_bad], GUARDS_PER_WEIGHT):
            if covered[place]:
                yield (int(never_bad[place]),)


def _gains(truths: Bitsets, good: Mask, bad: Mask, most: int) -> Array:
    """Rates each truth as the first of several, by Quinlan's FOIL gain less a charge for its cost."""
    good_kept, bad_kept = truths.counts(good, most), truths.counts(bad, most)
    purity_before = log2(good.bit_count() / (good | bad).bit_count())
    purity_after = np.log2((good_kept + TINY) / (good_kept + bad_kept + TINY))
    gains: Array = good_kept * (purity_after - purity_before) - GAIN_PER_COST * truths.costs[:most]
    # One that keeps no bad sample is a guard already, and one that keeps no good sample never will be.
    gains[(bad_kept == 0) | (good_kept == 0)] = -np.inf
    return gains


def highest(scores: Array, count: int) -> list[int]:
    """The places of the highest scores, best first; of equal ones, the first."""
    if len(scores) > count:
        threshold = np.partition(scores, -count)[-count]  # Much quicker than sorting them all.
        places = np.flatnonzero(scores >= threshold)
    else:
        places = np.arange(len(scores))
    order = np.argsort(-scores[places], kind="stable")
    best: list[int] = places[order[:count]].tolist()
    return best
