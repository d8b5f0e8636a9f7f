"""Going through a value's items, and collecting items into tuples, lists, sets and dicts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from perfectplay.compiler.builders import Unreached, alike, convert, failure, local, present, record, temporary
from perfectplay.compiler.frontend.site import Site, fields_of
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import Convert, Do, Expression, For, Statement
from perfectplay.compiler.types import (
    ANY,
    INT,
    NEVER,
    RANGE,
    STR,
    DequeOf,
    DictOf,
    FrozenSetOf,
    ListOf,
    Mutable,
    Record,
    SetOf,
    Slot,
    TupleOf,
    Type,
    Untranslatable,
    ViewOf,
    is_hashable,
    join_all,
)

Each = Callable[[Site, Expression], object]
"""A function that adds to a loop's body what is to be done with an item."""


@dataclass(eq=False)
class Stream(Expression):
    """A generator expression that is used up on the spot. It becomes plain loops, and is never part of a program."""

    loop: Callable[[Site, Each], None]


def loop(site: Site, source: Expression, each: Each) -> None:
    if isinstance(source, Stream):
        source.loop(site, each)
        return
    source = present(source)
    if isinstance(source.type, ViewOf):
        _loop_over_view(site, source, source.type, each)
        return
    if isinstance(source.type, Record) or source.type == ANY:
        source = as_tuple(site, source)
    variable = temporary("item", item_type(source.type))
    site.before.append(For(variable, source, body_of(site, lambda body: each(body, local(variable)))))


def body_of(site: Site, fill: Callable[[Site], object]) -> list[Statement]:
    body = site.nested()
    try:
        fill(body)
    except Unreached:
        return [Do(failure())]
    return body.before


def item_type(source: Type) -> Type:
    if source in (STR, RANGE):
        return STR if source == STR else INT
    if isinstance(source, TupleOf | FrozenSetOf | Mutable):
        return source.item
    raise Untranslatable(f"{source} has no items")


def _loop_over_view(site: Site, source: Expression, view: ViewOf, each: Each) -> None:
    table = site.keep(convert(source, view.dict))

    def each_key(body: Site, key: Expression) -> None:
        value = primitive("lookup", view.dict.values.type, table, key)
        each(body, {"keys": key, "values": value, "items": record([key, value])}[view.part])

    loop(site, table, each_key)


def as_tuple(site: Site, source: Expression) -> Expression:
    """Returns the items as a tuple of any length. Those of a list are only lent, so use it at once."""
    if not isinstance(source, Stream):
        source = present(source)
    match source.type:
        case TupleOf():
            return source
        case Record():
            return convert(source, TupleOf(join_all(source.type.fields)))
        case ListOf() | DequeOf():
            if is_primitive(source, "list_of"):
                return source.operands[0]
            return primitive("view", TupleOf(source.type.item), source)
    return convert(source, TupleOf(ANY)) if source.type == ANY else _gathered(site, source)


def owned(items: Expression) -> Expression:
    """Returns a tuple that may be kept, by copying one that is only lent."""
    inner = items
    while isinstance(inner, Convert) or is_primitive(inner, "slice"):
        inner = inner.operand if isinstance(inner, Convert) else inner.operands[0]
    return primitive("copy", items.type, items) if is_primitive(inner, "view") else items


def _gathered(site: Site, source: Expression) -> Expression:
    slot = site.slot(f"gathered from {type(source.type).__name__}")
    block = site.nested()
    gathered = local(block.variable("gathered", primitive("list_of", ListOf(slot), empty_tuple(slot.type))))
    loop(block, source, lambda body, item: body.do("gather", gathered, put_into(slot, item)))
    return block.finish(primitive("view", TupleOf(slot.type), gathered))


def empty_tuple(item: Type) -> Expression:
    return primitive("concat", TupleOf(item))


def put_into(slot: Slot, value: Expression) -> Expression:
    return convert(value, slot.widen(value.type))


def tuple_into(slot: Slot, items: Expression) -> Expression:
    return convert(items, TupleOf(slot.widen(item_type(items.type))))


def concatenated(site: Site, parts: Sequence[Expression]) -> Expression:
    """Joins sequences. Records stay a record, and anything else is made in one piece."""
    if all(isinstance(part.type, Record) for part in parts):
        return record([field for part in parts for field in fields_of(site, part)])
    pieces: list[Expression] = []
    for part in parts:
        part = part if isinstance(part.type, Record) else as_tuple(site, part)
        pieces += part.operands if is_primitive(part, "concat") else [part]
    item = join_all(inner for piece in pieces for inner in piece.type.inner)
    converted = [
        convert(piece, Record((item,) * len(piece.type.fields)) if isinstance(piece.type, Record) else TupleOf(item))
        for piece in pieces
    ]
    return primitive("concat", TupleOf(item), *converted)


def new_list(site: Site, source: Expression, kind: type[Mutable] = ListOf) -> Expression:
    slot = site.slot(kind.noun)
    return primitive("list_of", kind(slot), tuple_into(slot, as_tuple(site, source)))


def hashable(item: Type) -> Type:
    if not is_hashable(item):
        raise Untranslatable(f"{item} cannot be in a set, or be the key of a dict")
    return item


def as_frozenset(site: Site, source: Expression) -> Expression:
    """Returns the items as a frozenset. Those of a set are only lent, so use it at once."""
    if not isinstance(source, Stream):
        source = present(source)
    match source.type:
        case FrozenSetOf():
            return source
        case SetOf():
            if is_primitive(source, "set_of"):
                return source.operands[0]
            return primitive("members", FrozenSetOf(source.type.item), source)
        case Record():
            items = alike(*fields_of(site, source))
            return primitive("frozenset", FrozenSetOf(hashable(items[0].type if items else NEVER)), *items)
    items_in_order = as_tuple(site, source)
    return primitive("frozenset_of", FrozenSetOf(hashable(item_type(items_in_order.type))), items_in_order)


def owned_set(members: Expression) -> Expression:
    if is_primitive(members, "members"):
        return primitive("copied_members", members.type, *members.operands)
    return members


def set_into(slot: Slot, members: Expression) -> Expression:
    return convert(members, FrozenSetOf(slot.widen(item_type(members.type))))


def new_set(site: Site, source: Expression) -> Expression:
    slot = site.slot("set")
    return primitive("set_of", SetOf(slot), set_into(slot, as_frozenset(site, source)))


def new_dict(site: Site, missing: type | None = None) -> Expression:
    table = DictOf(site.slot("keys"), site.slot("values"), missing)
    return local(site.variable("table", primitive("new_dict", table)))


def key_for(table: Expression, key: Expression) -> Expression:
    assert isinstance(table.type, DictOf | SetOf)
    hashable(key.type)
    return put_into(table.type.slot, key)


def put(site: Site, table: Expression, key: Expression, value: Expression) -> None:
    assert isinstance(table.type, DictOf)
    site.do("put", table, key_for(table, key), put_into(table.type.values, value))


def unpacked(site: Site, value: Expression, count: int) -> list[Expression]:
    value = present(value)
    if not isinstance(value.type, Record):
        items = as_tuple(site, value)
        value = convert(items, Record((item_type(items.type),) * count))
    elif len(value.type.fields) != count:
        raise Unreached
    return fields_of(site, value)
