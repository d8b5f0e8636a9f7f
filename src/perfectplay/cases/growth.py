"""Growing a valid case until it meets the limits that `valid` sets, whatever they are."""

from collections.abc import Iterator
from random import Random
from typing import Any

from perfectplay.cases.source import Cases
from perfectplay.model.rules import Argument, Case

ROUNDS = 2
"""One limit may depend on another input, which a later round has raised."""


def enlarged(cases: Cases, case: Case, size: int, rng: Random) -> Case:
    """Each number and length is raised towards `size` in steps that halve, keeping those that stay valid."""
    for _ in range(ROUNDS):
        for argument in rng.sample(cases.free, len(cases.free)):
            for shift in range(size.bit_length()):
                step = rng.randint((size >> shift + 1) + 1, size >> shift)
                name = argument.name
                case = _first_valid(
                    cases, case, name, _larger(case[name], argument, step, size, cases.rules.alphabet, rng)
                )
                case = _first_valid(cases, case, name, _higher(case[name], step, size, rng))
    # The limits alone would always give one answer.
    near = case | {a.name: case[a.name] - rng.randint(0, 5) for a in cases.free if type(case[a.name]) is int}
    return near if rng.random() < 0.8 and all(map(_natural, near.values())) and cases.valid(near) else case


def _first_valid(cases: Cases, case: Case, name: str, values: Iterator[Any]) -> Case:
    """The case with the first of these values that `valid` allows, or unchanged."""
    return next(filter(cases.valid, (case | {name: value} for value in values)), case)


def _natural(value: Any) -> bool:
    return not isinstance(value, int) or value >= 0


def _larger(value: Any, argument: Argument, step: int, size: int, alphabet: str, rng: Random) -> Iterator[Any]:
    if isinstance(value, int):
        yield from [value + step] * (value + step <= size and not isinstance(value, bool))
    elif argument.kind.length or len(value) + step > size:
        return
    elif isinstance(value, str):
        yield value + "".join(rng.choices(alphabet, k=step))
    elif value:
        longer = value + tuple(rng.choices(range(min(value), max(value) + 1), k=step))
        yield from (longer, tuple(sorted(longer)), (*value, *range(max(value) + 1, max(value) + 1 + step)))


def _higher(items: Any, step: int, size: int, rng: Random) -> Iterator[tuple[int, ...]]:
    if not isinstance(items, tuple) or max(items, default=size) + step > size:
        return
    rises = [rng.randint(0, step) for _ in items]
    for order in (rises, sorted(rises)):  # The second keeps a rising list rising.
        yield tuple(item + rise for item, rise in zip(items, order, strict=True))
