"""Varied lists that `valid` takes. Where it has a say in each item, whole lists that are drawn pass only if dull."""

from functools import partial
from random import Random

from perfectplay.model.domain import Span
from perfectplay.model.rules import Case
from perfectplay.shapes.sequences import tiled
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import Cases, identity

MOST_VALUES = 1000
"""The most values in a case whose items are drawn one by one, as `valid` reads them all for each."""
TRIES = 4
REACHES = (0.3, 0.6, 0.1, 1.0)
"""How far apart the numbers of one place lie, as a power of the width of their limits."""


class Resampler:
    def __init__(self, cases: Cases, rng: Random) -> None:
        self._cases, self._rng = cases, rng
        steps = cases.space.with_limited_numbers if "valid" in cases.rules.hooks else []
        self._lists = [step for step in steps if step.shape.dimensions and not step.shape.has_structure]

    def takes(self, case: Case) -> bool:
        return bool(self._lists) and cells(identity(case)) <= MOST_VALUES

    def resampled(self, case: Case, power: float) -> Case:
        """Draws new numbers for each place of a case, where `valid` takes them. `power` is one of REACHES."""
        spans = {step.name: self._cases.space.domain_in(step, case).numbers for step in self._lists}
        first = spans[self._lists[0].name]
        if first.low > first.high:
            return case
        reach = round((first.high - first.low + 1) ** power)

        def near(centre: int, span: Span, _: int) -> int:
            return span.clamp(centre + self._rng.randint(-reach, reach))

        for at in range(max(len(case[step.name]) for step in self._lists)):
            for _ in range(TRIES):
                centre, other = self._rng.randint(*first), dict(case)
                for step in self._lists:
                    items = case[step.name]
                    new = step.shape.map_numbers(items[at : at + 1], partial(near, centre, spans[step.name]))
                    other[step.name] = (*items[:at], *new, *items[at + 1 :])
                if self._cases.valid(other) or self._cases.valid(other := self._in_order(other)):
                    case = other
                    break
        return case

    def stretched(self, resampled: Case, longer: Case) -> Case | None:
        """Fills a case that is too long to resample with the items of a resampled one, if that is valid."""
        if self.takes(longer):
            return None
        other = dict(longer)
        for step in self._lists:
            if items := resampled[step.name]:
                other[step.name] = tiled(items, len(longer[step.name]))
        return other if self._cases.valid(other) or self._cases.valid(other := self._in_order(other)) else None

    def _in_order(self, case: Case) -> Case:
        """Sorts a case by one of its lists, up or down. Other lists of that length go along with it."""
        key = case[self._rng.choice(self._lists).name]
        order = sorted(range(len(key)), key=key.__getitem__, reverse=self._rng.random() < 0.3)
        names = [step.name for step in self._lists if len(case[step.name]) == len(key)]
        return case | {name: tuple(case[name][at] for at in order) for name in names}
