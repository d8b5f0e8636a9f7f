"""How a judge's file arranges its cases."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from perfectplay.model.errors import InputError
from perfectplay.model.shape import Shape

Scope = dict[str, Any]
"""A case together with the numbers that its layout names, such as lengths."""


LARGEST_SOLVED = 2**31
"""The largest number that is worked out from a length that depends on it."""


class Quantity(NamedTuple):
    """Arithmetic on other names, such as the length in edges[n-1]."""

    text: str
    names: frozenset[str]
    value: Callable[[Mapping[str, Any]], int]
    sequences: frozenset[str] = frozenset()
    """The names that stand for lists or strings, as in len(s)."""


OWN_LENGTH = Quantity("*", frozenset(), lambda known: 0)
"""The length of rows that each begin with their own length, written as [*]."""


class Item(NamedTuple):
    """One entry of a layout: an input, a parameter, a number that serves as a length, T, or fixed words."""

    name: str
    lengths: tuple[Quantity, ...]
    shape: Shape
    is_argument: bool
    starts_line: bool
    """Whether a / stands before the item in the layout."""
    columns: tuple[str, ...] = ()
    """The items whose values stand side by side in the file, as in (x y)[n]."""
    implied: Quantity | None = None
    """The length of the item's strings, where the layout holds it without saying so."""
    words: tuple[str, ...] = ()
    """The tokens that stand in the file as they are, if the item is text in quotes."""
    counts_cases: bool = False

    def __str__(self) -> str:
        name = f"({' '.join(self.columns)})" if self.columns else self.name
        return name + "".join(f"[{length.text}]" for length in self.lengths)

    @property
    def is_single(self) -> bool:
        return not self.lengths and not self.shape.depth

    @property
    def all_lengths(self) -> tuple[Quantity, ...]:
        return (*self.lengths, self.implied) if self.implied else self.lengths


@dataclass(frozen=True)
class Layout:
    text: str = ""
    head: tuple[Item, ...] = ()
    """The items that a file holds once, before its cases."""
    body: tuple[Item, ...] = ()
    """The items of each case."""
    closing: tuple[str, ...] = ()
    """The tokens that follow the last case."""

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """The items that give a case its values, which are all but T and the fixed words."""
        return tuple(item for item in (*self.head, *self.body) if not (item.words or item.counts_cases))

    @cached_property
    def names(self) -> set[str]:
        """The inputs and parameters that the layout holds."""
        return {item.name for item in self.items if item.is_argument}

    @cached_property
    def shared(self) -> tuple[str, ...]:
        """The names whose values all cases of a file share."""
        return tuple(item.name for item in self.head if not (item.words or item.counts_cases))

    @cached_property
    def counted(self) -> bool:
        """Whether a file gives the number of its cases."""
        return any(item.counts_cases for item in self.head)

    @property
    def has_many_cases(self) -> bool:
        """Whether a judge's program must expect more than one case in a file."""
        return bool(self.head or self.closing)

    @property
    def has_text(self) -> bool:
        """Whether the fixed words or the closing text are more than plain numbers."""
        words = chain(self.closing, *(item.words for item in (*self.head, *self.body)))
        return not all(re.fullmatch(r"0|-?[1-9][0-9]*", word) for word in words)

    def measure(self, case: Mapping[str, Any], measured: Mapping[str, Any] = {}) -> Scope:
        """Adds to a case the names that follow from its lengths. Raises InputError where the lengths disagree.

        A value that is also in the `measured` case is known to have rows of one length.
        """
        scope = dict(case)
        waiting = [item for item in self.items if item.all_lengths and item.name in case]
        for _ in range(2):  # A length in two names, as in a[n*m], may have to wait for a later item.
            waiting = [item for item in waiting if not _measure(item, scope, measured)]
        return scope


def columns_of(layout: Layout, item: Item) -> list[Item]:
    """Returns the items that stand side by side with this one, itself included."""
    return [other for other in (*layout.head, *layout.body) if other.columns == item.columns]


def first_columns(items: Sequence[Item]) -> Iterator[Item]:
    """Yields the items, but only the first of those that stand side by side, as they are read together."""
    columns: tuple[str, ...] = ()
    for item in items:
        if not item.columns or item.columns != columns:
            yield item
        columns = item.columns


def _measure(item: Item, scope: Scope, measured: Mapping[str, Any]) -> bool:
    """Adds the names in an item's lengths to the scope, and returns whether all of them are now known."""
    values = [scope[item.name]]
    is_even = measured.get(item.name) is values[0]
    for depth, length in enumerate(item.all_lengths):
        if length is OWN_LENGTH:
            continue
        if depth:
            values = list(values[0][:1] if is_even and values else chain.from_iterable(values))
        if not values:
            continue
        if not hasattr(values[0], "__len__"):
            raise InputError(f"{item} needs a list. Annotate {item.name}, as in `tuple[int, ...]`", item.name)
        unknown = length.names - scope.keys()
        if len(unknown) > 1 or not unknown.isdisjoint(length.sequences):
            return False
        if unknown:
            solve_for(min(unknown), length, len(values[0]), scope)
        wanted = length.value(scope)
        if length is not item.implied and set(map(len, values)) != {wanted}:
            at = next(at for at, value in enumerate(values) if len(value) != wanted)
            where = f"row {at + 1} of {item.name}" if depth else item.name
            message = f"{where} has the length {len(values[at])}, but {item} makes that {wanted}"
            raise InputError(message, item.name, at if depth == 1 else None)
    return True


def solve_for(name: str, length: Quantity, size: int, scope: Scope) -> None:
    """Sets the name so that the length comes to `size`, or as near as it can."""
    at_zero = length.value(scope | {name: 0})
    slope = length.value(scope | {name: 1}) - at_zero
    scope[name] = (size - at_zero) // (slope or 1)
    if length.value(scope) != size:  # It is no straight line, as in a[2**n].
        least = bisect_left(range(LARGEST_SOLVED), size, key=lambda value: length.value(scope | {name: value}))
        scope[name] = least if least < LARGEST_SOLVED else scope[name]
