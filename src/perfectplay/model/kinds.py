"""The kind of an input or parameter: read from its annotation, and enforced on values."""

import operator
import typing
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief


@dataclass(frozen=True)
class Kind:
    name: Literal["int", "bool", "str", "list", "any"]
    item: "Kind | None" = None
    length: int | None = None

    @property
    def leaf(self) -> str:
        return self.item.leaf if self.item else self.name

    @property
    def depth(self) -> int:
        return 1 + self.item.depth if self.item else 0

    def __str__(self) -> str:
        if self.item:
            count = f"{self.length} " if self.length else ""
            items = "lists" if self.item.item else _NOUNS[self.item.name][1]
            return f"a list of {count}{items}"
        return _NOUNS[self.name][0]


_NOUNS = {
    "int": ("a whole number", "whole numbers"),
    "bool": ("true or false", "truth values"),
    "str": ("a string", "strings"),
    "any": ("a value", "values"),
}
INT, BOOL, STR, ANY = Kind("int"), Kind("bool"), Kind("str"), Kind("any")
INTS = Kind("list", INT)


def kind_of(annotation: object) -> Kind:
    for simple, kind in ((int, INT), (bool, BOOL), (str, STR)):
        if annotation is simple:
            return kind
    origin = typing.get_origin(annotation) or annotation
    if not isinstance(origin, type) or not issubclass(origin, Iterable) or issubclass(origin, Mapping | bytes):
        return ANY
    arguments = typing.get_args(annotation)
    items = {kind_of(argument) for argument in arguments if argument is not ...}
    fixed = origin is tuple and len(arguments) > 1 and ... not in arguments
    return Kind("list", items.pop() if len(items) == 1 else ANY, len(arguments) if fixed else None)


def kind_like(value: object) -> Kind:
    """The kind that an example, such as a default, suggests."""
    if isinstance(value, tuple | list | set | frozenset):
        items = {kind_like(item) for item in value}
        return Kind("list", items.pop() if len(items) == 1 else ANY)
    return kind_of(type(value))


def conform(value: Any, kind: Kind, name: str, index: int | None = None) -> Any:
    """The value as the rules get it: Python integers, and tuples for lists and arrays."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    listed = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    if kind.name == "any":
        if listed and not isinstance(value, frozenset):
            return tuple(conform(item, ANY, name) for item in value)
        return value
    if kind.item and listed:
        items = tuple(sorted(value) if isinstance(value, set | frozenset) else value)
        if kind.item != INT or not set(map(type, items)) <= {int}:
            items = tuple(conform(item, kind.item, name, at) for at, item in enumerate(items))
        if kind.length in (None, len(items)):
            return items
    elif kind.name == "int" and not isinstance(value, bool):
        if hasattr(value, "__index__"):
            return operator.index(value)
        # Past 2**53 a float may already have been rounded.
        if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
            return int(value)
    elif kind.name == "bool" and value in (0, 1):
        return bool(value)
    elif kind.name == "str" and isinstance(value, str):
        return value
    where = name if index is None else f"position {index + 1} of {name}"
    raise InputError(f"{where} must be {kind}, not {brief(value)}", name, index)
