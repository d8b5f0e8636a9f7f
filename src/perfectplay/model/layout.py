"""How a judge's file arranges its cases."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from perfectplay.model.shape import Shape


class Quantity(NamedTuple):
    """Arithmetic on other names, such as the length in edges[n-1]."""

    text: str
    names: frozenset[str]
    value: Callable[[Mapping[str, Any]], int]


class Item(NamedTuple):
    """One name in a layout: an input, a parameter, or a number that serves as a length."""

    name: str
    lengths: tuple[Quantity, ...]
    shape: Shape
    is_argument: bool
    starts_line: bool
    """Whether a / stands before it."""

    def __str__(self) -> str:
        return self.name + "".join(f"[{length.text}]" for length in self.lengths)


class Layout(NamedTuple):
    text: str
    counted: bool
    """Whether the number of cases comes first."""
    items: tuple[Item, ...]

    @property
    def names(self) -> set[str]:
        """The inputs and parameters that it holds."""
        return {item.name for item in self.items if item.is_argument}
