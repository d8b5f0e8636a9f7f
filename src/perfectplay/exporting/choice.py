"""Trying the ways to a program, cheapest first, until one fits."""

import time
from dataclasses import replace

from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.shortcuts import Shortcuts
from perfectplay.emit.compiler import find_compiler, why_no_compiler
from perfectplay.exporting.bench import Allowance, Bench, Tried
from perfectplay.exporting.far_branches import far_branch
from perfectplay.exporting.from_formula import found_program
from perfectplay.exporting.own_formula import own_program
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.program import Program
from perfectplay.exporting.search.plan import Plan, plan_for
from perfectplay.exporting.search.program import search_program, with_sorted_fields
from perfectplay.ir.types import Untranslatable
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.findings import Export
from perfectplay.model.wording import plural
from perfectplay.notation.write import write_case
from perfectplay.proving.short import prover_for_guesses, short_proof
from perfectplay.shapes.unknown import cells
from perfectplay.synthesis.formula_search import SHORT, FormulaSearch
from perfectplay.synthesis.guessing import why_none
from perfectplay.synthesis.items import items_in, lengths_of
from perfectplay.synthesis.methods.order import METHODS, QUICK
from perfectplay.synthesis.methods.parts import is_a_sum

SHORTCUT_INPUTS = 1000
SORTED_VALUES = 400
"""On inputs with more values than this, no search would fit by sorting its states."""

# Shares of the budget.
FORMULA_SECONDS = 0.4
"""What the rounds of evidence are measured by. Fitting may go on for longer."""
SHORTCUTS = 0.02
TRACING = 0.02
SORTING = 0.03
LAST_TRIES = 0.12
"""Kept for trying the formula's program."""


def choose_program(
    problem: Problem, language: str, allowance: Allowance, limits: Budget, compiled: bool | None
) -> Export:
    compiler = find_compiler()
    if language == "cpp" and not compiler:
        raise InputError(f"export compiles and tests its C++, but {why_no_compiler()}. Or use --language python")
    brute_force = BruteForce(problem.rules, limits, compiled=compiled)
    deadline = allowance.began + (1 - LAST_TRIES) * allowance.seconds
    search = FormulaSearch(problem.cases, brute_force, allowance.seed, FORMULA_SECONDS * allowance.seconds, deadline)
    search.prover = prover_for_guesses(problem.cases, limits, False, allowance.seconds, deadline)
    remarks: list[str] = []
    with Bench(problem, search, language, allowance, compiler, remarks.append) as bench:
        return _Choice(problem, language, allowance.seconds, search, bench, remarks).export()


class _Choice:
    """`remarks` say why each way has failed."""

    def __init__(
        self, problem: Problem, language: str, seconds: float, search: FormulaSearch, bench: Bench, remarks: list[str]
    ) -> None:
        self._problem, self._language, self._seconds = problem, language, seconds
        self._search, self._brute_force, self._bench, self._remarks = search, search.brute_force, bench, remarks

    def export(self) -> Export:
        self._require_true_shortcuts()
        self._search.gather()
        if not self._search.solved:
            return Export("none", self._language, reason=why_none(self._search))
        own = self._own_formula()
        if own and own.fits(self._language):
            return self._result(own)
        searched = self._searched()
        found = self._found(searched if searched and searched.fits(self._language) else None)
        right = [tried for tried in (found, own, searched) if tried and self._language in tried.timings]
        if not right:
            return Export("none", self._language, reason=" ".join(self._remarks))
        return self._result(next((tried for tried in right if tried.fits(self._language)), right[0]))

    def _share(self, share: float) -> float:
        return share * self._seconds

    def _doubt(self) -> str | None:
        """Why what holds on the solved inputs may fail at the limits, if there is such a reason."""
        if unreached := self._search.evidence.unreached:
            return f"the rules mention {unreached[0]:,}, and no test got there"
        solved = [case for case, _ in self._bench.solved]
        place = far_branch(self._problem.rules, solved, self._bench.stress.singles, self._share(TRACING))
        return place and f"a part of {place}, ran in no test"

    def _require_true_shortcuts(self) -> None:
        """Every answer from here on leans on them."""
        rules, deadline = self._problem.rules, time.monotonic() + self._share(SHORTCUTS)
        shortcuts = Shortcuts(rules, self._brute_force.limits)
        if fault := shortcuts.test_in_order(self._problem.cases, deadline, SHORTCUT_INPUTS):
            case = write_case(rules, fault.inputs)
            raise RulesError(f"{rules.hooks[fault.kind].place}: {fault.kind} is false on {case}: {fault.detail}")

    # The ways.

    def _own_formula(self) -> Tried | None:
        hook, search = self._problem.formula, self._search
        if hook is None:
            return None
        rules = self._problem.rules
        with_formula = replace(rules, hooks={**rules.hooks, "formula": hook})
        proof = short_proof(with_formula, None, self._problem.cases, self._brute_force.limits, self._seconds)
        if proof:
            known_by = f"the game's own formula, proved for {proof.scope}"
            return self._own_tried(own_program(self._problem, hook, known_by)._replace(is_proved=True))
        if found := proof.counterexample:
            search.evidence.add_proved(found.inputs, found.expected)
        if doubt := search.objection_to(self._problem.own_answer):
            self._brute_force.limits.tell(f"the formula of {self._problem.rules.name} is not used: {doubt}")
            return None
        known_by = f"the game's own formula, checked against search on {self._extent(0)}"
        if doubt := self._doubt():
            self._brute_force.limits.tell(f"the formula of {self._problem.rules.name} is taken on trust: {doubt}")
            known_by += f", and taken on trust beyond: {doubt}"
        return self._own_tried(own_program(self._problem, hook, known_by))

    def _own_tried(self, program: Program) -> Tried:
        tried = self._bench.tried(program)
        if not tried.fits(self._language):
            timing = tried.timings.get(self._language)
            why = timing.why_not if timing else " ".join(self._remarks)
            self._brute_force.limits.tell(f"the formula of {self._problem.rules.name} does not fit: {why}")
        return tried

    def _searched(self) -> Tried | None:
        try:
            plan = plan_for(self._problem.rules, self._brute_force.answers.has_met_a_cycle)
        except Untranslatable as error:
            self._remarks.append(f"Search cannot be exported, as {error}.")
            return None
        tried = self._bench.tried(search_program(self._problem, plan))
        is_too_slow = self._language in tried.timings and not tried.fits(self._language)
        if is_too_slow and (smaller := self._smaller_search(plan)) and not self._doubt():
            again = self._bench.tried(smaller)
            return again if again.fits(self._language) else tried
        return tried

    def _smaller_search(self, plan: Plan) -> Program | None:
        if plan.kind == "winner" and (split := self._search.with_hidden_parts):
            return search_program(replace(self._problem, rules=split), Plan("grundy", has_hidden_parts=True))
        smaller = self._by_items(plan) or self._sorted(plan)
        return smaller and search_program(self._problem, smaller)

    def _by_items(self, plan: Plan) -> Plan | None:
        """For a game that turns out to be a sum of its items, though the rules do not say so."""
        search, rules = self._search, self._problem.rules
        if plan.kind != "winner" or rules.no_grundy or not rules.asks_value:
            return None
        for items in items_in(search.cases, search.samples[0]):
            lengths = lengths_of(items.sources, search.cases) & rules.arguments.keys()
            if {*items.sources, *lengths} <= {one.name for one in rules.inputs} and is_a_sum(search, items):
                return Plan("grundy", items=items.sources, lengths=tuple(lengths))
        return None

    def _sorted(self, plan: Plan) -> Plan | None:
        if any(cells(tuple(case.values())) > SORTED_VALUES for case in self._bench.stress.singles):
            return None
        example = self._search.solved[-1][0]
        return with_sorted_fields(self._problem, plan, example, self._brute_force.limits, self._share(SORTING))

    def _found(self, fitting_search: Tried | None) -> Tried | None:
        """Where search fits, only a short formula is worth the doubt, and only if they agree at the limits."""
        search = self._search
        if any(not argument.shape.grammar_type for argument in self._problem.arguments):
            self._remarks.append("No formula is sought over inputs of this shape.")
            return None
        search.longest = SHORT if fitting_search else search.longest
        formula = search.first_of(QUICK if fitting_search else METHODS)
        if formula is None:
            unconfirmed = search.unconfirmed and not search.wrong(search.unconfirmed) and search.unconfirmed
            hint = (
                f" It is: {search.writer.words(unconfirmed)} If you trust it, add it as `formula`."
                if unconfirmed
                else ""
            )
            self._remarks.insert(0, why_none(search) + hint)
            return None
        words = search.writer.words(formula)
        if search.is_proved(formula):
            program = found_program(self._problem, formula, words, f"proved for {search.proofs[formula].scope}")
            return self._bench.tried(program._replace(is_proved=True), fitting_search)
        if doubt := "a proof refutes it" if search.wrong(formula) else self._doubt():
            self._remarks.insert(0, f"This rule is in doubt, as {doubt}: {words}")
            return None
        known_by = f"fitted to {plural(len(search.fitted), 'input')} and tested on {self._extent(len(search.fitted))}"
        return self._bench.tried(
            found_program(self._problem, formula, words, f"{known_by}; not proved"), fitting_search
        )

    def _extent(self, fitted: int) -> str:
        evidence = self._search.evidence
        return f"{plural(len(evidence.solved) - fitted, 'other input' if fitted else 'input')}"

    def _result(self, tried: Tried) -> Export:
        program, timings, language = tried.program, tried.timings, self._language
        compared = f"the program was run on {plural(tried.compared, 'input')} with known answers"
        program = program._replace(known_by=f"{program.known_by}; {compared}")
        sources = {}
        for name, timing in timings.items():
            warning = (
                timing.why_not and f"Right where it finishes, but not expected to pass at the limits: {timing.why_not}."
            )
            sources[name] = program.headed(name, self._problem.rules.name, warning)
        why_not = timings[language].why_not
        return Export(
            "partial" if why_not else "fits",
            language,
            program.method,
            sources.get("cpp"),
            sources.get("python"),
            program.known_by,
            program.words,
            reason=why_not and " ".join([f"{why_not[0].upper()}{why_not[1:]}.", *self._remarks]),
            proved=program.is_proved,
            cpp_fits=tried.fits("cpp"),
            python_fits=tried.fits("python"),
            cpp_seconds=timings["cpp"].seconds if "cpp" in timings else None,
            python_seconds=timings["python"].seconds if "python" in timings else None,
        )
