"""Map, filter, count, zip and window: terms that run a small expression over the places of some lists."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial, reduce
from itertools import pairwise, takewhile
from typing import Any

import numpy as np

from perfectplay.compiler.backends.readable.prose import in_words
from perfectplay.compiler.builders import as_sequence, counting, item_of, literal, local, operation, tuple_of
from perfectplay.compiler.frontend.assembly import call
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Assign, Break, Do, Expression, For, Function, If, Return, Statement, Variable
from perfectplay.compiler.types import INT, NONE, ListOf, Slot
from perfectplay.model.expert import Array
from perfectplay.synthesis.expr import (
    BLANK,
    INTEGER,
    LIST,
    ROWS,
    STRING,
    TYPES,
    Expr,
    Op,
    blank_variable,
    evaluate,
    on_arrays,
    opposite,
    shape_of,
    typed,
)
from perfectplay.synthesis.ragged import Ragged

_ITEM_TYPES = {LIST: INTEGER, ROWS: LIST, STRING: STRING}
_ADJECTIVES = ("odd", "even", "prime")


class Kind(Enum):
    MAPPED = "the list of the values"
    SELECTED = "the list of the values that pass the test"
    JOINED = "the values, which are lists, end to end"
    COUNTED = "the number of places that pass the test"
    LEADING = "the number of those before the first that fails"


def comprehension(
    kind: Kind, lists: Mapping[str, Expr], value: Expr | None = None, test: Expr | None = None, over: str = LIST
) -> Expr:
    """Makes a term in which each name runs over its list. Two names for one list stand for neighbours in it.

    Whatever is the same at every place becomes an argument, so that it is computed once.
    """
    is_window = len(set(lists.values())) < len(lists)
    numbers: dict[Expr, Expr] = {}

    def lifted(term: Expr) -> Expr:
        read = [part.name for part in term.walk() if part.name]
        if read and not any(name.startswith(BLANK) for name in read):
            return numbers.setdefault(term, blank_variable(f"number{len(numbers) + 1}"))
        return term._replace(args=tuple(map(lifted, term.args)))

    value, test = value and lifted(value), test and lifted(test)
    op = _op_of(_Comprehension(kind, over, tuple(lists), is_window, len(numbers), value, test))
    return Expr(op, (*dict.fromkeys(lists.values()), *numbers))


def kind_of(expr: Expr) -> Kind | None:
    """Returns the kind of a term that is a comprehension."""
    family = expr.op and expr.op.family
    return family[0] if isinstance(family, tuple) else None


@cache
def _op_of(one: "_Comprehension") -> Op:
    signature = f"{one.over * one.list_count}{INTEGER * one.number_count}>{LIST if one.value else INTEGER}"
    family = one.kind, one.is_window, one.value and shape_of(one.value), one.test and shape_of(one.test)
    return Op(signature, None, one.run, None if one.over == ROWS else one.column, builder=one.build, family=family)


@dataclass(frozen=True)
class _Comprehension:
    kind: Kind
    over: str
    """The letter of the lists' type."""
    names: tuple[str, ...]
    is_window: bool
    number_count: int
    value: Expr | None
    test: Expr | None

    @property
    def list_count(self) -> int:
        return 1 if self.is_window else len(self.names)

    def _scope(self, values: Sequence[Any]) -> dict[str, Any]:
        names = [*self.names, *(f"number{at + 1}" for at in range(self.number_count))]
        return {blank_variable(name).name: value for name, value in zip(names, values, strict=True)}

    def run(self, *arguments: Any) -> Any:
        lists, numbers = arguments[: self.list_count], arguments[self.list_count :]
        places = pairwise(lists[0]) if self.is_window else zip(*lists, strict=False)
        select: Any = takewhile if self.kind is Kind.LEADING else filter
        scopes = (self._scope([*items, *numbers]) for items in places)
        kept = list(select(lambda scope: not self.test or evaluate(self.test, scope), scopes))
        if not self.value:
            return len(kept)
        values = [evaluate(self.value, scope) for scope in kept]
        return [item for value in values for item in value] if self.kind is Kind.JOINED else values

    def column(self, *arguments: Any) -> Array | Ragged:
        lists = side_by_side(arguments[: self.list_count], self.is_window)
        places = lists[0]
        scope = self._scope([*(one.values for one in lists), *map(places.spread, arguments[self.list_count :])])
        if not self.value:
            assert self.test
            holds = on_arrays(self.test, scope)
            return places.leading(holds) if self.kind is Kind.LEADING else places.folded(np.add, holds)
        values = Ragged(on_arrays(self.value, scope), places.lengths)
        return values.where(on_arrays(self.test, scope)) if self.test else values

    def build(self, *operands: Expression) -> Expression:
        return call(self._function(), *operands)

    @cache  # noqa: B019 - `_op_of` keeps each comprehension anyway.
    def _function(self) -> Function:
        list_names = ["items", "others", *(f"others{at}" for at in range(2, self.list_count))][: self.list_count]
        lists = [Variable(name, Slot(TYPES[self.over])) for name in list_names]
        numbers = [Variable(f"number{at + 1}", Slot(TYPES[INTEGER])) for at in range(self.number_count)]
        item_type = TYPES[_ITEM_TYPES[self.over]]
        items = [Variable(name, Slot(item_type)) for name in self.names]
        result = Variable("found", Slot(ListOf(Slot(INT)))) if self.value else Variable("count", Slot(INT))
        empty = primitive("list_of", result.type, tuple_of([], INT)) if self.value else literal(0)
        loop = _loop(items, lists, self._at_one_place(result, self._scope([*items, *numbers])))
        body = [Assign(result, empty), loop, Return(local(result))]
        function = Function(self.kind.name.lower(), [*lists, *numbers], body, result.slot)
        function.phrase = self._phrase(items, list_names, numbers)
        return function

    def _at_one_place(self, result: Variable, scope: Mapping[str, Variable]) -> list[Statement]:
        def appending(value: Expression) -> Statement:
            return Do(primitive("append", NONE, local(result), value))

        taken = appending(typed(self.value, scope)) if self.value else Assign(result, operation("add", result, 1))
        if self.value and self.kind is Kind.JOINED:
            item = Variable("item", Slot(INT))
            taken = For(item, as_sequence(typed(self.value, scope)), [appending(local(item))])
        if self.test and self.kind is Kind.LEADING:
            return [If(typed(opposite(self.test), scope), [Break()]), taken]
        return [If(typed(self.test, scope), [taken]) if self.test else taken]

    def _phrase(self, items: Sequence[Variable], lists: Sequence[str], numbers: Sequence[Variable]) -> str:
        scope = self._scope([*items, *(Variable(f"{{{one.name}}}", one.slot) for one in numbers)])
        value, test = (in_words(typed(term, scope)) if term else "" for term in (self.value, self.test))
        if self.over == ROWS:
            return re.sub(rf"\b{self.names[0]}\b", "each row of {items}", value)
        if self.is_window:
            places = f"neighbours {', '.join(self.names)} in {{items}}"
        else:
            sources = ", ".join(f"{{{one}}}" for one in lists)
            places = f"{', '.join(self.names)} in {f'zip({sources})' if lists[1:] else sources}"
        first, leading = self.names[0], "leading " if self.kind is Kind.LEADING else ""
        quality = test.removeprefix(f"{first} is ")
        if len(self.names) == 1 and value in ("", first) and not re.search(rf"\b{first}\b", quality):
            things = f"{leading}{'letters' if self.over == STRING else 'elements'} of {{items}}"
            things = f"{quality} {things}" if quality in _ADJECTIVES else f"{things} that are {quality}"
            return f"the {things}" if value else f"the number of {things}"
        if value:
            return f"({value} for {places}{test and f' where {test}'})"
        return f"the number of {leading}({places} where {test})"


def _loop(items: Sequence[Variable], lists: Sequence[Variable], body: list[Statement]) -> Statement:
    """Makes the loop in which each item runs over its list, or two items over the neighbours in one."""
    if len(items) == 1:
        return For(items[0], local(lists[0]), body)
    at, lengths = Variable("at", Slot(INT)), [operation("length", one) for one in lists]
    if len(lists) == 1:
        start, values = 1, [item_of(lists[0], operation("subtract", at, 1)), item_of(lists[0], at)]
    else:
        start, values = 0, [item_of(one, at) for one in lists]
    reading: list[Statement] = list(map(Assign, items, values))
    return counting(at, start, reduce(partial(operation, "minimum"), lengths), reading + body)


def side_by_side(lists: Sequence[Ragged], is_window: bool) -> list[Ragged]:
    """Returns lists cut to one length, or for a window the left and the right neighbours in one list."""
    if is_window:
        return [lists[0].cut(np.maximum(lists[0].lengths - 1, 0)), lists[0].where(lists[0].places > 0)]
    lengths = np.min([one.lengths for one in lists], axis=0)
    return [one.cut(lengths) for one in lists]
