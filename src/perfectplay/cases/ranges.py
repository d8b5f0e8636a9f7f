"""The ranges of a game's inputs and parameters, for the analysis of its typed program."""

from perfectplay.cases.source import Cases
from perfectplay.ir.analysis.intervals import MOST_TURNS, Range, anything, range_of
from perfectplay.ir.values import type_of_annotation
from perfectplay.model.domain import HUGE, Span
from perfectplay.model.limits import VERTICES
from perfectplay.model.rules import Argument


def argument_ranges(cases: Cases) -> dict[str, Range]:
    """They hold every case that can be made."""
    held = {name: range_of(value) for name, value in cases.held.items()}
    if not cases.from_shapes:
        return held | {one.name: anything(type_of_annotation(one.shape.plain_type)) for one in cases.free}
    return held | {one.name: argument_range(cases, one) for one in cases.free}


def argument_range(cases: Cases, argument: Argument, unlimited: Span | None = None) -> Range:
    """`unlimited` is for numbers that have no limit, in place of those that cases are made of."""
    shape, spans = argument.shape, cases.space.loosest[argument.name].lengths
    depth = len(shape.dimensions) + shape.textual
    letters = cases.rules.alphabet_of(argument.name)
    found = None if shape.textual else Range(*_numbers(cases, argument, unlimited))
    for level in reversed(range(depth)):
        low, high = spans[level] if level < len(spans) else Span(0)
        is_text = found is None
        found = Range(
            max(low, 0), min(high, MOST_TURNS), found, letters=frozenset(letters) if is_text and letters else None
        )
    assert found
    return found


def _numbers(cases: Cases, argument: Argument, unlimited: Span | None) -> Span:
    loosest, limits = cases.space.loosest, cases.rules.limits
    domain = loosest[argument.name]
    if argument.shape.has_structure:
        vertices = loosest[VERTICES].numbers.high if VERTICES in loosest else 0
        return Span(1, min(max(vertices, domain.length.high + 1), MOST_TURNS))
    own = [one for one in limits.each if one.subject.text == argument.name and not one.is_summed] if limits else []
    if any(name not in loosest or loosest[name].lengths for one in own for name in one.low.names):
        return Span(-HUGE, max(HUGE, domain.numbers.high))
    if unlimited and not own:
        return Span(unlimited.low, max(unlimited.high, domain.numbers.high))
    return domain.numbers
