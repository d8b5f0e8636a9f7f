"""The type of a Python value, and of the values that an annotation stands for."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import Any, get_args, get_origin

from perfectplay.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    RANGE,
    STR,
    DequeOf,
    DictOf,
    FrozenSetOf,
    ListOf,
    Mutable,
    Record,
    SetOf,
    Simple,
    Slot,
    TupleOf,
    Type,
    Untranslatable,
    join_all,
)

LONGEST_RECORD = 4
"""A longer tuple than this is taken for one whose length varies, if its items are of one type."""
FACTORIES = (int, bool, str, tuple, list, set, frozenset, dict)
"""What a defaultdict may be made with."""
_SIMPLE: dict[Any, Type] = {type(None): NONE, bool: BOOL, int: INT, float: FLOAT, str: STR, range: RANGE}
_MUTABLE: dict[Any, type[Mutable]] = {list: ListOf, deque: DequeOf, set: SetOf}


def fits_a_word(number: int) -> bool:
    return -(2**63) <= number < 2**63


def type_of(value: Any) -> Type:
    kind = type(value)
    if kind in _SIMPLE:
        return _SIMPLE[kind]
    if kind is tuple:
        fields = tuple(map(type_of, value))
        if len(fields) <= LONGEST_RECORD or (len(fields) <= 2 * LONGEST_RECORD and _are_unlike(fields)):
            return Record(fields)
        return TupleOf(join_all(fields))
    if kind is frozenset:
        return FrozenSetOf(_item_type(value))
    if kind in _MUTABLE and getattr(value, "maxlen", None) is None:
        return _MUTABLE[kind](Slot(_item_type(value)))
    if kind in (dict, Counter) or (kind is defaultdict and value.default_factory in FACTORIES):
        missing = Counter if kind is Counter else getattr(value, "default_factory", None)
        return DictOf(Slot(_item_type(value)), Slot(_item_type(value.values())), missing)
    raise Untranslatable(f"a {kind.__name__} cannot be compiled. Use numbers, strings, tuples, lists, sets and dicts")


def type_of_annotation(annotation: Any) -> Type:
    """Returns the type that an annotation stands for, or NEVER if it does not say."""
    if get_origin(annotation) is not tuple:
        return _SIMPLE.get(annotation, NEVER)
    arguments = get_args(annotation)
    if arguments[-1] is ...:
        return TupleOf(type_of_annotation(arguments[0]))
    return Record(tuple(map(type_of_annotation, arguments)))


def type_as_read(kind: Type, is_a_row: bool = False) -> Type:
    """Returns the type in which a program reads a value. Only a row of single values stays a record."""
    if isinstance(kind, Record) and is_a_row and all(isinstance(field, Simple) for field in kind.fields):
        return kind
    return TupleOf(type_as_read(join_all(kind.inner), is_a_row=True)) if kind.inner else kind


def _item_type(values: Iterable[Any]) -> Type:
    return join_all(map(type_of, values))


def _are_unlike(fields: tuple[Type, ...]) -> bool:
    families = {
        TupleOf if isinstance(field, Record) else field if isinstance(field, Simple) else type(field)
        for field in fields
    }
    return len(families) > 1
