"""The types of the typed program. They are inferred by widening: a type only grows, until all that flows in fits it."""

import threading
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

DEEPEST = 5
"""Tuples that nest deeper than this are taken to nest without end, as in a tree."""


class Untranslatable(Exception):
    """Python that the typed program cannot express. `place` is the user's file and line."""

    def __init__(self, why: str, place: str = "") -> None:
        super().__init__(why)
        self.why = why
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.why}" if self.place else self.why


class Type:
    @property
    def inner(self) -> tuple["Type", ...]:
        """The types of the values that a value of this type holds."""
        return ()


@dataclass(frozen=True)
class Simple(Type):
    name: str

    def __str__(self) -> str:
        return self.name


NEVER = Simple("never")
"""The type of no value, such as that of an empty tuple's items or of an expression that raises."""
NONE = Simple("None")
BOOL = Simple("bool")
INT = Simple("int")
WHOLE = Simple("int | bool")
"""The type of a value that is an integer in all but its text, which may be 1 or True."""
FLOAT = Simple("float")
STR = Simple("str")
RANGE = Simple("range")
ANY = Simple("any")
"""The type of None, a number, a string or a tuple of those, which are told apart as the program runs."""

INTEGERS = (BOOL, INT, WHOLE)


class _Growth(threading.local):
    count = 0


class Slot:
    """The type of a place that values flow into: a variable, or the items of a list."""

    growth: ClassVar[_Growth] = _Growth()
    """How often any slot has grown in this thread. Inference is over when a pass adds nothing to this."""

    def __init__(self, first: Type = NEVER) -> None:
        self._type = first
        self._merged_into: Slot | None = None

    @property
    def type(self) -> Type:
        return self._root()._type

    def widen(self, other: Type) -> Type:
        joined = _limited(join(self.type, other))
        if joined != self.type:
            self._refuse_to_hold_itself(joined)
            self._root()._type = joined
            Slot.growth.count += 1
        return joined

    def merge(self, other: "Slot") -> "Slot":
        """Makes two slots one. A list cannot be converted in place, so lists that meet must hold one type."""
        mine, theirs = self._root(), other._root()
        if mine is not theirs:
            theirs._refuse_to_hold_itself(mine.type)
            mine._refuse_to_hold_itself(theirs.type)
            mine.widen(theirs.type)
            theirs._merged_into = mine
            Slot.growth.count += 1
        return mine

    def _refuse_to_hold_itself(self, item: Type) -> None:
        if isinstance(item, Mutable) and self in (item.slot, getattr(item, "values", None)):
            raise Untranslatable(f"{item.noun}s here nest to any depth. Use tuples")
        for inner in item.inner:
            self._refuse_to_hold_itself(inner)

    def _root(self) -> "Slot":
        slot = self
        while slot._merged_into:
            slot = slot._merged_into
        return slot

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slot) and self._root() is other._root()

    def __hash__(self) -> int:
        return 0  # Slots become equal when they merge.


@dataclass(frozen=True)
class Maybe(Type):
    value: Type

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.value,)

    def __str__(self) -> str:
        return f"{self.value} | None"


@dataclass(frozen=True)
class Record(Type):
    """A tuple of a known length, or an object whose attributes have these `names`."""

    fields: tuple[Type, ...]
    names: tuple[str, ...] = ()

    @property
    def inner(self) -> tuple[Type, ...]:
        return self.fields

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.fields)) or '()'}]"


@dataclass(frozen=True)
class TupleOf(Type):
    item: Type

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.item,)

    def __str__(self) -> str:
        return f"tuple[{self.item}, ...]"


@dataclass(frozen=True)
class FrozenSetOf(Type):
    item: Type

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.item,)

    def __str__(self) -> str:
        return f"frozenset[{self.item}]"


@dataclass(frozen=True)
class MoveOf(Type):
    state: Type
    is_certain: bool = True
    """Whether the value is sure to be a Move, and not a bare state."""

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.state,)

    def __str__(self) -> str:
        return f"Move[{self.state}]" if self.is_certain else f"Move[{self.state}] | {self.state}"


@dataclass(frozen=True)
class FunctionOf(Type):
    """The type of one particular function, whose value is only the variables that it captures."""

    target: Any
    captures: tuple[Type, ...] = ()

    @property
    def inner(self) -> tuple[Type, ...]:
        return self.captures

    def __str__(self) -> str:
        return f"function[{', '.join([getattr(self.target, '__name__', '?'), *map(str, self.captures)])}]"


@dataclass(frozen=True)
class Mutable(Type):
    """A type whose values are shared, not copied, when they are assigned."""

    slot: Slot
    noun: ClassVar[str]

    @property
    def item(self) -> Type:
        return self.slot.type

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.item,)

    def __str__(self) -> str:
        return f"{self.noun}[{', '.join(map(str, self.inner))}]"


class ListOf(Mutable):
    noun = "list"


class DequeOf(Mutable):
    noun = "deque"


class SetOf(Mutable):
    noun = "set"


class IteratorOf(Mutable):
    noun = "iterator"


class CellOf(Mutable):
    """A variable that an inner function shares, or that may be read before it is set."""

    noun = "cell"


@dataclass(frozen=True)
class DictOf(Mutable):
    """The type of a dict, whose items are its keys."""

    values: Slot
    missing: type | None = None
    """What gives the value of a missing key: Counter, or the factory of a defaultdict."""
    noun = "dict"

    @property
    def inner(self) -> tuple[Type, ...]:
        return self.item, self.values.type


@dataclass(frozen=True)
class ViewOf(Type):
    """The "keys", "values" or "items" of a dict."""

    dict: DictOf
    part: str

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.dict,)

    def __str__(self) -> str:
        return f"{self.dict}.{self.part}"


@cache
def slot_for(kind: Type) -> Slot:
    """Returns the one slot for a type that no longer grows. Mutable types made of these are equal if they are alike."""
    return Slot(kind)


def has_part(whole: Type, *wanted: Type) -> bool:
    """Whether a type is one of these, or has one inside it."""
    return whole in wanted or any(has_part(inner, *wanted) for inner in whole.inner)


def holds(whole: Type, kinds: Any) -> bool:
    """Whether the type, or any inside it, is an instance of these classes."""
    return isinstance(whole, kinds) or any(holds(inner, kinds) for inner in whole.inner)


def is_hashable(whole: Type) -> bool:
    return not holds(whole, (Mutable, MoveOf, FunctionOf))


def is_ordered(whole: Type) -> bool:
    if isinstance(whole, Simple):
        return whole != RANGE
    return isinstance(whole, Maybe | Record | TupleOf | ListOf) and all(map(is_ordered, whole.inner))


def join(first: Type, second: Type) -> Type:
    """The narrowest type that holds both."""
    if first == second or second == NEVER:
        return first
    if first == NEVER:
        return second
    if first in INTEGERS and second in INTEGERS:
        return WHOLE
    if isinstance(first, Maybe) or isinstance(second, Maybe) or NONE in (first, second):
        value = join(without_none(first), without_none(second))
        return ANY if value == ANY else Maybe(value)
    if isinstance(first, MoveOf) or isinstance(second, MoveOf):
        is_certain = all(isinstance(one, MoveOf) and one.is_certain for one in (first, second))
        return MoveOf(join(state_in(first), state_in(second)), is_certain)
    if isinstance(first, Record) and isinstance(second, Record) and len(first.fields) == len(second.fields):
        return Record(tuple(map(join, first.fields, second.fields)), first.names if first.names == second.names else ())
    if isinstance(first, Record | TupleOf) and isinstance(second, Record | TupleOf):
        return TupleOf(join_all(first.inner + second.inner))
    if _fits_any(first) and _fits_any(second):
        return ANY
    return _joined_alike(first, second)


def join_all(types: Any) -> Type:
    joined: Type = NEVER
    for each in types:
        joined = join(joined, each)
    return joined


def without_none(whole: Type) -> Type:
    if whole == NONE:
        return NEVER
    return whole.value if isinstance(whole, Maybe) else whole


def state_in(move: Type) -> Type:
    return move.state if isinstance(move, MoveOf) else move


def _joined_alike(first: Type, second: Type) -> Type:
    if isinstance(first, FrozenSetOf) and isinstance(second, FrozenSetOf):
        return FrozenSetOf(join(first.item, second.item))
    if isinstance(first, FunctionOf) and isinstance(second, FunctionOf) and first.target == second.target:
        return FunctionOf(first.target, tuple(map(join, first.captures, second.captures)))
    if isinstance(first, ViewOf) and isinstance(second, ViewOf) and first.part == second.part:
        join(first.dict, second.dict)
        return first
    if isinstance(first, DictOf) and isinstance(second, DictOf):
        if first.missing is second.missing:
            return DictOf(first.slot.merge(second.slot), first.values.merge(second.values), first.missing)
    elif isinstance(first, Mutable) and isinstance(second, Mutable) and first.noun == second.noun:
        first.slot.merge(second.slot)
        return first
    raise Untranslatable(f"a value here is sometimes {first} and sometimes {second}. Keep it to one of them")


def _fits_any(whole: Type) -> bool:
    if isinstance(whole, Simple):
        return whole != RANGE
    return isinstance(whole, Maybe | Record | TupleOf) and all(map(_fits_any, whole.inner))


def _depth(whole: Type) -> int:
    return max((1 + _depth(inner) for inner in whole.inner), default=0)


def _limited(whole: Type) -> Type:
    if _depth(whole) <= DEEPEST:
        return whole
    if isinstance(whole, Record):
        fields = tuple(ANY if _depth(one) >= DEEPEST and _fits_any(one) else one for one in whole.fields)
        whole = Record(fields, whole.names)
    elif _fits_any(whole):
        whole = TupleOf(ANY) if isinstance(whole, TupleOf) else ANY
    if _depth(whole) > 2 * DEEPEST:
        raise Untranslatable("values here nest to any depth, which only tuples of numbers and strings can")
    return whole
