"""Large inputs of the special forms that a setter tries, and that are hardly ever drawn."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import nlargest
from itertools import chain, count, cycle, islice, product
from random import Random
from typing import Any

from perfectplay.model.domain import HUGE, Span
from perfectplay.model.rules import Case
from perfectplay.shapes.sequences import tiled
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.playout import passes, play_out
from perfectplay.testing.generators.rewrites import like, palindrome
from perfectplay.testing.generators.steps import CaseStep

SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
"""The first primes, whose product is near 10^18."""
MOST_PLAYED, MOST_LIVELY, LIVELY_VALUES = 600, 8, 30
"""How many small cases are played, how many of those are repeated, and the most values in each."""
Numbers = Callable[[Span], Iterator[int]]
"""A source of numbers within an argument's limits."""


class SpecialCases:
    """Makes variants of large cases. Each method gives None for a try that is not valid."""

    def __init__(self, cases: Cases, rng: Random) -> None:
        self._cases, self._space, self._rng = cases, cases.space, rng
        self._rows = [step for step in cases.space.values if step.shape.depth and not step.shape.has_structure]

    def of_numbers(self, case: Case) -> Iterator[Case | None]:
        """Yields a case with special numbers: all equal, rising, falling, alternating, prime or highly composite."""
        if self._space.with_limited_numbers:
            yield self._level(case)
            for numbers in (_rising, _falling, _two_in_turn, _a_prime, _most_divisors):
                yield self._filled(case, numbers)

    def of_shapes(self, case: Case, have_structure: bool) -> Iterator[Case | None]:
        """Yields a case with special values in it: plain strings and grids, or else paths and stars."""
        for step in (step for step in self._space.values if step.shape.has_structure == have_structure):
            texts = step.shape.special_values(case[step.name], self._rng, self._space.domain_in(step, case))
            yield from (self._if_valid(case | {step.name: text}) for text in texts)

    def mirrored(self, cases: Sequence[Case]) -> Iterator[Case | None]:
        """Yields cases with each item twice, or each list a palindrome. Search can then prune the least."""
        for case, mirror in product(cases if self._rows else (), (_doubled, palindrome)):
            yield self._if_valid(case | {step.name: mirror(case[step.name]) for step in self._rows})

    def scattered(self, case: Case) -> Case | None:
        """Returns a case of the same lengths, with each number drawn from all of its limits."""
        return self._filled(case, lambda span: (self._rng.randint(*span) for _ in count()))

    def repeated(self, small: Sequence[Case], longest: Case) -> Iterator[Case | None]:
        """Yields the small cases with the most moves, tiled to full length, so that moves find many matches."""
        for case in self._liveliest(small) if self._rows else ():
            long = {step.name: tiled(case[step.name], len(longest[step.name])) for step in self._rows}
            lengths = {step.name: longest[step.name] for step in self._space.lengths if step.is_argument}
            yield self._if_valid(case | lengths | long)
            for name in long if len(long) > 1 else ():
                yield self._if_valid(self._space.settled(case | {name: long[name]}))

    def _liveliest(self, small: Sequence[Case]) -> list[Case]:
        rated: list[tuple[float, Case]] = []

        def rate() -> bool:
            for case in islice((case for case in small if cells(identity(case)) <= LIVELY_VALUES), MOST_PLAYED):
                if game := play_out(self._cases.rules, case):
                    rated.append((sum(moves for moves, _ in game.shown), case))
            return True

        passes(rate)
        return [case for _, case in nlargest(MOST_LIVELY, rated, key=lambda pair: pair[0])]

    def _level(self, case: Case) -> Case | None:
        """Returns the case with all its numbers equal, and as high as `valid` lets them go together."""
        good, best = 0, None
        bad = 1 + max(self._span(step, case).high for step in self._space.with_limited_numbers)
        level = bad - 1
        while good < level:
            if found := self._filled(case, partial(_all, level)):
                good, best = level, found
            else:
                bad = level
            level = 0 if self._rows else (good + bad) // 2  # Long lists cost too much to bisect.
        return best

    def _filled(self, case: Case, numbers: Numbers) -> Case | None:
        for step in self._space.with_limited_numbers:
            span = self._span(step, case)
            if span.low > span.high:
                return None
            source = map(span.clamp, numbers(span))
            case = case | {step.name: step.shape.map_numbers(case[step.name], partial(next, source))}
        return self._if_valid(case)

    def _span(self, step: CaseStep, case: Case) -> Span:
        low, high = self._space.domain_in(step, case).numbers
        return Span(low, min(high, HUGE))

    def _if_valid(self, case: Case) -> Case | None:
        return case if self._cases.valid(case) else None


def _doubled(items: Any) -> Any:
    return like(items, [items[at // 2] for at in range(len(items))])


def _all(number: int, _: Span) -> Iterator[int]:
    return cycle([number])


def _rising(span: Span) -> Iterator[int]:
    return _round_and_round(range(span.low, span.high + 1))


def _falling(span: Span) -> Iterator[int]:
    return _round_and_round(range(span.high, span.low - 1, -1))


def _round_and_round(numbers: range) -> Iterator[int]:
    return chain.from_iterable(cycle([numbers]))


def _two_in_turn(span: Span) -> Iterator[int]:
    return cycle([span.high, span.high - 1])


def _a_prime(span: Span) -> Iterator[int]:
    """Repeats the largest prime in the span, by Fermat's test. A false one costs only one slow input."""
    odd = range(span.high - 1 | 1, SMALL_PRIMES[-1], -2)
    primes = (n for n in odd if all(pow(base, n - 1, n) == 1 for base in SMALL_PRIMES))
    return cycle([next(primes, span.high)])


def _most_divisors(span: Span) -> Iterator[int]:
    def products(number: int, divisors: int, at: int, most: int) -> Iterator[tuple[int, int]]:
        """Yields products in which no prime has a higher power than the one before it, after their divisor counts."""
        yield divisors, number
        for power in range(1, most + 1) if at < len(SMALL_PRIMES) else ():
            number *= SMALL_PRIMES[at]
            if number > span.high:
                return
            yield from products(number, divisors * (power + 1), at + 1, power)

    return cycle([max(products(1, 1, 0, span.high.bit_length()))[1]])
