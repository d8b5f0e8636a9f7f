"""How a judge's file arranges its cases."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from perfectplay.model.errors import InputError
from perfectplay.model.shape import Shape

Scope = dict[str, Any]
"""A case together with the numbers that its layout names, such as lengths."""


class Quantity(NamedTuple):
    """Arithmetic on other names, such as the length in edges[n-1]."""

    text: str
    names: frozenset[str]
    value: Callable[[Mapping[str, Any]], int]


OWN_LENGTH = Quantity("*", frozenset(), lambda known: 0)
"""The length of rows that each begin with their own length, written as [*]."""


class Item(NamedTuple):
    """One name in a layout: an input, a parameter, or a number that serves as a length."""

    name: str
    lengths: tuple[Quantity, ...]
    shape: Shape
    is_argument: bool
    starts_line: bool
    """Whether a / stands before the item in the layout."""
    columns: tuple[str, ...] = ()
    """The lists whose values stand side by side in the file, as in (x y)[n]."""
    implied: Quantity | None = None
    """The length of the item's strings, where the layout holds it without saying so."""

    def __str__(self) -> str:
        name = f"({' '.join(self.columns)})" if self.columns else self.name
        return name + "".join(f"[{length.text}]" for length in self.lengths)

    @property
    def is_single(self) -> bool:
        return not self.lengths and not self.shape.depth

    @property
    def all_lengths(self) -> tuple[Quantity, ...]:
        return (*self.lengths, self.implied) if self.implied else self.lengths


class Layout(NamedTuple):
    text: str
    counted: bool
    """Whether the number of cases comes first."""
    items: tuple[Item, ...]

    @property
    def names(self) -> set[str]:
        """The inputs and parameters that the layout holds."""
        return {item.name for item in self.items if item.is_argument}

    def measure(self, case: Mapping[str, Any]) -> Scope:
        """Adds to a case the names that follow from its lengths. Raises InputError where the lengths disagree."""
        scope = dict(case)
        waiting = [item for item in self.items if item.all_lengths and item.name in case]
        for _ in range(2):  # A length in two names, as in a[n*m], may have to wait for a later item.
            waiting = [item for item in waiting if not _measure(item, scope)]
        return scope


def _measure(item: Item, scope: Scope) -> bool:
    """Adds the names in an item's lengths to the scope, and returns whether all of them are now known."""
    values = [scope[item.name]]
    for depth, length in enumerate(item.all_lengths):
        if depth:
            values = [inner for value in values for inner in value]
        if length is OWN_LENGTH or not values:
            continue
        if not hasattr(values[0], "__len__"):
            raise InputError(f"{item} needs a list. Annotate {item.name}, as in `tuple[int, ...]`", item.name)
        unknown = length.names - scope.keys()
        if len(unknown) > 1:
            return False
        if unknown:
            solve_for(min(unknown), length, len(values[0]), scope)
        wanted = length.value(scope)
        for at, value in enumerate(values) if length is not item.implied else ():
            if len(value) != wanted:
                where = f"row {at + 1} of {item.name}" if depth else item.name
                message = f"{where} has the length {len(value)}, but {item} makes that {wanted}"
                raise InputError(message, item.name, at if depth == 1 else None)
    return True


def solve_for(name: str, length: Quantity, size: int, scope: Scope) -> None:
    """Set the name so that the length comes to `size`, or as near as it can."""
    at_zero = length.value(scope | {name: 0})
    slope = length.value(scope | {name: 1}) - at_zero
    scope[name] = (size - at_zero) // (slope or 1)
    if size and length.value(scope) != size:  # It is no straight line, as in a[n*n].
        scope[name] = bisect_left(range(size + 2), size, key=lambda value: length.value(scope | {name: value}))
