"""Changing a length that several arguments share, as a tree does with the values on its vertices."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from perfectplay.model.layout import Scope
from perfectplay.model.rules import Case
from perfectplay.model.shape import VERTEX_DEPTH
from perfectplay.testing.generators.space import Space
from perfectplay.testing.generators.steps import CaseStep, LengthUse


def without(space: Space, case: Case, step: CaseStep, at: int) -> Iterator[Case]:
    """Yields candidates that lack element, or vertex, number `at` in everything that has this length."""
    scope = space.scope(case)
    choices = {use.name: [case[use.name]] for use in step.length_of}
    for use, times in _changes(step, scope, -1):
        for _ in range(times):
            choices[use.name] = [
                less for value in choices[use.name] for less in use.shape.dropped(value, at, use.depth)
            ]
    for values in product(*choices.values()):
        shorter = _with_length(space, case | dict(zip(choices, values, strict=True)), step, scope[step.name] - 1)
        yield shorter | {name: _renumbered(space, name, shorter, at) for name in _places_in(space, step)}
        yield shorter


def with_one_more(space: Space, case: Case, step: CaseStep, rng: Random) -> Case:
    scope, longer = space.scope(case), dict(case)
    for use, times in _changes(step, scope, +1):
        domain = space.domain(CaseStep(use.name, use.shape), scope)
        for _ in range(times):
            longer[use.name] = use.shape.extended(longer[use.name], use.depth, rng, domain)
    return _with_length(space, longer, step, scope[step.name] + 1)


def _changes(step: CaseStep, scope: Scope, by: int) -> Iterator[tuple[LengthUse, int]]:
    """Yields how many elements each list gains or loses. A graph's edges go with its vertices."""
    by_vertices = {use.name for use in step.length_of if use.depth == VERTEX_DEPTH}
    for use in step.length_of:
        if (use.depth == VERTEX_DEPTH or use.name not in by_vertices) and use.length.names <= scope.keys():
            yield use, abs(use.length.value(scope | {step.name: scope[step.name] + by}) - use.length.value(scope))


def _with_length(space: Space, case: Case, step: CaseStep, length: int) -> Case:
    return space.settled(case | {step.name: length} if step.is_argument else case)


def _places_in(space: Space, step: CaseStep) -> list[str]:
    """The arguments whose numbers are limited by this length, and so are likely to be places or vertices."""
    limited = {limit.subject.text for limit in space.limits.each if step.name in limit.high.names}
    return [other.name for other in space.values if other.name in limited]


def _renumbered(space: Space, name: str, case: Case, gone: int) -> Any:
    shape = space.rules.arguments[name].shape
    return shape.map_numbers(case[name], lambda place: place - 1 if place > gone + 1 else place)
