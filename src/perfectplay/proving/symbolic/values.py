"""Python's values, with terms for their numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, zip_longest
from typing import Any, NamedTuple

from perfectplay.proving.smt.rewriting import substituted_all
from perfectplay.proving.smt.terms import FALSE, TRUE, Bound, Term, all_of, any_of, choice, negated, variable

Value = Any
"""A Term, Items, OptionalValue, Steps, Reference, Opaque or Poison. None stands for a value that no path has."""
moments = count()


class Unsupported(Exception):
    """The path cannot be followed. The message ends the sentence "It cannot follow..."."""


class LoopCarried(Unsupported):
    """The turns of a loop depend on each other, so it cannot be taken as a whole."""

    def __str__(self) -> str:
        return "a loop that may be long, whose turns depend on each other"


class Poison:
    """A value that could not be kept. That is no fault unless it is used."""


class Entry(NamedTuple):
    """An item that is there where its guard holds. With `bounds`, one for each of their values at which it does."""

    guard: Term
    value: Value
    bounds: tuple[Bound, ...] = ()
    is_loose: bool = False
    """Whether the entry's place in the order is not known."""


class Items(NamedTuple):
    """A tuple, a record, a string as its codes, or a set. In a dict, each is a key and its value."""

    entries: tuple[Entry, ...]
    is_packed: bool = False
    """Whether each entry is sure to stand at its own index, if it is there."""
    is_set: bool = False

    @property
    def is_plain(self) -> bool:
        return all(entry.guard is TRUE and not entry.bounds and not entry.is_loose for entry in self.entries)

    @property
    def values(self) -> list[Value]:
        if not self.is_plain:
            raise Unsupported("a tuple whose length varies here")
        return [entry.value for entry in self.entries]


class OptionalValue(NamedTuple):
    """A value or None."""

    is_there: Term
    value: Value


class Steps(NamedTuple):
    """A `range` of terms."""

    start: Term
    stop: Term
    step: Term


class Opaque(NamedTuple):
    """A sequence of which only the length is known."""

    length: Term


@dataclass(eq=False)
class Box:
    """Something that can be changed in place. It exists only where all of `path` holds."""

    content: Value
    path: frozenset[Term]
    is_iterator: bool = False
    loans: int = 0
    """How many generators may still look at the box. It must not change while there are any, or if it is a global."""
    born: int = field(default_factory=moments.__next__)


class Reference(NamedTuple):
    """A reference to whichever of its boxes has the condition that holds."""

    boxes: tuple[tuple[Term, Box], ...]


NOTHING = OptionalValue(FALSE, None)


def defined(value: Value) -> Value:
    """Returns a value that is being read, or raises if it is not known there."""
    if isinstance(value, Poison):
        raise LoopCarried
    if value is None:
        raise Unsupported("a value that is not set")
    return value


def plain(values: Iterable[Value]) -> Items:
    return Items(tuple(Entry(TRUE, value) for value in values), is_packed=True)


def guarded(entries: Iterable[Entry], is_packed: bool = False, is_set: bool = False) -> Items:
    return Items(tuple(entry for entry in entries if entry.guard is not FALSE), is_packed, is_set)


def under(condition: Term, entries: Iterable[Entry]) -> list[Entry]:
    return [entry._replace(guard=all_of(condition, entry.guard)) for entry in entries]


def merged(test: Term, yes: Value, no: Value) -> Value:
    if yes is no or no is None or yes is None or test.known is not None:
        return yes if no is None else no if yes is None or test is FALSE else yes
    if isinstance(yes, Poison) or isinstance(no, Poison) or type(yes) is not type(no) or isinstance(yes, Opaque):
        return Poison()
    if isinstance(yes, Term):
        return choice(test, yes, no)
    if isinstance(yes, Items):
        return _merged_items(test, yes, no)
    if isinstance(yes, Reference):
        conditions: dict[Box, Term] = {}
        for side, reference in ((test, yes), (negated(test), no)):
            for condition, box in reference.boxes:
                conditions[box] = any_of(conditions.get(box, FALSE), all_of(side, condition))
        return Reference(tuple((TRUE if len(conditions) == 1 else one, box) for box, one in conditions.items()))
    return type(yes)(*(merged(test, first, second) for first, second in zip(yes, no, strict=True)))


def one_of(cases: Sequence[tuple[Term, Value]]) -> Value:
    """Returns the value of the first case whose condition holds. The last needs none."""
    value = None
    for condition, other in reversed(cases):
        value = merged(condition, other, value)
    return value


def _merged_items(test: Term, yes: Items, no: Items) -> Items:
    is_set = yes.is_set or no.is_set
    if any(entry.bounds for entry in (*yes.entries, *no.entries)):
        return guarded([*under(test, yes.entries), *under(negated(test), no.entries)], is_set=is_set)
    entries = (
        Entry(choice(test, a.guard, b.guard), merged(test, a.value, b.value), (), a.is_loose or b.is_loose)
        for a, b in zip_longest(yes.entries, no.entries, fillvalue=Entry(FALSE, None))
    )
    return guarded(entries, all(one.is_packed or one.is_plain for one in (yes, no)), is_set)


def with_terms(value: Value, change: Callable[[Term], Term]) -> Value:
    """Applies a change to each term of a value that nothing else can change."""
    if isinstance(value, Term):
        return change(value)
    if isinstance(value, Reference | Poison):
        raise Unsupported("a list that is made in each turn of a loop that may be long")
    if not isinstance(value, tuple):
        return value
    parts = [with_terms(part, change) for part in value]
    return tuple(parts) if type(value) is tuple else type(value)(*parts)


def terms_in(value: Value) -> list[Term]:
    found: list[Term] = []

    def note(part: Term) -> Term:
        found.append(part)
        return part

    with_terms(value, note)
    return found


def replaced(value: Value, terms: dict[Term, Term]) -> Value:
    old = terms_in(value)
    return with_terms(value, dict(zip(old, substituted_all(old, terms), strict=True)).__getitem__)


def renewed(entry: Entry) -> Entry:
    """Gives an entry new variables, so that one loop over a sequence can stand inside another."""
    names = {bound.variable: variable(bound.variable.value) for bound in entry.bounds}
    other: Entry = replaced(entry, names) if names else entry
    return other


def boxes_in(value: Value) -> Iterator[Box]:
    """Yields the boxes that a value refers to. The types forbid a box that holds itself."""
    if isinstance(value, Reference):
        for _, box in value.boxes:
            yield box
            yield from boxes_in(box.content)
    elif isinstance(value, tuple):
        for part in value:
            yield from boxes_in(part)
