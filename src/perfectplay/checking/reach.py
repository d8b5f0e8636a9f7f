"""Random cases, as large as search can finish."""

from collections.abc import Callable, Iterator

from perfectplay.cases.sampler import Drawn, Sampler
from perfectplay.cases.source import identity
from perfectplay.checking.claim import Solved
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

MOST_MISSES = 300
"""After so many draws in a row that were invalid or already seen, no new case is to be expected."""
UNFINISHED_AT_FIRST = 6
FINISHED_FOR_EACH = 50
"""A series may leave the first number of cases unfinished, and one more for each second number that finish."""
FIRST_GROWTH, LEAST_GROWTH = 0.06, 0.005
"""A series grows by this share with each case that finishes, and half as fast after each that does not."""


def within_reach(
    sampler: Sampler,
    answer: Callable[[Case], Answer | None],
    seen: set[tuple[object, ...]],
    ahead: Callable[[Iterator[Drawn]], Iterator[Drawn]] = iter,
) -> Iterator[Solved | None]:
    """New valid cases with their answers, and None for each that search did not finish."""
    rng = sampler.rng
    growth = dict.fromkeys(sampler.series, FIRST_GROWTH)
    finished = unfinished = 0

    def draws() -> Iterator[Drawn]:
        misses = 0
        while misses < MOST_MISSES and unfinished < UNFINISHED_AT_FIRST * len(growth) + finished // FINISHED_FOR_EACH:
            series = rng.choice(sampler.series)
            case = sampler.draw(series)
            misses += 1
            if case is not None and identity(case) in seen:
                series.hurry()
            elif case is None or not sampler.cases.valid(case):
                series.wander(rng)
            else:
                misses = 0
                seen.add(identity(case))
                yield Drawn(case, series)

    for case, series in ahead(draws()):
        assert series
        found = answer(case)
        if found is None:
            unfinished += 1
            series.fall_back()
            growth[series] = max(LEAST_GROWTH, growth[series] / 2)
            yield None
        else:
            finished += 1
            series.grow(1 + growth[series])
            yield case, found
