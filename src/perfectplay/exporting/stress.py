"""Inputs at the limits, on which a program is timed."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nlargest
from itertools import chain, cycle, islice, product, zip_longest
from random import Random

from perfectplay.exporting.problem import Problem
from perfectplay.formats.writer import in_files, write_cases
from perfectplay.model.budget import Budget
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import InputError, PerfectPlayError
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.extents import Extents
from perfectplay.testing.generators.largest import LargestCases
from perfectplay.testing.generators.resampling import REACHES, Resampler
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.generators.special_cases import SpecialCases
from perfectplay.testing.generators.wide import spread

CEILING = 10**6
"""The largest length that is tried where there is no limit."""
UNLIMITED_CASES, UNLIMITED_VALUES = 100, 10**6
"""The most cases and values that a file is taken to hold, where T has no limit."""
MOST_VALUES = 4 * 10**6
MOST_SINGLES, MOST_DIFFERENT = 60, 20_000
SHORT_CASE = 1000
"""The most values in a case for which further cases and files cost little to make."""
NEAR_ENOUGH = 0.9
"""The share of its limit from which a length counts as at the limit."""
FIRST_CASE_FACTOR = 3
"""With no case there is nothing to time, so the first may take this many times the allowance."""


class StressInputs:
    """The inputs for timing. Each of `singles` goes as far as the limits allow, and `small` have been solved."""

    def __init__(self, problem: Problem, rng: Random, seconds: float, small: Sequence[Case] = ()) -> None:
        self._problem, self._rng, self._seconds, self._small = problem, rng, seconds, small
        self._cases = problem.cases
        self._texts: dict[tuple[object, ...], str] = {}
        self.sampler = Sampler(self._cases, rng)
        self._resampler = Resampler(self._cases, rng)
        self._special = SpecialCases(self._cases, rng)
        limit = problem.limits.cases.high
        self._most_cases = limit if limit < HUGE else UNLIMITED_CASES
        self._most_values = MOST_VALUES if limit < HUGE else UNLIMITED_VALUES
        self.singles = _gathered(self._largest(self._cases, 1), MOST_SINGLES, seconds)
        resampled = _gathered(self._resampled(), MOST_SINGLES, seconds / 2)
        originals = [*self.singles[:1], *_fullest([*resampled, *self.singles])]
        mirrored = _gathered(self._special.mirrored(originals), MOST_SINGLES, seconds / 4)
        self.singles[1:1] = [*resampled, *mirrored]
        for case in _fullest(self.singles):  # Any program may recurse too deep on a path.
            self.singles[1:1] = _gathered(self._special.of_shapes(case, have_structure=True), MOST_SINGLES, 2 * seconds)
        self.are_valid = True
        """Whether `valid` takes all the cases. Where it refuses every long one, invalid ones stand in."""
        if not self.reaches_the_limits and "valid" in problem.rules.hooks and self._has_long_inputs:
            loose = Cases(problem.rules.without("valid"), problem.held, problem.layout)
            self.singles += _gathered(self._largest(loose, 1), 1, seconds / 2)
            self.are_valid = False
        self._shares: list[Case] = []
        if self._most_cases > 1 and problem.limits.sums:
            self._shares = _gathered(self._largest(self._cases, self._most_cases), MOST_SINGLES, seconds / 4)

    @property
    def reaches_the_limits(self) -> bool:
        """Whether some case comes near the limit of each length."""
        space = self._cases.space
        scopes = list(map(space.scope, self.singles))
        reached = {step.name: max((scope.get(step.name, 0) for scope in scopes), default=0) for step in space.lengths}
        tops = {name: space.widest[name].numbers.high for name in reached}
        extents = Extents(self._cases.free)
        for case in self.singles:
            extents.add(case)
        for name, extent in extents.by_name.items():
            if extent.letters and f"len({name})" in self._problem.limits.subjects:
                reached[name], tops[name] = (extent.lengths or (0, 0))[1], space.widest[name].length.high
        are_near = (reached[name] >= NEAR_ENOUGH * top for name, top in tops.items() if top < HUGE)
        return bool(self.singles) and all(are_near)

    @cached_property
    def specials(self) -> list[Case]:
        """More cases at the limits, for a program whose time depends on their form."""
        found: list[list[Case]] = []
        for case in _fullest(self.singles):
            kinds = (
                self._special.of_numbers(case),
                self._special.of_shapes(case, have_structure=False),
                self._special.repeated(self._small, case),
            )
            found += [_gathered(kind, MOST_SINGLES, self._seconds / 3) for kind in kinds]
        return list(filter(None, chain.from_iterable(zip_longest(*found))))

    @property
    def has_short_cases(self) -> bool:
        return all(cells(identity(case)) <= SHORT_CASE for case in self.singles)

    def text_of(self, cases: Sequence[Case]) -> str:
        layout = self._problem.layout
        for case in cases:
            if identity(case) not in self._texts:
                scope = self._problem.limits.scope(case)
                self._texts[identity(case)] = write_cases(layout._replace(counted=False), [scope])
        return (f"{len(cases)}\n" if layout.counted else "") + "".join(self._texts[identity(case)] for case in cases)

    def full_files(self, slowest: Sequence[Case], seconds: float) -> Iterator[list[Case]]:
        """Yields files with as many cases as allowed: near the slowest, far apart, and all the same."""
        if self._most_cases == 1 or not slowest:
            return
        count = max(1, min(self._most_cases, self._most_values // max(1, cells(identity(slowest[0])))))
        most = min(count, MOST_DIFFERENT)
        changed = (self.changed(case) for case in cycle(slowest[:3]))
        pools = [[*slowest[:3], *(_gathered(changed, most, seconds) if count > 3 else ())]]
        if self.has_short_cases:
            pools += [_gathered(map(self._special.scattered, cycle(slowest[:1])), most, seconds), list(slowest[:1])]
        for pool, length in [*((pool, count) for pool in pools), (self._shares, self._most_cases)]:
            if cases := list(islice(cycle(pool), length)):
                yield cases[next(in_files(cases, self._problem.limits, len(cases)))]

    def changed(self, case: Case) -> Case | None:
        """A valid case like this one, if this try gives one. One argument may move to anywhere in its limits."""
        rng, space = self._rng, self._cases.space
        with suppress(InputError):
            if self._resampler.takes(case) and rng.random() < 0.2:
                return self._resampler.resampled(case, rng.random())
            if space.with_limited_numbers and rng.random() < 0.3:
                step = rng.choice(space.with_limited_numbers)
                span = space.domain_in(step, case).numbers
                [value] = spread([(step.shape, case[step.name])], span, rng)
                if rng.random() < 0.5:
                    end = rng.choice(span)
                    value = step.shape.map_numbers(value, lambda _: end)
                other: Case | None = case | {step.name: value}
            else:
                other = self.sampler.near(case)
            return other if other and self._cases.valid(other) else None
        return None

    def _resampled(self) -> Iterator[Case | None]:
        for case, power in product(_fullest(filter(self._resampler.takes, self.singles)), REACHES):
            resampled = self._resampler.resampled(case, power)
            yield resampled
            yield from (self._resampler.stretched(resampled, longer) for longer in _fullest([case, *self.singles]))

    @property
    def _has_long_inputs(self) -> bool:
        return any(one.shape.depth for one in self._cases.free)

    def _largest(self, cases: Cases, share: int) -> Iterator[Case | None]:
        largest = LargestCases(cases, self._rng, CEILING)
        plain, extreme = largest.recipes(is_extreme=False), largest.recipes(is_extreme=True)
        recipes = chain.from_iterable(zip_longest(plain, extreme))
        for recipe in filter(None, recipes):
            yield largest.at_the_top(recipe, share) or largest.longest(recipe, share)


def _fullest(cases: Iterable[Case]) -> list[Case]:
    """Returns a list of the one case with the most values, or an empty list if there is no case."""
    return nlargest(1, cases, key=lambda case: cells(identity(case)))


def _gathered(cases: Iterator[Case | None], most: int, seconds: float) -> list[Case]:
    """Collects different cases, for as long as another is likely to be made in time."""
    found: dict[tuple[object, ...], Case] = {}
    began = time.monotonic()

    def gather() -> None:
        for tries, case in enumerate(islice(cases, 4 * most), 1):
            if case:
                found[identity(case)] = case
            if len(found) >= most or (found and (time.monotonic() - began) * (1 + 1 / tries) > seconds):
                return

    with suppress(PerfectPlayError):
        Budget(seconds=FIRST_CASE_FACTOR * seconds).run(gather)
    return list(found.values())
