"""Spreading numbers over the whole of their limits, where the cost of search does not depend on their size."""

from collections.abc import Collection, Sequence
from functools import partial
from random import Random
from typing import Any

from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Span
from perfectplay.model.rules import Case
from perfectplay.model.shape import Shape
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.playout import passes, play_out
from perfectplay.testing.generators.space import Space
from perfectplay.testing.generators.steps import CaseStep

BASES = (3, 10, 30, 100)
"""The places, in the order of all cases, of those whose cost is measured."""
CLIMB = 16
"""The numbers are raised by this factor at a time: the rules may take time or memory in proportion."""
COST_FACTOR, SPARE_COST = 3, 30
"""The factor and the constant by which a game's cost may grow with its numbers."""


def wide_names(cases: Cases) -> list[str]:
    """The arguments that have limits, and whose games are as quick to play at the far end of them."""
    if not cases.from_shapes:
        return []
    steps = cases.space.with_limited_numbers
    return [step.name for step in steps if passes(partial(_is_as_quick, cases, step))]


def _is_as_quick(cases: Cases, step: CaseStep) -> bool:
    bases = cases.at_places(BASES)
    for case in bases:
        span = cases.space.domain_in(step, case).numbers
        plain = play_out(cases.rules, case)
        factor = 1
        while plain and factor < max(-span.low, span.high):
            factor *= CLIMB
            raised = case | {step.name: step.shape.map_numbers(case[step.name], partial(_raised, factor, span))}
            game = play_out(cases.rules, raised)
            if game is None or game.cost > COST_FACTOR * plain.cost + SPARE_COST:
                return False
    return bool(bases)


def _raised(factor: int, span: Span, number: int) -> int:
    return span.clamp((number or 1) * factor)


def widened(space: Space, case: Case, names: Collection[str], rng: Random) -> Case:
    """Spreads the numbers of these arguments over their limits. Those with the same limits are spread together."""
    by_span: dict[Span, list[CaseStep]] = {}
    for step in space.values:
        if step.name in names:
            by_span.setdefault(space.domain_in(step, case).numbers, []).append(step)
    for span, steps in by_span.items():
        values = spread([(step.shape, case[step.name]) for step in steps], span, rng)
        case = case | {step.name: value for step, value in zip(steps, values, strict=True)}
    return case


def spread(values: Sequence[tuple[Shape, Any]], span: Span, rng: Random) -> list[Any]:
    """Maps the values' numbers into the span. Equal numbers stay equal, and the others mostly keep their order."""
    form = rng.choice(("anywhere", "anywhere", "any length", "at the top", "at the ends"))
    keeps_parity = rng.random() < 0.5
    contents = Contents()
    for shape, value in values:
        shape.collect(value, contents)
    old = sorted(contents.numbers)
    new = sorted(_drawn(form, span, rng, place, len(old)) for place in range(len(old)))
    if keeps_parity:
        new = [span.clamp(number - (number - former) % 2) for former, number in zip(old, new, strict=True)]
    change = dict(zip(old, new, strict=True)).__getitem__
    return [shape.map_numbers(value, change) for shape, value in values]


def _drawn(form: str, span: Span, rng: Random, place: int, count: int) -> int:
    if form == "at the top":
        return span.clamp(span.high - place)
    if form == "at the ends":
        return span.clamp(span.high - place // 2 if place % 2 == (count - 1) % 2 else span.low + place // 2)
    if form == "any length":
        return span.clamp(rng.randint(*span) >> rng.randrange(max(-span.low, span.high, 1).bit_length()))
    return rng.randint(*span)
