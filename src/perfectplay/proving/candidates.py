"""Formulas for the positions of play. The one to prove speaks only of inputs, with P1 to move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, permutations, product
from typing import Any, NamedTuple

from perfectplay.compiler.tree import Function
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.game import WINNERS, Game
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.proving.claims import ProofClaim, value_of
from perfectplay.proving.samples import Sample
from perfectplay.proving.smt.terms import all_of, choice, negated, term
from perfectplay.proving.symbolic.interpreter import SymbolicResult
from perfectplay.proving.turns import Form, Turns

MOST_ORDERS = 120
"""The most orders of the formula's arguments that are tried."""
TRIAL_SECONDS = 0.2
FITTED = 700
VALUES = {winner: value for value, winner in WINNERS.items()}


class Operand(NamedTuple):
    """A field or a parameter, or what is left of one number past another, as in a race up to n."""

    name: str
    less: str | None = None

    def value_in(self, values: Mapping[str, Any]) -> Any:
        return values[self.name] if self.less is None else values[self.name] - values[self.less]


class PositionFormula(NamedTuple):
    function: Function
    sources: tuple[Operand, ...]
    sign: int = 1
    but_for_endings: bool = False
    """Whether the rules, and not the function, say what an ending is worth."""
    words: str = ""
    """The formula in prose, if it was fitted."""

    @property
    def key(self) -> object:
        """What tells candidates apart, so that a formula that is fitted again counts as the same."""
        return self[1:]

    def value(self, turns: Turns, form: Form, is_a_number: bool) -> SymbolicResult:
        scope = turns.scope(form)
        values = {name: value for name, (value, _) in scope.items()}
        arguments = [(source.value_in(values), scope[source.name][1]) for source in self.sources]
        value, faults = value_of(self.function, arguments, turns.rules, is_a_number, turns.solver, turns.hint(form))
        value = None if value is None else value * self.sign
        if not self.but_for_endings or value is None:
            return SymbolicResult(value, faults)
        turn = turns.at(form)
        goes_on = all_of(negated(turn.is_over), turn.can_move)
        faults = [fault._replace(condition=all_of(goes_on, fault.condition)) for fault in faults]
        return SymbolicResult(choice(goes_on, value, choice(turn.is_over, turn.final, term(turn.stuck_value))), faults)


class Candidates:
    """Candidates for the value of any position. `samples` is called only if the claim itself will not do."""

    def __init__(
        self,
        rules: Rules,
        claim: ProofClaim,
        function: Function,
        samples: Callable[[], list[Sample]],
        constants: Sequence[int],
    ) -> None:
        self._rules, self._claim, self._function = rules, claim, function
        self._samples, self._constants = samples, constants
        self._refused: set[tuple[int, object]] = set()
        self.is_too_hard = False
        """Whether the solver has given up on the claim's function. It would do so again on other arguments."""

    @property
    def itself(self) -> PositionFormula | None:
        """The claim as it is, where each position is like an input."""
        rules = self._rules
        fields = dict(zip((one.name for one in rules.inputs), rules.fields, strict=False))
        is_an_input = "start" not in rules.hooks and not (rules.scoring and rules.asks_winner)
        return (
            PositionFormula(self._function, tuple(Operand(fields.get(name, name)) for name in self._claim.names))
            if is_an_input
            else None
        )

    def refuse(self, player: int, candidate: PositionFormula) -> None:
        self._refused.add((player, candidate.key))

    def next_for(self, player: int, deadline: float) -> PositionFormula | None:
        samples = [sample for sample in self._samples() if sample.player == player]
        found = (one for source in (self._adapted(samples), self._fitted(samples, deadline)) for one in source)
        return next((one for one in found if (player, one.key) not in self._refused), None)

    def _adapted(self, samples: Sequence[Sample]) -> Iterator[PositionFormula]:
        """Yields the claim on other arguments, or with the other sign."""
        rules, itself = self._rules, self.itself
        if self.is_too_hard or (rules.scoring and rules.asks_winner):
            return
        names = [*map(Operand, rules.fields), *(Operand(one.name) for one in rules.parameters)]
        if samples and "start" in rules.hooks:
            numbers = [name for name in rules.fields if all(type(one.values[name]) is int for one in samples)]
            names += [Operand(*pair) for pair in permutations(numbers, 2)]
        usual = itself.sources if itself else tuple(map(Operand, self._claim.names))
        orders = list(islice(permutations(names, len(usual)), MOST_ORDERS))
        orders.sort(key=lambda order: sum(a != b for a, b in zip(order, usual, strict=True)))
        for but_for_endings, sources, sign in product((False, True), orders, (1, -1)):
            wanted = [sample for sample in samples if not (but_for_endings and sample.is_an_ending)]
            with suppress(LimitError):
                if Budget(seconds=TRIAL_SECONDS).run(partial(self._agrees, sources, sign, wanted)):
                    yield PositionFormula(self._function, sources, sign, but_for_endings)

    def _agrees(self, sources: Sequence[Operand], sign: int, samples: Sequence[Sample]) -> bool:
        game = Game(self._rules, dict.fromkeys(self._rules.arguments))
        for sample in samples:
            try:
                answer = game.claimed(self._claim.call([source.value_in(sample.values) for source in sources]))
            except Exception:  # These are not the arguments that it was written for.
                return False
            if (answer if isinstance(answer, int) else VALUES.get(str(answer))) != sign * sample.value:
                return False
        return True

    def _fitted(self, samples: Sequence[Sample], deadline: float) -> Iterator[PositionFormula]:
        from perfectplay.synthesis.formula import number_variable
        from perfectplay.synthesis.of_numbers import formulas_of_numbers

        if not samples:
            return
        names = [name for name in samples[0].values if len({sample.values[name] for sample in samples}) > 1]
        if not names or any(type(sample.values[name]) is not int for sample in samples for name in names):
            return
        variables = {name: number_variable(name) for name in names}
        subject = "the score for the player to move"
        for effort in (0, 1):
            found = [
                (formula, but_for_endings)
                for but_for_endings in (False, True)
                for formula in formulas_of_numbers(
                    *self._table(samples, names, but_for_endings), self._constants, deadline, effort
                )
            ]
            for formula, but_for_endings in sorted(found, key=lambda pair: pair[0].cost + pair[1]):
                words = formula.words(variables, subject).replace("P1", "the player to move").replace("P2", "the other")
                yield PositionFormula(
                    formula.function("value", variables), tuple(map(Operand, names)), 1, but_for_endings, words
                )

    def _table(
        self, samples: Sequence[Sample], names: Sequence[str], but_for_endings: bool
    ) -> tuple[list[Case], list[Answer]]:
        """Picks the samples to fit to: the first ones, and the latest, which have broken other formulas."""
        some = [sample for sample in samples if not (but_for_endings and sample.is_an_ending)]
        some = some[: FITTED // 4] + some[FITTED // 4 :][-FITTED:]
        answers: list[Answer] = [one.value if self._rules.scoring else WINNERS[one.value] for one in some]
        return [{name: one.values[name] for name in names} for one in some], answers
