"""What a call of one of Python's functions becomes."""

import ast
import bisect
import functools
import heapq
import itertools
import math
import operator
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from perfectplay.ir.library import iterators, sequences, tables
from perfectplay.ir.making import (
    Unreached,
    as_float,
    as_int,
    as_str,
    choice,
    convert,
    failure,
    is_none,
    known_int,
    literal,
    local,
    negation,
    present,
    record,
    truth,
)
from perfectplay.ir.primitives import primitive
from perfectplay.ir.translate.iteration import (
    Stream,
    as_frozenset,
    as_tuple,
    item_type,
    loop,
    new_dict,
    new_list,
    new_set,
    owned,
    owned_set,
    put_into,
)
from perfectplay.ir.translate.operators import binary, compared, ordered, require_order, unary
from perfectplay.ir.translate.site import Site, fields_of
from perfectplay.ir.translate.text import formatted, in_base, text_of
from perfectplay.ir.tree import Expression, If, Literal, Result, Variable
from perfectplay.ir.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NEVER,
    NONE,
    RANGE,
    STR,
    WHOLE,
    DequeOf,
    DictOf,
    FrozenSetOf,
    FunctionOf,
    IteratorOf,
    ListOf,
    Maybe,
    MoveOf,
    Record,
    SetOf,
    TupleOf,
    Type,
    Untranslatable,
    ViewOf,
    without_none,
)
from perfectplay.ir.values import FACTORIES, LONGEST_RECORD
from perfectplay.model.move import Move

Handler = Callable[..., Expression]
HANDLERS: dict[Any, Handler] = {}
"""Each takes the site, and the call's arguments as expressions."""
STREAMING = {sum, any, all, min, max, tuple, list, set, frozenset, sorted, next}
"""These take a Stream as their first argument."""
_KINDS: dict[Any, Any] = {
    tuple: (Record, TupleOf),
    list: ListOf,
    deque: DequeOf,
    set: SetOf,
    frozenset: FrozenSetOf,
    dict: DictOf,
    Move: MoveOf,
}
_SIMPLE_KINDS: dict[Any, Container[Type]] = {int: INTEGERS, bool: [BOOL], float: [FLOAT], str: [STR], range: [RANGE]}


def handles(*functions: Any) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(functions, handler))
        return handler

    return register


@handles(Move)
def _move(site: Site, state: Expression, gain: Expression | None = None, again: Expression | None = None) -> Expression:
    if state.type == NEVER:
        raise Unreached
    return primitive("move", MoveOf(state.type), state, as_int(gain or literal(0)), truth(again or literal(False)))


@handles(len)
def _len(site: Site, whole: Expression, /) -> Expression:
    whole = present(whole)
    if isinstance(whole.type, Record):
        site.hold(whole)
        return literal(len(whole.type.fields))
    if isinstance(whole.type, ViewOf):
        whole = convert(whole, whole.type.dict)
    if isinstance(whole.type, IteratorOf):
        raise Untranslatable("an iterator has no len")
    if whole.type != ANY:
        item_type(whole.type)
    return primitive("length", INT, whole)


@handles(range)
def _range(
    site: Site, first: Expression, stop: Expression | None = None, step: Expression | None = None, /
) -> Expression:
    ends = (literal(0), first) if stop is None else (first, stop)
    return primitive("range", RANGE, *map(as_int, (*ends, step or literal(1))))


@handles(isinstance)
def _isinstance(site: Site, value: Expression, kinds: Expression, /) -> Expression:
    value = site.hold(value)
    wanted = kinds.type.fields if isinstance(kinds.type, Record) else [kinds.type]
    tests = [_is_instance(value, getattr(kind, "target", None)) for kind in wanted]
    if all(isinstance(test, Literal) for test in tests):
        return literal(any(known_int(test) for test in tests))
    return reduce(lambda first, second: primitive("or", BOOL, first, second), tests)


def _is_instance(value: Expression, kind: Any) -> Expression:
    held = without_none(value.type)
    if value.type == NEVER:
        raise Unreached
    if held == ANY and kind in (int, float, str, tuple):
        return primitive("is_kind", BOOL, value, literal(kind.__name__))
    is_unsure = (held in (ANY, WHOLE) and kind is bool) or (isinstance(held, MoveOf) and not held.is_certain)
    if is_unsure or (kind not in _KINDS and kind not in _SIMPLE_KINDS):
        raise Untranslatable("this isinstance cannot be compiled")
    fits = isinstance(held, _KINDS[kind]) if kind in _KINDS else held in _SIMPLE_KINDS[kind]
    return negation(is_none(value)) if fits and isinstance(value.type, Maybe) else literal(fits)


@handles(bool)
def _bool(site: Site, value: Expression | None = None, /) -> Expression:
    return truth(value or literal(False))


@handles(int)
def _int(site: Site, value: Expression | None = None, /, base: Expression | None = None) -> Expression:
    value = present(value or literal(0))
    if value.type == STR or base:
        return primitive("parse_integer", INT, as_str(value), as_int(base or literal(10)))
    return _whole("truncate", site, value)


def _whole(name: str, site: Site, value: Expression, /) -> Expression:
    value = present(value)
    if value.type != ANY:
        return as_int(value) if value.type in INTEGERS else primitive(name, INT, as_float(value))
    value = site.hold(value)
    is_integer = primitive("is_kind", BOOL, value, literal("int"))  # A float would lose its last digits.
    return choice(is_integer, as_int(value), primitive(name, INT, as_float(value)))


@handles(float)
def _float(site: Site, value: Expression, /) -> Expression:
    if isinstance(value, Literal) and value.type == STR:
        with suppress(ValueError):
            return literal(float(value.value))
    return as_float(value)


@handles(abs)
def _abs(site: Site, value: Expression, /) -> Expression:
    value = present(value)
    value = value if value.type in (FLOAT, ANY) else as_int(value)
    return primitive("absolute", value.type, value)


@handles(divmod)
def _divmod(site: Site, left: Expression, right: Expression, /) -> Expression:
    left, right = site.hold(left), site.hold(right)
    return record([binary(site, ast.FloorDiv, left, right), binary(site, ast.Mod, left, right)])


@handles(pow)
def _pow(site: Site, base: Expression, exp: Expression, mod: Expression | None = None) -> Expression:
    if mod is None:
        return binary(site, ast.Pow, base, exp)
    return primitive("power_modulo", INT, as_int(base), as_int(exp), as_int(mod))


@handles(math.gcd)
def _gcd(site: Site, *numbers: Expression) -> Expression:
    common: Expression = literal(0)
    for number in numbers:
        common = primitive("gcd", INT, common, as_int(number))
    return common


@handles(math.log)
def _log(site: Site, value: Expression, base: Expression | None = None, /) -> Expression:
    natural = primitive("logarithm", FLOAT, as_float(value))
    return binary(site, ast.Div, natural, _log(site, base)) if base else natural


@handles(str)
def _str(site: Site, value: Expression | None = None, /) -> Expression:
    return text_of(site, value or literal(""))


@handles(format)
def _format(site: Site, value: Expression, specification: Expression | None = None, /) -> Expression:
    specification = specification or literal("")
    if not isinstance(specification, Literal):
        raise Untranslatable("a format that varies cannot be compiled. Use zfill")
    return formatted(site, value, str(specification.value))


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
    rows = site.call(iterators.zip_two, first, second, strict)
    for number, column in enumerate(more):
        rows = site.part(number).call(iterators.zip_onto, rows, column, strict)
    return rows


@handles(map)
def _map(site: Site, function: Expression, first: Expression, /, *more: Expression) -> Expression:
    if more:
        return site.call(iterators.starmap, function, _zip(site, first, *more))
    return site.call(iterators.mapped, function, first)


@handles(functools.reduce)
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
        return site.call(iterators.pairs, owned(as_tuple(site, iterable)))
    return site.call(iterators.combinations, iterable, r)


def _on_one(name: str, result: Type, operand: Callable[[Expression], Expression]) -> Handler:
    return lambda site, value, /: primitive(name, result, operand(value))


def _by_sign(sign: Any) -> Handler:
    if issubclass(sign, ast.cmpop):
        return lambda site, left, right, /: compared(site, sign, left, right)
    return lambda site, left, right, /: binary(site, sign, left, right)


def _in_base(letter: str) -> Handler:
    return lambda site, value, /: in_base(site, value, letter, f"0{letter}")


def by_library(function: Callable[..., Any]) -> Handler:
    return lambda site, /, *operands, **named: site.call(function, *operands, **named)


HANDLERS |= {
    min: partial(_extreme, "minimum"),
    max: partial(_extreme, "maximum"),
    round: partial(_whole, "rounded"),
    math.floor: partial(_whole, "floor_of"),
    math.ceil: partial(_whole, "ceiling_of"),
    math.trunc: partial(_whole, "truncate"),
    math.isqrt: _on_one("isqrt", INT, as_int),
    math.sqrt: _on_one("square_root", FLOAT, as_float),
    math.log2: _on_one("binary_logarithm", FLOAT, as_float),
    math.log10: _on_one("decimal_logarithm", FLOAT, as_float),
    ord: _on_one("code_of", INT, as_str),
    chr: _on_one("letter_of", STR, as_int),
    bin: _in_base("b"),
    oct: _in_base("o"),
    hex: _in_base("x"),
    operator.neg: lambda site, value, /: unary(ast.USub, value),
    operator.not_: lambda site, value, /: negation(value),
}
_SIGNS = {
    operator.add: ast.Add, operator.sub: ast.Sub, operator.mul: ast.Mult, operator.floordiv: ast.FloorDiv,
    operator.mod: ast.Mod, operator.xor: ast.BitXor, operator.and_: ast.BitAnd, operator.or_: ast.BitOr,
    operator.eq: ast.Eq, operator.ne: ast.NotEq, operator.lt: ast.Lt, operator.le: ast.LtE, operator.gt: ast.Gt,
    operator.ge: ast.GtE,
}  # fmt: skip
HANDLERS |= {function: _by_sign(sign) for function, sign in _SIGNS.items()}

_LIBRARY: dict[Any, Callable[..., Any]] = {
    enumerate: iterators.numbered,
    filter: iterators.filtered,
    dict.fromkeys: tables.fromkeys,
    itertools.chain.from_iterable: iterators.chain_all,
}
for _module, _library, _names in (
    (math, sequences, "prod lcm comb factorial"),
    (bisect, sequences, "bisect_left bisect_right insort"),
    (heapq, sequences, "heappush heappop heapify"),
    (itertools, iterators, "combinations_with_replacement compress count cycle dropwhile groupby"),
    (itertools, iterators, "pairwise permutations repeat starmap takewhile zip_longest"),
):
    _LIBRARY |= {getattr(_module, name): getattr(_library, name) for name in _names.split()}
HANDLERS |= {function: by_library(written) for function, written in _LIBRARY.items()}


@handles(itertools.accumulate)
def _accumulate(site: Site, items: Expression, /, *more: Expression, **named: Expression) -> Expression:
    is_plain = not more and not named and isinstance(items.type, ListOf | TupleOf) and items.type.item == INT
    return site.call(iterators.running_totals if is_plain else iterators.accumulate, items, *more, **named)


ON_ONE_TUPLE: dict[Any, Any] = {
    zip: iterators.zip_all,
    itertools.product: iterators.product_all,
    itertools.chain: iterators.chain_all,
    math.gcd: sequences.gcd,
    min: sequences.least_of_several,
    max: sequences.greatest_of_several,
}
"""What stands for each of these when it is called with `*`, on a tuple of any length."""
