"""What each primitive of the typed program gives. One that is not here cannot be followed."""

import sys
from collections.abc import Callable
from functools import reduce
from itertools import count
from typing import Any

from perfectplay.compiler.analysis.transfer import LAST_CODE
from perfectplay.compiler.tree import Primitive
from perfectplay.compiler.types import FLOAT, RANGE, STR, DictOf, IteratorOf, Mutable, holds, without_none
from perfectplay.proving.smt import terms
from perfectplay.proving.smt.terms import ONE, TRUE, ZERO, Term, all_of, any_of, as_number, equal, negated, term
from perfectplay.proving.symbolic import sequences
from perfectplay.proving.symbolic.conversion import lifted
from perfectplay.proving.symbolic.paths import Ended, Paths
from perfectplay.proving.symbolic.sequences import as_set, before, length, listed, members_of, packed, same
from perfectplay.proving.symbolic.values import (
    NOTHING,
    Entry,
    Items,
    Opaque,
    OptionalValue,
    Reference,
    Steps,
    Unsupported,
    Value,
    guarded,
    merged,
    one_of,
    plain,
    under,
)

MOST_CASES = 70
"""The most values of an exponent, or of a count of bits or copies, that are taken one at a time."""
LARGEST_KNOWN = 1000
_ON_TERMS: dict[str, Callable[..., Term]] = {
    "add": terms.add,
    "subtract": terms.subtract,
    "multiply": terms.multiply,
    "negate": lambda a: -a,
    "absolute": terms.magnitude,
    "invert": lambda a: -a - 1,
    "bit_and": terms.bit_and,
    "bit_xor": terms.bit_xor,
    "bit_or": lambda a, b: a + b - terms.bit_and(a, b),
    "gcd": terms.common_divisor,
    "not": negated,
}
_AS_THEY_ARE = ("copy", "view", "members", "copied_members")
_FIELDS = {"move_state": 0, "move_gain": 1, "move_again": 2}


def applied(paths: Paths, node: Primitive, operands: list[Value]) -> Value:
    name = node.name
    if any(one.type == FLOAT for one in (node, *node.operands)):
        raise Unsupported("fractions. Use // and isqrt")
    if name in _ON_TERMS:
        return _ON_TERMS[name](*operands)
    if name in _AS_THEY_ARE:
        return paths.read(operands[0])
    if name in _FIELDS:
        return operands[0].values[_FIELDS[name]]
    if name.startswith("range_"):
        return getattr(operands[0], name.removeprefix("range_"))
    for family in (_Numbers, _Comparisons, _Sequences, _Changes):
        if method := getattr(family(paths, node), f"of_{name}", None):
            return method(*operands)
    raise Unsupported(name.replace("_", " "))


class _Family:
    def __init__(self, paths: Paths, node: Primitive) -> None:
        self.paths, self.node = paths, node
        self.first_type = node.operands[0].type if node.operands else None

    def values_of(self, number: Term, what: str) -> range:
        """Returns the values that a number may have, from 0 up."""
        if number.known is not None:
            most = min(max(number.known, 0), LARGEST_KNOWN)
        else:
            most = next(most for most in count() if most == MOST_CASES or not self.paths.may(number > most))
        self.paths.exclude(number > most, f"{what} above {most}")
        return range(most if number.known is not None else 0, most + 1)

    def contents(self, value: Value) -> Value:
        """Returns a value with each list in place of the reference to it."""
        value = self.paths.read(value)
        if isinstance(value, Items):
            return value._replace(entries=tuple(one._replace(value=self.contents(one.value)) for one in value.entries))
        if isinstance(value, OptionalValue) and value.value is not None:
            return OptionalValue(value.is_there, self.contents(value.value))
        return value

    def require_index(self, index: Term, items: Value) -> None:
        is_inside = all_of(index >= -length(items), index < length(items))
        self.paths.require(is_inside, "an index is out of range")
        if is_inside.known is False or (isinstance(items, Items) and not items.entries):
            raise Ended

    def known(self, *numbers: Term) -> list[int]:
        if any(number.known is None for number in numbers):
            raise Unsupported(f"{self.node.name.replace('_', ' ')} of numbers that vary")
        return [number.value for number in numbers]


class _Numbers(_Family):
    def of_floor_divide(self, a: Term, b: Term) -> Term:
        self.paths.require(negated(equal(b, 0)), "a division by zero")
        return a // b

    def of_modulo(self, a: Term, b: Term) -> Term:
        self.paths.require(negated(equal(b, 0)), "a division by zero")
        return a % b

    def of_isqrt(self, a: Term) -> Term:
        self.paths.require(a >= 0, "the root of a negative number")
        return terms.root(a)

    def of_power(self, base: Term, exponent: Term) -> Value:
        self.paths.exclude(exponent < 0, "a negative exponent")
        return self._by_cases(exponent, "an exponent", lambda times: reduce(terms.multiply, [base] * times, ONE))

    def of_shift_left(self, a: Term, places: Term) -> Value:
        self.paths.require(places >= 0, "a negative shift")
        return self._by_cases(places, "a shift", lambda known: a * 2**known)

    def of_shift_right(self, a: Term, places: Term) -> Value:
        self.paths.require(places >= 0, "a negative shift")
        return self._by_cases(places, "a shift", lambda known: a // 2**known)

    def of_bit_length(self, a: Term) -> Value:
        size, places = terms.magnitude(a), self._places(a)
        return one_of([(size < 2**bits, term(bits)) for bits in range(len(places) + 1)])

    def of_bit_count(self, a: Term) -> Term:
        return terms.total(terms.magnitude(a) // 2**place % 2 for place in self._places(a))

    def _by_cases(self, number: Term, what: str, result: Callable[[int], Term]) -> Value:
        return one_of([(equal(number, value), result(value)) for value in self.values_of(number, what)])

    def _places(self, a: Term) -> range:
        if a.known is not None:
            return range(a.known.bit_length())
        size = terms.magnitude(a)
        most = next(most for most in count() if most == MOST_CASES or not self.paths.may(size >= 2**most))
        self.paths.exclude(size >= 2**most, f"the bits of a number that may have more than {most}. Give it a limit")
        return range(most)


class _Comparisons(_Family):
    def of_equal(self, a: Value, b: Value) -> Term:
        return same(self.contents(a), self.contents(b))

    def of_less(self, a: Value, b: Value) -> Term:
        return before(self.contents(a), self.contents(b))

    def of_greater(self, a: Value, b: Value) -> Term:
        return self.of_less(b, a)

    def of_less_or_equal(self, a: Value, b: Value) -> Term:
        return negated(self.of_less(b, a))

    def of_greater_or_equal(self, a: Value, b: Value) -> Term:
        return negated(self.of_less(a, b))

    def of_minimum(self, a: Value, b: Value) -> Value:
        return merged(self.of_less(b, a), b, a)

    def of_maximum(self, a: Value, b: Value) -> Value:
        return merged(self.of_less(a, b), b, a)

    def of_truth(self, value: Value) -> Term:
        assert self.first_type
        if isinstance(without_none(self.first_type), IteratorOf):
            raise Unsupported("the truth of an iterator")
        return sequences.truth(self.contents(value))

    def of_is_kind(self, value: Value, kind: Items) -> Term:
        if not isinstance(value, OptionalValue) or kind != lifted("None", STR):
            raise Unsupported("isinstance")
        return negated(value.is_there)

    def of_fail(self) -> Value:
        self.paths.require(terms.FALSE, "an error")
        raise Ended


class _Sequences(_Family):
    def of_record(self, *fields: Value) -> Items:
        return plain(fields)

    of_move = of_record

    def of_range(self, start: Term, stop: Term, step: Term) -> Steps:
        self.paths.require(negated(equal(step, 0)), "a range with the step 0")
        return Steps(start, stop, step)

    def of_length(self, whole: Value) -> Term:
        size = length(self.paths.read(whole))
        self.paths.require(size <= sys.maxsize if self.first_type == RANGE else TRUE, "a range is too long for len")
        return size

    def of_item(self, whole: Value, index: Term) -> Value:
        self.require_index(index, whole)
        if self.first_type == RANGE:
            return whole.start + sequences.index_within(index, length(whole)) * whole.step
        return sequences.item(whole, index)

    def of_letter(self, text: Value, index: Term) -> Items:
        return plain([self.of_item(text, index)])

    def of_slice(self, whole: Value, low: Term, high: Term) -> Items:
        return sequences.sliced(whole, low, high)

    def of_stepped_slice(self, whole: Value, *ends: OptionalValue) -> Items:
        listed(whole)
        return sequences.stepped(whole, ends)

    def of_concat(self, *pieces: Value) -> Items:
        if any(isinstance(piece, Opaque) for piece in pieces):
            raise Unsupported("a sequence of any length")
        return guarded(entry for piece in pieces for entry in piece.entries)

    def of_repeat(self, whole: Value, times: Term) -> Items:
        self.paths.require(times >= -sys.maxsize - 1, "a number of copies is too far below 0")
        most = self.values_of(times, "a number of copies")[-1]
        return guarded(entry for copy in range(most) for entry in under(times > copy, listed(whole)))

    def of_contains(self, whole: Value, wanted: Value) -> Term:
        if self.first_type == STR:
            return any_of(*sequences.places_of_text(whole, wanted))
        if isinstance(self.first_type, DictOf):
            return any_of(*_matching_keys(self.paths.read(whole), wanted))
        return sequences.contains(self.contents(whole), self.contents(wanted))

    def of_count(self, whole: Value, wanted: Value) -> Term:
        return terms.total(map(as_number, sequences.matches(self.contents(whole), self.contents(wanted))))

    def of_index(self, whole: Value, wanted: Value) -> Value:
        found = sequences.matches(Items(packed(self.contents(whole))), self.contents(wanted))
        self.paths.require(any_of(*found), "an item is not in the list")
        return one_of([*((is_it, term(at)) for at, is_it in enumerate(found)), (TRUE, ZERO)])

    def of_find(self, text: Value, part: Value) -> Value:
        places = enumerate(sequences.places_of_text(text, part))
        return one_of([*((is_it, term(at)) for at, is_it in places), (TRUE, term(-1))])

    def of_sorted(self, whole: Value, is_reversed: Term) -> Items:
        assert self.first_type
        if holds(self.first_type.inner[0], Mutable):
            packed(whole)  # Equal lists can still be told apart.
        return sequences.in_order(whole, self.contents(whole), is_reversed)

    def of_sorted_by(self, whole: Value, keys: Value, is_reversed: Term) -> Items:
        keys = packed(self.contents(keys))
        pairs = list(zip(packed(whole), keys, strict=False))
        return sequences.in_order(
            Items(tuple(one for one, _ in pairs)), Items(tuple(key for _, key in pairs)), is_reversed
        )

    def of_join(self, separator: Value, pieces: Value) -> Items:
        entries: list[Entry] = []
        for at, piece in enumerate(packed(pieces)):
            entries += under(piece.guard, (*(listed(separator) if at else ()), *listed(piece.value)))
        return guarded(entries)

    def of_code_of(self, text: Value) -> Value:
        self.paths.require(equal(length(text), 1), "ord of several letters")
        return self.of_item(text, ZERO)

    def of_letter_of(self, code: Term) -> Items:
        self.paths.require(all_of(code >= 0, code <= LAST_CODE), "chr of no letter's code")
        return plain([code])

    def of_decimal(self, number: Term) -> Value:
        return lifted(str(*self.known(number)), STR)

    def of_parse_integer(self, text: Value, base: Term) -> Term:
        number = ZERO
        self.paths.exclude(any_of(negated(equal(base, 10)), equal(length(text), 0)), "this use of int")
        for entry in packed(text):
            digit = entry.value - ord("0")
            self.paths.exclude(all_of(entry.guard, any_of(digit < 0, digit > 9)), "int of other than digits")
            number = terms.choice(entry.guard, number * 10 + digit, number)
        return number

    def of_frozenset(self, *members: Value) -> Items:
        return as_set(plain(members).entries)

    def of_frozenset_of(self, whole: Value) -> Items:
        return as_set(self.of_concat(whole).entries)

    def of_joined(self, first: Items, second: Items) -> Items:
        return guarded([*first.entries, *members_of(second, first, are_in_it=False).entries], is_set=True)

    def of_common(self, first: Items, second: Items) -> Items:
        return members_of(first, second, are_in_it=True)

    def of_without(self, first: Items, second: Items) -> Items:
        return members_of(first, second, are_in_it=False)

    def of_in_only_one(self, first: Items, second: Items) -> Items:
        return self.of_joined(self.of_without(first, second), self.of_without(second, first))

    def of_is_subset(self, first: Items, second: Items) -> Term:
        return sequences.is_subset(first, second)

    def of_lookup(self, table: Reference, key: Value) -> Value:
        pairs = self.paths.read(table)
        found = _matching_keys(pairs, key)
        self.paths.require(any_of(*found), "a key is missing")
        if not found:
            raise Ended
        return one_of([(is_it, pair.value.values[1]) for is_it, pair in zip(found, pairs.entries, strict=True)])


class _Changes(_Family):
    """The primitives that make a box or change one."""

    def of_list_of(self, items: Value) -> Reference:
        return self.paths.new(items)

    of_set_of = of_list_of

    def of_new_dict(self) -> Reference:
        return self.paths.new(plain([]))

    def of_new_cell(self) -> Reference:
        return self.paths.new(NOTHING)

    def of_load(self, cell: Reference) -> Value:
        is_there, value = self.paths.read(cell)
        self.paths.require(is_there, "a variable is not set")
        if value is None:
            raise Ended
        return value

    def of_store(self, cell: Reference, value: Value) -> Value:
        return self._written(cell, OptionalValue(TRUE, value))

    def of_append(self, items: Reference, value: Value) -> Value:
        self.paths.append(items, value)
        return NOTHING

    of_gather = of_append

    def of_set_item(self, items: Reference, index: Term, value: Value) -> Value:
        self.require_index(index, old := self.paths.read(items))
        return self._written(items, sequences.with_item(old, index, value))

    def of_pop(self, items: Reference, index: Term) -> Value:
        self.require_index(index, old := self.paths.read(items))
        place = sequences.index_within(index, length(old))
        self.paths.write(items, sequences.with_slice(old, place, place + 1, plain([])))
        return sequences.item(old, index)

    def of_replace_slice(self, items: Reference, low: Term, high: Term, middle: Value) -> Value:
        return self._written(items, sequences.with_slice(self.paths.read(items), low, high, Items(listed(middle))))

    def of_add_member(self, members: Reference, member: Value) -> Value:
        old = self.paths.read(members)
        new = Entry(negated(sequences.contains(old, member)), member, is_loose=True)
        return self._written(members, guarded([*old.entries, new], is_set=True))

    def of_discard(self, members: Reference, member: Value) -> Value:
        return self._written(members, members_of(self.paths.read(members), plain([member]), are_in_it=False))

    def of_set_members(self, members: Reference, new: Items) -> Value:
        return self._written(members, new)

    def of_put(self, table: Reference, key: Value, value: Value) -> Value:
        old, pair = self.paths.read(table), plain([key, value])
        found = _matching_keys(old, key)
        kept = [
            one._replace(value=plain([one.value.values[0], merged(is_it, value, one.value.values[1])]))
            for is_it, one in zip(found, old.entries, strict=True)
        ]
        return self._written(table, guarded([*kept, Entry(negated(any_of(*found)), pair)]))

    def of_erase(self, table: Reference, key: Value, may_be_missing: Term) -> Value:
        old = self.paths.read(table)
        found = _matching_keys(old, key)
        self.paths.require(any_of(may_be_missing, *found), "a key is missing")
        pairs = zip(found, old.entries, strict=True)
        return self._written(table, guarded(one._replace(guard=all_of(one.guard, negated(it))) for it, one in pairs))

    def _written(self, reference: Reference, content: Any) -> Value:
        self.paths.write(reference, content)
        return NOTHING


def _matching_keys(pairs: Value, key: Value) -> list[Term]:
    return [all_of(pair.guard, same(pair.value.values[0], key)) for pair in listed(pairs)]
