"""What a call of one of Python's functions becomes."""

import ast
import bisect
import heapq
import itertools
import math
import operator
from collections import deque
from collections.abc import Callable, Container
from contextlib import suppress
from functools import partial, reduce
from types import SimpleNamespace
from typing import Any

from perfectplay.compiler.builders import (
    Unreached,
    as_float,
    as_int,
    as_str,
    choice,
    convert,
    is_none,
    known_int,
    literal,
    negation,
    present,
    record,
    truth,
)
from perfectplay.compiler.frontend.handlers import HANDLERS, Handler, by_library, handles
from perfectplay.compiler.frontend.iteration import item_type
from perfectplay.compiler.frontend.library import iterators, sequences, tables
from perfectplay.compiler.frontend.operators import binary, compared, unary
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.frontend.text import formatted, in_base, text_of
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Expression, Literal
from perfectplay.compiler.types import (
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
from perfectplay.model.move import Move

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


@handles(Move)
def _move(
    site: Site,
    state: Expression,
    gain: Expression | None = None,
    name: Expression | None = None,
    again: Expression | None = None,
) -> Expression:
    """Translates a call of `Move`. Its name has been taken out already, unless the translation keeps names."""
    if state.type == NEVER:
        raise Unreached
    if name and not site.surroundings.keeps_names:
        raise Untranslatable("Move cannot be given a name through another function")
    operands = [state, as_int(gain or literal(0)), truth(again or literal(False))]
    return primitive(
        "move", MoveOf(state.type), *operands, *([text_of(site, name)] if name and name.type != NONE else [])
    )


@handles(SimpleNamespace)
def _namespace(site: Site, **attributes: Expression) -> Expression:
    kind = Record(tuple(value.type for value in attributes.values()), tuple(attributes))
    return primitive("record", kind, *attributes.values())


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


def _on_one(name: str, result: Type, operand: Callable[[Expression], Expression]) -> Handler:
    return lambda site, value, /: primitive(name, result, operand(value))


def _by_sign(sign: Any) -> Handler:
    if issubclass(sign, ast.cmpop):
        return lambda site, left, right, /: compared(site, sign, left, right)
    return lambda site, left, right, /: binary(site, sign, left, right)


def _in_base(letter: str) -> Handler:
    return lambda site, value, /: in_base(site, value, letter, f"0{letter}")


HANDLERS |= {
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


ON_ONE_TUPLE: dict[Any, Any] = {
    zip: iterators.zip_all,
    itertools.product: iterators.product_all,
    itertools.chain: iterators.chain_all,
    math.gcd: sequences.gcd,
    min: sequences.least_of_several,
    max: sequences.greatest_of_several,
}
"""The replacement for each function that may be called with `*` on a tuple of any length."""
