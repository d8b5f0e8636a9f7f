"""Shrinking a case step by step, and growing one until it meets the limits that `valid` sets."""

from collections.abc import Iterator
from random import Random

from perfectplay.cases.source import Cases
from perfectplay.model.rules import Case

ROUNDS = 2
"""One limit may depend on another input, which a later round has raised."""
BACKING_OFF = 5
"""How far below its limit a number may end. The limits alone would always give one answer."""


def smaller_cases(cases: Cases, case: Case) -> Iterator[Case]:
    """Valid cases a step smaller."""
    if not cases.from_shapes:
        return
    steps = {
        argument.name: list(argument.shape.smaller(case[argument.name], cases.domains[argument.name]))
        for argument in cases.free
    }
    changes = [{name: value} for name, values in steps.items() for value in values]
    numbers = [argument.name for argument in cases.free if argument.shape.is_number and steps[argument.name]]
    if len(numbers) > 1:  # Together, which keeps their ratios or their differences.
        changes.append({name: cases.domains[name].numbers.clamp(case[name] // 2) for name in numbers})
        changes.append({name: steps[name][-1] for name in numbers})
    for change in changes:
        if case | change != case and cases.valid(case | change):
            yield case | change


def grown_case(cases: Cases, case: Case, size: int, rng: Random) -> Case:
    """Each number and length is raised towards `size` in steps that halve, keeping those that stay valid."""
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
        if argument.shape.is_number:
            lower = case[argument.name] - rng.randint(0, BACKING_OFF)
            backed_off[argument.name] = cases.domains[argument.name].numbers.clamp(lower)
    return backed_off if rng.random() < 0.8 and cases.valid(backed_off) else case
