"""Cases aimed where the rules point: at their strings, at each side of their constants, and at one large number."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, product
from typing import Any, NamedTuple

from perfectplay.cases.source import Cases
from perfectplay.model.domain import HUGE
from perfectplay.model.rules import Argument, Case

BASES = (0, 1, 2, 3, 4, 5, 7, 11, 19, 37, 71, 131)
"""A probe is a small change to the cases that have these places in the order."""
SWEPT = range(8, 1100)
"""One number is taken through all of these, for a constant that the rules compute in a way that cannot be read."""
SAFE = 2000
CLIMB = 4
"""Above the first, no number is over the second times the last. Rules may take time or memory in proportion to it."""
LONGEST = 2000
MOST_CONSTANTS = 40


class Slot(NamedTuple):
    """Where a number can go: in one argument, or in several at once."""

    arguments: tuple[Argument, ...]
    is_length: bool = False
    sign: int = 1


class Rung(NamedTuple):
    number: int
    matters: bool
    """Whether it lies beside a constant of the play itself, and not of `valid` or on the way to one."""


class Probes:
    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.slots = list(self._slots()) if cases.from_shapes else []

    @cached_property
    def bases(self) -> list[Case]:
        smallest = [case for _, case in islice(self.cases.in_order(), BASES[-1] + 1)]
        return [smallest[place] for place in BASES if place < len(smallest)]

    def with_words(self) -> Iterator[Case]:
        words = self.cases.mentions.words + self.cases.limit_mentions.words if self.cases.from_shapes else ()
        for word, argument in product(words, self.cases.free):
            domain = self.cases.domains[argument.name]
            if set(word) <= set(domain.letters + domain.more_letters):
                for base in self.bases:
                    values = argument.shape.with_text(base[argument.name], word)
                    yield from self._allowed(base | {argument.name: value} for value in values)

    def rungs(self, slot: Slot) -> list[Rung]:
        """The magnitudes to try in a slot, rising."""
        matters: dict[int, bool] = {}
        for constant in _magnitudes(self.cases.limit_mentions.numbers):
            matters |= dict.fromkeys((constant - 1, constant, constant + 1), False)
        for constant in _magnitudes(self.cases.mentions.numbers):
            # What lies one past a cap often repeats with that period.
            beside = (constant - 1, constant, constant + 1, constant + 2, 2 * constant + 1, 2 * constant + 2)
            matters |= dict.fromkeys(beside, True)
        step = SAFE
        while step < max(matters, default=0):
            matters.setdefault(step, False)
            step *= CLIMB
        highest = LONGEST if slot.is_length else HUGE
        return [Rung(number, matters[number]) for number in sorted(matters) if number <= highest]

    def at(self, slot: Slot, magnitude: int) -> Iterator[Case]:
        """The valid cases with this number in the slot, smallest first."""
        for base in self.bases:
            choices = [list(self._values(slot, argument, base, magnitude)) for argument in slot.arguments]
            names = [argument.name for argument in slot.arguments]
            yield from self._allowed(
                base | dict(zip(names, values, strict=True)) for values in zip(*choices, strict=False)
            )

    def _values(self, slot: Slot, argument: Argument, base: Case, magnitude: int) -> Iterator[Any]:
        shape, value = argument.shape, base[argument.name]
        if slot.is_length:
            return shape.with_length(value, magnitude)
        return shape.with_number(value, slot.sign * magnitude)

    def _allowed(self, candidates: Iterable[Case]) -> Iterator[Case]:
        return (case for case in candidates if self.cases.covers(case) and self.cases.valid(case))

    def _slots(self) -> Iterator[Slot]:
        free = self.cases.free
        numeric = tuple(argument for argument in free if argument.shape.leaf.is_number)
        with_lengths = tuple(argument for argument in free if argument.shape.styles)
        for arguments, is_length in ((numeric, False), (with_lengths, True)):
            yield from (Slot((argument,), is_length) for argument in arguments)
            if len(arguments) > 1:  # `valid` may tie one to another.
                yield Slot(arguments, is_length)
        for argument in numeric:
            if self.cases.domains[argument.name].numbers.low < 0:
                yield Slot((argument,), sign=-1)


def _magnitudes(numbers: Iterable[int]) -> list[int]:
    """Of many, the largest: the order reaches the others by itself."""
    return sorted({abs(number) for number in numbers} - {0, 1})[-MOST_CONSTANTS:]
