"""Serializing Python values as buffers of 64-bit integers, in the form of `runtime/words.hpp`."""

import struct
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    RANGE,
    STR,
    WHOLE,
    DequeOf,
    DictOf,
    FrozenSetOf,
    ListOf,
    Maybe,
    Record,
    SetOf,
    TupleOf,
    Type,
)

Writer = Callable[[Any, list[int]], None]
"""A function that appends a value to a buffer. It raises Misfit if the value is not of its type."""

_KINDS: list[Type] = [NONE, INT, FLOAT, STR, TupleOf(ANY)]
"""The types that a value of type ANY can have, in the order of their tags."""
_KIND_NUMBERS = {type(None): 0, bool: 1, int: 1, float: 2, str: 3, tuple: 4}
_CLASSES: dict[type[Type], Any] = {TupleOf: tuple, FrozenSetOf: frozenset, ListOf: list, DequeOf: deque, SetOf: set}
_INTEGER_CLASSES: dict[Type, set[type]] = {INT: {int}, BOOL: {bool}, WHOLE: {int, bool}}


class Misfit(Exception):
    """A value is not of the type that was inferred for it."""


def packed(buffer: list[int]) -> bytes:
    """Turns a buffer into bytes. Raises OverflowError for an integer past 64 bits."""
    return array("q", buffer).tobytes()


def writer(kind: Type) -> Writer:
    """Makes the writer for a type. That is done once, as a search may be asked about millions of values."""
    if kind in _INTEGER_CLASSES:
        return partial(_write_integer, _INTEGER_CLASSES[kind])
    match kind:
        case Maybe():
            return partial(_write_maybe, writer(kind.value))
        case Record():
            return partial(_write_record, list(map(writer, kind.fields)))
        case DictOf():
            return partial(_write_dict, kind.missing, writer(Record(kind.inner)))
        case TupleOf() | FrozenSetOf() | ListOf() | DequeOf() | SetOf():
            if kind.item in _INTEGER_CLASSES:
                return partial(_write_integers, _CLASSES[type(kind)], _INTEGER_CLASSES[kind.item])
            return partial(_write_items, _CLASSES[type(kind)], writer(kind.item))
    return _write_any if kind == ANY else _write_text if kind == STR else partial(_write_simple, kind)


def read(kind: Type, buffer: Iterator[int]) -> Any:
    match kind:
        case Maybe():
            return read(kind.value, buffer) if next(buffer) else None
        case Record():
            return tuple([read(field, buffer) for field in kind.fields])
        case DictOf():
            return dict(read(TupleOf(Record(kind.inner)), buffer))
        case TupleOf() | FrozenSetOf() | ListOf() | DequeOf() | SetOf():
            return _CLASSES[type(kind)]([read(kind.item, buffer) for _ in range(next(buffer))])
    if kind in (NONE, NEVER):
        return None
    if kind == ANY:
        return read(_KINDS[next(buffer)], buffer)
    if kind == STR:
        return "".join(map(chr, islice(buffer, next(buffer))))
    if kind == RANGE:
        return range(*islice(buffer, 3))
    if kind == FLOAT:
        return struct.unpack("d", struct.pack("q", next(buffer)))[0]
    return bool(next(buffer)) if kind == BOOL else next(buffer)


def _require(holds: bool) -> None:
    if not holds:
        raise Misfit


def _write_integer(classes: set[type], value: Any, buffer: list[int]) -> None:
    _require(type(value) in classes)
    buffer.append(value)


def _write_integers(container: Any, classes: set[type], value: Any, buffer: list[int]) -> None:
    _require(type(value) is container and classes.issuperset(map(type, value)))
    buffer.append(len(value))
    buffer += value


def _write_items(container: type, write: Writer, value: Any, buffer: list[int]) -> None:
    _require(type(value) is container)
    buffer.append(len(value))
    for item in value:
        write(item, buffer)


def _write_maybe(write: Writer, value: Any, buffer: list[int]) -> None:
    buffer.append(value is not None)
    if value is not None:
        write(value, buffer)


def _write_record(writers: list[Writer], value: Any, buffer: list[int]) -> None:
    _require(type(value) is tuple and len(value) == len(writers))
    for write, field in zip(writers, value, strict=True):
        write(field, buffer)


def _write_dict(missing: type | None, write: Writer, value: Any, buffer: list[int]) -> None:
    made_by = Counter if type(value) is Counter else getattr(value, "default_factory", None)
    _require(type(value) in (dict, Counter, defaultdict) and made_by is missing)
    _write_items(tuple, write, tuple(value.items()), buffer)


def _write_any(value: Any, buffer: list[int]) -> None:
    _require(type(value) in _KIND_NUMBERS)
    buffer.append(_KIND_NUMBERS[type(value)])
    if isinstance(value, tuple):
        _write_items(tuple, _write_any, value, buffer)
    elif isinstance(value, int):
        buffer.append(value)
    else:
        writer(_KINDS[buffer[-1]])(value, buffer)


def _write_text(value: Any, buffer: list[int]) -> None:
    _require(type(value) is str)
    buffer.append(len(value))
    buffer += map(ord, value)


def _write_simple(kind: Type, value: Any, buffer: list[int]) -> None:
    if kind == FLOAT and type(value) is float:
        buffer += struct.unpack("q", struct.pack("d", value))
    elif kind == RANGE and type(value) is range:
        buffer += value.start, value.stop, value.step
    else:
        _require(kind == NONE and value is None)
