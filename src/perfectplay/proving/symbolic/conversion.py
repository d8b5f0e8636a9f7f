"""Values from one type to another, and from Python's own and back."""

from collections.abc import Callable
from typing import Any

from perfectplay.compiler.types import (
    ANY,
    BOOL,
    INTEGERS,
    NEVER,
    NONE,
    RANGE,
    STR,
    DictOf,
    FrozenSetOf,
    FunctionOf,
    Maybe,
    MoveOf,
    Mutable,
    Record,
    SetOf,
    TupleOf,
    Type,
    ViewOf,
    holds,
    without_none,
)
from perfectplay.proving.smt.terms import FALSE, TRUE, ZERO, Term, as_number, equal, term
from perfectplay.proving.symbolic.paths import Ended, Paths
from perfectplay.proving.symbolic.sequences import as_set, length, packed
from perfectplay.proving.symbolic.values import (
    NOTHING,
    Box,
    Items,
    Opaque,
    OptionalValue,
    Reference,
    Steps,
    Unsupported,
    Value,
    plain,
)


def converted(paths: Paths, value: Value, given: Type, wanted: Type) -> Value:
    if given == wanted or value is None:
        return value
    if ANY in (given, wanted):
        raise Unsupported("a value that is sometimes of one type and sometimes of another")
    if isinstance(wanted, Maybe) or wanted == NONE:
        if given == NONE:
            return NOTHING
        is_there, inner = value if isinstance(given, Maybe) else (TRUE, value)
        return OptionalValue(is_there, converted(paths, inner, without_none(given), without_none(wanted)))
    if given == NONE or isinstance(given, Maybe):
        paths.require(value.is_there, "None is used as a value")
        if value.is_there is FALSE:
            raise Ended
        return converted(paths, value.value, without_none(given), wanted)
    if isinstance(wanted, MoveOf):
        state, gain, again = value.values if isinstance(given, MoveOf) else (value, ZERO, FALSE)
        return plain(
            [converted(paths, state, given.state if isinstance(given, MoveOf) else given, wanted.state), gain, again]
        )
    if given in INTEGERS and wanted in INTEGERS and wanted != BOOL:
        return as_number(value)
    if isinstance(given, ViewOf | Mutable) and isinstance(wanted, ViewOf | Mutable):
        return value
    return _converted_items(paths, value, given, wanted)


def _converted_items(paths: Paths, value: Value, given: Type, wanted: Type) -> Value:
    if isinstance(value, Opaque):
        if not isinstance(wanted, TupleOf):
            raise Unsupported("a sequence of any length")
        return value
    is_fixed = isinstance(given, Record | FunctionOf)
    if isinstance(wanted, Record | FunctionOf) and (is_fixed or isinstance(given, TupleOf)):
        paths.require(equal(length(value), len(wanted.inner)), "a tuple has another length than is unpacked")
        entries = packed(value)
        if len(entries) < len(wanted.inner):
            raise Ended
        kinds = given.inner if is_fixed else given.inner * len(entries)
        triples = zip(entries, kinds, wanted.inner, strict=False)
        return plain(converted(paths, entry.value, kind, other) for entry, kind, other in triples)
    if isinstance(wanted, TupleOf | FrozenSetOf) and (is_fixed or type(given) is type(wanted)):
        kinds = given.inner if is_fixed else given.inner * len(value.entries)
        pairs = zip(value.entries, kinds, strict=True)
        items = (one._replace(value=_converted_item(paths, one, kind, wanted.item)) for one, kind in pairs)
        return value._replace(entries=tuple(items))
    raise Unsupported(f"{given} as {wanted}")


def _converted_item(paths: Paths, entry: Any, given: Type, wanted: Type) -> Value:
    if given == wanted:
        return entry.value
    ways = paths.followed(entry.guard, lambda: converted(paths, entry.value, given, wanted))
    return ways[0].value if ways else None


def lifted(value: Any, kind: Type, number: Callable[[Any], Term] = term) -> Value:
    """Turns a Python value into an unchangeable symbolic one. `number` makes the term for each number and letter."""
    if value is None:
        return NOTHING
    if isinstance(kind, Maybe):
        return OptionalValue(TRUE, lifted(value, kind.value, number))
    if kind in INTEGERS:
        return number(value) if kind == BOOL else as_number(number(value))
    if kind == STR:
        return plain(number(ord(letter)) for letter in value)
    if kind == RANGE:
        return Steps(term(value.start), term(value.stop), term(value.step))
    if kind in (ANY, NEVER) or (not kind.inner and not isinstance(kind, Record)) or holds(kind, FunctionOf):
        raise Unsupported(f"a value of the type {kind}")
    if isinstance(kind, Record):
        return plain(lifted(field, inner, number) for field, inner in zip(value, kind.fields, strict=True))
    if isinstance(kind, DictOf):
        items = plain(lifted(pair, Record(kind.inner), number) for pair in value.items())
    else:
        items = plain(lifted(item, kind.inner[0], number) for item in value)
    if isinstance(kind, SetOf | FrozenSetOf):
        items = as_set(items.entries)
    return Reference(((TRUE, Box(items, frozenset(), loans=1)),)) if isinstance(kind, Mutable) else items


def lowered(value: Value, kind: Type, number: Callable[[Term], Any]) -> Any:
    """Turns a symbolic value of known lengths into Python's. `number` gives the value of each term."""
    if isinstance(value, OptionalValue):
        return lowered(value.value, without_none(kind), number) if number(value.is_there) else None
    if isinstance(value, Term):
        return bool(number(value)) if value.is_truth else number(value)
    assert isinstance(value, Items)
    if kind == STR:
        return "".join(chr(number(code)) for code in value.values)
    kinds = kind.inner if isinstance(kind, Record) else kind.inner * len(value.entries)
    return tuple(lowered(item, inner, number) for item, inner in zip(value.values, kinds, strict=True))
