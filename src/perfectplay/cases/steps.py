"""The order in which a case is put together: each length before its lists, and each limit's names before it."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from perfectplay.ir.expressions import read_quantity
from perfectplay.model.layout import Quantity
from perfectplay.model.limits import VERTICES, Limits
from perfectplay.model.rules import Argument
from perfectplay.model.shape import VERTEX_DEPTH, Shape


class Tie(NamedTuple):
    """A place where a number is a length."""

    name: str
    shape: Shape
    depth: int
    length: Quantity


class Step(NamedTuple):
    """One name that needs a value: an argument, or a length in the layout."""

    name: str
    shape: Shape
    is_argument: bool = True
    ties: tuple[Tie, ...] = ()


def steps_of(free: Sequence[Argument], limits: Limits | None, known: Collection[str]) -> list[Step]:
    if limits is None:
        return [Step(argument.name, argument.shape) for argument in free]
    ties = list(_ties(free, limits))
    shapes = {item.name: item.shape for item in limits.layout.items if not item.is_argument}
    shapes |= {argument.name: argument.shape for argument in free}
    needs: dict[str, set[str]] = {name: set() for name in shapes}
    for tie in ties:
        needs[tie.name] |= tie.length.names
        for name in tie.length.names & needs.keys() if tie.shape.needs_vertices else ():
            needs[name] |= {VERTICES} - {name}
    for limit in limits.each:
        for name in limit.subject.names & needs.keys():
            needs[name] |= (limit.low.names | limit.high.names) - {name}
    waiting = [name for name in shapes if name not in known]
    steps = []
    while waiting:
        # Where limits name each other in a circle, the first number goes ahead with what is known.
        ready = [name for name in waiting if needs[name].isdisjoint(waiting)]
        name = ready[0] if ready else min(waiting, key=lambda name: not shapes[name].is_number)
        waiting.remove(name)
        own_ties = tuple(tie for tie in ties if name in tie.length.names)
        steps.append(Step(name, shapes[name], name in limits.shapes, own_ties))
    return steps


def _ties(free: Sequence[Argument], limits: Limits) -> Iterator[Tie]:
    items = {item.name: item for item in limits.layout.items}
    for argument in free:
        if argument.shape.needs_vertices:
            yield Tie(argument.name, argument.shape, VERTEX_DEPTH, read_quantity(VERTICES))
        for depth, length in enumerate(items[argument.name].all_lengths if argument.name in items else ()):
            yield Tie(argument.name, argument.shape, depth, length)
