"""Random cases in many styles. A false formula usually survives on the typical ones, and dies on the odd."""

from random import Random
from typing import Any

from perfectplay.cases.source import Cases
from perfectplay.model.domain import HUGE, Scale, Style
from perfectplay.model.rules import Argument, Case

LONGEST = 60
"""Where a style holds the numbers down, lists and strings grow to this."""
TRIES = 30
"""For one valid case."""
SMALL_NUMBERS = (3, 8, 20)
"""How far the other numbers go while one is stretched."""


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

    def grow(self, factor: float = 1.06) -> None:
        self.size = min(self.largest, self.size * factor)

    def hurry(self) -> None:
        """For when the cases of this size have all been seen."""
        self.grow(1.15)

    def wander(self, rng: Random) -> None:
        """For when a case was invalid: those that are valid may be larger or smaller."""
        self.size = max(2.0, min(self.largest, self.size * rng.uniform(0.6, 1.6)))

    def fall_back(self) -> None:
        self.size = max(2.0, self.size * 0.7)


class Sampler:
    def __init__(self, cases: Cases, rng: Random, largest: int = HUGE) -> None:
        self.cases, self.rng = cases, rng
        self._deal = cases.rules.expert.deal if cases.rules.expert else None
        self.series = self._series_from_shapes(largest) if cases.from_shapes else []
        if cases.hook or self._deal:
            self.series.append(Series(Style(), largest, own=True))

    def draw(self, series: Series) -> Case | None:
        """A candidate: `valid` has not been asked."""
        return self._candidate(series, max(1, round(series.size * self.rng.uniform(0.5, 1))))

    def valid_case(self, size: int) -> Case | None:
        """A valid case of about this size in the plainest style, or None if none turned up."""
        series = self.series[-1] if self.series[-1].own else Series(Style(), HUGE)
        candidates = (self._candidate(series, size) for _ in range(TRIES))
        return next((case for case in candidates if case is not None and self.cases.valid(case)), None)

    def large(self, size: int) -> Case | None:
        """A valid case whose numbers and lengths come near `size`, or None if this try gave none."""
        if self._deal:
            case = self.cases.complete(self._deal(self.rng, size))
        elif self.cases.hook:
            return None
        else:
            scale = Scale(size=size, length=size - self.rng.randint(0, 1), top=self.rng.choice((size, size, 3)))
            case = self.cases.complete({argument.name: self._random(argument, scale) for argument in self.cases.free})
        return case if self.cases.valid(case) else None

    def near(self, case: Case) -> Case | None:
        """A candidate that differs by a small change or two."""
        if not self.cases.from_shapes:
            return None
        case = dict(case)
        for _ in range(self.rng.choice((1, 1, 2, 3))):
            argument = self.rng.choice(self.cases.free)
            name = argument.name
            case[name] = argument.shape.near(case[name], self.rng, self.cases.domains[name])
        return case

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
        values: Case = {}
        for argument in self.cases.free:
            values[argument.name] = self._value(argument, series, scale, values)
        return self.cases.complete(values)

    def _scale(self, style: Style, size: int) -> Scale:
        if style.length:
            return Scale(size, style.length, top=size)
        if style.top:
            return Scale(size, length=size, top=style.top)
        length = self.rng.randint(1, max(1, round(size**0.5)))
        return Scale(size, length, top=max(2, 2 * size // length))

    def _value(self, argument: Argument, series: Series, scale: Scale, earlier: Case) -> Any:
        rng, shape = self.rng, argument.shape
        if shape.styles:
            return self._random(argument, scale)
        if series.stretched not in (None, argument.name):
            return self._random(argument, scale._replace(size=rng.choice(SMALL_NUMBERS)))
        if series.style != Style():  # A number beside a list is mostly a place in it, or a step.
            size = rng.choice((3, scale.length + 1, min(scale.top, 30) + 1))
            return self._random(argument, scale._replace(size=size))
        siblings = [value for name, value in earlier.items() if self.cases.rules.arguments[name].shape == shape]
        if siblings and rng.random() < 0.2:
            return shape.alike(rng.choice(siblings), rng, self.cases.domains[argument.name])
        return self._random(argument, scale)

    def _random(self, argument: Argument, scale: Scale) -> Any:
        return argument.shape.random(self.rng, scale, self.cases.domains[argument.name])
