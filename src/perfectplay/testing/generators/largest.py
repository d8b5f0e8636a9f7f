"""Making cases that go as far as the limits allow."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import prod
from random import Random
from typing import Any, NamedTuple

from perfectplay.model.domain import HUGE, Domain, Scale, Span
from perfectplay.model.layout import Scope
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.steps import CaseStep
from perfectplay.testing.generators.wide import spread

SMALL_LENGTH = 24
SEEDS = 400
"""How many recipes are tried at a small length, to find those that `valid` takes."""
MOST_VALUES = 4_000_000
"""The most values in one case, whatever the limits allow."""
CLIMB = 16
REFINEMENTS = 5
ATTEMPTS = 3
"""The tries at one length, each with other single numbers, as `valid` may refuse those by chance."""
ROWS, STRINGS = "the longest row", "the length of a string"
"""The names of the lengths that the layout does not name."""


class Recipe(NamedTuple):
    """The seed and the choices that decide what a case looks like at any length."""

    seed: float
    top: int
    """The largest number, before the numbers are spread over their limits."""
    is_spread: bool
    is_one_short: bool
    """Whether the lengths stop one below their limits, so that both parities occur."""
    has_long_rows: bool
    """Whether rows, words, or numbers with a limit on their sum, grow before their count does."""


class LargestCases:
    """Makes the largest cases. `ceiling` bounds whatever the limits do not."""

    def __init__(self, cases: Cases, rng: Random, ceiling: int) -> None:
        self.cases, self.space, self.rng, self.ceiling = cases, cases.space, rng, ceiling
        self.limits = cases.rules.limits
        self._spread = [step.name for step in self.space.with_limited_numbers]

    def recipes(self, is_extreme: bool) -> Iterator[Recipe]:
        """Yields recipes that give a valid case at a small length. An extreme one has few distinct values."""
        found = 0
        for _ in range(SEEDS):
            top = self.rng.choice((1, 2, 3) if is_extreme else (30, 1000, self.ceiling, self.ceiling))
            recipe = Recipe(
                self.rng.random(),
                top,
                is_extreme or self.rng.random() < 0.8,
                is_one_short=found % 2 == 1,
                has_long_rows=found % 3 == 2,
            )
            if self._made(recipe, {}):
                found += 1
                yield recipe

    def at_the_top(self, recipe: Recipe, share: int = 1) -> Case | None:
        """Returns the case with every length at its limit, if that is valid. This is much quicker than `longest`."""
        return self._made(recipe, self._tops(recipe, share), share)

    def longest(self, recipe: Recipe, share: int = 1) -> Case | None:
        """Raises each length in turn as far as it can go. `share` such cases must fit in one file."""
        best, fixed = self._made(recipe, {}, share), dict[str, int]()
        tops = self._tops(recipe, share)
        if ROWS in tops and recipe.has_long_rows:
            tops, fixed = {ROWS: tops[ROWS]} | tops, dict.fromkeys(tops, 1)
        for name, top in tops.items():
            good, bad, refinements = 0, top + 1, REFINEMENTS
            while bad - good > 1 and refinements:
                is_climbing = bad > top
                length = min(top, max(SMALL_LENGTH, good * CLIMB)) if is_climbing else (good + bad) // 2
                if not is_climbing:
                    refinements -= 1
                if case := self._made(recipe, fixed | {name: length}, share):
                    good, best = length, case
                else:
                    bad = length
            if good:
                fixed[name] = good
        return best

    def _tops(self, recipe: Recipe, share: int) -> dict[str, int]:
        """How far each length may go, in the order in which they are raised."""
        steps, widest = self.space.lengths, self.space.widest
        # The lengths of a graph keep their order, as the edges need their vertices first.
        if not any(step.shape.needs_vertices for step in self.space.values):
            steps = Random(recipe.seed).sample(steps, len(steps))
        spans = {step.name: widest[step.name].numbers for step in steps}
        for step in self.space.values:
            lengths = widest[step.name].lengths
            if lengths and lengths[-1].low < lengths[-1].high and step.shape.dimensions[-1:] in ((), (None,)):
                spans[ROWS if len(lengths) > 1 else STRINGS] = lengths[-1]
        shares = {limit.subject.text: limit.high.value({}) // share for limit in self.limits.sums}
        tops = {
            name: min(span.high if span.high < HUGE else self.ceiling, shares.get(name, HUGE))
            for name, span in spans.items()
        }
        return {name: max(1, top - 1) if recipe.is_one_short else top for name, top in tops.items()}

    def _made(self, recipe: Recipe, fixed: Mapping[str, int], share: int = 1) -> Case | None:
        small = max(1, min([SMALL_LENGTH, *(limit.high.value({}) // share for limit in self.limits.sums)]))
        scale = Scale(size=small, length=small, top=recipe.top, row=fixed.get(ROWS, 3))

        totals = {limit.subject.text: limit.high.value({}) // share for limit in self.limits.sums}

        def choose(attempt: int, step: CaseStep, domain: Domain, scope: Scope) -> Any:
            rng = Random(f"{recipe.seed} {step.name} {0 if step.shape.depth else attempt}")
            if step.name in fixed:
                return domain.numbers.clamp(fixed[step.name])
            if prod(span.clamp(scale.row or 1) for span in domain.lengths) > MOST_VALUES:
                raise _TooLarge
            if ROWS in fixed and recipe.has_long_rows and len(domain.lengths) > 1:
                length = domain.lengths[-1].clamp(fixed[ROWS])
                domain = domain._replace(lengths=(*domain.lengths[:-1], Span(length, length)))
            if STRINGS in fixed and step.shape.depth and not step.shape.dimensions:
                length = domain.length.clamp(fixed[STRINGS])
                domain = domain._replace(lengths=(Span(length, length),))
            if step.name in totals and not recipe.has_long_rows:  # The numbers share a limit on their sum.
                count = max(1, prod(span.clamp(small) for span in domain.lengths))
                domain = domain._replace(
                    numbers=domain.numbers._replace(high=domain.numbers.clamp(totals[step.name] // count))
                )
            own_scale = scale if step.shape.depth or step.length_of else scale._replace(size=recipe.top)
            value = self.space.random_value(step, domain, scope, rng, own_scale)
            if recipe.is_spread and step.name in self._spread:
                [value] = spread(
                    [(step.shape, value)], domain.numbers, Random(recipe.seed) if step.shape.depth else rng
                )
            return value

        has_lone_numbers = fixed and any(not step.shape.depth for step in self.space.values)
        for attempt in range(ATTEMPTS if has_lone_numbers else 1):
            try:
                case = self.space.build(partial(choose, attempt))
            except _TooLarge:
                return None
            if case and self.leaves_room(case, share) and self.cases.valid(case):
                return case
        return None

    def leaves_room(self, case: Case, share: int) -> bool:
        scope = self.space.scope(case)
        sums = (limit for limit in self.limits.sums if limit.names <= scope.keys())
        fits_sums = all(self.limits.amount(limit, scope) * share <= limit.high.value({}) for limit in sums)
        return fits_sums and cells(tuple(case.values())) * share <= MOST_VALUES


class _TooLarge(Exception):
    pass
