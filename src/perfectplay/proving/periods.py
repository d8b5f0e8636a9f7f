"""Proving that the values of single heaps repeat for ever, by the argument of Guy and Smith.

Search gives the values of the small heaps. From some size on, the moves from n + p must be those from n, but for
heaps that are larger by p and already known to repeat. Then n + p has the value of n, and so on without end.
"""

import operator
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import permutations
from typing import NamedTuple

from perfectplay.model.game import Game
from perfectplay.model.move import LOSS, WIN, Position
from perfectplay.proving.smt.rewriting import exists, substituted_all
from perfectplay.proving.smt.terms import (
    ZERO,
    Bound,
    Term,
    all_of,
    any_of,
    bit_xor,
    choice,
    equal,
    negated,
    term,
    total,
    variable,
)
from perfectplay.proving.symbolic.values import plain
from perfectplay.proving.turns import SymbolicMove, Turn, Turns
from perfectplay.proving.unproved import Unproved
from perfectplay.search.programs.solvers.grundy import mex
from perfectplay.solving.period import find_period

HEAP_COUNTS = (64, 128, 256, 512, 1024, 2048)
"""How many heaps are solved before each search for a period."""
MOST_PIECES = 3


class ProvedPeriod(NamedTuple):
    values: Sequence[int]
    """The values of the heaps from 0 up that were solved."""
    start: int
    length: int

    @property
    def first_induced(self) -> int:
        """The least n for which it takes the proof to know that n + length has the value of n."""
        return len(self.values) - self.length

    @property
    def listed(self) -> Sequence[int]:
        """The values up to the end of the first period."""
        return self.values[: self.start + self.length]

    def value(self, heap: int) -> int:
        return self.values[heap if heap < self.start else self.start + (heap - self.start) % self.length]

    def as_term(self, heap: Term) -> Term:
        place = choice(heap < self.start, heap, (heap - self.start) % self.length + self.start)
        found = ZERO
        for value in sorted(set(self.listed) - {0}):
            is_there = any_of(*(equal(place, at) for at, one in enumerate(self.listed) if one == value))
            found = choice(is_there, term(value), found)
        return found


class Heaps:
    """A game whose state is one heap, or a tuple of heaps that are each a game of their own."""

    def __init__(self, turns: Turns, game: Game, is_a_tuple: bool, asks_grundy: bool) -> None:
        self.turns, self._game, self._is_a_tuple, self._asks_grundy = turns, game, is_a_tuple, asks_grundy
        self._lists_grundy_values = asks_grundy or is_a_tuple
        self._form = turns.form_of(plain([ZERO]) if is_a_tuple else ZERO)
        [self._heap] = self._form.leaves

    @property
    def _turn(self) -> Turn:
        return self.turns.at(self._form)

    @property
    def may_split(self) -> bool:
        return self._is_a_tuple and any(len(edge.leaves) > 1 for edge in self._turn.edges)

    @property
    def is_the_input(self) -> bool:
        """Whether play starts from one heap whose size is the one input, or from no heap if that is 0."""
        inputs = self.turns.inputs
        free = inputs.leaves(list(inputs.values))
        return len(free) == 1 and not any(
            self.turns.solver.may_hold(inputs.is_valid, edge.guard, negated(equal(total(edge.leaves), free[0])))
            or len(edge.leaves) > 1
            or (not edge.leaves and self.period.values[0] != 0)
            for edge in self._starts()
        )

    def answer(self, heap: int) -> int:
        """Returns the Grundy value of a heap if that is asked, and else its worth to the player to move."""
        value = self.period.value(heap)
        if self._lists_grundy_values and not self._asks_grundy:
            return WIN if value else LOSS
        return value

    def values_of_starts(self) -> Iterator[tuple[Term, Term]]:
        """Yields the condition for each way to start, with its Grundy value if that is asked and else its winner."""
        for edge in self._starts():
            value = reduce(bit_xor, map(self.period.as_term, edge.leaves), ZERO)
            yield edge.guard, value if self._asks_grundy else choice(equal(value, 0), term(LOSS), term(WIN))

    def _starts(self) -> list[SymbolicMove]:
        start, is_valid, objection = self.turns.start, self.turns.inputs.is_valid, self.turns.solver.objection
        for fault in start.faults:
            if objection("the rules can be followed", is_valid, fault.condition) is not None:
                raise Unproved(str(fault))
        for edge in start.edges:
            if (
                objection("no heap is negative", is_valid, edge.guard, any_of(*(one < 0 for one in edge.leaves)))
                is not None
            ):
                raise Unproved("play may start with a negative heap")
        return start.edges

    @cached_property
    def period(self) -> ProvedPeriod:
        """The period of the Grundy values, or of the winners of a lone heap. Raises Unproved if there is none."""
        self._require_smaller_heaps()
        values: list[int] = []
        for heaps in HEAP_COUNTS:
            while len(values) < heaps:
                self.turns.solver.require_time()
                values.append(self._value(len(values), values))
            if found := find_period(values):
                period = ProvedPeriod(values, found.start, found.length)
                if self._do_moves_repeat(period, period.first_induced):
                    return period
                if not self._do_moves_repeat(period, HEAP_COUNTS[-1]):  # Else more heaps may be enough.
                    raise Unproved(f"small heaps show a period of {found.length}, but the moves of large ones do not")
        raise Unproved(f"the heaps up to {HEAP_COUNTS[-1] - 1:,} show no period that has held for long enough")

    def _require_smaller_heaps(self) -> None:
        is_a_heap, objection = self._heap >= 0, self.turns.solver.objection
        for fault in self._turn.faults:
            if objection("the rules can be followed", is_a_heap, fault.condition) is not None:
                raise Unproved(str(fault))
        for edge in self._turn.edges:
            if edge.again or len(edge.leaves) > MOST_PIECES:
                raise Unproved(f"a move keeps the turn, or makes more than {MOST_PIECES} heaps of one")
            is_outside = any_of(*(any_of(piece < 0, piece >= self._heap) for piece in edge.leaves))
            if objection("each move leaves only smaller heaps", is_a_heap, edge.guard, is_outside) is not None:
                raise Unproved("a move may leave a heap that is negative, or no smaller")

    def _value(self, heap: int, smaller: Sequence[int]) -> int:
        turn = self._game.turn(Position((heap,) if self._is_a_tuple else heap))
        if isinstance(turn, int):
            if self._lists_grundy_values and turn != LOSS:
                raise Unproved(f"play is over at {heap} and that is no loss, so there are no Grundy values")
            return 0 if self._lists_grundy_values else turn
        if not self._lists_grundy_values:
            return max(-smaller[move.state] for move in turn)
        results = (move.state if self._is_a_tuple else [move.state] for move in turn)
        reached = {reduce(operator.xor, (smaller[piece] for piece in pieces), 0) for pieces in results}
        return mex(tuple(reached))

    def _do_moves_repeat(self, period: ProvedPeriod, first: int) -> bool:
        objection, is_large = self.turns.solver.objection, self._heap >= first
        if objection("play is never over at a large heap", is_large, self._turn.is_over) is not None:
            return False
        return all(
            objection("the moves of n and of n + p correspond", is_large, lone) is None
            for lone in self._unmatched(period)
        )

    def _unmatched(self, period: ProvedPeriod) -> Iterator[Term]:
        """Yields the conditions under which a move from n or from n + p has no counterpart."""

        def is_worth(larger: Term, smaller: Term) -> Term:
            is_shifted = all_of(equal(larger, smaller + period.length), smaller >= period.start)
            return any_of(equal(larger, smaller), is_shifted)

        def correspond(larger: SymbolicMove, smaller: SymbolicMove) -> Term:
            orders = permutations(smaller.leaves) if len(larger.leaves) == len(smaller.leaves) else ()
            return any_of(*(all_of(*map(is_worth, larger.leaves, order)) for order in orders))

        near, far = self._moves_from(self._heap), self._moves_from(self._heap + period.length)
        for move in far:
            twins = (exists(other.bounds, all_of(other.guard, correspond(move, other))) for other in near)
            yield all_of(move.guard, negated(any_of(*twins)))
        for move in near:
            twins = (exists(other.bounds, all_of(other.guard, correspond(other, move))) for other in far)
            yield all_of(move.guard, negated(any_of(*twins)))

    def _moves_from(self, heap: Term) -> list[SymbolicMove]:
        """Returns the moves from a heap, with variables of their own."""
        moves = []
        for edge in self._turn.edges:
            new = {self._heap: heap} | {bound.variable: variable(bound.variable.value) for bound in edge.bounds}
            guard, *leaves = substituted_all([edge.guard, *edge.leaves], new)
            bounds = []
            for bound in edge.bounds:
                own, low, *high = substituted_all([one for one in bound if one is not None], new)
                bounds.append(Bound(own, low, next(iter(high), None)))
            moves.append(edge._replace(guard=guard, leaves=leaves, bounds=tuple(bounds)))
        return moves
