"""Random cases in many styles. A false formula usually survives on the typical ones, and dies on the odd."""

from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from random import Random
from typing import Any

from perfectplay.model.domain import HUGE, Domain, Scale, Style
from perfectplay.model.errors import InputError
from perfectplay.model.layout import Scope
from perfectplay.model.rules import Case
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.repair import Repair
from perfectplay.testing.generators.resizing import with_one_more, without
from perfectplay.testing.generators.steps import CaseStep
from perfectplay.testing.generators.wide import wide_names, widened

LONGEST = 60
"""The length that lists and strings grow to, where a style holds the numbers down."""
TRIES = 30
SMALL_NUMBERS = (3, 8, 20)
"""How far the other numbers go while one is stretched."""
WIDE = 0.4
"""The share of cases whose numbers are spread over their limits, where search allows."""
FAR_POWER = 4
RESIZED = 0.25
"""The share of small changes that are to a length in the layout."""


class Series:
    """Cases of one style. Their `size` creeps up while search finishes, and falls back when it does not."""

    def __init__(self, style: Style, largest: int, stretched: str | None = None, own: bool = False) -> None:
        self.style = style
        self.largest = LONGEST if style.top else largest
        self.stretched = stretched
        """The one argument that grows, if the others stay small."""
        self.own = own
        """Whether the game makes these cases itself."""
        self.size = 3.0

    def grow(self, factor: float = 1.06, is_far: bool = False) -> None:
        """Makes the cases larger. With `is_far`, numbers grow faster than lengths, as they have further to go."""
        self.size = min(self.largest, self.size * (factor**FAR_POWER if is_far and not self.style.top else factor))

    def hurry(self) -> None:
        """Grows faster, because the cases of this size have all been seen."""
        self.grow(1.15)

    def wander(self, rng: Random) -> None:
        """Moves to a random nearby size after an invalid case, as the valid ones may be larger or smaller."""
        self.size = max(2.0, min(self.largest, self.size * rng.uniform(0.6, 1.6)))

    def fall_back(self, is_far: bool = False) -> None:
        self.size = max(2.0, self.size * (0.7**FAR_POWER if is_far and not self.style.top else 0.7))


class Sampler:
    def __init__(self, cases: Cases, rng: Random, largest: int = HUGE) -> None:
        self.cases, self.rng = cases, rng
        self._deal = cases.rules.expert.deal if cases.rules.expert else None
        self.series = self._series_from_shapes(largest) if cases.from_shapes else []
        if cases.hook or self._deal:
            self.series.append(Series(Style(), largest, own=True))

    def draw(self, series: Series, is_far: bool = False) -> Case | None:
        """Draws a case that may not be valid. With `is_far`, it may be of any smaller order of magnitude."""
        size = series.size ** self.rng.uniform(0.3, 1) if is_far and self.rng.random() < 0.3 else series.size
        return self._candidate(series, max(1, round(size * self.rng.uniform(0.5, 1))))

    def repaired(self, case: Case) -> Case | None:
        """Returns a case like this one that the `valid` hook takes, or None if none is found."""
        return self._repair.repaired(case, self.rng) if self._repair else case

    @cached_property
    def _repair(self) -> Repair | None:
        can_repair = "valid" in self.cases.rules.hooks and self.cases.rules.limits.apply and not self.cases.hook
        return Repair(self.cases) if can_repair else None

    def valid_case(self, size: int) -> Case | None:
        """A valid case of about this size in the plainest style, or None if none turned up."""
        series = self.series[-1] if self.series[-1].own else Series(Style(), HUGE)
        candidates = filter(None, (self._candidate(series, size) for _ in range(TRIES)))
        repaired = filter(None, map(self.repaired, filter(None, (self._candidate(series, size) for _ in range(3)))))
        return next(filter(self.cases.valid, chain(candidates, repaired)), None)

    def large(self, size: int) -> Case | None:
        """A valid case whose numbers and lengths come near `size`, or None if this try gave none."""
        case: Case | None
        if self._deal:
            case = self.cases.complete(self._deal(self.rng, size))
        elif self.cases.hook:
            return None
        else:
            scale = Scale(size=size, length=size - self.rng.randint(0, 1), top=self.rng.choice((size, size, 3)))
            case = self.cases.space.build(partial(self.cases.space.random_value, rng=self.rng, scale=scale))
        return case if case and self.cases.valid(case) else None

    def near(self, case: Case) -> Case | None:
        """A candidate that differs by a small change or two."""
        if not self.cases.from_shapes or not self.cases.space.values:
            return None
        space, rng = self.cases.space, self.rng
        try:
            for _ in range(rng.choice((1, 1, 2, 3))):
                if space.lengths and rng.random() < RESIZED:
                    case = self._resized(case, rng.choice(space.lengths))
                else:
                    step = rng.choice(space.values)
                    value = step.shape.near(case[step.name], rng, space.domain_in(step, case))
                    case = space.settled(case | {step.name: value})
        except InputError:  # One change has left the lengths at odds.
            return None
        return case if space.holds_lengths(case) else None

    def stretched(self, case: Case) -> Case | None:
        """A candidate that has grown by many small steps, to as much as six times its length."""
        space = self.cases.space
        if not self.cases.from_shapes or not space.lengths or space.lengths[0].name not in (scope := space.scope(case)):
            return None
        step, longest = space.lengths[0], None
        with suppress(InputError):  # A step has left the lengths at odds.
            for _ in range(self.rng.randint(1, 5 * scope[step.name] + 1)):
                if not space.holds_lengths(case := with_one_more(space, case, step, self.rng)):
                    break
                longest = case
        return longest

    def _resized(self, case: Case, step: CaseStep) -> Case:
        space = self.cases.space
        length = space.scope(case).get(step.name)
        if length is None:
            return case
        if not length or self.rng.random() < 0.5:
            return with_one_more(space, case, step, self.rng)
        return next(without(space, case, step, self.rng.randrange(length)), case)

    @cached_property
    def _wide(self) -> list[str]:
        return wide_names(self.cases)

    def _series_from_shapes(self, largest: int) -> list[Series]:
        free = self.cases.free
        styles = max((argument.shape.styles for argument in free), key=len, default=())
        if styles:
            return [Series(style, largest) for style in styles]
        if len(free) <= 1:
            return [Series(Style(), largest)]
        stretched = [None, None, *(argument.name for argument in free)]
        return [Series(Style(), largest, name) for name in stretched]

    def _candidate(self, series: Series, size: int) -> Case | None:
        if series.own and self._deal:
            dealt = self._deal(self.rng, size)
            return self.cases.complete({name: dealt[name] for name in dealt.keys() & self.cases.domains.keys()})
        if series.own and self.cases.hook:
            return self.cases.hook.random(self.rng, size)
        scale = self._scale(series.style, size)
        case = self.cases.space.build(partial(self._value, series, scale))
        if case and self._wide and self.rng.random() < WIDE:
            return widened(self.cases.space, case, self._wide, self.rng)
        return case

    def _scale(self, style: Style, size: int) -> Scale:
        if style.length:
            return Scale(size, style.length, top=size)
        if style.top:
            return Scale(size, length=size, top=style.top)
        length = self.rng.randint(1, min(2 * LONGEST, max(1, round(size**0.5))))
        return Scale(size, length, top=max(2, 2 * size // length))

    def _value(self, series: Series, scale: Scale, step: CaseStep, domain: Domain, earlier: Scope) -> Any:
        rng, shape = self.rng, step.shape
        if shape.depth or step.length_of:
            return self.cases.space.random_value(step, domain, earlier, rng, scale)
        if series.stretched not in (None, step.name):
            return shape.random(rng, scale._replace(size=rng.choice(SMALL_NUMBERS)), domain)
        if series.style != Style():  # A number beside a list is mostly a place in it, or a step.
            size = rng.choice((3, scale.length + 1, min(scale.top, 30) + 1))
            return shape.random(rng, scale._replace(size=size), domain)
        siblings = [earlier[one.name] for one in self.cases.space.values if one.name in earlier and one.shape == shape]
        if siblings and rng.random() < 0.2:
            return shape.alike(rng.choice(siblings), rng, domain)
        return shape.random(rng, scale, domain)
