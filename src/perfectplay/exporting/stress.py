"""Inputs at the limits, on which a program is timed."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nlargest
from itertools import chain, cycle, islice, zip_longest
from random import Random

from perfectplay.exporting.problem import Problem
from perfectplay.formats.writer import in_files
from perfectplay.model.budget import Budget
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import InputError, PerfectPlayError
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.largest import LargestCases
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
FIRST_CASE_FACTOR = 4
"""With no case there is nothing to time, so the first may take this many times the allowance."""


class StressInputs:
    """The inputs for timing. Each of `singles` goes as far as the limits allow, and `small` have been solved."""

    def __init__(self, problem: Problem, rng: Random, seconds: float, small: Sequence[Case] = ()) -> None:
        self._problem, self._rng, self._seconds, self._small = problem, rng, seconds, small
        self._cases = problem.cases
        self.sampler = Sampler(self._cases, rng)
        self._special = SpecialCases(self._cases, rng)
        self._largest = LargestCases(self._cases, rng, CEILING)
        limit = problem.limits.cases.high
        self._most_cases = limit if limit < HUGE else UNLIMITED_CASES
        self._most_values = MOST_VALUES if limit < HUGE else UNLIMITED_VALUES
        self.singles = _gathered(_made_by(self._largest, 1), MOST_SINGLES, seconds)
        corners = _gathered(map(self._largest.at_the_top, self._largest.corners()), MOST_SINGLES, seconds / 3)
        originals = [*self.singles[:1], *_fullest(self.singles)]
        self.singles[1:1] = _gathered(self._special.mirrored(originals), MOST_SINGLES, seconds / 4)
        self.singles = list(
            filter(None, chain.from_iterable(zip_longest(self.singles[::2], self.singles[1::2], corners)))
        )
        for case in _fullest(self.singles):  # Any program may recurse too deep on a path.
            self.singles[1:1] = _gathered(self._special.of_shapes(case, have_structure=True), MOST_SINGLES, 2 * seconds)
        for name in self._largest.unreached(self.singles):
            if name in self._largest.unreached(self.singles):
                self.singles[1:1] = _gathered(self._largest.long_in(name), 1, seconds)
        self.are_valid = True
        """Whether `valid` takes all the cases. Where it refuses every long one, invalid ones stand in."""
        if not self.reaches_the_limits and "valid" in problem.rules.hooks and self._has_long_inputs:
            loose = Cases(problem.rules.without("valid"), problem.held, problem.layout)
            self.singles += _gathered(_made_by(LargestCases(loose, rng, CEILING), 1), 1, seconds / 2)
            self.are_valid = False

    @property
    def reaches_the_limits(self) -> bool:
        """Whether some case comes near the limit of each length."""
        return bool(self.singles) and not self._largest.unreached(self.singles)

    @property
    def why_none(self) -> str:
        """Says that no case reaches the limits, and names the condition that stood in the way."""
        unmet = self._largest.unmet
        return "no valid input at the limits could be made to time it on" + (f": none met {unmet}" if unmet else "")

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

    def full_files(self, slowest: Sequence[Case], seconds: float) -> Iterator[list[Case]]:
        """Yields files with as many cases as allowed: near the slowest, far apart, all the same, and all short."""
        if self._most_cases == 1 or not slowest:
            return
        beside = self._cases.sharing(slowest[0])
        own_values = cells(tuple([slowest[0][one.name] for one in beside.free]))
        count = max(1, min(self._most_cases, self._most_values // own_values))
        most, sampler = min(count, MOST_DIFFERENT), Sampler(beside, self._rng)
        parents = slowest[:1] if self._problem.layout.shared else slowest[:3]
        changed = (self.changed(case, sampler) for case in cycle(parents))
        pools = [([*parents, *(_gathered(changed, most, seconds, beside) if count > 3 else ())], count)]
        if own_values <= SHORT_CASE:
            scattered = map(SpecialCases(beside, self._rng).scattered, cycle(slowest[:1]))
            pools += [(_gathered(scattered, most, seconds, beside), count), (list(slowest[:1]), count)]
        if self._problem.limits.sums:
            shares = _made_by(LargestCases(beside, self._rng, CEILING), self._most_cases)
            pools.append((_gathered(shares, MOST_SINGLES, seconds, beside), self._most_cases))
        for pool, length in pools:
            if cases := list(islice(cycle(pool), length)):
                first = next(in_files(self._problem.layout, cases, self._problem.limits, len(cases)))
                yield [cases[at] for at in first]

    def changed(self, case: Case, sampler: Sampler) -> Case | None:
        """A valid case like this one, if this try gives one. One argument may move to anywhere in its limits."""
        rng, space = self._rng, sampler.cases.space
        with suppress(InputError):
            if space.with_limited_numbers and rng.random() < 0.3:
                step = rng.choice(space.with_limited_numbers)
                span = space.domain_in(step, case).numbers
                [value] = spread([(step.shape, case[step.name])], span, rng)
                if rng.random() < 0.5:
                    end = rng.choice(span)
                    value = step.shape.map_numbers(value, lambda _: end)
                other = sampler.repaired(case | {step.name: value})
            else:
                other = sampler.near(case)
            return other if other and sampler.cases.valid(other) else None
        return None

    @property
    def _has_long_inputs(self) -> bool:
        return any(one.shape.depth for one in self._cases.free)


def _made_by(largest: LargestCases, share: int) -> Iterator[Case | None]:
    plain, extreme = largest.recipes(is_extreme=False), largest.recipes(is_extreme=True)
    for recipe in filter(None, chain.from_iterable(zip_longest(plain, extreme))):
        yield largest.largest(recipe, share)


def _fullest(cases: Iterable[Case]) -> list[Case]:
    """Returns a list of the one case with the most values, or an empty list if there is no case."""
    return nlargest(1, cases, key=lambda case: cells(identity(case)))


def _gathered(cases: Iterator[Case | None], most: int, seconds: float, among: Cases | None = None) -> list[Case]:
    """Collects cases that differ, in what varies `among` others, for as long as another is likely to be in time."""
    found: dict[tuple[object, ...], Case] = {}
    began = time.monotonic()

    def gather() -> None:
        for tries, case in enumerate(islice(cases, 4 * most), 1):
            if case:
                found[tuple([case[one.name] for one in among.free]) if among else identity(case)] = case
            if len(found) >= most or (found and (time.monotonic() - began) * (1 + 1 / tries) > seconds):
                return

    with suppress(PerfectPlayError):
        Budget(seconds=FIRST_CASE_FACTOR * seconds).run(gather)
    return list(found.values())
