"""Proving that some move is good enough, by finding expressions for the move to make, one position at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from random import Random
from typing import NamedTuple

from perfectplay.proving.smt.rewriting import (
    Model,
    TooWide,
    closed_parts,
    evaluated,
    evaluator,
    exists,
    parts_of,
    substituted,
    variables_in,
)
from perfectplay.proving.smt.solver import SmtSolver, Undecided
from perfectplay.proving.smt.terms import FALSE, ONE, ZERO, Term, all_of, bit_and, bit_xor, highest_bit, negated, term
from perfectplay.proving.turns import SymbolicMove

MOST_ROUNDS = 24
MOST_TERMS, MOST_CONSTANTS = 30, 8
MOST_TRIED = 2500
"""The most values of expressions that are tried at one position."""
UNREMARKABLE = ((3000, 9000), (200, 900), (20, 90), (5, 14))
"""Positions with numbers from these ranges are asked for first. Among small ones, expressions agree by chance."""


class Goal(NamedTuple):
    edge: SymbolicMove
    is_met: Term


class MoveWitness(NamedTuple):
    edge: SymbolicMove
    choices: dict[Term, Term]
    """An expression for each variable of the edge."""


Pool = dict[int, Callable[[], Term]]
"""How to make the plainest expression that has each value."""


class Witnesses:
    """Finds expressions for good moves, and keeps them for later questions."""

    def __init__(self, solver: SmtSolver) -> None:
        self._solver, self._rng = solver, Random(0)
        self.found: list[MoveWitness] = []

    def shortfall(self, fact: str, given: Term, goals: Sequence[Goal], claimed: Term) -> Model | None:
        """A position in which no move meets its goal, if there is one."""
        families = [goal for goal in goals if goal.edge.bounds]
        for _ in range(MOST_ROUNDS):
            met = [goal.is_met for goal in goals if not goal.edge.bounds]
            met += [
                substituted(goal.is_met, one.choices)
                for goal in families
                for one in self.found
                if one.edge is goal.edge
            ]
            unmet = all_of(given, *map(negated, met))
            model = self._solver.objection(fact, unmet)
            if model is None or not families:
                return model
            model = self._unremarkable(unmet, claimed) or model
            witness = self._at(model, families, claimed)
            if witness is None:
                return model
            self.found.append(witness)
        return self._solver.objection(fact, unmet, *(negated(exists(one.edge.bounds, one.is_met)) for one in families))

    def _unremarkable(self, unmet: Term, claimed: Term) -> Model | None:
        numbers = [one for one in variables_in(claimed) if not one.is_truth]
        remainders = [part for part in parts_of(claimed) if part.op == "modulo" and part.operands[1].known is None]
        for wanted, (low, high) in product((remainders, []) if remainders else ([],), UNREMARKABLE):
            with suppress(Undecided):
                large = [number >= self._rng.randint(low, high) for number in numbers]
                large += [_is_unlike_its_operands(one, self._rng.randint(low, high)) for one in wanted]
                if model := self._solver.example(unmet, *large, seconds=0.2):
                    return model
        return None

    def _at(self, model: Model, families: Sequence[Goal], claimed: Term) -> MoveWitness | None:
        """Finds a good move at one position, or returns None if there is none."""
        left = []
        for goal in families:
            own = [bound.variable for bound in goal.edge.bounds]
            known = {one: term(model.get(one, False if one.is_truth else 0)) for one in variables_in(goal.is_met)}
            rest = substituted(goal.is_met, {one: value for one, value in known.items() if one not in own})
            if rest is not FALSE and (example := self._solver.example(rest)) is not None:
                left.append((goal, own, rest, example))
        pools = [_pool(goal, claimed, model) for goal, *_ in left]
        for (goal, own, rest, _), pool in zip(left, pools, strict=True):
            with suppress(TooWide):
                values_at, most = evaluator(rest), round(MOST_TRIED ** (1 / len(own)))
                for values in product(list(islice(pool, most)), repeat=len(own)):
                    if values_at(dict(zip(own, values, strict=True)))[0]:
                        return MoveWitness(
                            goal.edge, {one: pool[value]() for one, value in zip(own, values, strict=True)}
                        )
        for (goal, own, _, example), pool in zip(left, pools, strict=True):
            return MoveWitness(goal.edge, {one: _expression_for(example.get(one, 0), pool) for one in own})
        return None


def _is_unlike_its_operands(remainder: Term, gap: int) -> Term:
    """Keeps a remainder far from its operands, so that a move by it is not mistaken for another."""
    number, divisor = remainder.operands
    return all_of(remainder >= gap, divisor >= remainder * 3 + gap, number >= divisor * 5)


def _pool(goal: Goal, claimed: Term, model: Model) -> Pool:
    own = {bound.variable for bound in goal.edge.bounds}
    ends = [end for bound in goal.edge.bounds for end in (bound.low, bound.high) if end is not None]
    parts = closed_parts(parts_of(claimed, *ends)) + closed_parts(parts_of(goal.is_met))
    numbers = [part for part in dict.fromkeys(parts) if not part.is_truth and own.isdisjoint(variables_in(part))]
    varying = [part for part in numbers if part.known is None and not (part.op == "choice" and part.span)][:MOST_TERMS]
    has_bits = any(part.op in ("bit_xor", "bit_and") for part in parts)
    for number in variables_in(claimed) if has_bits else ():
        varying += [] if number.is_truth else [highest_bit(number), bit_and(number, -number)]
    constants = list(dict.fromkeys([ONE, ZERO, *(part for part in numbers if part.known is not None)]))[:MOST_CONSTANTS]
    try:
        pairs = list(zip(varying + constants, evaluated(varying + constants, model), strict=True))
    except TooWide:
        return {}
    pool: Pool = {}
    for value, make in _expressions(pairs, has_bits):
        pool.setdefault(value, make)
    return pool


def _expressions(terms: Sequence[tuple[Term, int]], has_bits: bool) -> Iterator[tuple[int, Callable[[], Term]]]:
    """Yields the value of each expression, the plainest first, with a function that builds it."""

    def made(op: Callable[..., Term], *operands: Term) -> Callable[[], Term]:
        return lambda: op(*operands)

    yield from ((value, made(Term.__add__, one, ZERO)) for one, value in terms)
    for (a, x), (b, y) in product(terms, repeat=2):
        if a.known is None or b.known is None:
            yield from ((x - y, made(Term.__sub__, a, b)), (x + y, made(Term.__add__, a, b)))
            yield from [(x ^ y, made(bit_xor, a, b))] if has_bits else []
        if a.known is None and (b.known or 0) > 1:
            yield from ((x // y, made(Term.__floordiv__, a, b)), (x % y, made(Term.__mod__, a, b)))
    varying = [pair for pair in terms if pair[0].known is None]
    for (a, x), (b, y) in product(varying, repeat=2):
        yield from [(x - (x ^ y), made(lambda a, b: a - bit_xor(a, b), a, b))] if has_bits else []
        yield from ((x - y + by, made(lambda a, b, by: a - b + by, a, b, term(by))) for by in (1, -1))
        yield from (((x - y + 1) // by, made(lambda a, b, by: (a - b + 1) // by, a, b, term(by))) for by in (2, 3))
        yield from [(x % y, made(Term.__mod__, a, b))] if y > 0 else []


def _expression_for(value: int, pool: Pool) -> Term:
    if value in pool:
        return pool[value]()
    for first in islice(pool, MOST_TERMS):
        if value - first in pool:
            return pool[first]() + pool[value - first]()
        if first - value in pool:
            return pool[first]() - pool[first - value]()
    return term(value)
