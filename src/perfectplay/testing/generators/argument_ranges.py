"""The ranges of a game's inputs and parameters, for the analysis of its typed program."""

from perfectplay.compiler.intervals import MOST_TURNS, Range, anything, range_of, record_of
from perfectplay.compiler.value_types import type_of_annotation
from perfectplay.model.domain import HUGE, Span
from perfectplay.model.limits import VERTICES
from perfectplay.model.rules import Argument
from perfectplay.testing.generators.cases import Cases


def argument_ranges(cases: Cases) -> dict[str, Range]:
    """Returns a range for each argument that holds every case that can be made."""
    held = {name: range_of(value) for name, value in cases.held.items()}
    if not cases.from_shapes:
        return held | {one.name: anything(type_of_annotation(one.shape.plain_type)) for one in cases.free}
    return held | {one.name: argument_range(cases, one) for one in cases.free}


def argument_range(cases: Cases, argument: Argument, unlimited: Span | None = None) -> Range:
    """Returns an argument's range. Numbers without a limit get `unlimited`, if that is given."""
    shape, spans = argument.shape, cases.space.loosest[argument.name].lengths
    spans += (Span(0),) * (shape.depth - len(spans))
    lengths = [(max(low, 0), min(high, MOST_TURNS)) for low, high in spans[: shape.depth]]
    list_lengths = reversed(lengths[: len(shape.dimensions)])
    letters = frozenset(cases.rules.alphabets.get(argument.name, "")) or None
    if shape.label:
        vertex, label = Range(*_vertices(cases, argument)), Range(*_numbers(cases, argument, unlimited))
        edge = record_of([vertex, vertex, label if shape.has_free_numbers else Range(1, 1, letters=letters)])
        return Range(*lengths[0], edge)
    return shape.fold(
        number=Range(*_numbers(cases, argument, unlimited)),
        text=Range(*(lengths[-1] if lengths else (0, 0)), None, letters=letters),
        list_of=lambda item: Range(*next(list_lengths), item),
    )


def _vertices(cases: Cases, argument: Argument) -> Span:
    loosest = cases.space.loosest
    if argument.shape.needs_vertices:
        most = loosest[VERTICES].numbers.high if VERTICES in loosest else cases.held[VERTICES]
    else:
        most = loosest[argument.name].length.high + 1
    return Span(1, min(most, HUGE))


def _numbers(cases: Cases, argument: Argument, unlimited: Span | None) -> Span:
    loosest, limits = cases.space.loosest, cases.rules.limits
    domain = loosest[argument.name]
    if argument.shape.has_structure and not argument.shape.label:
        return _vertices(cases, argument)
    own = [one for one in limits.each if one.subject.text == argument.name and not one.is_summed]
    if any(name not in loosest or loosest[name].lengths for one in own for name in one.low.names):
        return Span(-HUGE, max(HUGE, domain.numbers.high))
    if unlimited and not own:
        return Span(unlimited.low, max(unlimited.high, domain.numbers.high))
    return domain.numbers
