"""Shrinking a case step by step, and growing one until it meets the limits that `valid` sets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, zip_longest
from random import Random

from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Case
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.resizing import without
from perfectplay.testing.generators.space import Space
from perfectplay.testing.generators.steps import CaseStep

MOST_SMALLER = 5000
MOST_LOWERED = 20
ROUNDS = 2
"""How often each input is grown, as its limit may depend on another that has been raised since."""
BACKING_OFF = 5
"""How far below its limit a number may end. The limits alone would always give one answer."""


def smaller_cases(cases: Cases, case: Case) -> Iterator[Case]:
    if cases.from_shapes:
        candidates = chain(_shorter(cases.space, case), _simpler(cases.space, case))
        yield from (
            one
            for one in islice(candidates, MOST_SMALLER)
            if one != case and cases.space.holds_lengths(one) and cases.valid(one)
        )


def shrinking(cases: Cases, case: Case, holds: Callable[[Case], bool], tries: int) -> Iterator[Case]:
    """Yields ever smaller cases for which `holds` is true, with at most `tries` tests in all."""
    left = iter(range(tries))
    while smaller := next((one for one, _ in zip(smaller_cases(cases, case), left, strict=False) if holds(one)), None):
        yield (case := smaller)


def _shorter(space: Space, case: Case) -> Iterator[Case]:
    scope = space.scope(case)
    for step in space.lengths:
        length = scope.get(step.name, 0)
        halved = case
        with suppress(InputError):  # A cut has left the lengths at odds.
            for at in range(length - 1, length // 2, -1):
                halved = next(without(space, halved, step, at), halved)
            yield halved
        for at in reversed(range(length)):
            yield from without(space, case, step, at)
    for at in range(min((scope.get(step.name, 0) for step in space.lengths), default=0)) if space.lengths[1:] else ():
        together = case  # A limit may tie one length to another.
        with suppress(InputError):
            for step in space.lengths:
                together = next(without(space, together, step, at), together)
            yield together


def _simpler(space: Space, case: Case) -> Iterator[Case]:
    domains = {step.name: space.domain_in(step, case) for step in space.values}
    steps = {
        step.name: list(islice(step.shape.smaller(case[step.name], domains[step.name]), MOST_SMALLER))
        for step in space.values
    }
    numbers = [one.name for one in space.values if one.shape.has_free_numbers and not one.shape.depth]
    numbers = [name for name in numbers if steps[name]]
    if len(numbers) > 1:  # Together, which keeps their ratios or their differences.
        yield case | {name: domains[name].numbers.clamp(case[name] // 2) for name in numbers}
        yield case | {name: steps[name][-1] for name in numbers}
    free = [step for step in space.values if step.shape.has_free_numbers]
    for change in _ways_to_lower(free, case, domains):
        yield case | {step.name: step.shape.map_numbers(case[step.name], change) for step in free}
    for changes in zip_longest(*([{name: value} for value in values] for name, values in steps.items())):
        yield from (space.settled(case | change) for change in changes if change)


def _ways_to_lower(
    steps: Sequence[CaseStep], case: Case, domains: Mapping[str, Domain]
) -> Iterator[Callable[[int], int]]:
    """Yields changes to all numbers at once that keep equal ones equal: each to its rank, or one to its half."""
    contents = Contents()
    for step in steps:
        step.shape.collect(case[step.name], contents)
    origin = max([0, *(domains[step.name].numbers.origin for step in steps)])
    above = sorted(number for number in contents.numbers if number > origin)
    ranks = {number: origin + rank for rank, number in enumerate(above, int(origin in contents.numbers))}
    for changes in (ranks, *({number: max(origin, number // 2)} for number in above[-MOST_LOWERED:])):
        yield partial(_changed, changes)


def _changed(changes: Mapping[int, int], number: int) -> int:
    return changes.get(number, number)


def grown_case(cases: Cases, case: Case, size: int, rng: Random) -> Case:
    """Raises each number and length towards `size` in steps that halve, and keeps those that stay valid."""
    for _ in range(ROUNDS):
        for argument in rng.sample(cases.free, len(cases.free)):
            name = argument.name
            for halvings in range(size.bit_length()):
                longest_step = size >> halvings
                step = rng.randint(longest_step // 2 + 1, longest_step)
                values = argument.shape.larger(case[name], step, size, rng, cases.domains[name])
                candidates = [case | {name: value} for value in values]
                case = next(filter(cases.valid, candidates), case)
    backed_off = dict(case)
    for argument in cases.free:
        if argument.shape.has_free_numbers and not argument.shape.depth:
            lower = case[argument.name] - rng.randint(0, BACKING_OFF)
            backed_off[argument.name] = cases.domains[argument.name].numbers.clamp(lower)
    return backed_off if rng.random() < 0.8 and cases.valid(backed_off) else case
