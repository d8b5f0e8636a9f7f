"""The last step of any proof: the formula gives each input the value of its start, or else an input refutes it."""

import time
from collections.abc import Iterable
from dataclasses import replace

from perfectplay.compiler.tree import Function
from perfectplay.formats.display import write_case
from perfectplay.model.findings import Counterexample
from perfectplay.model.game import Game
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.proving.claims import ProofClaim, value_of
from perfectplay.proving.smt.rewriting import Model, evaluated
from perfectplay.proving.smt.terms import ONE, ZERO, Term, choice, equal, negated
from perfectplay.proving.turns import Turns
from perfectplay.proving.unproved import Unproved
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.playout import passes

SEARCH_WORK = 300_000


class Refuted(Exception):
    def __init__(self, counterexample: Counterexample) -> None:
        self.counterexample = counterexample


class ClaimOfInputs:
    """A claim, whose translation is `function`, for one choice of lengths. Its methods raise Refuted or Unproved."""

    def __init__(self, turns: Turns, claim: ProofClaim, function: Function, brute_force: BruteForce) -> None:
        self._claim, self._brute_force, self.grundy = claim, brute_force, brute_force.grundy
        self._inputs, self._rules, self._solver = inputs, rules, solver = turns.inputs, turns.rules, turns.solver
        arguments, is_a_number = [inputs.values[name] for name in claim.names], self.grundy or not rules.asks_winner
        self._claimed, self._faults = value_of(function, arguments, rules, is_a_number, solver, inputs.is_valid)

    def require_an_answer(self) -> None:
        inputs = self._inputs
        for fault in self._faults:
            if (model := self._solver.objection("the formula answers", inputs.is_valid, fault.condition)) is not None:
                self._refute_by_search(case := inputs.case(model))
                raise Unproved(str(fault), write_case(self._rules, case))

    def require_values(self, starts: Iterable[tuple[Term, Term]]) -> None:
        """Holds the formula to the proved value of each way to start, which is given after its condition."""
        is_a_sign = self._rules.scoring and self._rules.asks_winner
        for guard, value in starts:
            said = choice(value > 0, ONE, choice(value < 0, -ONE, ZERO)) if is_a_sign else value
            differs = negated(equal(said, ZERO if self._claimed is None else self._claimed))
            fact = "the formula gives the value of the start"
            if (model := self._solver.objection(fact, self._inputs.is_valid, guard, differs)) is not None:
                self.refute_by_value(model, evaluated([value], model)[0], "by a proof")
                raise Unproved(
                    "the formula differs from the proved one, on an input that may not be valid",
                    write_case(self._rules, self._inputs.case(model)),
                )

    def refute_by_value(self, model: Model, value: int, known_by: str) -> None:
        answer = value if self.grundy else Game(self._rules, dict.fromkeys(self._rules.arguments)).answer(value)
        self._refute(self._inputs.case(model), answer, known_by)

    def _refute_by_search(self, case: Case) -> None:
        answers: list[Answer | None] = []
        if self._is_valid(case):
            deadline = (time.monotonic() + self._solver.deadline) / 2
            self._brute_force.until(deadline, lambda: answers.append(self._brute_force.answer(case, SEARCH_WORK)))
        if answers and answers[0] is not None:
            self._refute(case, answers[0], "")

    def _refute(self, case: Case, answer: Answer, known_by: str) -> None:
        """Raises Refuted, if Python agrees that the input is valid and that the formula is wrong on it."""
        failure = self._claim.in_python.first_failure([(case, answer)]) if self._is_valid(case) else None
        if failure and failure.counterexample.kind != "hang":
            found = failure.counterexample
            detail = "; ".join(filter(None, [found.detail, known_by and f"the true answer is known {known_by}"]))
            raise Refuted(replace(found, detail=detail))

    def _is_valid(self, case: Case) -> bool:
        return passes(lambda: Game(self._rules, case).valid(case))
