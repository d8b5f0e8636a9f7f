"""A Python value as the expression that makes it, in the core types."""

from typing import Any

from perfectplay.compiler.builders import record, tuple_of
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Convert, Expression, Literal
from perfectplay.compiler.types import ANY, INT, DictOf, FrozenSetOf, Maybe, Mutable, Record, SetOf, TupleOf, Type
from perfectplay.compiler.value_types import type_of


def literal_tree(value: Any, kind: Type) -> Expression:
    if value is None:
        return Literal(kind, None)
    match kind:
        case Maybe():
            return Convert(kind, literal_tree(value, kind.value))
        case Record():
            fields = (value.start, value.stop, value.step) if isinstance(value, range) else value
            return record(list(map(literal_tree, fields, kind.fields)))
        case TupleOf():
            return tuple_of([literal_tree(item, kind.item) for item in value], kind.item)
        case FrozenSetOf():
            members = sorted(value, key=lambda member: (len(repr(member)), repr(member)))
            return primitive("frozenset", kind, *(literal_tree(member, kind.item) for member in members))
        case DictOf():
            return primitive("dict_of", kind, *(literal_tree(pair, Record(kind.inner)) for pair in value.items()))
        case SetOf():
            return primitive("set_of", kind, literal_tree(value, FrozenSetOf(kind.item)))
        case Mutable():
            return primitive("list_of", kind, literal_tree(value, TupleOf(kind.item)))
    if kind == ANY:
        return Convert(ANY, literal_tree(value, TupleOf(ANY) if isinstance(value, tuple) else type_of(value)))
    return Literal(kind, int(value) if kind == INT else value)
