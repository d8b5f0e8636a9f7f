"""A proof for every input, one choice of lengths after another."""

import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from perfectplay.compiler.analysis.set_order import require_no_set_order
from perfectplay.compiler.frontend.rules import translate_rules
from perfectplay.compiler.frontend.translator import Translator, translate_function
from perfectplay.compiler.tree import Function, called_from
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.compiler.types import INT, TupleOf, Untranslatable
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.findings import Proof
from perfectplay.model.game import Game
from perfectplay.model.rules import SHORTCUTS
from perfectplay.proving.account import account_of, account_of_period, scope_of
from perfectplay.proving.attempt import Attempt, Play
from perfectplay.proving.candidates import Candidates
from perfectplay.proving.claim_of_inputs import ClaimOfInputs, Refuted
from perfectplay.proving.claims import ProofClaim
from perfectplay.proving.inputs import Inputs, ValidInputs
from perfectplay.proving.periods import Heaps, ProvedPeriod
from perfectplay.proving.samples import Sample, gather_samples
from perfectplay.proving.smt.rewriting import TooWide
from perfectplay.proving.smt.solver import OutOfTime, SmtSolver, Undecided
from perfectplay.proving.smt.terms import Term
from perfectplay.proving.symbolic.values import Unsupported
from perfectplay.proving.turns import Turns
from perfectplay.proving.unproved import Unproved
from perfectplay.search.programs.sums import is_a_sum_of_items
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases

SAMPLE_SECONDS = 0.6
LONGEST_INPUT = 100
MAY_BE_EMPTY = "no valid input turned up, so the proof may be empty"
NO_PROOF = (Unproved, Untranslatable, Undecided, Unsupported, TooWide, RecursionError, OutOfTime)


class Prover:
    """Proves formulas for one game. What it learns of the game serves for each later formula."""

    def __init__(self, cases: Cases, budget: Budget, grundy: bool = False) -> None:
        self._cases, self._grundy = cases, grundy
        self._rules = cases.rules.without(*SHORTCUTS, "formula")  # A proof trusts none of them.
        self.brute_force = BruteForce(self._rules, budget, compiled=False, grundy=grundy)
        self.solver = SmtSolver()
        self._plays: dict[tuple[Term, ...], Play | Unproved] = {}

    def prove(self, claim: ProofClaim, deadline: float) -> Proof:
        """Tries to prove a claim by the deadline. Raises InputError if no input is valid."""
        self.solver.deadline = deadline
        attempts: list[Attempt] = []
        proved_length, position = None, None
        try:
            if self._heaps and self._heaps.may_split:
                return self._proved_by_period(claim, self._heaps)
            for length in range(LONGEST_INPUT + 1):
                attempts += self._attempts(claim, length)
                proved_length = length if attempts else None
                if self._valid.are_all_within(length):
                    return self._proved(claim, attempts)
            why = f"lengths above {LONGEST_INPUT} are not tried"
        except Refuted as refuted:
            return Proof("refuted", "", refuted.counterexample, formula=claim.text)
        except Unproved as error:
            why, position = str(error), error.position
        except (Untranslatable, Undecided) as error:
            why = str(error).replace("compiled", "followed")
        except Unsupported as error:
            why = f"the proof cannot follow {error}"
        except (TooWide, RecursionError):
            why = "the rules are too intricate for it"
        except OutOfTime:
            why = "time ran out"
        scope = "" if proved_length is None else scope_of(self._cases, self._valid, proved_length)
        return Proof("unknown", scope, reason=why, formula=claim.text, position=position, length=proved_length)

    def periodic_heap(self, deadline: float, must_split: bool = False) -> Heaps | None:
        """Returns the game as one of heaps, if its one input is a heap whose values are proved to repeat."""
        self.solver.deadline = deadline
        with suppress(*NO_PROOF):
            heaps = self._heaps
            if heaps and (heaps.may_split or not must_split) and heaps.is_the_input and heaps.period:
                return heaps
        return None

    def period_of_a_part(self, deadline: float) -> ProvedPeriod | None:
        """Returns the period of one heap's Grundy values, if the game is a sum of heaps and that can be proved."""
        self.solver.deadline = deadline
        with suppress(*NO_PROOF):
            if (heaps := self._heaps_from(len(self._valid.sequences))) and heaps.may_split:
                return heaps.period
        return None

    @cached_property
    def _heaps(self) -> Heaps | None:
        """The game as one of heaps, if it is one and starts from a few numbers."""
        return None if self._valid.sequences else self._heaps_from(0)

    def _heaps_from(self, length: int) -> Heaps | None:
        """Returns the game as one of heaps, if it is one, with inputs whose sequences have this total length."""
        rules, held = self._rules, self._cases.held
        has_free_parameters = any(one.name not in held for one in rules.parameters)
        if rules.scoring or rules.partisan or rules.stuck == "pass" or has_free_parameters:
            return None
        is_a_tuple = self._typed.state == TupleOf(INT)
        if self._typed.state != INT and not (is_a_tuple and is_a_sum_of_items(rules, held, self._valid.types)):
            return None
        inputs = next(self._valid.of_total_length(length), None)
        if inputs is None:
            return None
        return Heaps(Turns(rules, self._typed, inputs, self.solver), Game(rules, held), is_a_tuple, self._grundy)

    def _proved_by_period(self, claim: ProofClaim, heaps: Heaps) -> Proof:
        of_inputs = ClaimOfInputs(heaps.turns, claim, self._translated(claim), self.brute_force)
        of_inputs.require_an_answer()
        of_inputs.require_values(heaps.values_of_starts())
        if not self._has_a_valid_input(heaps.turns.inputs):
            raise Unproved(MAY_BE_EMPTY)
        steps = account_of_period(heaps.period)
        return Proof("proved", scope_of(self._cases, self._valid, None), formula=claim.text, steps=steps)

    def _translated(self, claim: ProofClaim) -> Function:
        if "player" in claim.names and "player" not in self._rules.arguments:
            raise Unproved("a formula speaks of P1's turn alone. Take `player` out of it")
        types, translator = (self._valid.types[name] for name in claim.names), Translator(is_wide=True)
        program = translate_function(claim.function, *types, keywords=claim.keywords, translator=translator)
        require_no_set_order(program)
        _require_no_handler(called_from(program.functions[0]))
        return program.functions[0]

    def _attempts(self, claim: ProofClaim, length: int) -> list[Attempt]:
        attempts = []
        for inputs in self._valid.of_total_length(length):
            function, play = self._translated(claim), self._play(inputs)
            candidates = Candidates(self._rules, claim, function, lambda: self._samples, self._cases.literals.numbers)
            attempts.append(Attempt(play, ClaimOfInputs(play.turns, claim, function, self.brute_force), candidates))
            attempts[-1].prove(lambda sample: self._samples.append(sample))
        return attempts

    def _proved(self, claim: ProofClaim, attempts: list[Attempt]) -> Proof:
        if not attempts:
            raise InputError(f"no input of {self._rules.name} is valid, so there is nothing to prove")
        if not any(self._has_a_valid_input(attempt.play.turns.inputs) for attempt in attempts):
            raise Unproved(MAY_BE_EMPTY)
        steps = account_of(attempts[-1], has_sequences=bool(self._valid.sequences))
        return Proof("proved", scope_of(self._cases, self._valid, None), formula=claim.text, steps=steps)

    def _has_a_valid_input(self, inputs: Inputs) -> bool:
        """Whether Python too finds a valid input, as the terms may take more for valid than it does."""
        case = inputs.case(self.solver.example(inputs.is_valid) or {})
        found: list[object] = []

        def look() -> None:
            with suppress(RulesError):
                found.append(Game(self._rules, case).valid(case) or next(self._cases.in_order(), None))

        self.brute_force.until(self.solver.deadline, look)
        return any(found)

    def _play(self, inputs: Inputs) -> Play:
        key = (inputs.is_valid, *inputs.leaves(list(inputs.values)))
        if key not in self._plays:
            constants = [*self._cases.literals.numbers, *self._cases.limit_literals.numbers]
            try:
                self._plays[key] = Play.of(Turns(self._rules, self._typed, inputs, self.solver), constants)
            except Unproved as error:
                self._plays[key] = error
        if isinstance(play := self._plays[key], Unproved):
            raise play
        return play

    @cached_property
    def _valid(self) -> ValidInputs:
        rules = self._rules
        if not rules.asks_value:
            raise Unproved("a proof is of the winner or of the score, and these rules ask for something else")
        if rules.global_state:
            raise Unproved("`start` or `valid` may leave something in a global")
        return ValidInputs(self._cases, self.solver)

    @cached_property
    def _typed(self) -> TypedRules:
        typed = translate_rules(self._rules, cases=[self._cases.held], with_start=True, is_wide=True)
        _require_no_handler(typed.program.functions)
        return typed

    @cached_property
    def _samples(self) -> list[Sample]:
        seconds = min(SAMPLE_SECONDS, (self.solver.deadline - time.monotonic()) / 3)
        return gather_samples(self._cases, self.brute_force, seconds)


def _require_no_handler(functions: Iterable[Function]) -> None:
    """Refuses code with a `try`. The terms do not know every exception, so any handler may run."""
    if any(one.handles_exceptions for one in functions):
        raise Unproved("a proof cannot follow `try`. Test for the case before it raises")
