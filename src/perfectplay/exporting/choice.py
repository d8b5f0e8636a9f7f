"""Trying the ways to a program, cheapest first, until one fits."""

import time
from collections.abc import Iterator
from dataclasses import replace

from perfectplay.exporting.from_formula import found_program
from perfectplay.exporting.from_search import programs_for, search_programs, with_sorted_fields
from perfectplay.exporting.own_formula import own_program
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.report import report_on
from perfectplay.exporting.submission import Submission
from perfectplay.exporting.tester import ExportSettings, ProgramTester, TestedProgram
from perfectplay.formats.display import write_case
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.budget import Budget
from perfectplay.model.confidence import PROVED, UNPROVED
from perfectplay.model.findings import Export
from perfectplay.model.move import answer_text
from perfectplay.model.rules import SHORTCUTS
from perfectplay.model.wording import plural
from perfectplay.proving.short import period_of_a_part, prover_for_guesses, short_proof
from perfectplay.search.programs.plan import Plan
from perfectplay.shapes.unknown import cells
from perfectplay.synthesis.formula_search import SHORT, FormulaSearch
from perfectplay.synthesis.guessing import gaps_of, why_none
from perfectplay.synthesis.hints import read_hints
from perfectplay.synthesis.insight import insight_into
from perfectplay.synthesis.methods.order import METHODS, QUICK
from perfectplay.synthesis.methods.parts import SUM_OF_PARTS
from perfectplay.synthesis.within_answer import WithinAnswer, formula_within_answer
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.coverage import Coverage
from perfectplay.testing.formulas import FormulaClaim
from perfectplay.testing.gaps.audit import require_true_shortcuts
from perfectplay.testing.shortcuts import Shortcuts

SHORTCUT_INPUTS = 1000
SORTED_VALUES = 400
"""The most values in an input for which sorting the states could make a search fit."""

FORMULA_SECONDS = 0.4
"""The share of the time limit that the rounds of evidence are measured by. Fitting may take longer."""
FIRST_SHORTCUTS = 0.02
SORTING = 0.03
LAST_TRIES = 0.12
"""The share of the time limit that is kept for testing the formula's program."""


def choose_program(problem: Problem, settings: ExportSettings, budget: Budget, compiled: bool | None) -> Export:
    brute_force = BruteForce(problem.rules, budget, compiled=compiled, coverage=Coverage(problem.rules))
    deadline = settings.began + (1 - LAST_TRIES) * settings.seconds
    hints = budget.run(lambda: read_hints(settings.hints, problem.cases))
    seconds = FORMULA_SECONDS * settings.seconds
    search = FormulaSearch(problem.cases, brute_force, settings.seed, seconds, deadline, hints)
    search.prover = prover_for_guesses(problem.cases, budget, False, settings.seconds, deadline)
    remarks: list[str] = []
    with ProgramTester(problem, search, settings, remarks.append) as tester:
        result = _ProgramChoice(problem, settings.seconds, search, tester, remarks).export()
    return replace(result, **insight_into(search)._asdict()) if result.verdict in ("partial", "none") else result


class _ProgramChoice:
    """The choice among the ways to a program. `remarks` collects why each has failed."""

    def __init__(
        self, problem: Problem, seconds: float, search: FormulaSearch, tester: ProgramTester, remarks: list[str]
    ) -> None:
        self._problem, self._language, self._seconds = problem, tester.language, seconds
        self._search, self._brute_force, self._tester, self._remarks = search, search.brute_force, tester, remarks

    def export(self) -> Export:
        search, language = self._search, self._language
        self._require_true_shortcuts()
        search.gather()
        if not search.solved:
            return Export("none", self._problem.language, reason=why_none(search))
        if self._problem.function and all(type(answer) is int for _, answer in search.solved):
            self._problem = replace(self._problem, has_whole_answers=True)
        search.audit_rules()
        own = self._own_formula()
        if own and self._fits(own):
            return self._result(own)
        searched = self._searched()
        found = self._found(searched if searched and self._fits(searched) else None)
        right = [tested for tested in (found, own, searched) if tested and language in tested.timings]
        if not right:
            reason = " ".join(dict.fromkeys(self._remarks))
            return Export("none", self._problem.language, reason=reason, gaps=gaps_of(search))
        chosen = max(right, key=lambda tested: (self._fits(tested), tested.fits(language)))
        if own and chosen is not own and own.program.confidence.gaps:
            self._tell(f"is not used, as its tests have a gap. {own.program.confidence.gaps[0]}")
        return self._result(chosen)

    def _share(self, share: float) -> float:
        return share * self._seconds

    def _fits(self, tested: TestedProgram) -> bool:
        return tested.fits(self._language) and not tested.program.confidence.gaps

    def _tell(self, of_the_formula: str) -> None:
        self._brute_force.budget.tell(f"the formula of {self._problem.rules.name} {of_the_formula}")

    def _require_true_shortcuts(self) -> None:
        """Tests the rules' shortcuts first, since every later answer leans on them."""
        rules, deadline = self._problem.rules, time.monotonic() + self._share(FIRST_SHORTCUTS)
        shortcuts = Shortcuts(rules, self._brute_force.budget)
        require_true_shortcuts(rules, shortcuts.test_in_order(self._problem.cases, deadline, SHORTCUT_INPUTS))

    # The ways.

    def _own_formula(self) -> TestedProgram | None:
        hook, search, rules = self._problem.formula, self._search, self._problem.rules
        if hook is None:
            return None
        with_formula = replace(rules, hooks={**rules.hooks, "formula": hook})
        proof = short_proof(with_formula, None, self._problem.cases, self._brute_force.budget, self._seconds)
        if proof:
            known_by = f"the game's own formula, proved for {proof.scope}"
            return self._test_own(own_program(self._problem, hook, known_by)._replace(confidence=PROVED))
        if found := proof.counterexample:
            search.evidence.add_aimed(found.inputs, found.expected)
        claim = FormulaClaim(with_formula, None, OutputFormat())
        audit = search.audit_own(claim)
        if failure := claim.first_failure(sorted(search.solved, key=lambda one: rules.size_of(one[0]))):
            wrong = failure.counterexample
            did = wrong.detail or f"it gives {answer_text(wrong.got or 0)}"
            self._tell(
                f"is not used: on {write_case(rules, wrong.inputs)} {did}, and the rules {answer_text(wrong.expected)}"
            )
            return None
        if audit.is_contradicted:
            self._tell(f"is not used. {audit.gaps[0]}")
            return None
        confidence = search.rules_confidence.with_gaps(*audit.gaps)
        known_by = f"the game's own formula, checked against search on {self._extent(0)}{self._trusted}"
        return self._test_own(own_program(self._problem, hook, known_by)._replace(confidence=confidence))

    def _test_own(self, program: Submission) -> TestedProgram:
        tested = self._tester.test(program)
        if not tested.fits(self._language):
            timing = tested.timings.get(self._language)
            why = timing.why_not if timing else " ".join(self._remarks)
            self._tell(f"does not fit: {why}")
        return tested

    def _searched(self) -> TestedProgram | None:
        """Tests search programs until one is quick enough. If none is, it returns the first."""
        first = None
        for program in self._searches():
            if self._tester.has_too_many_steps(program):
                self._remarks.append(f"A full table has about {program.steps:.0e} states times moves at the limits.")
                continue
            tested = self._tester.test(program)
            if endless := self._search.audit.endless:
                why_not = f"it may never finish {write_case(self._problem.rules, endless)}"
                tested.timings.update({name: one._replace(why_not=why_not) for name, one in tested.timings.items()})
            if timing := tested.timings.get(self._language):
                if timing.seconds is not None and not timing.is_too_slow:
                    return tested
                first = first or tested
        return first

    def _searches(self) -> Iterator[Submission]:
        """Yields ever smaller searches. If the tests have gaps, they are of the plain rules, without any shortcut."""
        problem, has_gaps = self._problem, bool(self._search.rules_confidence.gaps)
        if has_gaps:
            problem = replace(problem, rules=problem.rules.without(*SHORTCUTS))
        has_cycles = self._brute_force.answers.has_met_a_cycle
        yield from search_programs(problem, has_cycles)
        if has_gaps:
            return
        if not has_cycles and (split := self._search.with_hidden_parts):
            yield from programs_for(replace(problem, rules=split), Plan(has_hidden_parts=True))
        elif plan := self._sorted(Plan(has_cycles)):
            yield from programs_for(problem, plan)

    def _sorted(self, plan: Plan) -> Plan | None:
        if any(cells(tuple(case.values())) > SORTED_VALUES for case in self._tester.stress.singles):
            return None
        example = self._search.solved[-1][0]
        return with_sorted_fields(self._problem, plan, example, self._brute_force.budget, self._share(SORTING))

    def _found(self, fitting_search: TestedProgram | None) -> TestedProgram | None:
        """Finds and tests a formula. Beside a search that fits, it must be short and agree with that at the limits."""
        search = self._search
        if any(not argument.shape.grammar_type for argument in self._problem.arguments):
            self._remarks.append("No formula is sought over inputs of this shape.")
            return None
        if search.kind == "other" and not fitting_search and (within := formula_within_answer(search)):
            return self._test_within_answer(within)
        search.longest = SHORT if fitting_search else search.longest
        formula = search.vouched_for(QUICK if fitting_search else METHODS)
        if formula is None:
            hint = " If you trust it, add it as `formula`." if search.unrefuted_doubt() else ""
            self._remarks.insert(0, why_none(search) + hint)
            return None
        confidence = search.confidence(formula)
        if confidence is PROVED:
            known_by = f"proved for {search.proofs[formula].scope}"
        else:
            tested = f"fitted to {plural(len(search.fitted), 'input')} and tested on {self._extent(len(search.fitted))}"
            known_by = f"{tested}{self._trusted}; {UNPROVED[confidence.level]}"
        if formula.method == SUM_OF_PARTS and (period := period_of_a_part(search.cases, self._brute_force.budget)):
            known_by += f"; {period}"
        program = found_program(self._problem, formula, search.writer.words(formula), known_by)
        return self._tester.test(program._replace(confidence=confidence), fitting_search)

    def _test_within_answer(self, within: WithinAnswer) -> TestedProgram | None:
        if within.confidence.gaps:
            self._remarks.insert(0, f"This rule fits every test, but the tests have gaps: {within.words}")
            return None
        tested = f"fitted to {plural(within.fitted, 'game')} and tested on {self._extent(0)}"
        program = own_program(
            self._problem, within.hook, f"{tested}{self._trusted}; {UNPROVED[within.confidence.level]}"
        )
        return self._tester.test(
            program._replace(method=within.method, words=within.words, confidence=within.confidence)
        )

    @property
    def _trusted(self) -> str:
        names = self._search.audit.shortcuts.names
        return f", by search with {' and '.join(names)}, which is tested too" if names else ""

    def _extent(self, fitted: int) -> str:
        evidence = self._search.evidence
        return f"{plural(len(evidence.solved) - fitted, 'other input' if fitted else 'input')}"

    def _result(self, tested: TestedProgram) -> Export:
        return report_on(tested, self._problem, self._language, self._remarks, lambda: gaps_of(self._search))
