"""What holds in every position that play reaches: many guesses, less those that some move can break."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise, product

from perfectplay.proving.smt.rewriting import TooWide, evaluated, substituted, substituted_all, variables_in
from perfectplay.proving.smt.solver import Undecided
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, all_of, conjuncts, equal, negated, term, total
from perfectplay.proving.turns import Form, SymbolicMove, Turns
from perfectplay.proving.unproved import Unproved

MOST_REACHED = 200
"""The most forms of position that play may reach."""
MORE_LEAVES = 12
"""How many more numbers than the start a state may have."""
ALL_PAIRS = 5
"""The most numbers in a state for which all pairs are compared, and not only neighbours."""
MOST_CONSTANTS, MOST_MARGINS = 8, 5
SECONDS = 1.0
"""The time limit for testing one guess."""


class Invariant:
    """The facts that hold throughout play, about the inputs and the state. `constants` come from the rules."""

    def __init__(self, turns: Turns, constants: Sequence[int]) -> None:
        self._turns, self._solver, self._is_valid = turns, turns.solver, turns.inputs.is_valid
        self._constants = sorted({-1, 0, 1, 2, *sorted(constants, key=abs)[-MOST_CONSTANTS:]})
        self._margins = sorted({1, *(abs(one) for one in constants if abs(one) > 1)})[:MOST_MARGINS]
        self.facts: dict[Form, list[Term]] = {}
        self._find()

    def holds(self, form: Form | None) -> Term:
        """Returns all that holds in a form, or with no form, before the start."""
        return all_of(self._is_valid, *(self.facts[form] if form else ()))

    def edges(self, form: Form | None) -> list[SymbolicMove]:
        """Returns a form's moves, without those that no position can take."""
        return [edge for edge in self._all_edges(form) if edge.target in self.facts]

    def _all_edges(self, form: Form | None) -> list[SymbolicMove]:
        return (self._turns.at(form) if form else self._turns.start).edges

    def _find(self) -> None:
        waiting: list[Form | None] = [None]
        while waiting:
            form = waiting.pop(0)
            for edge in self._all_edges(form):
                if self._weakens(form, edge) and edge.target not in waiting:
                    waiting.append(edge.target)
        for form in (None, *self.facts):
            for edge in self._all_edges(form):
                fact = "each move keeps the invariant" if form else "the invariant holds at the start"
                kept = edge.there(all_of(*self.facts.get(edge.target, [FALSE])))
                if self._solver.objection(fact, self.holds(form), edge.guard, negated(kept)) is not None:
                    raise Unproved("no invariant was found that holds the positions of play")

    def _weakens(self, form: Form | None, edge: SymbolicMove) -> bool:
        target, is_changed = edge.target, False
        if target not in self.facts:
            if not self._solver.may_hold(self.holds(form), edge.guard, seconds=SECONDS):
                return False
            self._require_room(target)
            self.facts[target], is_changed = list(dict.fromkeys(self._guesses(target))), True
        while broken := self._broken(all_of(self.holds(form), edge.guard), edge):
            self.facts[target], is_changed = [fact for fact in self.facts[target] if fact not in broken], True
        return is_changed

    def _require_room(self, form: Form) -> None:
        first = len(next(iter(self.facts), form).leaves)
        if len(self.facts) >= MOST_REACHED or len(form.leaves) > 2 * first + MORE_LEAVES:
            raise Unproved("the state grows as play goes on, and a proof takes each length by itself")

    def _broken(self, before: Term, edge: SymbolicMove) -> set[Term]:
        """Some of the target's facts that the move may not keep, if there are any."""
        facts = self.facts[edge.target]
        there = substituted_all(facts, dict(zip(edge.target.leaves, edge.leaves, strict=True)))
        with suppress(Undecided, TooWide):
            model = self._solver.example(before, negated(all_of(*there)), seconds=SECONDS)
            if model is None:
                return set()
            if broken := {fact for fact, holds in zip(facts, evaluated(there, model), strict=True) if not holds}:
                return broken
        return {fact for fact, kept in zip(facts, there, strict=True) if self._solver.may_hold(before, negated(kept))}

    def _guesses(self, form: Form) -> Iterator[Term]:
        inputs, rules = self._turns.inputs, self._turns.rules
        numbers, firsts, parameters = (
            [leaf for leaf in leaves if not leaf.is_truth]
            for leaves in (
                form.leaves,
                *(inputs.leaves([one.name for one in some]) for some in (rules.inputs, rules.parameters)),
            )
        )
        yield from (one for leaf in form.leaves if leaf.is_truth for one in (leaf, negated(leaf)))
        for number, constant in product(numbers, self._constants):
            yield from (number >= constant, number <= constant, number >= -abs(constant))
        is_short = len(numbers) <= ALL_PAIRS
        pairs = list(combinations(numbers, 2) if is_short else pairwise(numbers))
        with_given = product(numbers, firsts) if is_short else zip(numbers, firsts, strict=False)
        for a, b in (*pairs, *with_given, *product(numbers, parameters)):
            yield from (a <= b, a < b, a >= b, a > b)
        for a, b in pairs:
            yield negated(equal(a, b))
        for (a, b), margin in product(
            [*pairs, *product(numbers, parameters)], [*map(term, self._margins), *parameters]
        ):
            yield from (a <= b + margin, b <= a + margin)
        yield from (number > -parameter for number, parameter in product(numbers, parameters))
        yield from (number <= total(firsts) for number in numbers)
        yield from (total(numbers) <= total(firsts), equal(total(numbers), total(firsts)))
        yield from (equal(number % 2, rest) for number in (*numbers, total(numbers)) for rest in (0, 1))
        yield from self._as_if_an_input(form)

    def _as_if_an_input(self, form: Form) -> Iterator[Term]:
        """Yields each thing that is true of valid inputs, said of the state."""
        for edge in self._turns.start.edges:
            if len(edge.leaves) == len(form.leaves):
                pairs = zip(edge.leaves, form.leaves, strict=True)
                renaming = {old: new for old, new in pairs if old.op == "variable" and old.is_truth == new.is_truth}
                own = set(self._turns.inputs.leaves(list(self._turns.rules.arguments)))
                for part in conjuncts(self._is_valid):
                    fact = substituted(part, renaming)
                    if fact is not part and fact is not TRUE and own.issuperset(variables_in(part)):
                        yield fact
