"""Items and slices: reading, setting and deleting them."""

from collections import Counter
from typing import NamedTuple

from perfectplay.compiler.builders import (
    END,
    Unreached,
    as_int,
    choice,
    convert,
    known_int,
    literal,
    negation,
    present,
    record,
)
from perfectplay.compiler.frontend.iteration import (
    as_tuple,
    body_of,
    item_type,
    key_for,
    new_list,
    put,
    put_into,
    tuple_into,
)
from perfectplay.compiler.frontend.library import sequences
from perfectplay.compiler.frontend.site import Site, fields_of
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Constant, Expression, Field, If, Literal
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    INT,
    INTEGERS,
    NEVER,
    NONE,
    RANGE,
    STR,
    DequeOf,
    DictOf,
    ListOf,
    Maybe,
    Record,
    TupleOf,
    Untranslatable,
    without_none,
)


class Bounds(NamedTuple):
    """The bounds of a slice. One that is left out is the literal None."""

    low: Expression
    high: Expression
    step: Expression


def item(site: Site, whole: Expression, index: Expression) -> Expression:
    whole = present(whole)
    if isinstance(whole.type, DictOf):
        return _looked_up(site, whole, whole.type, index)
    if whole.type == STR:
        return primitive("letter", STR, whole, as_int(index))
    if whole.type == RANGE:
        return primitive("item", INT, whole, as_int(index))
    if isinstance(whole.type, Record) and (at := known_int(index)) is not None:
        fields = whole.type.fields
        if not -len(fields) <= at < len(fields):
            raise Unreached
        return Field(fields[at], whole, at % len(fields))
    items = _sequence(site, whole)
    return primitive("item", item_type(items.type), items, as_int(index))


def sliced(site: Site, whole: Expression, bounds: Bounds) -> Expression:
    whole = present(whole)
    if isinstance(whole.type, Record) and all(isinstance(bound, Literal) for bound in bounds):
        known = [None if bound.type == NONE else known_int(as_int(bound)) for bound in bounds]
        if known[-1] == 0:
            raise Unreached
        return record(fields_of(site, site.hold(whole))[slice(*known)])
    if whole.type == RANGE:
        return site.call(sequences.sliced_range, whole, *bounds)
    if isinstance(whole.type, DequeOf):
        raise Untranslatable("a deque has no slices")
    items = whole if whole.type == STR else _sequence(site, whole)
    if bounds.step.type == NONE:
        part = primitive("slice", items.type, items, *_ends(site, bounds))
    else:
        part = primitive("stepped_slice", items.type, items, *map(_optional_int, bounds))
    return new_list(site, part) if isinstance(whole.type, ListOf) else part


def set_item(site: Site, whole: Expression, index: Expression, value: Expression) -> None:
    whole = present(whole)
    if isinstance(whole.type, DictOf):
        if isinstance(whole, Constant):
            raise Untranslatable(f"changing {whole.name} cannot be compiled. To keep results, use functools.cache")
        put(site, whole, index, value)
    elif isinstance(whole.type, ListOf | DequeOf):
        site.do("set_item", whole, as_int(index), put_into(whole.type.slot, value))
    else:
        raise Untranslatable(f"an item of {whole.type} cannot be set")


def set_slice(site: Site, whole: Expression, bounds: Bounds, value: Expression) -> Expression:
    whole = present(whole)
    if not isinstance(whole.type, ListOf | DequeOf) or bounds.step.type != NONE:
        raise Untranslatable("only a list's slice with no step can be set or deleted")
    items = site.hold(tuple_into(whole.type.slot, as_tuple(site, value)))
    return site.do("replace_slice", whole, *_ends(site, bounds), items)


def delete_item(site: Site, whole: Expression, index: Expression) -> None:
    whole = present(whole)
    if isinstance(whole.type, DictOf):
        may_be_missing = literal(whole.type.missing is Counter)
        site.do("erase", whole, key_for(whole, index), may_be_missing)
    elif isinstance(whole.type, ListOf | DequeOf):
        site.do("pop", whole, as_int(index))
    else:
        raise Untranslatable(f"an item of {whole.type} cannot be deleted")


def between(low: Expression | None = None, high: Expression | None = None) -> Bounds:
    return Bounds(low or literal(None), high or literal(None), literal(None))


def _sequence(site: Site, whole: Expression) -> Expression:
    if not isinstance(whole.type, Record | TupleOf | ListOf | DequeOf) and whole.type != ANY:
        raise Untranslatable(f"{whole.type} cannot be indexed")
    return as_tuple(site, whole)


def _ends(site: Site, bounds: Bounds) -> list[Expression]:
    ends = []
    for bound, default in ((bounds.low, 0), (bounds.high, END)):
        if bound.type == NONE or isinstance(bound.type, Maybe) or bound.type == ANY:
            bound = (
                site.call(sequences.or_else, bound, literal(default))
                if not isinstance(bound, Literal)
                else literal(default)
            )
        ends.append(as_int(bound))
    return ends


def _optional_int(bound: Expression) -> Expression:
    if without_none(bound.type) not in (NEVER, ANY, *INTEGERS):
        raise Untranslatable(f"a slice needs integers, not {bound.type}")
    return convert(bound, Maybe(INT))


def _looked_up(site: Site, table: Expression, kind: DictOf, key: Expression) -> Expression:
    if kind.missing is None:
        return primitive("lookup", kind.values.type, table, key_for(table, key))
    table, key = site.hold(table), site.hold(key_for(table, key))
    is_there = primitive("contains", BOOL, table, key)
    if kind.missing is Counter:
        return choice(is_there, primitive("lookup", kind.values.type, table, key), literal(0))
    add = body_of(site, lambda body: put(body, table, key, body.call(kind.missing)))
    site.before.append(If(negation(is_there), add))
    return primitive("lookup", kind.values.type, table, key)
