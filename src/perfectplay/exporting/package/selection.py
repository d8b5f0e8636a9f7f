"""Choosing a judge's test cases."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import islice, takewhile, zip_longest
from random import Random
from typing import NamedTuple, TypeVar

from perfectplay.exporting.package.large_tests import (
    LARGE_CASES,
    Oracle,
    at_the_corners,
    at_the_limits,
    most_cases,
    near_a_size,
)
from perfectplay.exporting.package.package_format import KINDS
from perfectplay.formats.display import write_case
from perfectplay.formats.output_format import OutputFormat
from perfectplay.formats.writer import in_files, write_cases
from perfectplay.model.budget import SECONDS
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.findings import Check
from perfectplay.model.layout import Layout
from perfectplay.model.limits import CASES
from perfectplay.model.move import Answer
from perfectplay.testing.boundary_search import BoundarySearch
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.formulas import FormulaClaim
from perfectplay.testing.generators.boundaries import Boundaries
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.largest import LargestCases
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.objectives import random_cases
from perfectplay.testing.programs import ProgramClaim
from perfectplay.testing.stages import SECONDS as CHECK_SECONDS
from perfectplay.testing.stages import CheckSettings, check_claim

Item = TypeVar("Item")
LARGE = 100_000
LARGE_SECONDS = 180
WORK = 50_000
"""The moves that search may spend on one case."""
STAGE_WORK = 1_000_000
"""The moves that search may spend on all the small cases, and again on all the random ones."""
CASES_IN_A_FILE = 100
"""The number of cases in a file, where the layout has many."""
MOST_FILES = 16
"""The most files of one kind, where the cases of a file share values."""
SMALL_CASES, AIMED_CASES, RANDOM_CASES = 600, 600, 600
"""How many cases of each kind are solved for the tests to be chosen from."""
LEAST_EDGES, LEAST_BALANCED = 8, 16
CHECKED_CASES = 2000
"""How many cases each given solution is tried on."""
OWN_CHECKED_CASES = 500
"""How many cases the rules file's own formula and shortcuts are tried on."""


class Group(NamedTuple):
    kind: str
    solved: Sequence[Solved]


class Selection:
    def __init__(
        self,
        brute_force: BruteForce,
        cases: Cases,
        layout: Layout,
        settings: CheckSettings,
        tell: Callable[[str], None],
    ) -> None:
        self.brute_force, self.cases, self.layout = brute_force, cases, layout
        self.rules, self.settings, self.tell = cases.rules, settings, tell
        self.rng = Random(settings.seed or 0)
        self.sampler = Sampler(cases, self.rng)

    def groups(self, oracle: Oracle, size: int | None) -> list[Group]:
        """Chooses the cases of each file. `size` is that of the large cases, as far as no limit sets it."""
        each = CASES_IN_A_FILE if self.layout.has_many_cases else 1
        if self.layout.has_many_cases and CASES in self.rules.limits.subjects:
            each = min(each, max(LEAST_BALANCED, self.rules.limits.cases.high))
        ordered, aimed, drawn = self._searched()
        self._require_own_check(len(ordered))
        edges = ordered[: max(LEAST_EDGES, each)]
        answers_at_edges = {answer for _, answer in edges}
        edges += [(case, answer) for case, answer in _mixed(ordered, 4) if answer not in answers_at_edges]
        at_constants = _mixed(reversed(aimed), max(LEAST_EDGES, each // 2))
        large_groups = self._large(oracle, ordered, drawn, size or LARGE)
        large = [one for group in large_groups if group.kind != "many" for one in group.solved]
        samples = _mixed(ordered[len(ordered) // 20 :], 4 if each > 1 else 2)  # Small, but not trivial.
        largest_first = sorted(drawn, key=lambda one: -self.rules.size_of(one[0])) + ordered[len(edges) :][::-1]
        balanced = _mixed(largest_first, max(LEAST_BALANCED, 3 * each), edges + at_constants + large + samples)
        self.rng.shuffle(balanced)
        return [
            *self._in_files("sample", samples, each),
            *self._in_files("edge", edges + at_constants, each),
            *self._in_files("balanced", balanced, each),
            *large_groups,
        ]

    def check(self, program: ProgramClaim) -> Check:
        settings = self.settings._replace(max_cases=self.settings.max_cases or CHECKED_CASES)
        # A table of its own: what this solves must not change which cases finish later.
        brute_force = BruteForce(self.rules, self.brute_force.command_budget, compiled=self.brute_force.compiled)
        result = check_claim(brute_force, program, self.cases, settings)
        if result.counterexample and result.counterexample.states:
            raise RulesError(f"{self.rules.name}: {result.counterexample.detail}")
        return result

    def defeating(self, program: ProgramClaim) -> list[Solved]:
        """The cases of a file that the program fails; none if no such input was found."""
        found = self.check(program).counterexample
        if not found:
            return []
        before = [(case, answer) for case in found.after if (answer := self.brute_force.answer(case)) is not None]
        return [*before, (found.inputs, found.expected)]

    def _large(self, oracle: Oracle, ordered: Sequence[Solved], drawn: Sequence[Solved], size: int) -> list[Group]:
        are_short = not any(argument.shape.depth for argument in self.cases.free)
        is_near_a_size = self.cases.hook or not self.rules.limits.apply
        each = CASES_IN_A_FILE if self.layout.has_many_cases and are_short else 1
        kinds: dict[str, list[Solved]] = {}

        largest = None if is_near_a_size else LargestCases(self.cases, self.rng, size)

        def collect() -> None:
            if largest is None:
                kinds["large"] = near_a_size(oracle, self.sampler, ordered, size) if oracle.is_fast else []
                return
            kinds["large"] = at_the_limits(oracle, largest, is_extreme=False)
            if self.layout.has_many_cases and self.rules.limits.cases.high > 1:
                kinds["many"] = most_cases(oracle, largest, _mixed([*drawn, *ordered], len(ordered) + len(drawn)))
            kinds["extreme"] = at_the_limits(oracle, largest, is_extreme=True)
            kinds["corners"] = at_the_corners(oracle, largest, are_short)

        if not self.brute_force.until(time.monotonic() + (self.settings.seconds or LARGE_SECONDS), collect):
            self.tell("--seconds or --max-memory cut the making of large cases short")
        many, corners = kinds.pop("many", []), kinds.pop("corners", [])
        answers = {answer for solved in kinds.values() for _, answer in solved}
        if self.rules.asks_winner and len(answers) == 1:
            self.tell(f"every large case that turned up has the answer {answers.pop()}: add others by hand")
        elif self.rules.limits.apply and not answers:
            why = "none turned up" if oracle.is_fast else "they are beyond search: give --solution, or write a formula"
            unmet = f" that meets {largest.unmet}" if largest and largest.unmet and oracle.is_fast else ""
            self.tell(f"no test has a case at the limits, as {why}{unmet}")
        groups = [
            one for kind, solved in kinds.items() for one in self._in_files(kind, _mixed(solved, LARGE_CASES), each)
        ]
        groups += self._in_files("extreme", corners, each)
        return sorted([*groups, *([Group("many", many)] if many else [])], key=lambda group: KINDS.index(group.kind))

    def _in_files(self, kind: str, solved: Sequence[Solved], each: int) -> Iterator[Group]:
        files = list(in_files(self.layout, [case for case, _ in solved], self.rules.limits, each))
        if self.layout.shared:  # Each choice of the shared values takes a file, and most would hold one case.
            files = sorted(nlargest(2 if kind == "sample" else MOST_FILES, files, key=len))
        return (Group(kind, [solved[at] for at in file]) for file in files)

    def _searched(self) -> tuple[list[Solved], list[Solved], list[Solved]]:
        """The smallest cases, those beside the constants of the rules, and random ones."""
        ordered: list[Solved] = []
        aimed: list[Solved] = []
        drawn: list[Solved] = []
        budget = self.brute_force.budget

        def within_work(items: Iterable[Item]) -> Iterator[Item]:
            last = budget.work + STAGE_WORK
            return takewhile(lambda _: budget.work < last, items)

        def collect() -> None:
            for _, case in within_work(islice(self.cases.in_order(), SMALL_CASES)):
                if (answer := self.brute_force.answer(case, WORK)) is not None:
                    # A layout that cannot hold the case is refused now, not at the end.
                    write_cases(self.layout, [case], self.rules.limits)
                    ordered.append((case, answer))
            seen = {identity(case) for case, _ in ordered}
            boundary_search = BoundarySearch(Boundaries(self.cases), budget, self.brute_force.answer, STAGE_WORK)
            beside_constants = islice(boundary_search.beside_constants(seen), AIMED_CASES)
            aimed.extend(filter(None, within_work(beside_constants)))
            larger = random_cases(self.sampler, self.brute_force, WORK, seen)
            drawn.extend(filter(None, within_work(islice(larger, RANDOM_CASES))))

        if not self.brute_force.until(time.monotonic() + (self.settings.seconds or SECONDS), collect):
            if not ordered:
                raise budget.reached("seconds")
            self.tell("--seconds or --max-memory cut the search for cases short, so another run may write other files")
        if not ordered:
            raise InputError(f"{self.rules.name} has no valid input that search can finish")
        return ordered, aimed, drawn

    def _require_own_check(self, small_cases: int) -> None:
        rules = self.rules
        if rules.expert or not rules.hooks.keys() & {"formula", "canonical", "parts"}:
            return
        settings = self.settings._replace(
            seconds=self.settings.seconds or CHECK_SECONDS,
            max_cases=self.settings.max_cases or min(OWN_CHECKED_CASES, small_cases),
        )
        claim = FormulaClaim(rules, None, OutputFormat()) if "formula" in rules.hooks else None
        # A table of its own: how far the clock lets this get must not change which cases finish later.
        brute_force = BruteForce(rules, self.brute_force.command_budget, compiled=self.brute_force.compiled)
        if found := check_claim(brute_force, claim, self.cases, settings).counterexample:
            where = write_case(rules, found.inputs)
            raise RulesError(f"{rules.name} fails its own check on {where}, so no test was written. Run check.")


def _mixed(pool: Iterable[Solved], count: int, others: Sequence[Solved] = ()) -> list[Solved]:
    """The first cases of each answer, so that together with `others` the answers are as even as can be."""
    taken = Counter(answer for _, answer in others)
    by_answer: dict[Answer, list[Solved | None]] = {}  # Each queue starts with a blank for those already taken.
    for case, answer in pool:
        by_answer.setdefault(answer, [None] * taken[answer]).append((case, answer))
    rounds = list(zip_longest(*by_answer.values()))
    if len(by_answer) in (2, 3):  # Stop soon after the rarer of the players' answers runs out.
        second_longest = sorted(map(len, by_answer.values()))[-2]
        rounds = rounds[: max(2, second_longest)]
    return [one for row in rounds for one in row if one][:count]
