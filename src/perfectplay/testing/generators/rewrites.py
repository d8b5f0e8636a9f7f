"""Changes to whole lists that meet the conditions which statements often set, such as being sorted or distinct."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations
from random import Random
from typing import Any

from perfectplay.model.domain import Domain, Scale, Span
from perfectplay.model.rules import Case
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.resizing import without
from perfectplay.testing.generators.steps import CaseStep

MOST_MODULI, LARGEST_MODULUS = 3, 1000
REDRAWS = 20
"""How often a row or a word that stands in a list twice is drawn again."""
OFFSETS = (0, 1, 2)
"""The numbers that a list's first place may have: counted from 0, from 1, or from the second vertex."""

Rewrite = Callable[[Case, Random], Case]


class Rewrites:
    """The changes for one game's inputs. Each takes time in proportion to the size of the case."""

    def __init__(self, cases: Cases) -> None:
        self._cases, self._space = cases, cases.space
        self.sequences = [step for step in self._space.values if step.shape.depth and _has_free_items(step)]
        self._numbers = [step for step in self.sequences if step.shape.depth == 1 and step.shape.has_free_numbers]

    def varied(self) -> Iterator[Rewrite]:
        """Yields the changes that keep a list as varied as it was."""
        for step in self._space.values:
            if step.shape.label or (step.shape.depth == 2 and step.shape.token == "integer"):
                yield partial(self._with_rising_rows, step)
        for step in self.sequences:
            yield partial(self._sorted, step, False)
            yield partial(self._sorted, step, True)
            yield partial(self._distinct, [step])
            yield partial(self._strictly_sorted, step, False)
            yield partial(self._strictly_sorted, step, True)
            yield partial(_mirrored, step)
        for low, high in permutations(self._numbers, 2):
            yield partial(self._below, low, high)
        if len(self._numbers) > 1:
            yield partial(self._distinct, self._numbers)
        moduli = [number for number in self._cases.limit_literals.numbers if 1 < number <= LARGEST_MODULUS]
        for step in self._numbers:
            for modulus in moduli[:MOST_MODULI]:
                yield from (partial(self._with_remainder, step, modulus, remainder) for remainder in (0, 1))
            for offset in OFFSETS:
                yield partial(self._by_place, step, partial(_above, offset))
                yield partial(self._by_place, step, partial(_below, offset))
        yield from (partial(self._shorter, step) for step in self._space.lengths)

    def plain(self) -> Iterator[Rewrite]:
        """Yields the changes that make a list regular. Many conditions take those, but they test little."""
        for step in self._numbers:
            yield from (partial(self._by_place, step, partial(_place, offset)) for offset in (1, 2, 0))
            yield partial(self._by_place, step, lambda at, span: Span(span.high, span.high))
            yield partial(self._by_place, step, lambda at, span: Span(span.low, span.low))
        for step in self.sequences:
            yield partial(_all_as_the_first, step)

    def _domain(self, step: CaseStep, case: Case) -> Domain:
        return self._space.domain_in(step, case)

    def _sorted(self, step: CaseStep, falls: bool, case: Case, rng: Random) -> Case:
        """Sorts a list. Those that stand beside it in the file go along with it."""
        key = case[step.name]
        order = sorted(range(len(key)), key=key.__getitem__, reverse=falls)
        beside = next((item.columns for item in self._space.limits.layout.items if item.name == step.name), ())
        names = {step.name, *(other.name for other in self.sequences if other.name in beside)}
        return case | {name: like(case[name], [case[name][at] for at in order]) for name in names}

    def _strictly_sorted(self, step: CaseStep, falls: bool, case: Case, rng: Random) -> Case:
        return self._sorted(step, falls, self._distinct([step], case, rng), rng)

    def _distinct(self, steps: Sequence[CaseStep], case: Case, rng: Random) -> Case:
        """Replaces each item that has occurred before, in these lists together."""
        seen: set[Any] = set()
        for step in steps:
            items, domain = list(case[step.name]), self._domain(step, case)
            repeats = [at for at, item in enumerate(items) if item in seen or seen.add(item)]  # type: ignore[func-returns-value]
            new = (item for item in _candidates(step, domain, len(repeats), len(seen), rng) if item not in seen)
            for at, item in zip(repeats, new, strict=False):
                items[at] = item
                seen.add(item)
            case = case | {step.name: like(case[step.name], items)}
        return case

    def _with_rising_rows(self, step: CaseStep, case: Case, rng: Random) -> Case:
        if not step.shape.has_free_numbers or step.shape.label:
            edges = {edge[:2] if edge[0] < edge[1] else edge[1::-1]: edge[2:] for edge in case[step.name]}
            return self._space.settled(case | {step.name: tuple([ends + label for ends, label in edges.items()])})
        span = self._domain(step, case).numbers
        reach = _any_reach(span, rng)
        rows = (
            _interval(row[0], row[1], span, span, reach, rng) if len(row) == 2 else tuple(sorted(row))
            for row in case[step.name]
        )
        return case | {step.name: tuple(rows)}

    def _below(self, low: CaseStep, high: CaseStep, case: Case, rng: Random) -> Case:
        """Makes each number of one list less than the number beside it in another."""
        if len(case[low.name]) != len(case[high.name]):
            return case
        lows, highs = self._domain(low, case).numbers, self._domain(high, case).numbers
        reach = _any_reach(highs, rng)
        pairs = [
            _interval(*pair, lows, highs, reach, rng) for pair in zip(case[low.name], case[high.name], strict=True)
        ]
        return case | {low.name: tuple([pair[0] for pair in pairs]), high.name: tuple([pair[1] for pair in pairs])}

    def _with_remainder(self, step: CaseStep, modulus: int, remainder: int, case: Case, rng: Random) -> Case:
        least = self._domain(step, case).numbers.low
        lowered = (number - (number - remainder) % modulus for number in case[step.name])
        return case | {step.name: tuple([number if number >= least else number + modulus for number in lowered])}

    def _by_place(self, step: CaseStep, allowed: Callable[[int, Span], Span], case: Case, rng: Random) -> Case:
        """Draws again each number that lies outside what its place allows."""
        span, numbers = self._domain(step, case).numbers, list(case[step.name])
        for at, number in enumerate(numbers):
            low, high = allowed(at, span)
            if not low <= number <= high:
                numbers[at] = span.clamp(low + int(rng.random() * (high - low + 1)))
        return case | {step.name: tuple(numbers)}

    def _shorter(self, step: CaseStep, case: Case, rng: Random) -> Case:
        length = self._space.scope(case).get(step.name, 0)
        return next(without(self._space, case, step, length - 1), case) if length else case


def like(sequence: Any, items: Sequence[Any]) -> Any:
    """Returns the items as a string or as a tuple, whichever the sequence is."""
    return "".join(items) if isinstance(sequence, str) else tuple(items)


def _has_free_items(step: CaseStep) -> bool:
    return not step.shape.has_structure or step.shape.has_equal_rows


def _candidates(step: CaseStep, domain: Domain, wanted: int, taken: int, rng: Random) -> Iterator[Any]:
    """Yields items in random order, of which `wanted` are likely to be new."""
    if step.shape.depth == 1 and step.shape.has_free_numbers:
        numbers = range(domain.numbers.low, domain.numbers.high + 1)
        yield from rng.sample(numbers, min(len(numbers), wanted + taken)) if wanted else ()
        return
    if not step.shape.dimensions:
        letters = domain.letters + domain.more_letters
        yield from rng.sample(letters, len(letters))
        return
    one = domain._replace(lengths=(Span(1, 1), *domain.lengths[1:]))
    for tries in range(REDRAWS * wanted):
        size = 2 + tries.bit_length()
        yield step.shape.random(rng, Scale(size=size, length=1, top=2 + tries + taken, row=size), one)[0]


def _any_reach(span: Span, rng: Random) -> int:
    """Draws a greatest length for intervals. Short ones and long ones make very different games."""
    return int(max(1, span.high - span.low + 1) ** rng.choice((0.1, 0.3, 0.6, 1.0))) + 1


def _interval(one: int, other: int, lows: Span, highs: Span, reach: int, rng: Random) -> tuple[int, int]:
    high = highs.clamp(min(max(one, other, min(one, other) + 1), min(one, other) + rng.randint(1, reach)))
    return lows.clamp(min(one, other, high - 1)), high


def _mirrored(step: CaseStep, case: Case, rng: Random) -> Case:
    return case | {step.name: palindrome(case[step.name])}


def palindrome(items: Any) -> Any:
    """Returns the first half of a sequence, followed by that half backwards."""
    return items[: (len(items) + 1) // 2] + items[: len(items) // 2][::-1]


def _all_as_the_first(step: CaseStep, case: Case, rng: Random) -> Case:
    return case | {step.name: case[step.name][:1] * len(case[step.name])}


def _above(offset: int, at: int, span: Span) -> Span:
    return Span(at + offset + 1, span.high)


def _below(offset: int, at: int, span: Span) -> Span:
    return Span(span.low, at + offset - 1)


def _place(offset: int, at: int, span: Span) -> Span:
    return Span(at + offset, at + offset)
