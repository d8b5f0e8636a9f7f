"""What a call of a method becomes. Each function here takes the site, the object, and the call's arguments."""

import sys
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from perfectplay.compiler.builders import (
    alike,
    as_int,
    as_str,
    convert,
    field_of,
    function_value,
    literal,
    negation,
    present,
    record,
)
from perfectplay.compiler.frontend.handlers import Handler, by_library
from perfectplay.compiler.frontend.iteration import (
    as_frozenset,
    as_tuple,
    item_type,
    key_for,
    new_list,
    new_set,
    put_into,
    set_into,
)
from perfectplay.compiler.frontend.library import sequences, strings, tables
from perfectplay.compiler.frontend.operators import extend, searched, set_operation
from perfectplay.compiler.frontend.over_items import filled_dict, in_sorted_order
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.frontend.subscripts import Bounds, between, set_slice, sliced
from perfectplay.compiler.frontend.text import join_text
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Call, Expression, Function, Literal
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    INT,
    INTEGERS,
    RANGE,
    STR,
    WHOLE,
    DequeOf,
    DictOf,
    FrozenSetOf,
    IteratorOf,
    ListOf,
    MoveOf,
    Mutable,
    Record,
    SetOf,
    TupleOf,
    Type,
    Untranslatable,
    ViewOf,
)

_SET_OPERATIONS = {"union": "joined", "intersection": "common", "difference": "without"}
_SET_UPDATES = {"update": "joined", "intersection_update": "common", "difference_update": "without"}


@dataclass(frozen=True)
class Method:
    """The target of a function whose one capture is its object."""

    __name__: str


def attribute(value: Expression, name: str, has_names: bool) -> Expression:
    """Translates an attribute of a value. Only if the translation `has_names` can that of a move be read."""
    value = present(value)
    if isinstance(value.type, Record) and name in value.type.names:
        return field_of(value, value.type.names.index(name))
    if isinstance(value.type, MoveOf) and value.type.is_certain and name == "name" and has_names:
        return primitive("move_name", STR, value)
    if value.type == RANGE and name in ("start", "stop", "step"):
        return primitive(f"range_{name}", INT, value)
    if isinstance(value.type, MoveOf) and value.type.is_certain and name in ("state", "gain", "again"):
        return primitive(f"move_{name}", {"state": value.type.state, "gain": WHOLE, "again": BOOL}[name], value)
    method_of(value.type, name)
    return function_value(Method(name), [value])


def method_of(owner: Type, name: str) -> Handler:
    found: Mapping[str, Handler] = {}
    if owner in INTEGERS:
        found = _OF_INTEGERS
    elif owner == STR or (owner == ANY and name not in _OF_TUPLES):
        found = _OF_STRINGS
    elif isinstance(owner, Record | TupleOf) or owner in (ANY, RANGE):
        found = _OF_TUPLES
    elif isinstance(owner, ListOf | DequeOf):
        found = _OF_LISTS if isinstance(owner, ListOf) else _OF_DEQUES
    elif isinstance(owner, FrozenSetOf | SetOf):
        found = _OF_SETS if isinstance(owner, SetOf) else _OF_FROZENSETS
    elif isinstance(owner, DictOf):
        found = _OF_COUNTERS if owner.missing is Counter else _OF_DICTS
    if name not in found:
        raise Untranslatable(f".{name} of {owner} cannot be compiled")
    return found[name]


def _find(site: Site, text: Expression, part: Expression, /, *bounds: Expression) -> Expression:
    if bounds:
        return site.call(strings.find, text, part, *bounds)
    return primitive("find", INT, as_str(text), as_str(part))


def _count_in_text(site: Site, text: Expression, part: Expression, /, *bounds: Expression) -> Expression:
    if isinstance(part, Literal) and part.value == "1" and not bounds:
        match text:
            case Call(function=Function(name="in_base", is_library=True), operands=[number, Literal(value=2), _]):
                return primitive("bit_count", INT, number)  # How bits were counted before int.bit_count.
    if isinstance(part, Literal) and isinstance(part.value, str) and len(part.value) == 1 and not bounds:
        return site.call(strings.count_letter, text, part)
    return site.call(strings.count, text, part, *bounds)


def _on_text(function: Callable[..., Any]) -> Handler:
    return lambda site, text, /, *operands, **named: site.call(function, as_str(text), *operands, **named)


def _index(site: Site, items: Expression, wanted: Expression, /, *bounds: Expression) -> Expression:
    if bounds:
        return site.call(sequences.index_from, items, wanted, *bounds)
    return searched(site, "index", INT, items, wanted)


def _append(site: Site, items: Expression, item: Expression, /) -> Expression:
    assert isinstance(items.type, Mutable)
    return site.do("append", items, put_into(items.type.slot, item))


def _insert(site: Site, items: Expression, at: Expression, item: Expression, /) -> Expression:
    at = site.hold(as_int(at))
    return set_slice(site, items, between(at, at), record([item]))


def _pop(site: Site, items: Expression, at: Expression | None = None, /) -> Expression:
    return primitive("pop", item_type(items.type), items, as_int(at or literal(-1)))


def _remove(site: Site, items: Expression, item: Expression, /) -> Expression:
    items = site.hold(items)
    return site.do("pop", items, site.hold(_index(site, items, item)))


def _sort(site: Site, items: Expression, /, **how: Expression) -> Expression:
    if "key" in how:
        return site.call(sequences.sort_by, items, **how)
    items = site.hold(items)
    return set_slice(site, items, between(), in_sorted_order(site, items, **how))


def _reverse(site: Site, items: Expression, /) -> Expression:
    items = site.hold(items)
    backwards = Bounds(literal(None), literal(None), literal(-1))
    return set_slice(site, items, between(), sliced(site, as_tuple(site, items), backwards))


def _combined(name: str, site: Site, members: Expression, /, *others: Expression) -> Expression:
    for number, other in enumerate(others or [members]):
        if name == "common" and isinstance(other.type, IteratorOf):
            members = site.hold(members)
            other = site.part(number).call(tables.found_among, members, other)
        members = set_operation(site.part(number), name if others else "joined", members, other)
    return members


def _updated(name: str, site: Site, members: Expression, /, *others: Expression) -> Expression:
    assert isinstance(members.type, SetOf)
    members = site.hold(members)
    if name in tables.ONE_BY_ONE and any(isinstance(other.type, IteratorOf) for other in others):
        for number, other in enumerate(list(map(site.hold, others))):
            site.hold(site.part(number).call(tables.ONE_BY_ONE[name], members, other))
        return literal(None)
    result = as_frozenset(site, _combined(name, site, members, *others))
    return site.do("set_members", members, set_into(cast(SetOf, members.type).slot, result))


def _is_subset(site: Site, small: Expression, large: Expression, /) -> Expression:
    if isinstance(small.type, IteratorOf):
        return site.call(tables.holds_all, large, small)
    if isinstance(large.type, IteratorOf) and sys.version_info >= (3, 12):  # Before that, Python took all of it.
        small = site.hold(small)
        large = site.call(tables.found_among, small, large)
    return primitive("is_subset", BOOL, *alike(as_frozenset(site, small), as_frozenset(site.part(0), large)))


def _is_disjoint(site: Site, members: Expression, other: Expression, /) -> Expression:
    if isinstance(other.type, IteratorOf):
        return site.call(tables.holds_none, members, other)
    return negation(set_operation(site, "common", members, other))


def _pop_key(site: Site, table: Expression, key: Expression, /, *default: Expression) -> Expression:
    return site.call(tables.pop_or if default else tables.pop, table, key, *default)


def _view(part: str) -> Handler:
    return lambda site, table, /: convert(table, ViewOf(table.type, part))


_OF_INTEGERS: dict[str, Handler] = {
    "bit_count": lambda site, number, /: primitive("bit_count", INT, as_int(number)),
    "bit_length": lambda site, number, /: primitive("bit_length", INT, as_int(number)),
}
_OF_STRINGS: dict[str, Handler] = {name: _on_text(function) for name, function in strings.METHODS.items()} | {
    "find": _find,
    "count": _count_in_text,
    "join": join_text,
}
_OF_TUPLES: dict[str, Handler] = {
    "count": lambda site, items, wanted, /: searched(site, "count", INT, items, wanted),
    "index": _index,
}
_OF_BOTH_ENDS: dict[str, Handler] = _OF_TUPLES | {
    "append": _append,
    "extend": extend,
    "insert": _insert,
    "pop": _pop,
    "remove": _remove,
    "reverse": _reverse,
    "clear": lambda site, items, /: set_slice(site, items, between(), record([])),
    "copy": lambda site, items, /: new_list(site, items, type(items.type)),
}
_OF_LISTS: dict[str, Handler] = _OF_BOTH_ENDS | {"sort": _sort}
_OF_DEQUES: dict[str, Handler] = _OF_BOTH_ENDS | {
    "popleft": lambda site, items, /: _pop(site, items, literal(0)),
    "appendleft": lambda site, items, item, /: _insert(site, items, literal(0), item),
}
_OF_FROZENSETS: dict[str, Handler] = {name: partial(_combined, known) for name, known in _SET_OPERATIONS.items()} | {
    "symmetric_difference": lambda site, members, other, /: set_operation(site, "in_only_one", members, other),
    "issubset": _is_subset,
    "issuperset": lambda site, members, other, /: _is_subset(site, other, members),
    "isdisjoint": _is_disjoint,
    "copy": lambda site, members, /: new_set(site, members) if isinstance(members.type, SetOf) else members,
}
_OF_SETS: dict[str, Handler] = (
    _OF_FROZENSETS
    | {name: partial(_updated, known) for name, known in _SET_UPDATES.items()}
    | {
        "add": lambda site, members, member, /: site.do("add_member", members, key_for(members, member)),
        "discard": lambda site, members, member, /: site.do("discard", members, key_for(members, member)),
        "remove": by_library(tables.remove_member),
        "pop": by_library(tables.pop_member),
        "clear": lambda site, members, /: _updated("common", site, members, record([])),
    }
)
_OF_TABLES: dict[str, Handler] = {part: _view(part) for part in ("keys", "values", "items")} | {
    "pop": _pop_key,
    "copy": lambda site, table, /: filled_dict(site, table.type.missing, table),
}
_OF_DICTS = _OF_TABLES | {name: by_library(function) for name, function in tables.DICT_METHODS.items()}
_OF_COUNTERS = _OF_TABLES | {name: by_library(function) for name, function in tables.COUNTER_METHODS.items()}
