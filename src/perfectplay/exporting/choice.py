"""Trying the ways to a program, cheapest first, until one fits."""

import itertools
import tempfile
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.claim import Solved
from perfectplay.checking.shortcuts import Shortcuts
from perfectplay.emit.compiler import find_compiler, why_no_compiler
from perfectplay.exporting.from_formula import found_program
from perfectplay.exporting.own_formula import own_program
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.program import Program
from perfectplay.exporting.search.plan import Plan, plan_for
from perfectplay.exporting.search.program import search_program, with_sorted_fields
from perfectplay.exporting.stress import Stress
from perfectplay.exporting.trying import Broken, Runnable, Stopwatch, Timing
from perfectplay.ir.types import Untranslatable
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.findings import Export
from perfectplay.model.wording import plural
from perfectplay.notation.write import write_case
from perfectplay.shapes.unknown import cells
from perfectplay.synthesis.formula_search import SHORT, FormulaSearch
from perfectplay.synthesis.guessing import why_none
from perfectplay.synthesis.items import items_in, lengths_of
from perfectplay.synthesis.methods.order import METHODS, QUICK
from perfectplay.synthesis.methods.parts import is_a_sum

LANGUAGES = {"cpp": ".cpp", "python": ".py"}
SHORTCUT_INPUTS = 1000
SORTED_VALUES = 400
"""On inputs with more values than this, no search would fit by sorting its states."""

# Shares of the budget.
FORMULA_SECONDS = 0.4
"""What the rounds of evidence are measured by. Fitting may go on for longer."""
SHORTCUTS = 0.02
STRESS = 0.07
COMPARING = 0.025
TIMING, SEARCH_TIMING = 0.03, 0.1
SORTING = 0.03
LAST_TRIES = 0.12
"""Kept for trying the formula's program."""


class Allowance(NamedTuple):
    began: float
    seconds: float
    time_limit: float
    seed: int


class Tried(NamedTuple):
    program: Program
    timings: dict[str, Timing]
    """For each language in which it is right."""
    compared: int

    def fits(self, language: str) -> bool:
        return language in self.timings and not self.timings[language].why_not


def choose_program(
    problem: Problem, language: str, allowance: Allowance, limits: Budget, compiled: bool | None
) -> Export:
    compiler = find_compiler()
    if language == "cpp" and not compiler:
        raise InputError(f"export compiles and tests its C++, but {why_no_compiler()}. Or use --language python")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="perfectplay-")))
        brute_force = BruteForce(problem.rules, limits, compiled=compiled)
        return _Choice(problem, language, allowance, brute_force, compiler, folder, stack).export()


class _Choice:
    def __init__(
        self,
        problem: Problem,
        language: str,
        allowance: Allowance,
        brute_force: BruteForce,
        compiler: list[str] | None,
        folder: Path,
        stack: ExitStack,
    ) -> None:
        self._problem, self._language, self._allowance, self._brute_force = problem, language, allowance, brute_force
        self._compiler, self._stack = compiler, stack
        self._paths = (folder / f"program{number}" for number in itertools.count(1))
        deadline = allowance.began + (1 - LAST_TRIES) * allowance.seconds
        seconds = self._share(FORMULA_SECONDS)
        self._search = FormulaSearch(problem.cases, brute_force, allowance.seed, seconds, deadline)
        self._remarks: list[str] = []
        """Why each way has failed."""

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
        right = [tried for tried in (found, searched, own) if tried and self._language in tried.timings]
        if not right:
            return Export("none", self._language, reason=" ".join(self._remarks))
        return self._result(next((tried for tried in right if tried.fits(self._language)), right[0]))

    def _share(self, share: float) -> float:
        return share * self._allowance.seconds

    @cached_property
    def _stress(self) -> Stress:
        self._search.report("making the largest inputs")
        return Stress(self._problem, Random(self._allowance.seed), self._share(STRESS))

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
        if doubt := search.objection_to(self._problem.own_answer):
            self._brute_force.limits.tell(f"the formula of {self._problem.rules.name} is not used: {doubt}")
            return None
        known_by = f"the game's own formula, checked against search on {self._extent(0)}"
        return self._tried(own_program(self._problem, hook, known_by))

    def _searched(self) -> Tried | None:
        try:
            plan = plan_for(self._problem.rules, self._brute_force.answers.has_met_a_cycle)
        except Untranslatable as error:
            self._remarks.append(f"Search cannot be exported, as {error}.")
            return None
        tried = self._tried(search_program(self._problem, plan))
        is_too_slow = self._language in tried.timings and not tried.fits(self._language)
        if is_too_slow and (smaller := self._by_items(plan) or self._sorted(plan)):
            again = self._tried(search_program(self._problem, smaller))
            return again if again.fits(self._language) else tried
        return tried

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
        if any(cells(tuple(case.values())) > SORTED_VALUES for case in self._stress.singles):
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
        if unreached := search.evidence.unreached:
            self._remarks.insert(0, f"The rules mention {unreached[0]:,}, and no test of this rule got there: {words}")
            return None
        known_by = f"fitted to {plural(len(search.fitted), 'input')} and tested on {self._extent(len(search.fitted))}"
        return self._tried(found_program(self._problem, formula, words, f"{known_by}; not proved"), fitting_search)

    def _extent(self, fitted: int) -> str:
        evidence = self._search.evidence
        return f"{plural(len(evidence.solved) - fitted, 'other input' if fitted else 'input')}"

    # Trying one.

    def _tried(self, program: Program, rival: Tried | None = None) -> Tried:
        """A program that disagrees with the `rival` at the limits is wrong."""
        if program.why_not:
            self._remarks.append(program.why_not)
        sources = {name: getattr(program, name) for name in LANGUAGES if name != "cpp" or self._compiler}
        runnables = {name: self._runnable(name, source) for name, source in sources.items() if source}
        stress, timings, counts = self._stress, dict[str, Timing](), dict[str, int]()
        for language, runnable in runnables.items():
            self._search.report(f"trying the {program.method} in {language}")
            try:
                counts[language] = runnable.compare(self._solved(), self._share(COMPARING))
                is_hopeless = "cpp" in timings and timings["cpp"].seconds is None
                stopwatch = Stopwatch(runnable, stress, self._allowance.time_limit, program.is_search)
                share = SEARCH_TIMING if program.is_search and language == self._language else TIMING
                timing = timings["cpp"]._replace(outputs={}) if is_hopeless else stopwatch.timing(self._share(share))
                for other in (*timings.values(), *(rival.timings.values() if rival else ())):
                    self._require_agreement(runnable, timing, other)
                timings[language] = timing
            except Broken as error:
                self._remarks.append(f"The {program.method} in {language} was dropped: {error}.")
                if isinstance(error, _Disagreement):
                    return Tried(program, {}, 0)
        return Tried(program, timings, counts.get(self._language, 0))

    def _runnable(self, language: str, source: str) -> Runnable:
        path = next(self._paths).with_suffix(LANGUAGES[language])
        runnable = Runnable(self._problem, source, path, self._compiler if language == "cpp" else None)
        self._stack.callback(runnable.stop)
        return runnable

    def _solved(self) -> list[Solved]:
        """In an order in which any first part is a fair sample, and begins with the smallest."""
        solved = self._search.solved
        return solved[:3] + Random(self._allowance.seed).sample(solved[3:], len(solved[3:]))

    def _require_agreement(self, runnable: Runnable, timing: Timing, other: Timing) -> None:
        for text, output in other.outputs.items():
            if text in timing.outputs and timing.outputs[text].split() != output.split():
                raise _Disagreement("two programs disagree on one of the largest inputs")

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
            cpp_fits=tried.fits("cpp"),
            python_fits=tried.fits("python"),
            cpp_seconds=timings["cpp"].seconds if "cpp" in timings else None,
            python_seconds=timings["python"].seconds if "python" in timings else None,
        )


class _Disagreement(Broken):
    """Either program may be the wrong one."""
