"""Proving one formula for one choice of the inputs' lengths, or finding an input that refutes it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from perfectplay.model.rules import Case
from perfectplay.model.wording import brief
from perfectplay.proving.candidates import Candidates, PositionFormula
from perfectplay.proving.claim_of_inputs import ClaimOfInputs
from perfectplay.proving.descent import lowest_true_value
from perfectplay.proving.induction import Induction, StepFailure
from perfectplay.proving.invariant import Invariant
from perfectplay.proving.measure import Measure, find_measure
from perfectplay.proving.samples import Sample
from perfectplay.proving.smt.rewriting import Model, TooWide, evaluated
from perfectplay.proving.smt.solver import OutOfTime, Undecided
from perfectplay.proving.symbolic.conversion import lowered
from perfectplay.proving.turns import Form, Turns
from perfectplay.proving.unproved import Unproved

MOST_ROUNDS = 10


class Play(NamedTuple):
    """What is proved whatever the formula: where play can go, that the rules hold there, and that it ends."""

    turns: Turns
    invariant: Invariant
    measure: Measure

    @classmethod
    def of(cls, turns: Turns, constants: Sequence[int]) -> "Play":
        invariant = Invariant(turns, constants)
        for form in (None, *invariant.facts):
            for fault in (turns.at(form) if form else turns.start).faults:
                model = turns.solver.objection("the rules can be followed", invariant.holds(form), fault.condition)
                if model is not None:
                    position = form and fault.is_an_exception and position_in_words(turns, form, model)
                    raise Unproved(str(fault), position or None)
        return cls(turns, invariant, find_measure(turns, invariant))


def values_at(turns: Turns, form: Form, model: Model) -> Case:
    """Returns the values of the fields and the parameters in a model."""
    scope = turns.scope(form)
    names = [*turns.rules.fields, *scope]
    return {name: lowered(*scope[name], lambda leaf: evaluated([leaf], model)[0]) for name in names}


def position_in_words(turns: Turns, form: Form, model: Model) -> str:
    said = " ".join(f"{name}={brief(value)}" for name, value in values_at(turns, form, model).items())
    return said + (f", with P{form.player} to move" if turns.rules.partisan else "")


class Attempt:
    """One attempt to prove a claim by induction."""

    def __init__(self, play: Play, claim: ClaimOfInputs, candidates: Candidates) -> None:
        self.play, self._claim, self._candidates, self._grundy = play, claim, candidates, claim.grundy
        self._turns, self._rules, self._solver = play.turns, play.turns.rules, play.turns.solver
        self._players = sorted({form.player for form in play.invariant.facts})
        self.chosen: dict[int, PositionFormula] = {}
        self.induction: Induction

    def prove(self, learn: Callable[[Sample], None]) -> None:
        """Proves the claim, or raises Refuted or Unproved. `learn` is told the true value wherever a step fails."""
        self._claim.require_an_answer()
        why, before = None, dict(self._solver.relied_on)
        try:
            for turn in range(MOST_ROUNDS):
                self._solver.relied_on = dict(before)
                if not self._choose(is_first=not turn):
                    break
                setback = self._setback(learn)
                if setback is None:
                    starts = self.play.invariant.edges(None)
                    return self._claim.require_values(
                        (one.guard, one.there(self.induction.claimed(one.target))) for one in starts
                    )
                if why is None or not any(one.words for one in self.chosen.values()):
                    why = setback
        except OutOfTime:
            if why is None:
                raise
        raise why or Unproved("no formula was found for the positions within a game, which the induction needs")

    def _choose(self, is_first: bool) -> bool:
        itself = self._candidates.itself
        if itself and is_first and len(self._players) == 1:
            self.chosen = {1: itself}
            return True
        for player in self._players:
            found = None if self._grundy else self._candidates.next_for(player, self._solver.deadline)
            if found is None:
                return False
            self.chosen[player] = found
        return True

    def _setback(self, learn: Callable[[Sample], None]) -> Unproved | None:
        turns, chosen, is_a_number = self._turns, dict(self.chosen), self._grundy or self._rules.scoring
        self.induction = induction = Induction(
            turns, self.play.invariant, lambda form: chosen[form.player].value(turns, form, is_a_number), self._grundy
        )
        try:
            failure = induction.failure()
        except Undecided as error:
            self._candidates.is_too_hard |= not all(one.words for one in chosen.values())
            for pair in chosen.items():
                self._candidates.refuse(*pair)
            return Unproved(str(error))
        if failure is None:
            return None
        failure = self._followed_up(failure, learn)
        self._candidates.refuse(failure.form.player, chosen[failure.form.player])
        return Unproved(f"a step of the induction fails: {failure.step}", position_in_words(turns, *failure[:2]))

    def _followed_up(self, failure: StepFailure, learn: Callable[[Sample], None]) -> StepFailure:
        """Follows a failure down to the lowest one, if that can be found."""
        with suppress(Undecided, TooWide):
            if truth := lowest_true_value(self.induction, self.play.measure, failure):
                form, model, _ = truth.failure
                if truth.is_a_start:
                    self._claim.refute_by_value(model, truth.value, "by a proof below it")
                if not self._grundy:
                    turn = self._turns.at(form)
                    is_over, can_move = evaluated([turn.is_over, turn.can_move], model)
                    learn(
                        Sample(
                            values_at(self._turns, form, model), form.player, truth.value, bool(is_over or not can_move)
                        )
                    )
                return truth.failure
        return failure
