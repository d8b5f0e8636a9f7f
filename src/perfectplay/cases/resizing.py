"""Changing a length that several arguments share, as a tree does with the values on its vertices."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from perfectplay.cases.space import Space
from perfectplay.cases.steps import Step, Tie
from perfectplay.model.layout import Scope
from perfectplay.model.rules import Case
from perfectplay.model.shape import VERTEX_DEPTH


def without(space: Space, case: Case, step: Step, at: int) -> Iterator[Case]:
    """Candidates that lack element, or vertex, number `at` in everything that the step is the length of."""
    scope = space.scope(case)
    choices = {tie.name: [case[tie.name]] for tie in step.ties}
    for tie, times in _changes(step, scope, -1):
        for _ in range(times):
            choices[tie.name] = [
                less for value in choices[tie.name] for less in tie.shape.dropped(value, at, tie.depth)
            ]
    for values in product(*choices.values()):
        shorter = _with_length(space, case | dict(zip(choices, values, strict=True)), step, scope[step.name] - 1)
        yield shorter | {name: _renumbered(space, name, shorter, at) for name in _places_in(space, step)}
        yield shorter


def with_one_more(space: Space, case: Case, step: Step, rng: Random) -> Case:
    scope, longer = space.scope(case), dict(case)
    for tie, times in _changes(step, scope, +1):
        domain = space.domain(Step(tie.name, tie.shape), scope)
        for _ in range(times):
            longer[tie.name] = tie.shape.extended(longer[tie.name], tie.depth, rng, domain)
    return _with_length(space, longer, step, scope[step.name] + 1)


def _changes(step: Step, scope: Scope, by: int) -> Iterator[tuple[Tie, int]]:
    """How many elements each list gains or loses. A graph's edges go with its vertices."""
    by_vertices = {tie.name for tie in step.ties if tie.depth == VERTEX_DEPTH}
    for tie in step.ties:
        if (tie.depth == VERTEX_DEPTH or tie.name not in by_vertices) and tie.length.names <= scope.keys():
            yield tie, abs(tie.length.value(scope | {step.name: scope[step.name] + by}) - tie.length.value(scope))


def _with_length(space: Space, case: Case, step: Step, length: int) -> Case:
    return space.settled(case | {step.name: length} if step.is_argument else case)


def _places_in(space: Space, step: Step) -> list[str]:
    """The arguments whose numbers are limited by this length, and so are likely to be places or vertices."""
    limited = (
        {limit.subject.text for limit in space.limits.each if step.name in limit.high.names} if space.limits else ()
    )
    return [other.name for other in space.values if other.name in limited]


def _renumbered(space: Space, name: str, case: Case, gone: int) -> Any:
    shape = space.rules.arguments[name].shape
    return shape.map_numbers(case[name], lambda place: place - 1 if place > gone + 1 else place)
