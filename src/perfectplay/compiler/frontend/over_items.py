"""Translating calls of the Python functions that go over the items of a collection."""

import ast
import itertools
from collections import Counter, defaultdict, deque
from functools import partial, reduce

from perfectplay.compiler.builders import (
    as_int,
    choice,
    failure,
    known_int,
    literal,
    local,
    negation,
    present,
    record,
    truth,
)
from perfectplay.compiler.frontend.handlers import HANDLERS, handles
from perfectplay.compiler.frontend.iteration import (
    Stream,
    as_frozenset,
    as_tuple,
    loop,
    new_dict,
    new_list,
    new_set,
    owned,
    owned_set,
    put_into,
)
from perfectplay.compiler.frontend.library import iterators, sequences, tables
from perfectplay.compiler.frontend.operators import binary, ordered, require_order
from perfectplay.compiler.frontend.site import Site, fields_of
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Expression, If, Result, Variable
from perfectplay.compiler.types import (
    FLOAT,
    INT,
    INTEGERS,
    NONE,
    RANGE,
    STR,
    DequeOf,
    DictOf,
    FunctionOf,
    IteratorOf,
    ListOf,
    Record,
    TupleOf,
    Untranslatable,
    ViewOf,
)
from perfectplay.compiler.value_types import FACTORIES, LONGEST_RECORD

STREAMING = {sum, any, all, min, max, tuple, list, set, frozenset, sorted, next}
"""The functions that take a Stream as their first argument."""


@handles(tuple)
def _tuple(site: Site, source: Expression | None = None, /) -> Expression:
    source = source or record([])
    return source if isinstance(source.type, Record) else owned(as_tuple(site, source))


@handles(list)
def _list(site: Site, source: Expression | None = None, /) -> Expression:
    return new_list(site, source or record([]))


@handles(deque)
def _deque(site: Site, source: Expression | None = None, /) -> Expression:
    return new_list(site, source or record([]), DequeOf)


@handles(frozenset)
def _frozenset(site: Site, source: Expression | None = None, /) -> Expression:
    return owned_set(as_frozenset(site, source or record([])))


@handles(set)
def _set(site: Site, source: Expression | None = None, /) -> Expression:
    return new_set(site, source or record([]))


@handles(dict)
def _dict(site: Site, source: Expression | None = None, /) -> Expression:
    return filled_dict(site, None, source)


@handles(Counter)
def _counter(site: Site, source: Expression | None = None, /) -> Expression:
    return filled_dict(site, Counter, source)


@handles(defaultdict)
def _defaultdict(site: Site, factory: Expression, source: Expression | None = None, /) -> Expression:
    if not isinstance(factory.type, FunctionOf) or factory.type.target not in FACTORIES:
        raise Untranslatable("a defaultdict can be compiled only with a type, such as int or list")
    return filled_dict(site, factory.type.target, source)


def filled_dict(site: Site, missing: type | None, source: Expression | None) -> Expression:
    table = new_dict(site, missing)
    if source:
        site.hold(site.call(tables.count_in if missing is Counter else tables.update, table, source))
    return table


@handles(sum)
def _sum(site: Site, source: Expression, /, start: Expression | None = None) -> Expression:
    total = Variable("total", site.slot("total"))
    site.assign(total, start or literal(0))

    def add(body: Site, item: Expression) -> None:
        if {total.type, item.type} & {STR, FLOAT}:  # How floats are summed depends on the version of Python.
            raise Untranslatable("sum can be compiled only for integers, tuples and lists")
        is_integer = total.type in INTEGERS
        body.assign(total, binary(body, ast.Add, local(total), as_int(item) if is_integer else item))

    loop(site, source, add)
    return local(total)


@handles(any)
def _any(site: Site, source: Expression, /) -> Expression:
    loop(site, source, lambda body, item: body.before.append(If(truth(item), [Result(literal(True))])))
    return literal(False)


@handles(all)
def _all(site: Site, source: Expression, /) -> Expression:
    loop(site, source, lambda body, item: body.before.append(If(negation(item), [Result(literal(False))])))
    return literal(True)


@handles(next)
def _next(site: Site, source: Expression, default: Expression | None = None, /) -> Expression:
    if not isinstance(source, Stream) and not isinstance(present(source).type, IteratorOf):
        raise Untranslatable(f"next needs an iterator, not {source.type}")
    result = site.slot("next")
    default = site.hold(default) if default else failure()
    loop(site, source, lambda body, item: body.before.append(Result(put_into(result, item))))
    return put_into(result, default)


def _extreme(
    name: str, site: Site, *values: Expression, key: Expression | None = None, default: Expression | None = None
) -> Expression:
    source = values[0] if len(values) == 1 else record(values)
    if key and key.type != NONE:
        items = site.hold(owned(as_tuple(site, source)))
        default = default and site.hold(default)
        best = site.call(sequences.least_by if name == "minimum" else sequences.greatest_by, items, key)
        return choice(truth(items), best, default) if default else best
    if isinstance(source.type, Record) and source.type.fields and not default:
        operands = ordered(*fields_of(site, source))
        return reduce(lambda first, second: primitive(name, first.type, first, second), operands)
    default = site.hold(default) if default else failure()
    so_far, has_any = Variable("best", site.slot("best")), site.variable("has_any", literal(False))

    def take(body: Site, item: Expression) -> None:
        item = body.hold(put_into(so_far.slot, present(item)))
        require_order(item.type)
        body.assign(so_far, choice(local(has_any), primitive(name, item.type, local(so_far), item), item))
        body.assign(has_any, literal(True))

    loop(site, source, take)
    return choice(local(has_any), local(so_far), default)


HANDLERS |= {min: partial(_extreme, "minimum"), max: partial(_extreme, "maximum")}


@handles(sorted)
def _sorted(site: Site, source: Expression, /, **how: Expression) -> Expression:
    return new_list(site, in_sorted_order(site, source, **how))


def in_sorted_order(site: Site, source: Expression, **how: Expression) -> Expression:
    key, reverse = how.pop("key", literal(None)), truth(how.pop("reverse", literal(False)))
    if how:
        raise Untranslatable(f"sorting takes no {min(how)}")
    items = as_tuple(site, source)
    if key.type == NONE:
        require_order(items.type)
        return primitive("sorted", items.type, items, reverse)
    items = site.keep(owned(items))
    keys = site.call(sequences.keys_of, items, key)
    require_order(keys.type)
    return primitive("sorted_by", items.type, items, present(keys), reverse)


@handles(iter)
def _iter(site: Site, source: Expression, /) -> Expression:
    return present(source) if isinstance(present(source).type, IteratorOf) else site.call(iterators.each, source)


@handles(reversed)
def _reversed(site: Site, source: Expression, /) -> Expression:
    source = present(source)
    return site.call(
        sequences.backwards, as_tuple(site, source) if isinstance(source.type, DictOf | ViewOf) else source
    )


@handles(zip)
def _zip(
    site: Site, first: Expression, second: Expression, /, *more: Expression, strict: Expression | None = None
) -> Expression:
    strict = site.hold(strict or literal(False))
    are_fixed = all(one.type in (STR, RANGE) or isinstance(one.type, TupleOf) for one in (first, second))
    rows = site.call(iterators.zip_by_index if are_fixed else iterators.zip_two, first, second, strict)
    for number, column in enumerate(more):
        rows = site.part(number).call(iterators.zip_onto, rows, column, strict)
    return rows


@handles(map)
def _map(site: Site, function: Expression, first: Expression, /, *more: Expression) -> Expression:
    if more:
        return site.call(iterators.starmap, function, _zip(site, first, *more))
    return site.call(iterators.mapped, function, first)


@handles(reduce)
def _reduce(site: Site, function: Expression, source: Expression, /, *initial: Expression) -> Expression:
    return site.call(sequences.reduce_from if initial else sequences.reduce, function, source, *initial)


@handles(itertools.chain)
def _chain(site: Site, first: Expression, /, *more: Expression) -> Expression:
    for number, source in enumerate(more):
        first = site.part(number).call(iterators.chain_two, first, source)
    return _iter(site, first)


@handles(itertools.islice)
def _islice(site: Site, source: Expression, /, *bounds: Expression) -> Expression:
    start, stop, step = (
        (literal(None), *bounds, literal(None))[:3] if len(bounds) == 1 else (*bounds, literal(None))[:3]
    )
    start = site.part(0).call(sequences.or_else, start, literal(0))
    return site.call(iterators.islice, source, start, stop, site.call(sequences.or_else, step, literal(1)))


@handles(itertools.product)
def _product(site: Site, *sources: Expression, repeat: Expression | None = None) -> Expression:
    columns = [site.hold(owned(as_tuple(site.part(number), source))) for number, source in enumerate(sources)]
    times = known_int(repeat or literal(1))
    if times is None or not 2 <= times * len(columns) <= LONGEST_RECORD:
        return site.call(iterators.product_all, record(columns), repeat or literal(1))
    first, second, *more = columns * times
    rows = site.call(iterators.product_two, first, second)
    for number, column in enumerate(more):
        rows = site.part(number).call(iterators.product_onto, rows, column)
    return rows


@handles(itertools.combinations)
def _combinations(site: Site, iterable: Expression, r: Expression) -> Expression:
    if known_int(r) == 2:
        return site.call(iterators.pairs, iterable if iterable.type == RANGE else owned(as_tuple(site, iterable)))
    return site.call(iterators.combinations, iterable, r)


@handles(itertools.accumulate)
def _accumulate(site: Site, items: Expression, /, *more: Expression, **named: Expression) -> Expression:
    is_plain = not more and not named and isinstance(items.type, ListOf | TupleOf) and items.type.item == INT
    return site.call(iterators.running_totals if is_plain else iterators.accumulate, items, *more, **named)
