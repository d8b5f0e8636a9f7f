"""What is known at one point of a function: a value for each variable, and what the tests on the way there have shown.

A value is a sum of symbols, each of which stands for something that never changes. So `n - take` is known not to be
negative after `if take <= n`, though the ranges of the two overlap.
"""

from collections.abc import Hashable
from typing import NamedTuple

from perfectplay.compiler.intervals import ANY_NUMBER, Range, joined, narrowed
from perfectplay.compiler.tree import Variable

Terms = frozenset[tuple[Hashable, int]]
"""The symbols of a sum, each with its factor."""


class Value(NamedTuple):
    """A number, or the length of a sequence, as a range and as the sum of `terms` and `offset`."""

    range: Range
    terms: Terms = frozenset()
    offset: int = 0

    @classmethod
    def of(cls, found: Range, symbol: Hashable = None) -> "Value":
        """Makes a value from a range. Unless a symbol is given, it gets one that nothing else has."""
        return cls(found, frozenset({(object() if symbol is None else symbol, 1)}))

    @property
    def identity(self) -> Hashable:
        return self.terms, self.offset

    def plus(self, other: "Value", factor: int = 1) -> "Value":
        ends = sorted(factor * end for end in other.range[:2])
        found = Range(self.range.low + ends[0], self.range.high + ends[1])
        return Value(found, _sum(self.terms, other.terms, factor), self.offset + factor * other.offset)


class Facts:
    def __init__(self, variables: dict[Variable, Value], sums: dict[Terms, Range]) -> None:
        self.variables = variables
        self._sums = sums

    def copy(self) -> "Facts":
        return Facts(dict(self.variables), dict(self._sums))

    def range_of(self, value: Value) -> Range:
        """Returns a value's range, which is empty where the facts contradict each other."""
        if not value.terms:
            return narrowed(value.range, Range(value.offset, value.offset))
        found = self._sums.get(value.terms, ANY_NUMBER)
        for terms, part in self._sums.items() if len(value.terms) > 1 else ():
            if rest := self._sums.get(_sum(value.terms, terms, -1)):
                found = narrowed(found, Range(part.low + rest.low, part.high + rest.high))
        return narrowed(value.range, found._replace(low=found.low + value.offset, high=found.high + value.offset))

    def learn(self, value: Value, allowed: Range) -> bool:
        """Assumes that a value lies in a range, and returns whether that is possible."""
        found = narrowed(self.range_of(value), allowed)
        if value.terms:
            low, high = found.low - value.offset, found.high - value.offset
            self._sums[value.terms] = Range(low, high, letters=found.letters)
            self._sums[_sum(frozenset(), value.terms, -1)] = Range(-high, -low)
        return not found.is_empty and (found.low < 1 or found.letters != frozenset())

    def learn_gap(self, lesser: Value, greater: Value, least: int) -> bool:
        """Assumes that one value exceeds another by `least` or more, and returns whether that is possible."""
        lesser, greater = (one._replace(range=self.range_of(one)) for one in (lesser, greater))
        return (
            self.learn(greater.plus(lesser, -1), ANY_NUMBER._replace(low=least))
            and self.learn(greater, ANY_NUMBER._replace(low=lesser.range.low + least))
            and self.learn(lesser, ANY_NUMBER._replace(high=greater.range.high - least))
        )

    def learn_unequal(self, first: Value, second: Value) -> bool:
        """Assumes that two values differ. Ranges have no holes, so this helps only where they meet at an end."""
        first, second = (one._replace(range=self.range_of(one)) for one in (first, second))
        difference = self.range_of(first.plus(second, -1))
        if difference.low == 0:
            return self.learn_gap(second, first, 1)
        return self.learn_gap(first, second, 1) if difference.high == 0 else True

    def joined(self, other: "Facts") -> "Facts":
        """Returns the facts that hold where this path meets another."""
        variables = self.variables | other.variables
        for variable in self.variables.keys() & other.variables.keys():
            mine, theirs = self.variables[variable], other.variables[variable]
            if mine is not theirs:
                variables[variable] = Value.of(joined(self.range_of(mine), other.range_of(theirs)))
        sums = {terms: joined(found, other._sums[terms]) for terms, found in self._sums.items() if terms in other._sums}
        return Facts(variables, sums)


def join_all(*paths: Facts | None) -> Facts | None:
    """Joins the facts of several paths, among which None stands for one that is never taken."""
    result = None
    for facts in filter(None, paths):
        result = facts.joined(result) if result else facts
    return result


def _sum(first: Terms, second: Terms, factor: int) -> Terms:
    factors = dict(first)
    for symbol, own in second:
        factors[symbol] = factors.get(symbol, 0) + factor * own
    return frozenset(term for term in factors.items() if term[1])
