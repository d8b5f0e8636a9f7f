"""Mending a case that `valid` refuses, one condition after another."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from perfectplay.model.domain import Domain, Span
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Case
from perfectplay.shapes.sequences import tiled
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.conditions import Conditions, Refusal
from perfectplay.testing.generators.rewrites import Rewrite, Rewrites
from perfectplay.testing.generators.steps import CaseStep

MOST_CHANGES = 2000
CHANGED_VALUES = 6_000_000
"""The most changes of one item for a condition, and the most values that `valid` may have to read for them all."""
LARGE = 20_000
"""The values from which a case is too costly for every change to be tried again and again."""
MOST_FAILURES = 60
"""How many changes in a row may get no further."""


class Repair:
    """For each condition, this rewrites whole lists, and failing that changes the item that `valid` stopped at."""

    def __init__(self, cases: Cases) -> None:
        self._cases, self._space = cases, cases.space
        self._conditions = Conditions(cases.rules)
        rewrites = Rewrites(cases)
        self._varied, self._plain, self._sequences = list(rewrites.varied()), list(rewrites.plain()), rewrites.sequences
        self._remedies: dict[int, Rewrite] = {}
        self._hopeless: set[int] = set()
        self.unmet = ""
        """The condition on which the last repair that failed gave up."""

    def repaired(self, case: Case, rng: Random) -> Case | None:
        """Returns a case like this one that `valid` takes, or None. The limits are kept if the case keeps them."""
        while refusal := self._conditions.refusal(case):
            changed = self._past(refusal, case, rng)
            if changed is None:
                self.unmet = self._conditions.words(refusal)
                return None
            case = changed
        return case

    def _past(self, refusal: Refusal, case: Case, rng: Random) -> Case | None:
        """Returns a case that meets the refused condition. What a small case has shown spares a large one work."""
        size, condition = cells(identity(case)), refusal.condition
        known = [self._remedies[condition]] if size > LARGE and condition in self._remedies else []
        if changed := self._rewritten(known, case, refusal, rng):
            return changed
        if size > LARGE and condition in self._hopeless:
            return None
        self._remedies.pop(condition, None)
        changed = self._rewritten(self._varied, case, refusal, rng) or self._item_by_item(case, refusal, rng)
        changed = changed or self._rewritten(self._plain, case, refusal, rng)
        if changed is None and size > LARGE:
            self._hopeless.add(condition)
        return changed

    def _is_past(self, refusal: Refusal, case: Case) -> bool:
        """Whether a case meets the condition that was refused, and still keeps the limits."""
        later = self._conditions.refusal(case)
        is_past = later is None or later.condition > refusal.condition
        return is_past and self._cases.rules.limits.allow(case) and self._space.holds_lengths(case)

    def _rewritten(self, rewrites: list[Rewrite], case: Case, refusal: Refusal, rng: Random) -> Case | None:
        for rewrite in rewrites:
            with suppress(InputError):  # A list has become shorter than those beside it.
                changed = rewrite(case, rng)
                if changed != case and self._is_past(refusal, changed):
                    self._remedies[refusal.condition] = rewrite
                    return changed
        return None

    def _item_by_item(self, case: Case, first: Refusal, rng: Random) -> Case | None:
        named = self._conditions.names_in(first)
        steps = [step for step in self._space.values if step.name in named] or self._space.values
        domains = {step.name: self._space.domain_in(step, case) for step in steps}
        refusal, failures = first, 0
        for _ in range(min(MOST_CHANGES, CHANGED_VALUES // cells(identity(case))) if steps else 0):
            step = rng.choice(steps)
            changed = case | {step.name: self._changed(step, case[step.name], domains[step.name], refusal, rng)}
            later = self._conditions.refusal(changed)
            failures += 1
            if later and later.condition == first.condition and later > refusal:
                case, refusal, failures = changed, later, 0
            elif (not later or later > refusal) and self._is_past(first, changed):
                return changed
            if failures > MOST_FAILURES:
                break
        return next((one for one in self._with_start_repeated(case, refusal) if self._is_past(first, one)), None)

    def _with_start_repeated(self, case: Case, refusal: Refusal) -> Iterator[Case]:
        """Yields cases that repeat the items which `valid` has taken, as they stand or there and back."""
        for taken in range(refusal.items - 1, max(1, refusal.items - 4), -1):
            starts = {step.name: case[step.name][:taken] for step in self._sequences}
            for period in (starts, {name: start + start[-2:0:-1] for name, start in starts.items()}):
                yield case | {name: tiled(items, len(case[name])) for name, items in period.items()}

    def _changed(self, step: CaseStep, value: Any, domain: Domain, refusal: Refusal, rng: Random) -> Any:
        shape = step.shape
        if step not in self._sequences or domain.words or not value:
            if shape.has_free_numbers and not shape.depth:
                return self._other_number(value, value, 0, domain.numbers, rng)
            return shape.near(value, rng, domain._replace(lengths=_lengths_kept(value, domain)))
        has_stopped = 0 < refusal.items <= len(value) and rng.random() < 0.9
        at = refusal.items - rng.choice((1, 1, 0)) if has_stopped else rng.choice((0, -1, rng.randrange(len(value))))
        at %= len(value)
        item = value[at : at + 1]
        if shape.depth == 1 and shape.has_free_numbers:
            item = (self._other_number(item[0], value[at - 1], at, domain.numbers, rng),)
        else:
            item = shape.near(item, rng, domain._replace(lengths=_lengths_kept(item, domain)))
        return value[:at] + item + value[at + 1 :]

    def _other_number(self, number: int, before: int, at: int, span: Span, rng: Random) -> int:
        step, mentioned = rng.choice((-2, -1, 0, 1, 2)), rng.choice(self._cases.limit_literals.numbers or (1,))
        digits_changed = number + rng.randint(1, 9) * 10 ** rng.randrange(len(str(abs(number))))
        anywhere = rng.randint(span.low, max(span.low, min(span.high, 2 * abs(number) + 10)))
        choices = (number + step, before + step, at + 1 + step, mentioned, number // 2, digits_changed, anywhere)
        return span.clamp(rng.choice((*choices, span.low, span.high)))


def _lengths_kept(value: Any, domain: Domain) -> tuple[Span, ...]:
    return (Span(len(value), len(value)), *domain.lengths[1:]) if isinstance(value, tuple | str) else domain.lengths
