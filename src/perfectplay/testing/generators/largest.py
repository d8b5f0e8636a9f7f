"""Making cases that go as far as the limits allow."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice, product
from math import prod
from random import Random
from typing import Any, Literal, NamedTuple

from perfectplay.model.domain import HUGE, Domain, Scale, Span
from perfectplay.model.layout import Scope
from perfectplay.model.limits import VERTICES
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.repair import Repair
from perfectplay.testing.generators.steps import CaseStep
from perfectplay.testing.generators.wide import spread

SMALL_LENGTH = 24
SEEDS = 400
"""How many recipes are tried at a small length, to find those that give a valid case."""
MOST_VALUES = 4_000_000
"""The most values in one case, whatever the limits allow."""
CLIMB = 16
REFINEMENTS = 5
ATTEMPTS = 3
"""The tries at one length, each with other single numbers, as `valid` may refuse those by chance."""
REHEARSED = 100
"""The length at which a long case is made first, so that repair learns there what meets each condition."""
NEAR_ENOUGH = 0.9
"""The share of its limit from which a length counts as at the limit."""
MOST_COMBINED = 6
"""The most limits whose ends are combined in every way. The ends of more are combined at random."""
ROWS, STRINGS = "the longest row", "the length of a string"
"""The names of the lengths that the layout does not name."""

End = Literal["low", "high"]


class Recipe(NamedTuple):
    """The seed and the choices that decide what a case looks like at any length."""

    seed: float
    top: int
    """The largest number, before the numbers are spread over their limits."""
    is_spread: bool
    is_one_short: bool = False
    """Whether the lengths stop one below their limits, so that both parities occur."""
    has_long_rows: bool = False
    """Whether rows, words, or numbers with a limit on their sum, grow before their count does."""
    is_balanced: bool = False
    """Whether lengths that share a limit, as n and m do in n*m, get the same part of it."""
    ends: Mapping[str, End] = {}
    """The end of its limits at which a number, a length or the numbers of a list stay."""


class LargestCases:
    """Makes the largest cases. `ceiling` bounds whatever the limits do not."""

    def __init__(self, cases: Cases, rng: Random, ceiling: int) -> None:
        self.cases, self.space, self.rng, self.ceiling = cases, cases.space, rng, ceiling
        self.limits = cases.rules.limits
        self._spread = [step.name for step in self.space.with_limited_numbers]
        self._repair = Repair(cases) if "valid" in cases.rules.hooks else None

    @property
    def unmet(self) -> str:
        """The condition of `valid` that a case last failed on, if one has."""
        return self._repair.unmet if self._repair else ""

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
                is_balanced=found % 4 == 3,
            )
            if self._made(recipe, {}):
                found += 1
                yield recipe

    def corners(self) -> Iterator[Recipe]:
        """Yields recipes that combine the high and the low end of each limit, with the fewest low ends first."""
        steps = [*self.space.with_limited_numbers, *self.space.lengths]
        names = [step.name for step in steps if len(set(self.space.loosest[step.name].numbers)) > 1]
        names += [name for name in self._alone_at_most(Recipe(0, 0, is_spread=False)) if name in (ROWS, STRINGS)]
        ends: tuple[End, End] = ("high", "low")
        combinations: list[tuple[End, ...]] = list(islice(product(ends, repeat=len(names)), 2**MOST_COMBINED))
        if len(names) > MOST_COMBINED:
            combinations[1:] = (tuple(self.rng.choices(ends, k=len(names))) for _ in combinations[1:])
        for combination in sorted(combinations, key=lambda chosen: chosen.count("low")):
            chosen = dict(zip(names, combination, strict=True))
            yield Recipe(self.rng.random(), self.ceiling, is_spread=False, has_long_rows=ROWS in names, ends=chosen)

    def largest(self, recipe: Recipe, share: int = 1) -> Case | None:
        """Returns the recipe's case at the limits, or else as near as is valid. `share` of them must fit in a file."""
        return self.at_the_top(recipe, share) or self._longest(recipe, share)

    def at_the_top(self, recipe: Recipe, share: int = 1) -> Case | None:
        """Returns the case with its lengths as high as they can be together, if that can be made valid."""
        tops = self._tops(recipe, share)
        if self._repair and max(tops.values(), default=0) > REHEARSED * CLIMB:
            self._made(recipe, {name: min(top, REHEARSED) for name, top in tops.items()}, share)
        return self._made(recipe, tops, share)

    def unreached(self, cases: Sequence[Case]) -> list[str]:
        """Returns the lengths whose limit none of these cases comes near."""
        space, limited = self.space, self.limits.subjects
        tops = {
            one.name: self._narrowed([one.name], space.widest[one.name].numbers, {}, 1).high for one in space.lengths
        }
        scopes = list(map(space.scope, cases))
        reached = {name: max((scope.get(name, 0) for scope in scopes), default=0) for name in tops}
        for step in space.values:
            if step.shape.token == "text" and f"len({step.name})" in limited:
                name = ROWS if step.shape.dimensions else STRINGS
                longest = max((_longest_string(case[step.name]) for case in cases), default=0)
                if longest < NEAR_ENOUGH * (top := space.widest[step.name].lengths[-1].high):
                    tops[name], reached[name] = top, longest
        return [name for name, top in tops.items() if top < HUGE and reached[name] < NEAR_ENOUGH * top]

    def long_in(self, name: str) -> Iterator[Case | None]:
        """Yields cases in which one length is at its limit, and those that it does not depend on are low."""
        needed = {name}.union(*(one.high.names for one in self.limits.each if one.subject.text == name))
        if any(step.shape.needs_vertices for step in self.space.values):
            needed.add(VERTICES)
        for recipe in self.recipes(is_extreme=False):
            ends: dict[str, End] = dict.fromkeys(self._alone_at_most(recipe).keys() - needed, "low")
            yield self.at_the_top(recipe._replace(ends=ends, has_long_rows=True, is_balanced=False))

    def leaves_room(self, case: Case, share: int) -> bool:
        scope = self.space.scope(case)
        sums = (limit for limit in self.limits.sums if limit.names <= scope.keys())
        fits_sums = all(self.limits.amount(limit, scope) * share <= limit.high.value({}) for limit in sums)
        return fits_sums and cells(tuple([case[one.name] for one in self.cases.free])) * share <= MOST_VALUES

    def _longest(self, recipe: Recipe, share: int) -> Case | None:
        """Raises each length in turn, for as long as the case can be made valid."""
        best, fixed = self._made(recipe, {}, share), dict[str, int]()
        tops = self._alone_at_most(recipe)
        if ROWS in tops and recipe.has_long_rows:
            fixed = dict.fromkeys(tops, 1)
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

    def _alone_at_most(self, recipe: Recipe) -> dict[str, int]:
        """Returns how far each length may go by its own limit, in the order in which they are raised."""
        steps, widest = self.space.lengths, self.space.widest
        # The lengths of a graph keep their order, as the edges need their vertices first.
        if not any(step.shape.needs_vertices for step in self.space.values):
            steps = Random(recipe.seed).sample(steps, len(steps))
        spans = {step.name: widest[step.name].numbers for step in steps}
        for step in self.space.values:
            lengths = widest[step.name].lengths
            if lengths and lengths[-1].low < lengths[-1].high and step.shape.dimensions[-1:] in ((), (None,)):
                spans[ROWS if len(lengths) > 1 else STRINGS] = lengths[-1]
        if ROWS in spans and recipe.has_long_rows:
            spans = {ROWS: spans[ROWS]} | spans
        tops = {name: span.high if span.high < HUGE else self.ceiling for name, span in spans.items()}
        return {name: 0 if recipe.ends.get(name) == "low" else top for name, top in tops.items()}

    def _tops(self, recipe: Recipe, share: int) -> dict[str, int]:
        """Returns lengths that keep the limits together. The first takes all that it can, and the next what is left."""
        alone, tops = self._alone_at_most(recipe), dict[str, int]()
        named = [name for name in alone if name not in (ROWS, STRINGS)]
        level = self._narrowed(named, Span(1), {}, share).high if recipe.is_balanced and named else HUGE
        for name, top in alone.items():
            if name in named:
                least = self.space.loosest[name].numbers.low
                top = max(least, self._narrowed([name], Span(least, max(least, min(top, level))), tops, share).high)
            tops[name] = top - 1 if recipe.is_one_short and top > 1 else top
        if ROWS in tops and recipe.has_long_rows and (room := self._room_for_rows(share)) < HUGE:
            tops |= {name: min(tops[name], max(1, room // max(1, tops[ROWS]))) for name in named}
        return tops

    def _room_for_rows(self, share: int) -> int:
        return min((limit.high.value({}) // share for limit in self.limits.sums if limit.is_for_rows), default=HUGE)

    def _narrowed(self, names: list[str], span: Span, known: Mapping[str, Any], share: int) -> Span:
        """Narrows a value for these numbers to what sums and limits such as n*m allow. Unknown ones count as low."""
        lowest = {
            step.name: self.space.loosest[step.name].numbers.low for step in self.space.steps if not step.shape.depth
        }
        scope = {**self.space.scope(self.cases.held), **lowest, **known}
        for limit in self.limits.each:
            is_joint = limit.is_summed or limit.subject.text not in limit.subject.names
            if not (is_joint and limit.subject.names & set(names) and limit.names <= scope.keys()):
                continue
            most = limit.high.value(scope) // (share if limit in self.limits.sums else 1)

            def is_past(value: int, limit: Any = limit, most: int = most) -> bool:
                return bool(limit.subject.value(scope | dict.fromkeys(names, value)) > most)

            if span.low < span.high and is_past(span.high) and not is_past(span.low):
                span = Span(span.low, span.low + bisect_left(range(span.low, span.high), True, key=is_past) - 1)
        for step in self.space.values:  # Each item of a list takes at least its lowest value from a sum.
            counts = [use for one in self.space.lengths if one.name in names for use in one.length_of]
            least = self.space.loosest[step.name].numbers.low
            if least > 0 and any(use.name == step.name and use.length.text in names for use in counts):
                span = Span(span.low, span.clamp(self._total(step.name, share) // least))
        return span

    def _total(self, subject: str, share: int) -> int:
        """Returns one case's part of the limit on a sum."""
        limits = (limit for limit in self.limits.each if limit.is_summed and limit.subject.text == subject)
        return min((one.high.value({}) // (share if one in self.limits.sums else 1) for one in limits), default=HUGE**2)

    def _made(self, recipe: Recipe, fixed: Mapping[str, int], share: int = 1) -> Case | None:
        has_lone_numbers = fixed and any(not step.shape.depth for step in self.space.values)
        for attempt in range(ATTEMPTS if has_lone_numbers else 1):
            try:
                case = self.space.build(partial(self._value, recipe, fixed, share, attempt))
            except _TooLarge:
                return None
            if case and self._repair:
                case = self._repair.repaired(case, Random(f"{recipe.seed} {attempt}"))
            if case and self.leaves_room(case, share) and self.cases.valid(case, asks_hook=False):
                return case
        return None

    def _value(
        self,
        recipe: Recipe,
        fixed: Mapping[str, int],
        share: int,
        attempt: int,
        step: CaseStep,
        domain: Domain,
        scope: Scope,
    ) -> Any:
        rng = Random(f"{recipe.seed} {step.name} {0 if step.shape.depth else attempt}")
        if step.name in fixed:
            return domain.numbers.clamp(fixed[step.name])
        small = max(1, min([SMALL_LENGTH, *(limit.high.value({}) // share for limit in self.limits.sums)]))
        scale = Scale(size=small, length=small, top=recipe.top, row=fixed.get(ROWS, 3))
        if step.shape.depth:
            domain, scale = self._for_a_sequence(recipe, fixed, share, step, domain, scale)
        else:
            domain = domain._replace(numbers=self._narrowed([step.name], domain.numbers, {**fixed, **scope}, share))
            scale = scale if step.length_of else scale._replace(size=recipe.top)
        value = self.space.random_value(step, domain, scope, rng, scale)
        end = recipe.ends.get(step.name) if not step.length_of else None
        if not end and not step.shape.depth and fixed and (attempt or recipe.top > SMALL_LENGTH):
            end = "high" if step.name in self._above_lists else None  # So that a long list has room for its numbers.
        if end:
            return step.shape.map_numbers(value, partial(_at_an_end, end, domain.numbers, rng))
        if recipe.is_spread and step.name in self._spread:
            [value] = spread([(step.shape, value)], domain.numbers, Random(recipe.seed) if step.shape.depth else rng)
        return value

    def _for_a_sequence(
        self, recipe: Recipe, fixed: Mapping[str, int], share: int, step: CaseStep, domain: Domain, scale: Scale
    ) -> tuple[Domain, Scale]:
        """Narrows the lengths and the numbers of a list or a string, so that it keeps the limits on sums."""
        if STRINGS in fixed and not step.shape.dimensions:
            length = domain.length.clamp(min(fixed[STRINGS], self._total(f"len({step.name})", share)))
            domain = domain._replace(lengths=(Span(length, length),))
        count = max(1, domain.length.clamp(scale.length))
        if len(domain.lengths) > 1:
            room = min(MOST_VALUES // (2 * share), self._room_for_rows(share)) // count
            row = domain.lengths[-1].clamp(max(1, min(scale.row or 1, room)))
            scale = scale._replace(row=row)
            if ROWS in fixed and recipe.has_long_rows:
                domain = domain._replace(lengths=(*domain.lengths[:-1], Span(row, row)))
        if prod(span.clamp(scale.row or 1) for span in domain.lengths) > MOST_VALUES:
            raise _TooLarge
        count *= prod(span.clamp(scale.row or 1) for span in domain.lengths[1:])
        high = domain.numbers.clamp(self._total(step.name, share) // max(1, count))
        return domain._replace(numbers=domain.numbers._replace(high=high)), scale

    @cached_property
    def _above_lists(self) -> set[str]:
        """The single numbers that limit the numbers in a list."""
        lists = {step.name for step in self.space.values if step.shape.depth}
        return {name for limit in self.limits.each if limit.subject.text in lists for name in limit.high.names}


def _longest_string(text: str | tuple[Any, ...]) -> int:
    return len(text) if isinstance(text, str) else max(map(_longest_string, text), default=0)


def _at_an_end(end: End, span: Span, rng: Random, _: int) -> int:
    """Draws a number at an end of its limits or just beside it, since the very end often gives a trivial game."""
    step = int(rng.random() ** 2 * 3)
    return span.clamp(span.low + step if end == "low" else span.high - step)


class _TooLarge(Exception):
    pass
