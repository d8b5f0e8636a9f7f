"""What a rules file says of its inputs: their limits, their lengths, their letters and their structure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from perfectplay.model.domain import HUGE, Span
from perfectplay.model.errors import InputError
from perfectplay.model.layout import Layout, Quantity, Scope
from perfectplay.model.shape import Shape
from perfectplay.model.wording import brief

VERTICES = "n"
"""The argument that counts a graph's vertices."""
CASES = "T"
TRIED_NUMBERS = 3000


class Limit(NamedTuple):
    key: str
    """The key as it is written in LIMITS."""
    subject: Quantity
    low: Quantity
    high: Quantity
    is_summed: bool = False
    """Whether the limit is on the sum over a file's cases."""
    is_for_rows: bool = False
    """Whether `len(rows)` is meant of each row, as their number has a limit of its own."""

    @property
    def names(self) -> frozenset[str]:
        return self.subject.names | self.low.names | self.high.names

    def span(self, scope: Mapping[str, Any]) -> Span:
        return Span(self.low.value(scope), self.high.value(scope))

    def outside(self, what: str, scope: Mapping[str, Any]) -> str:
        """Words the error for a value that breaks this limit."""
        ends = [
            f"{end.text} = {end.value(scope)}" if end.names else str(end.value(scope)) for end in (self.low, self.high)
        ]
        return f"{what} is outside its limits, {ends[0]} to {ends[1]}"


@dataclass(frozen=True)
class Limits:
    layout: Layout = field(default_factory=Layout)
    """The game's own layout, which ties the lengths of lists to names."""
    each: tuple[Limit, ...] = ()
    shapes: Mapping[str, Shape] = field(default_factory=dict)
    alphabets: Mapping[str, str] = field(default_factory=dict)
    _accepted: list[Scope] = field(default_factory=lambda: [{}], compare=False)
    """The last case that passed. A long value that the next one shares with it is not checked again."""

    @cached_property
    def apply(self) -> bool:
        """Whether the inputs must fit a judge's layout. The built-in games take any input that `valid` allows."""
        return bool(self.layout.text)

    def require(self, case: Mapping[str, Any]) -> None:
        """Raises InputError for a case that the judge would not give."""
        scope = self.scope(case)
        for name, letters in self.alphabets.items():
            if not self._has_passed([name], scope):
                _require_letters(name, self._free_part(name, scope), letters)
        for name, shape in self.shapes.items():
            is_unchecked = shape.has_structure and not self._has_passed({name, VERTICES} & scope.keys(), scope)
            if is_unchecked and scope[name] is not None and (found := shape.flaw_in(scope[name], scope.get(VERTICES))):
                raise InputError(f"{name} is not {shape}: {found[1]}", name, found[0])
        self._accepted[0] = scope

    def allow(self, case: Mapping[str, Any]) -> bool:
        try:
            self.require(case)
        except InputError:
            return False
        return True

    def measure(self, case: Mapping[str, Any]) -> Scope:
        """Adds to a case the names that follow from its lengths. Raises InputError where the lengths disagree."""
        return self.layout.measure(case, self._accepted[0])

    def _has_passed(self, names: Iterable[str], scope: Scope) -> bool:
        accepted = self._accepted[0]
        return all(name in accepted and name in scope and _is_same(scope[name], accepted[name]) for name in names)

    def _free_part(self, name: str, scope: Scope) -> Any:
        """Returns what a limit or an alphabet is meant of. In edges, that is their weights or letters."""
        is_labelled = name in self.shapes and self.shapes[name].label
        return tuple([edge[-1] for edge in scope[name]]) if is_labelled else scope[name]

    def scope(self, case: Mapping[str, Any]) -> Scope:
        """The case with every number of the layout, all within their limits. Raises InputError if there is no such way.

        A number that no function takes and no length shows, as x in 'n x / a[n]', gets a value that suits the rest.
        """
        scope = self.measure(case)
        for limit in self.each:
            if not (self.layout.shared and self._has_passed(limit.names, scope)):
                self.require_limit(limit, scope)
        hidden = next((name for name in self._layout_numbers if name not in scope), None)
        if hidden is None:
            return scope
        low, high = self.span(hidden, scope, Span(0))
        lengths = [len(value) for value in case.values() if isinstance(value, tuple | str)]
        errors = []
        for number in chain(
            [high] if high < HUGE else [], lengths, range(low, min(high, low + TRIED_NUMBERS) + 1), [high]
        ):
            try:
                return self.scope(scope | {hidden: number})
            except InputError as error:
                errors.append(error)
        raise errors[0]

    @cached_property
    def _layout_numbers(self) -> list[str]:
        return [item.name for item in self.layout.items if not item.is_argument]

    def require_limit(self, limit: Limit, scope: Scope) -> None:
        """Raises InputError if the scope breaks a limit. A limit that uses an unknown name passes."""
        if not limit.names <= scope.keys():
            return
        name, span = min(limit.subject.names), limit.span(scope)
        if limit.is_summed:  # One case may not use up more than the whole.
            if (amount := self.amount(limit, scope)) > span.high:
                raise InputError(limit.outside(f"{limit.key} = {brief(amount)}", scope), name)
        elif limit.is_for_rows:
            for at, row in enumerate(scope[name]):
                if not span.holds(len(row)):
                    raise InputError(limit.outside(f"the length {len(row)} of row {at + 1} of {name}", scope), name, at)
        elif limit.subject.text == name and isinstance(scope[name], tuple):
            items = self._free_part(name, scope)
            if not all(map(span.holds, _ends(items))):
                at, number = next((at, n) for at, item in enumerate(items) for n in _ends(item) if not span.holds(n))
                raise InputError(limit.outside(f"{brief(number)}, at position {at + 1} of {name},", scope), name, at)
        elif scope[name] is not None and not span.holds(amount := limit.subject.value(scope)):
            raise InputError(limit.outside(f"{limit.key} = {brief(amount)}", scope), name)

    def amount(self, limit: Limit, scope: Scope) -> int:
        """Returns what one case adds to a sum over the file."""
        name = min(limit.subject.names)
        if limit.is_for_rows:
            return sum(map(len, scope[name]))
        return _total(self._free_part(name, scope)) if limit.subject.text == name else limit.subject.value(scope)

    def span(self, subject: str, scope: Mapping[str, Any], default: Span, for_rows: bool = False) -> Span:
        """Returns the range that the limits allow for a name, or for `len(name)`, as far as the scope tells."""
        low, high = None, None
        for limit in self._by_subject.get(subject, ()):
            if limit.is_for_rows != for_rows:
                continue
            if not limit.is_summed and limit.low.names <= scope.keys():
                low = limit.low.value(scope)
            if limit.high.names <= scope.keys():
                high = limit.high.value(scope) if high is None else min(high, limit.high.value(scope))
        return Span(default.low if low is None else low, default.high if high is None else high)

    @property
    def cases(self) -> Span:
        """The number of cases that a file may hold."""
        return self.span(CASES, {}, Span(1)) if self.layout.has_many_cases else Span(1, 1)

    @cached_property
    def sums(self) -> list[Limit]:
        """The limits on sums over a file's cases. A value that the cases share counts only once, so it has none."""
        return [limit for limit in self.each if limit.is_summed and not limit.names <= set(self.layout.shared)]

    @cached_property
    def subjects(self) -> set[str]:
        return set(self._by_subject)

    @cached_property
    def _by_subject(self) -> dict[str, list[Limit]]:
        by_subject: dict[str, list[Limit]] = {}
        for limit in self.each:
            by_subject.setdefault(limit.subject.text, []).append(limit)
        return by_subject


class Totals:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._totals = dict.fromkeys(limits.sums, 0)

    def add(self, scope: Scope) -> None:
        """Raises InputError if this case takes a sum past its limit."""
        for limit in self._totals:
            if limit.names <= scope.keys():
                self._totals[limit] += self._limits.amount(limit, scope)
                if self._totals[limit] > limit.high.value({}):
                    raise InputError(
                        limit.outside(f"{limit.key} = {self._totals[limit]}", {}), min(limit.subject.names)
                    )

    def try_to_add(self, amounts: Iterable[int]) -> bool:
        """Adds an amount to each sum, in the order of `Limits.sums`, unless that takes one past its limit."""
        totals = {limit: total + amount for (limit, total), amount in zip(self._totals.items(), amounts, strict=False)}
        if any(total > limit.high.value({}) for limit, total in totals.items()):
            return False
        self._totals = totals
        return True

    def finish(self) -> None:
        for limit, total in self._totals.items():
            if total < limit.low.value({}):
                raise InputError(limit.outside(f"{limit.key} = {total}", {}))


def _is_same(value: Any, other: Any) -> bool:
    return value is other or (type(value) is int and value == other)


def letters_in(value: Any) -> str:
    """Returns all the strings in a value, joined."""
    return "".join(map(letters_in, value)) if isinstance(value, tuple) else value if isinstance(value, str) else ""


def _require_letters(name: str, value: Any, letters: str) -> None:
    if set(letters_in(value)) <= set(letters):
        return
    for at, item in enumerate(value if isinstance(value, tuple) else [value]):
        if stray := set(letters_in(item)).difference(letters):
            raise InputError(f"{min(stray)!r} in {name} is not in its ALPHABET, {brief(letters)}", name, at)


def _ends(value: Any) -> list[int]:
    """Returns the least and the greatest of a value's innermost numbers."""
    if not isinstance(value, tuple):
        return [value]
    while value and isinstance(value[0], tuple):
        value = list(chain.from_iterable(value))
    return [min(value), max(value)] if value else []


def _total(value: Any) -> int:
    return sum(map(_total, value)) if isinstance(value, tuple) else int(value)
