"""The small cases that a table lists where it is given no ranges."""

import itertools
from collections.abc import Sequence
from itertools import islice

from perfectplay.model.errors import InputError
from perfectplay.model.rules import Case
from perfectplay.testing.generators.cases import Cases

LISTED_CASES = 1000
"""Without a size to go up to, sizes are added until there are this many cases."""
TRIED_FOR_EACH = 50
"""The most candidates that are tried for each listed case."""
EMPTY_SIZES = 30
"""The listing ends after this many sizes in a row without a candidate."""
MOST_CASES = 2_000_000


def small_cases(sources: Sequence[Cases], up_to: int | None) -> tuple[list[Case], int]:
    """The valid cases of all the sources by size, and the size that they go up to."""
    cases: list[Case] = []
    tried = 0
    least = 0 if sources[0].hook else sources[0].space.sizes.low
    reached = min(source.first_size for source in sources)
    for size in range(reached, up_to + 1) if up_to else itertools.count(reached):
        is_needed = bool(up_to) or not cases
        room = (MOST_CASES if is_needed else TRIED_FOR_EACH * LISTED_CASES) - tried
        pairs = ((source, case) for source in sources for case in source.candidates(size))
        candidates = list(islice(pairs, max(0, room)))
        tried += len(candidates)
        if len(candidates) >= room:
            if is_needed:
                raise _too_many(size, any_valid=bool(cases))
            break
        cases += [case for source, case in candidates if source.valid(case)]
        if candidates:
            reached = size
        if not up_to and (len(cases) >= LISTED_CASES or size > max(reached, least) + EMPTY_SIZES):
            break
    return cases, up_to or reached


def _too_many(size: int, any_valid: bool) -> InputError:
    if any_valid:
        advice = "Lower --size, or give ranges"
    else:
        advice = "None before them is valid: give ranges, or add cases(size)"
    return InputError(f"there are over {MOST_CASES:,} inputs up to size {size}, too many to go through. {advice}.")
