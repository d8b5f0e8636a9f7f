"""A program in LeetCode's form: a method that takes one case and returns its answer."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.readable.braces.unit import INT32, LONG_LONG
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.tree import Function, walk
from perfectplay.compiler.types import Record, Type, Untranslatable


class Width(Enum):
    """The integer type in which a method takes or gives a value."""

    INT = "int"
    LONG = "long"


class Parameter(NamedTuple):
    name: str
    type: Type
    bounds: Range

    @property
    def width(self) -> Width:
        return _width_of(self.bounds.largest, self.name)


class Method(NamedTuple):
    name: str
    parameters: Sequence[Parameter]
    function: Function
    """The function that the method calls. It shares its expressions with `main`, so that their ranges are known."""

    def result_width(self, ranges: Ranges) -> Width:
        values = [node.value for node in walk(*self.function.body) if isinstance(node, tree.Return) and node.value]
        peak = max((ranges.of(value).peak for value in values), default=0)
        return _width_of(peak, "the answer")


def item_of_an_array(kind: Type) -> Type:
    """Returns the type of the items, for a list or a row that a method takes as an array."""
    if isinstance(kind, Record) and len(set(kind.fields)) > 1:
        raise Untranslatable("a row holds both numbers and text, which no array can")
    return kind.inner[0]


def _width_of(peak: int, name: str) -> Width:
    if peak > LONG_LONG:
        raise Untranslatable(f"{name} may pass 64 bits, so a method has no type for it")
    return Width.INT if peak <= INT32 else Width.LONG
