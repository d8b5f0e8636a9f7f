"""The steps of the induction: a claimed value is right at each ending, no move beats it, and some move attains it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from perfectplay.model.move import LOSS
from perfectplay.proving.invariant import Invariant
from perfectplay.proving.smt.rewriting import Model, substituted
from perfectplay.proving.smt.terms import TRUE, ZERO, Term, all_of, equal, negated, variable
from perfectplay.proving.symbolic.interpreter import SymbolicResult
from perfectplay.proving.turns import Form, SymbolicMove, Turns
from perfectplay.proving.witnesses import Goal, Witnesses

Valuation = Callable[[Form], SymbolicResult]
"""What the positions of a form are claimed to be worth to the player to move, or their Grundy value."""


class StepFailure(NamedTuple):
    form: Form
    model: Model
    step: str


class Induction:
    def __init__(self, turns: Turns, invariant: Invariant, valuation: Valuation, grundy: bool) -> None:
        self.turns, self.invariant, self.grundy = turns, invariant, grundy
        self._solver = turns.solver
        self._claims = {form: valuation(form) for form in invariant.facts}
        self.witnesses: dict[Form, Witnesses] = defaultdict(lambda: Witnesses(turns.solver))
        self._wanted = variable("wanted")

    def claimed(self, form: Form) -> Term:
        value: Term | None = self._claims[form].value
        return ZERO if value is None else value

    def worth(self, edge: SymbolicMove) -> Term:
        """Returns what a move is worth to its maker, according to the claim."""
        after = edge.there(self.claimed(edge.target))
        return after if self.grundy else edge.gain + after if edge.again else edge.gain - after

    def failure(self, among: Callable[[Form], Term] = lambda _: TRUE) -> StepFailure | None:
        for form, claim in self._claims.items():
            here = all_of(self.invariant.holds(form), among(form))
            for fault in claim.faults:
                if (model := self._solver.objection("the formula has a value", here, fault.condition)) is not None:
                    return StepFailure(form, model, str(fault))
            if found := self.failure_of(self.claimed(form), form, here):
                return found
        return None

    def failure_of(self, value: Term, form: Form, here: Term) -> StepFailure | None:
        """Finds a step that fails for this value here, given the claim one move later."""
        steps = self._grundy_steps(value, form, here) if self.grundy else self._steps(value, form, here)
        return next((StepFailure(form, model, step) for model, step in steps if model is not None), None)

    def _steps(self, value: Term, form: Form, here: Term) -> Iterator[tuple[Model | None, str]]:
        turn, edges, objection = self.turns.at(form), self.invariant.edges(form), self._solver.objection
        is_wrong = all_of(turn.is_over, negated(equal(value, turn.final)))
        yield (
            objection("the formula is right at each ending", here, is_wrong),
            "play is over there, with another result",
        )
        for edge in edges:
            model = objection("no move does better than the formula says", here, edge.guard, self.worth(edge) > value)
            yield model, "a move does better than the formula says"
        goals = [Goal(edge, all_of(edge.guard, self.worth(edge) >= value)) for edge in edges]
        is_as_if_stuck = equal(value, turn.stuck_value)
        needs = [all_of(negated(turn.is_over), negated(is_as_if_stuck))]
        if self.turns.rules.scoring or turn.stuck_value != LOSS:  # Else any move is as good as none.
            needs += [all_of(is_as_if_stuck, _with_own_variables(edge)) for edge in edges]
        for need in needs:
            model = self.witnesses[form].shortfall(
                "some move does as well as the formula says", all_of(here, need), goals, value
            )
            yield model, "no move does as well as the formula says"

    def _grundy_steps(self, value: Term, form: Form, here: Term) -> Iterator[tuple[Model | None, str]]:
        turn, edges, objection = self.turns.at(form), self.invariant.edges(form), self._solver.objection
        is_a_plain_loss = all_of(equal(turn.final, LOSS), equal(value, 0))
        yield (
            objection("each ending has the value 0", here, turn.is_over, negated(is_a_plain_loss)),
            "play is over there",
        )
        yield objection("no value is negative", here, value < 0), "the formula is negative"
        for edge in edges:
            keeps_it = TRUE if edge.again else equal(self.worth(edge), value)
            yield objection("no move keeps the value", here, edge.guard, keeps_it), "a move keeps the value"
        goals = [Goal(edge, all_of(edge.guard, equal(self.worth(edge), self._wanted))) for edge in edges]
        need = all_of(here, self._wanted >= 0, self._wanted < value)
        model = self.witnesses[form].shortfall("some move gives each lower value", need, goals, value - self._wanted)
        yield model, "no move gives one of the lower values"


def _with_own_variables(edge: SymbolicMove) -> Term:
    """Returns the condition that a move exists, with new variables for its bounds."""
    return substituted(edge.guard, {bound.variable: variable(f"some_{bound.variable.value}") for bound in edge.bounds})
