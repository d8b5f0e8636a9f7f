"""Cases aimed where the rules point: at their strings, at each side of their constants, and at one large number."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice, product, zip_longest
from typing import Any, NamedTuple

from perfectplay.model.coverage import Extent, Literals
from perfectplay.model.domain import HUGE, Domain, Scale
from perfectplay.model.rules import Argument, Case
from perfectplay.testing.generators.cases import Cases

BASES = (0, 1, 2, 3, 4, 5, 7, 11, 19, 37, 71, 131)
"""The places, in the order of all cases, of those that boundary cases are small changes to."""
SWEPT = range(8, 1100)
"""The values that one number is taken through, to find a constant that the rules compute."""
CLIMB = 4
"""The largest factor between one value and the next, as the rules may take time or memory in proportion."""
PLAIN = Scale(size=2, length=2, top=2)
LONGEST = 2000
MOST_CONSTANTS = 40
FAR_CASES = 2
PAIRED, PAIRED_BASES = 5, 4
"""How many of the largest constants are tried two at a time, and in how many of the base cases."""


class NumberSlot(NamedTuple):
    """Where a number can go: in one argument, or in several at once."""

    arguments: tuple[Argument, ...]
    is_length: bool = False
    sign: int = 1


class BoundaryValue(NamedTuple):
    number: int
    matters: bool
    """Whether the number lies beside a constant of the play, or on the way to one, rather than beside a limit."""


class Boundaries:
    """Makes the cases that lie beside the literals of the rules, or beside others that are given."""

    def __init__(self, cases: Cases, literals: Literals | None = None) -> None:
        self.cases, self.literals = cases, literals or cases.literals
        self.slots = list(self._slots()) if cases.from_shapes else []

    @cached_property
    def bases(self) -> list[Case]:
        return self.cases.at_places(BASES)

    def far(self) -> Iterator[Case]:
        """Yields a few cases at each value in each slot, rising, whether or not search could solve them."""
        yield from islice(self.with_texts(), MOST_CONSTANTS)
        climbs = ([(slot, number) for number, _ in self.values_for(slot)] for slot in self.slots)
        for slot, number in filter(None, chain.from_iterable(zip_longest(*climbs))):
            yield from islice(self.at(slot, number), FAR_CASES)

    def with_texts(self) -> Iterator[Case]:
        words = self.literals.texts + self.cases.limit_literals.texts if self.cases.from_shapes else ()
        for word, argument in product(words, self.cases.free):
            domain = self.cases.domains[argument.name]
            if set(word) <= set(domain.letters + domain.more_letters):
                for base in self.bases:
                    values = argument.shape.with_text(base[argument.name], word)
                    yield from self._allowed(base | {argument.name: value} for value in values)

    def with_two_constants(self) -> Iterator[Case]:
        """Yields cases with two numbers beside constants, as rules often test both or their difference."""
        constants = [number for number in _magnitudes(self.literals.numbers) if number < SWEPT.stop][-PAIRED:]
        numeric = [slot.arguments[0] for slot in self.slots if slot == NumberSlot(slot.arguments[:1])]
        for one, other in product(constants, repeat=2):
            beside = [(one, other), (one + 1, other + 1), (one + other, other), (one + other + 1, other + 1)]
            for (first, second), base in product(beside, self.bases[:PAIRED_BASES]):
                yield from self._allowed(_with_both(numeric, base, first, second))

    def values_for(self, slot: NumberSlot) -> list[BoundaryValue]:
        """The magnitudes to try in a slot, rising."""
        matters: dict[int, bool] = {}
        for constant in _magnitudes(self.cases.limit_literals.numbers):
            matters |= dict.fromkeys((constant - 1, constant, constant + 1), False)
        for constant in _magnitudes(self.literals.numbers):
            # What lies one past a cap often repeats with that period.
            beside = (constant - 1, constant, constant + 1, constant + 2, 2 * constant + 1, 2 * constant + 2)
            matters |= dict.fromkeys(beside, True)
        numbers = set(matters)
        step = SWEPT.start
        while step < max(matters, default=0):
            numbers.add(step)
            step *= CLIMB
        last_that_matters = max((number for number in matters if matters[number]), default=0)
        highest = LONGEST if slot.is_length else HUGE
        return [BoundaryValue(number, number <= last_that_matters) for number in sorted(numbers) if number <= highest]

    def ceiling(self, slot: NumberSlot) -> int:
        """The highest magnitude that the limits allow in a slot of one argument."""
        domain = self.cases.space.widest[slot.arguments[0].name]
        if slot.is_length:
            return max(span.high for span in domain.lengths or [domain.length])
        return domain.numbers.high if slot.sign > 0 else -domain.numbers.low

    def is_unreached(
        self, constant: int, covered: Mapping[str, Extent], refused_from: Mapping[NumberSlot, int] = {}
    ) -> bool:
        """Whether some number or length may pass the constant, and has not. `valid` may refuse those of a slot."""
        for slot in (slot for slot in self.slots if len(slot.arguments) == 1):
            is_text = slot.arguments[0].shape.letters(Domain())  # Any constant may index a string.
            is_compared = not slot.is_length or constant in self.literals.lengths or is_text
            ceiling = min(self.ceiling(slot), refused_from.get(slot, HUGE + 1) - 1)
            if is_compared and _highest(slot, covered) <= abs(constant) < ceiling:
                return True
        return False

    def at(self, slot: NumberSlot, magnitude: int) -> Iterator[Case]:
        """The valid cases with this number in the slot, smallest first."""
        names = [argument.name for argument in slot.arguments]
        lengths = [step.name for step in self.cases.space.lengths if any(use.name in names for use in step.length_of)]
        if slot.is_length and lengths:  # Other arguments may share it, so the whole case is made anew.
            made = (self.cases.space.random(seed, PLAIN, {lengths[0]: magnitude}) for seed in range(len(BASES) // 2))
            yield from self._allowed(filter(None, made))
            return
        for base in self.bases:
            choices = [list(self._values(slot, argument, base, magnitude)) for argument in slot.arguments]
            names = [argument.name for argument in slot.arguments]
            yield from self._allowed(
                base | dict(zip(names, values, strict=True)) for values in zip(*choices, strict=False)
            )

    def _values(self, slot: NumberSlot, argument: Argument, base: Case, magnitude: int) -> Iterator[Any]:
        shape, value = argument.shape, base[argument.name]
        if slot.is_length:
            return shape.with_length(value, magnitude)
        return shape.with_number(value, slot.sign * magnitude)

    def _allowed(self, candidates: Iterable[Case]) -> Iterator[Case]:
        return (case for case in candidates if self.cases.covers(case) and self.cases.valid(case))

    def _slots(self) -> Iterator[NumberSlot]:
        free = [self.cases.rules.arguments[step.name] for step in self.cases.space.values]
        numeric = tuple(argument for argument in free if argument.shape.has_free_numbers)
        with_lengths = tuple(argument for argument in free if argument.shape.depth)
        for arguments, is_length in ((numeric, False), (with_lengths, True)):
            yield from (NumberSlot((argument,), is_length) for argument in arguments)
            if len(arguments) > 1:  # `valid` may tie one to another.
                yield NumberSlot(arguments, is_length)
        for argument in numeric:
            if self.cases.space.widest[argument.name].numbers.low < 0:
                yield NumberSlot((argument,), sign=-1)


def _highest(slot: NumberSlot, covered: Mapping[str, Extent]) -> int:
    extent = covered.get(slot.arguments[0].name)
    ends = extent and (extent.lengths if slot.is_length else extent.numbers)
    return max(slot.sign * end for end in ends) if ends else 0


def _with_both(arguments: Sequence[Argument], base: Case, first: int, second: int) -> Iterator[Case]:
    for one, other in product(arguments, repeat=2):
        for value in one.shape.with_number(base[one.name], first):
            half = base | {one.name: value}
            if one is not other or one.shape.dimensions:
                yield from (half | {other.name: both} for both in other.shape.with_number(half[other.name], second))


def _magnitudes(numbers: Iterable[int]) -> list[int]:
    """Returns the largest of the magnitudes, since the inputs in order reach the others by themselves."""
    return sorted({abs(number) for number in numbers} - {0, 1})[-MOST_CONSTANTS:]
