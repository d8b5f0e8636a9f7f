"""The order in which a case is put together: each length before its lists, and each limit's names before it."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from perfectplay.compiler.syntax.expressions import read_quantity
from perfectplay.model.layout import Quantity
from perfectplay.model.limits import VERTICES, Limits
from perfectplay.model.rules import Argument
from perfectplay.model.shape import VERTEX_DEPTH, Shape


class LengthUse(NamedTuple):
    """A place where a number is the length of an argument."""

    name: str
    shape: Shape
    depth: int
    length: Quantity


class CaseStep(NamedTuple):
    """One name that needs a value: an argument, or a length in the layout."""

    name: str
    shape: Shape
    is_argument: bool = True
    length_of: tuple[LengthUse, ...] = ()


def steps_of(free: Sequence[Argument], limits: Limits, known: Collection[str]) -> list[CaseStep]:
    if not limits.apply:
        return [CaseStep(argument.name, argument.shape) for argument in free]
    length_of = list(_length_uses(free, limits))
    shapes = {item.name: item.shape for item in limits.layout.items if not item.is_argument}
    shapes |= {argument.name: argument.shape for argument in free}
    needs: dict[str, set[str]] = {name: set() for name in shapes}
    for use in length_of:
        needs[use.name] |= use.length.names
        for name in use.length.names & needs.keys() if use.shape.needs_vertices else ():
            needs[name] |= {VERTICES} - {name}
    for limit in limits.each:
        for name in limit.subject.names & needs.keys():
            needs[name] |= (limit.low.names | limit.high.names) - {name}
    waiting = [name for name in shapes if name not in known]
    steps = []
    while waiting:
        # Where limits name each other in a circle, the first number goes ahead with what is known.
        ready = [name for name in waiting if needs[name].isdisjoint(waiting)]
        name = ready[0] if ready else min(waiting, key=lambda name: shapes[name].depth > 0)
        waiting.remove(name)
        own_uses = tuple(use for use in length_of if name in use.length.names - use.length.sequences)
        steps.append(CaseStep(name, shapes[name], name in limits.shapes, own_uses))
    return steps


def _length_uses(free: Sequence[Argument], limits: Limits) -> Iterator[LengthUse]:
    items = {item.name: item for item in limits.layout.items}
    for argument in free:
        if argument.shape.needs_vertices:
            yield LengthUse(argument.name, argument.shape, VERTEX_DEPTH, read_quantity(VERTICES))
        for depth, length in enumerate(items[argument.name].all_lengths if argument.name in items else ()):
            yield LengthUse(argument.name, argument.shape, depth, length)
