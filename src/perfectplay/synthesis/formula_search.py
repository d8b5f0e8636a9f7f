"""The loop that all methods share: solve small inputs, fit, try to break the fit, and go on with what broke it."""

import math
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from perfectplay.compiler.syntax.source import function_from
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.confidence import PROVED, Confidence
from perfectplay.model.findings import Proof
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.synthesis.evidence import Evidence
from perfectplay.synthesis.expr import Expr
from perfectplay.synthesis.formula import Formula, Rule
from perfectplay.synthesis.hints import Hint
from perfectplay.synthesis.holdout import holdout_gap
from perfectplay.synthesis.samples import FITTED, first_samples, kind_of_answers, richest
from perfectplay.synthesis.symmetry import twins_among
from perfectplay.synthesis.vocabulary import Vocabulary
from perfectplay.synthesis.writer import Writer
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.formulas import FormulaClaim
from perfectplay.testing.gaps.audit import OUT_OF_TIME, Audit, constant_gaps, require_true_shortcuts
from perfectplay.testing.gaps.formula_audit import FormulaAudit
from perfectplay.testing.gaps.rivals import Rival
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.hidden_parts import with_hidden_parts

WORK_A_SECOND = 50_000
"""The moves in one round of evidence, for each second of the budget."""
LONGEST_WORK = 600
"""The seconds beyond which a larger budget adds no work to a round, so that each comes to an end."""
NUMBERS_SPEED_UP = 3
"""How many times as quick moves are where states are numbers."""
ADDED = 48
"""How many counterexamples join the fit at a time."""
LARGEST_FITTED = 10**9
"""The largest input that is fitted to. Larger ones would overflow the columns."""
REFITS = 4
TESTED_FORMULAS = 8
SHORT = 9
"""A formula that costs more than this is tested for a round longer, and for another past twice this."""
LEAST_CONFIRMED = 100
"""The positions at which a long formula must agree with itself, if its rivals have kept failing."""
LEAST_ROUNDS = 2
"""The fewest rounds of new inputs that any formula is tested on."""
RIVAL_SLACK = 1
"""A formula that costs no more than this beyond another is its rival."""
AUDIT_WORK = 2
"""How many rounds' work one input may take, if an audit needs it."""
AUDIT_GRACE = 12
"""The seconds past the deadline that an audit may take to finish its fixed amount of work."""
LETTERS_PER_COST = 30
"""How many letters of a formula's words weigh as much as a unit of its cost."""
MORE_WORK, WORTHWHILE_GROWTH = 3, 1.1
"""The rounds' work that goes to more inputs where they are few, and the growth that is worth another fit."""
FEW_INPUTS = 100
MUTANTS = 100
MOVED_INPUTS = 40
"""How many inputs, each with one a move later, show which features every move changes alike."""

# Shares of the time.
FIRST_IN_ORDER, FIRST_RANDOM = 0.1, 0.12
AIMED = 0.12
HIDDEN_PARTS, SYMMETRY = 0.05, 0.1
TEST_ROUND = 0.14
MUTATED, POSITIONS = 0.03, 0.01
TESTING_RESERVE = 0.2
"""The share of the time that is kept for testing. With less left, no new formula is fitted."""
LAST_ROUND = 0.05

Prove = Callable[[str, str], Proof]
"""A function that tries to prove a formula, given as Python and as prose."""
Method = Callable[["FormulaSearch"], Formula | None]
"""A way to find a formula. It returns only one that has passed the tests."""


class FormulaSearch:
    """The search for a formula. Each round is limited by counted work, so one seed gives the same data."""

    def __init__(
        self,
        cases: Cases,
        brute_force: BruteForce,
        seed: int,
        seconds: float,
        deadline: float,
        hints: Sequence[Hint] = (),
    ) -> None:
        self.cases, self.brute_force, self.hints = cases, brute_force, hints
        self.seed, self.seconds, self.deadline = seed, seconds, deadline
        self.rng = Random(seed)
        self.evidence = Evidence(cases, brute_force, self.rng, deadline)
        self.writer = Writer(cases.rules, cases.held, "the Grundy value" if brute_force.grundy else "the answer")
        self.variables = self.writer.variables
        self.screened: dict[Expr, int] = {}
        """The comprehensions that screening has kept, with their costs."""
        self.kind = "other"
        """What all the answers are: "winner", "number", "several" or "other"."""
        self.fitted: dict[int, None] = {}
        """The indexes of the solved inputs that fitting may see, in the order they joined."""
        self.partial_rules: list[Rule] = []
        self.near_misses: dict[Formula, None] = {}
        self.doubted: tuple[Formula, Confidence] | None = None
        """The shortest formula that fits every test, and was refused for its gaps."""
        self.audit = Audit(cases, brute_force, seed, int(AUDIT_WORK * WORK_A_SECOND * min(seconds, LONGEST_WORK)))
        self._confidence: dict[Formula, Confidence] = {}
        self._rivals: list[Formula] = []
        self.outrun: Formula | None = None
        """The first formula that failed only on inputs beside the literals or on steered ones."""
        self.longest = math.inf
        """The highest cost of a formula that is tested."""
        self.prover: Prove | None = None
        self.proves_first = False
        """Whether a formula that is proved is spared the tests."""
        self.proofs: dict[Formula, Proof] = {}
        self._place: int | None = None
        self._solved: list[Solved] = []
        self._rounds = 0
        self._gathered = math.inf  # The inputs that were solved before the audit added its own.
        self.refuted_costs: list[float] = []
        """The cost of each formula that fitted all the old inputs, and that new ones broke."""
        self._passed = 0  # The rounds of new inputs that the latest formula went through.
        self._refused: set[str] = set()
        self._contradicted: set[Formula] = set()

    @property
    def solved(self) -> list[Solved]:
        if self._place is None:
            return self.evidence.solved
        for case, answer in self.evidence.solved[len(self._solved) :]:
            part = self.part_of(answer)
            self._solved.append((case, () if part is None else part))
        return self._solved

    def part_of(self, answer: Answer | None) -> Answer | None:
        """The part of an answer that this search is for."""
        if self._place is None:
            return answer
        return answer[self._place] if isinstance(answer, tuple) and len(answer) > self._place else None

    @property
    def samples(self) -> tuple[list[Case], list[Answer]]:
        """The cases and the answers that fitting may see."""
        solved = self.solved
        return [solved[at][0] for at in self.fitted], [solved[at][1] for at in self.fitted]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.cases, self.hints)

    @cached_property
    def with_hidden_parts(self) -> Rules | None:
        if self.brute_force.grundy or self.kind != "winner":
            return None
        return with_hidden_parts(
            self.cases.rules, self.solved, self.brute_force.command_budget, HIDDEN_PARTS * self.seconds
        )

    @property
    def fitting_deadline(self) -> float:
        return self.deadline - TESTING_RESERVE * self.seconds

    def inner(self, cases: Cases, grundy: bool, share: float) -> "FormulaSearch":
        """Starts a search for a related game, with a share of the budget, and gathers its first evidence."""
        outer, deadline = self.brute_force, self.deadline - LAST_ROUND * self.seconds
        # The related rules are ours, so the user is neither told nor refused if they do not compile.
        compiled = False if outer.compiled is False else None
        brute_force = BruteForce(cases.rules, outer.command_budget.silent(), compiled=compiled, grundy=grundy)
        free = {one.name: one.shape for one in cases.free}
        same = {one.name for one in self.cases.free if free.get(one.name) == one.shape}
        hints = [hint for hint in self.hints if hint.names <= same]
        inner = FormulaSearch(cases, brute_force, self.seed, share * self.seconds, deadline, hints)
        inner.gather()
        if len(inner.solved) < FEW_INPUTS and not inner.evidence.complete:  # One pause can take all of a short round.
            inner.gather()
        return inner

    def for_place(self, place: int, share: float) -> "FormulaSearch":
        """Starts a search for one of the several parts of each answer, on the same evidence."""
        inner = FormulaSearch(self.cases, self.brute_force, self.seed, share * self.seconds, self.deadline, self.hints)
        inner.evidence, inner._place = self.evidence, place
        inner.vocabulary = self.vocabulary
        inner._choose_samples()
        return inner

    def gather(self) -> None:
        """Solves the first inputs, and chooses those to fit to."""
        self.report("solving small inputs")
        evidence, work = self.evidence, self._work
        evidence.in_order(6000 if evidence.numbers_only else 1500, 0.4 * work, FIRST_IN_ORDER * self.seconds)
        if not evidence.one_number:
            evidence.at_random(1500, 0.6 * work, FIRST_RANDOM * self.seconds, work_each=int(work / 150))
        self._choose_samples()
        if self.kind != "other":
            deadline = time.monotonic() + SYMMETRY * self.seconds
            self.vocabulary.twins = twins_among(self.samples, self.cases, self.brute_force, Random(self.seed), deadline)
            moved = ((case, evidence.later_inputs(case)) for case in self.samples[0][:MOVED_INPUTS])
            self.vocabulary.moves = [(case, later[at % len(later)]) for at, (case, later) in enumerate(moved) if later]
            evidence.aimed(WORK_A_SECOND * min(self.seconds, LONGEST_WORK), AIMED * self.seconds)

    def audit_rules(self) -> None:
        """Steer inputs to the rare cases of the rules, and test their shortcuts. Raises RulesError for a false one."""
        self.report("looking for the rare cases of the rules")
        evidence, work = self.evidence, self._work
        self._gathered = len(evidence.solved)
        evidence.mutated(MUTANTS, MUTATED * work, MUTATED * self.seconds, work_each=int(work / 150))
        if evidence.solved:
            self.audit.test_rules(evidence.solved, self._audit_deadline, evidence.complete)
            self._take_audited()

    @property
    def rules_confidence(self) -> Confidence:
        """How far the tests of the rules can vouch for anything that leans on them."""
        evidence = self.evidence
        unreached = evidence.unreached if self.brute_force.coverage else ()
        confidence = Confidence("exhaustive" if evidence.complete else "tested")
        return confidence.with_gaps(*self.audit.gaps, *constant_gaps(self.cases, unreached))

    def confidence(self, formula: Formula) -> Confidence:
        """Audits a formula that is right on the evidence. That may add inputs on which it is not."""
        if self.is_proved(formula):
            return PROVED
        if formula not in self._confidence:
            self._confidence[formula] = self._audited(formula)
        return self._confidence[formula]

    def audit_own(self, claim: FormulaClaim) -> FormulaAudit:
        """Audits a formula that the user wrote. The caller must still test it on the evidence, which this adds to."""
        audit = FormulaAudit(self.audit, claim)
        for _ in range(LEAST_ROUNDS):
            self._gather(None)
        if not self.evidence.complete and not claim.first_failure(self.solved):
            audit.test(self.solved, self._audit_deadline, is_own=True)
            self._take_audited()
        return audit

    def _take_audited(self) -> None:
        require_true_shortcuts(self.cases.rules, self.audit.shortcuts.failure)
        for case, answer in self.audit.solved:
            self.evidence.add_aimed(case, answer)

    def first_of(self, methods: Iterable[Method]) -> Formula | None:
        for method in methods:
            if not self.fitted or time.monotonic() > self.fitting_deadline:
                break
            if found := method(self):
                return found
        return None

    def vouched_for(self, methods: Iterable[Method]) -> Formula | None:
        """Returns the first formula that the methods find, if it has no gap as a whole."""
        found = self.first_of(methods)
        if found is None:
            return None
        confidence = self.confidence(found)
        if confidence.level != "proved" and self.wrong(found):
            self.outrun = found
        elif confidence.gaps:
            self.doubt(found, confidence)
        else:
            return found
        return None

    def refined(self, fit: Callable[[], Iterable[Formula]]) -> Formula | None:
        """Fit again and again, for as long as what breaks the formulas adds to the samples."""
        for _ in range(REFITS):
            if time.monotonic() > self.fitting_deadline:
                break
            before = len(self.fitted)
            if found := self.survivor(list(fit())):
                return found
            if len(self.fitted) == before:
                break
        return None

    def survivor(self, formulas: list[Formula]) -> Formula | None:
        """Returns the shortest formula that passes every test. The inputs that break the others join the fit."""
        sizes = self.evidence.sizes
        breakers: dict[int, None] = {}
        for formula in sorted(sorted(formulas, key=lambda one: one.cost)[:TESTED_FORMULAS], key=self._reading_cost):
            source = self.writer.python(formula)
            if (
                source in self._refused
                or formula.cost > self.longest
                or self._has_less_than(TESTING_RESERVE - LAST_ROUND)
            ):
                continue
            is_too_long = formula.cost >= self.cost_to_beat
            if (self.proves_first or is_too_long) and not self.wrong(formula) and self.is_proved(formula):
                return formula
            if is_too_long:  # Else formulas would be tried until one slipped through the audit.
                continue
            wrong = self._tested(formula)
            if not wrong and self._passed:
                known, self._rivals = len(self.evidence.solved), formulas
                confidence = (
                    self.confidence(formula) if self.is_proved(formula) or not self.wrong(formula, known) else None
                )
                wrong = self.wrong(formula, known)
                if confidence and not wrong:
                    if not confidence.gaps:
                        return formula
                    self.doubt(formula, confidence)
            self._refused.add(source)
            if wrong and all(map(self.evidence.is_distant, wrong)):
                self.outrun = self.outrun or formula
            wrong = sorted((at for at in wrong if not self.evidence.is_distant(at)), key=sizes.__getitem__)
            some = wrong[: ADDED // 4] + self.rng.sample(wrong, min(len(wrong), ADDED // 2))
            breakers |= dict.fromkeys(filter(self.may_be_a_sample, some))
        self.fitted |= dict.fromkeys(list(breakers)[: 2 * ADDED])
        return None

    def _reading_cost(self, formula: Formula) -> float:
        """Of two formulas that are about as short, a person would write the one that takes fewer words."""
        return formula.cost + len(self.writer.words(formula)) / LETTERS_PER_COST

    def doubt(self, formula: Formula, confidence: Confidence) -> None:
        if not self.doubted or formula.cost < self.doubted[0].cost or self.wrong(self.doubted[0]):
            self.doubted = formula, confidence

    def unrefuted_doubt(self) -> tuple[Formula, Confidence] | None:
        """Returns the doubted formula with its gaps, unless an input that was solved since has broken it."""
        return self.doubted if self.doubted and not self.wrong(self.doubted[0]) else None

    @property
    def cost_to_beat(self) -> float:
        """The cost of a formula that fits every test, and is only out of their reach. No longer one could do better."""
        doubted = self.unrefuted_doubt()
        return doubted[0].cost if doubted and doubted[0] not in self._contradicted else math.inf

    def gather_more(self) -> bool:
        """Solves further inputs in order, where they are too few to fill the fit. Says whether that has grown much."""
        before = len(self.fitted)
        if before < FITTED and not self.evidence.complete and not self._has_less_than(2 * TESTING_RESERVE):
            self.evidence.in_order(FITTED, MORE_WORK * self._work, MORE_WORK * TEST_ROUND * self.seconds)
            self._choose_samples()
        return len(self.fitted) > WORTHWHILE_GROWTH * before

    def is_proved(self, formula: Formula) -> bool:
        """Tries to prove a formula. An input that refutes it joins the evidence."""
        if self.prover and formula not in self.proofs:
            self.report("trying a proof")
            self.proofs[formula] = proof = self.prover(self.writer.python(formula), self.writer.words(formula))
            if proof.counterexample:
                self.evidence.add_aimed(proof.counterexample.inputs, proof.counterexample.expected)
        return bool(self.proofs.get(formula))

    def wrong(self, formula: Formula, first: int = 0) -> list[int]:
        """The solved inputs from number `first` on that the formula gets wrong."""
        answer = self.writer.function(formula)
        return [at for at, (case, right) in enumerate(self.solved[first:], first) if answer(case) != right]

    def report(self, doing: str) -> None:
        self.brute_force.report(f"{len(self.evidence.solved):,} inputs solved; {doing}")

    @property
    def _audit_deadline(self) -> float:
        return self.deadline + AUDIT_GRACE

    @property
    def _work(self) -> float:
        return WORK_A_SECOND * min(self.seconds, LONGEST_WORK) * (NUMBERS_SPEED_UP if self.evidence.numbers_only else 1)

    def _choose_samples(self) -> None:
        self.kind = kind_of_answers([answer for _, answer in self.solved])
        if self.kind != "other":
            self.fitted = dict.fromkeys(first_samples(self.evidence, self.solved))

    def fit_to_richest(self, count: int) -> None:
        """Adds the most varied inputs to the fit, and positions of their games, which would be no independent test."""
        chosen = richest(self.evidence, self.solved, self.fitted)[:count]
        later = self.evidence.positions_after([self.solved[at][0] for at in chosen], count, POSITIONS * self.seconds)
        self.fit_last([*later, *list(self.fitted)[-ADDED:], *chosen])

    def fit_last(self, indexes: Sequence[int]) -> None:
        """Makes some solved inputs the last of the samples, which are those that screening looks at."""
        for at in filter(self.may_be_a_sample, indexes):
            self.fitted[at] = self.fitted.pop(at, None)

    def may_be_a_sample(self, index: int) -> bool:
        is_near = not self.evidence.is_distant(index) and self.evidence.sizes[index] < LARGEST_FITTED
        return is_near and kind_of_answers([self.solved[index][1]]) == self.kind

    def _audited(self, formula: Formula) -> Confidence:
        rules_confidence = self.rules_confidence
        is_fitted_here = formula in self._rivals  # Else its parts have each had a holdout of their own.
        branch = self.writer.branch(formula)
        if is_fitted_here and (gap := holdout_gap(formula, branch, self.solved, self.evidence, self.fitted)):
            return rules_confidence.with_gaps(gap)
        if is_fitted_here and self._passed < LEAST_ROUNDS and not self.evidence.complete:
            return rules_confidence.with_gaps(OUT_OF_TIME)
        if self.evidence.complete or self._place is not None:  # The whole answer has an audit of its own.
            return rules_confidence
        self.report(f"auditing: {self.writer.words(formula)[:60]}")
        audit = FormulaAudit(self.audit, self._claim_of(formula), self.writer.library_names(formula))
        audit.test(self.solved, self._audit_deadline, list(self._rivals_of(formula)))
        self._take_audited()
        if audit.is_contradicted:
            self._contradicted.add(formula)
        fallen = sum(cost <= formula.cost + RIVAL_SLACK for cost in self.refuted_costs)
        if formula.cost > SHORT and fallen > 1 and audit.confirmed < LEAST_CONFIRMED:
            audit.gaps.append(f"The formula is long, and {fallen} rivals fitted every test until more were made.")
        return self.rules_confidence.with_gaps(*audit.gaps)

    def _claim_of(self, formula: Formula) -> FormulaClaim:
        rules = self.cases.rules
        function = function_from(self.writer.python(formula), "formula", "the formula")
        return FormulaClaim(
            replace(rules, scoring=True, ask="score") if self.brute_force.grundy else rules, function, OutputFormat()
        )

    def _rivals_of(self, formula: Formula) -> Iterator[Rival]:
        alike = (one for one in self._rivals if one is not formula and one.cost <= formula.cost + RIVAL_SLACK)
        for other in sorted(alike, key=lambda one: one.cost)[:TESTED_FORMULAS]:
            if not self.wrong(other):
                yield Rival(self.writer.words(other).removesuffix("."), self.writer.function(other))

    def _has_less_than(self, share: float) -> bool:
        return time.monotonic() > self.deadline - share * self.seconds

    def _tested(self, formula: Formula) -> list[int]:
        """The inputs that break the formula: among those solved so far, or else among new and larger ones."""
        wrong, self._passed = self.wrong(formula), 0
        if wrong and wrong[0] >= self._gathered and not self._rounds:  # Too few break it for a fit to learn from.
            self._gather_against(formula)
            return self.wrong(formula)
        if (
            not wrong
            and self.audit.contradictions
            and FormulaAudit(self.audit, self._claim_of(formula)).fails_where_others_did()
        ):
            return []
        rounds = LEAST_ROUNDS + (formula.cost > SHORT) + (formula.cost > 2 * SHORT)
        # One that has only had to pass what broke its rivals is no less likely to be false: each gets new inputs.
        while self._passed < rounds and not wrong and not self._has_less_than(LAST_ROUND):
            self.report(f"testing: {self.writer.words(formula)[:60]}")
            known = len(self.evidence.solved)
            self._gather_against(formula)
            wrong = self.wrong(formula, known)
            if wrong:
                self.refuted_costs.append(formula.cost)
            self._passed += 1
        return wrong

    def _gather_against(self, formula: Formula) -> None:
        """Gathers one round of new evidence, aimed at the formula's rarest branches."""
        answer, branch = self.writer.function(formula), self.writer.branch(formula)

        def rule_and_winner(case: Case) -> Hashable:
            return branch(case), answer(case) if self.kind == "winner" else None

        self._gather(rule_and_winner)

    def _gather(self, group_of: Callable[[Case], Hashable] | None) -> None:
        self._rounds += 1
        evidence, work, seconds = self.evidence, self._work, TEST_ROUND * self.seconds
        in_order = 0.85 if evidence.one_number else 0.5 if evidence.numbers_only else 0.25
        evidence.in_order(12_000 if evidence.numbers_only else 2500, in_order * work, in_order * seconds)
        work_each = int(work / 100 * min(self._rounds, 5))  # Later rounds reach further.
        evidence.at_random(2500, (1 - in_order) * work, (1 - in_order) * seconds, work_each, group_of)
