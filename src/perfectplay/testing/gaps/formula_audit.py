"""The part of the audit that is about one formula: its look-ahead, its rivals, its floats and its own comparisons."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from math import prod

from perfectplay.compiler.backends.native.toolchain import find_compiler
from perfectplay.compiler.syntax.instrumentation import Instrumenter, Probes
from perfectplay.compiler.syntax.literals import literals_in
from perfectplay.compiler.syntax.rewriting import Rewriting
from perfectplay.formats.display import write_case
from perfectplay.model.hook import Hook
from perfectplay.model.rules import Case
from perfectplay.testing.claim import Solved
from perfectplay.testing.formulas import FormulaClaim, NoAnswer
from perfectplay.testing.fuzzer import Fuzzer
from perfectplay.testing.gaps.audit import OUT_OF_TIME, STEERING_STEPS, Audit
from perfectplay.testing.gaps.look_ahead import NATIVE_WORK, LookAhead, applies_to
from perfectplay.testing.gaps.rivals import Rival, Rivals
from perfectplay.testing.gaps.steering import Steering
from perfectplay.testing.gaps.tracing import OutOfSteps, Tracer
from perfectplay.testing.generators.boundaries import FAR_CASES, Boundaries, NumberSlot
from perfectplay.testing.generators.extents import Extents
from perfectplay.testing.generators.growth import shrinking
from perfectplay.testing.generators.sampler import Sampler

LOOK_AHEAD_WORK, NATIVE_INPUTS = 80_000, 10
"""The work for the look-ahead in Python, and the number of inputs' worth that is then done natively."""
MOST_LOOK_AHEADS, LOOK_AHEADS_TO_APPLY = 600, 60
"""The most inputs for the look-ahead, and the most if play has led to no other input."""
MOST_NATIVE_LOOK_AHEADS = 120
SHRINKING_TRIES = 150
RIVAL_STEPS, MOST_RIVAL_TRIES = 60_000, 400
RIVAL_SAMPLE = 400
MOST_RIVAL_GAPS, LATE_RIVAL_PART = 2, 40
SMALL_CONSTANT = 20
"""The largest constant that the inputs in order get past by themselves."""


class FormulaAudit:
    """The search for a formula's gaps. The caller must test the formula on the inputs that it adds to `audit`."""

    def __init__(self, audit: Audit, claim: FormulaClaim, trusted: Sequence[str] = ()) -> None:
        self._trusted = trusted
        self._audit, self._claim, self._cases = audit, claim, audit.cases
        self._rules, grundy = audit.cases.rules, audit.brute_force.grundy
        self._look_ahead = LookAhead(self._cases, claim, grundy) if applies_to(self._rules) else None
        self._skipped_witnesses: list[Case] = []
        self.gaps: list[str] = []

    @property
    def confirmed(self) -> int:
        """The number of inputs on which the look-ahead has confirmed the formula."""
        return self._look_ahead.confirmed if self._look_ahead else 0

    def test(
        self, solved: Sequence[Solved], deadline: float, rivals: Sequence[Rival] = (), is_own: bool = False
    ) -> None:
        """Finds the gaps of a formula that is right on all that is `solved`. One that `is_own` is the user's."""

        def test() -> None:
            self._look_ahead_in_python()
            if not self.is_contradicted:
                self.gaps += self._rival_gaps(solved, rivals)
                self.gaps += self._own_gaps(solved) if is_own else ()
                self._look_ahead_natively()
            if self.is_contradicted:
                self.gaps = [self._contradiction()]

        if not self._audit.brute_force.until(deadline, test):
            self.gaps.append(OUT_OF_TIME)

    @property
    def is_contradicted(self) -> bool:
        return bool(self._look_ahead and self._look_ahead.contradictions)

    def fails_where_others_did(self) -> bool:
        """Whether the formula contradicts itself at an input where an earlier one did. That is quick to see."""
        look_ahead = self._look_ahead
        return bool(look_ahead and any(look_ahead.holds_at(case) is False for case in self._audit.contradictions))

    def _holds_at(self, case: Case) -> bool:
        return bool(self._look_ahead and self._look_ahead.holds_at(case))

    def _sampler(self) -> Sampler:
        return Sampler(self._cases, self._audit.rng)

    def _look_ahead_in_python(self) -> None:
        if not (look_ahead := self._look_ahead):
            return
        for case in self._audit.witnesses:
            if look_ahead.budget.work < LOOK_AHEAD_WORK and look_ahead.holds_at(case) is None:
                self._skipped_witnesses.append(case)
        self._fuzzer = fuzzer = Fuzzer(self._sampler(), look_ahead)
        last = look_ahead.budget.work + LOOK_AHEAD_WORK

        def goes_on() -> bool:
            most = MOST_LOOK_AHEADS if look_ahead.confirmed else LOOK_AHEADS_TO_APPLY
            return not look_ahead.contradictions and look_ahead.budget.work < last and fuzzer.scored < most

        list(fuzzer.run(goes_on))

    def _look_ahead_natively(self) -> None:
        """Goes on with compiled code, if positions have had too many moves for Python."""
        look_ahead = self._look_ahead
        if not look_ahead or not look_ahead.confirmed or self.is_contradicted or not look_ahead.too_many_moves:
            return
        if self._audit.brute_force.compiled is not False and find_compiler() and look_ahead.go_native():
            last, most = (
                look_ahead.budget.work + NATIVE_INPUTS * NATIVE_WORK,
                self._fuzzer.scored + MOST_NATIVE_LOOK_AHEADS,
            )

            def goes_on() -> bool:
                has_work = look_ahead.budget.work < last and self._fuzzer.scored < most
                return has_work and look_ahead.is_native and not look_ahead.contradictions

            for case in takewhile(lambda _: goes_on(), self._skipped_witnesses[: NATIVE_INPUTS // 2]):
                look_ahead.holds_natively(case)
            list(self._fuzzer.run(goes_on))

    def _contradiction(self) -> str:
        """Shrink the input, and let search say whether the formula is wrong there or one move later."""
        look_ahead = self._look_ahead
        assert look_ahead
        first = min(look_ahead.contradictions, key=self._rules.size_of)
        *_, case = first, *shrinking(self._cases, first, lambda one: look_ahead.holds_at(one) is False, SHRINKING_TRIES)
        self._audit.contradictions += [case, first]
        if self._audit.solve(case):
            look_ahead.holds_at(case)
            for later in islice(look_ahead.later_inputs.values(), SHRINKING_TRIES):
                self._audit.solve(later)
        shown = write_case(self._rules, case)[:200]
        try:
            self._claim.answer(case)
        except NoAnswer as error:
            return f"On {shown} the formula gives no answer: {error}."
        return (
            f"The formula contradicts itself: it is wrong on {shown}, or on an input that a move from there leads to."
        )

    def _rival_gaps(self, solved: Sequence[Solved], others: Sequence[Rival]) -> Iterator[str]:
        audit, rivals = self._audit, Rivals(self._cases, self._claim, others, self._trusted)
        rivals.add_solved([case for case, _ in audit.rng.sample(solved, min(len(solved), RIVAL_SAMPLE))])
        if floats := rivals.floats:
            yield f"The formula computes `{floats[-1]}` in floats, and no test can rule out a rounding error."
        fuzzer, last = Fuzzer(self._sampler(), rivals), rivals.steps + RIVAL_STEPS
        list(fuzzer.run(lambda: bool(rivals.left) and rivals.steps < last and fuzzer.scored < MOST_RIVAL_TRIES))
        gaps, most_work = [], audit.brute_force.budget.work + audit.work
        for key in rivals.left:
            unsolved = None
            rivals.shrink(key)
            for case in rivals.parting[key]:
                # Earlier rivals may have taken all the work, and a small input should still be solved.
                work = audit.work if audit.brute_force.budget.work < most_work else audit.work // LATE_RIVAL_PART
                is_solved = not unsolved and audit.solve(case, work)
                unsolved = unsolved or (None if is_solved else case)
                rivals.against[key] += is_solved or self._holds_at(case)
                if key not in rivals.left:
                    break
            if unsolved and key in rivals.left and not rivals.differs_by_length_alone(key):
                shown = write_case(self._rules, unsolved)[:120]
                words = rivals.rivals[key].words
                gaps.append(f"A rival fits the tests too, and differs on {shown}, which is beyond search: {words}.")
        yield from gaps[:MOST_RIVAL_GAPS]

    def _own_gaps(self, solved: Sequence[Solved]) -> list[str]:
        """Steers inputs to the formula's own rare outcomes, and returns a gap for each that search cannot follow."""
        audit, claim, probes, tracer = self._audit, self._claim, Probes(), Tracer({})

        def run(case: Case) -> None:
            with suppress(NoAnswer, RecursionError):
                claim.answer(case, traced)

        literals = literals_in([Hook.of("formula", claim.function)], self._cases.held)
        steering = Steering(self._sampler(), probes, lambda case: tracer.trace(lambda: run(case), case), literals)
        rewriting = Rewriting(Instrumenter(probes, tracer, steering.is_rare, traces=True), tracer.names, (OutOfSteps,))
        traced = rewriting.copy_of(claim.function)
        boundaries = Boundaries(self._cases, literals)
        steering.explore(audit.sample_of(solved), boundaries.far(), rewriting.compile_again, STEERING_STEPS // 2)
        doubted = audit.solve_witnesses(steering, self._holds_at)
        unseen = {outcome for outcome in doubted if not steering.solved_at[outcome]}
        return [*audit.gaps_for(probes, unseen, doubted), *islice(self._constant_gaps(boundaries, solved), 1)]

    def _constant_gaps(self, boundaries: Boundaries, solved: Sequence[Solved]) -> Iterator[str]:
        """Yields a gap for a constant, such as a modulus, that may change the formula only beyond the tests."""
        literals, slots = boundaries.literals, [slot for slot in boundaries.slots if len(slot.arguments) == 1]
        loose = {
            abs(one) for one in literals.numbers if abs(one) > SMALL_CONSTANT and one not in literals.only_compared
        }
        if not loose:
            return
        extents, sizes = Extents(self._cases.free), [0]
        for case in chain((case for case, _ in solved), *(self._tested_in(boundaries, slot) for slot in slots)):
            extents.add(case)
            sizes.append(self._rules.size_of(case))
        largest = prod(
            max((boundaries.ceiling(slot) for slot in slots if slot.is_length == kind), default=1)
            for kind in (False, True)
        )
        for constant in sorted(loose):
            if boundaries.is_unreached(constant, extents.by_name) or max(sizes) < constant < largest:
                yield f"The formula mentions {constant:,}, and no test got there."

    def _tested_in(self, boundaries: Boundaries, slot: NumberSlot) -> Iterator[Case]:
        """Yields ever larger inputs beside the constants, for as long as the look-ahead or search can follow."""
        audit = self._audit
        numbers = (number for number, matters in boundaries.values_for(slot) if matters)
        for case in (case for number in numbers for case in islice(boundaries.at(slot, number), FAR_CASES)):
            if not (self._holds_at(case) or (not self.is_contradicted and audit.solve(case, audit.work // 20))):
                return
            yield case
