"""tests: choosing a judge's test cases."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile, zip_longest
from random import Random
from typing import Any, TypeVar

from perfectplay.api.check import SECONDS as CHECK_SECONDS
from perfectplay.api.check import check
from perfectplay.api.describe import GameLike, find_rules
from perfectplay.api.options import Command, Options, OptionsLike, as_options
from perfectplay.cases.growth import enlarged
from perfectplay.cases.source import Cases, size_of
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.comparison import larger_cases
from perfectplay.checking.findings import Solved
from perfectplay.checking.programs import ProgramClaim, complete_layout
from perfectplay.judge.layout import Layout
from perfectplay.judge.package import Package
from perfectplay.judge.words import JudgeWords
from perfectplay.model.budget import SECONDS
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.notation.write import write_case
from perfectplay.solving.advisors import FormulaAdvisor
from perfectplay.solving.answers import has_formula

Item = TypeVar("Item")
LARGE = 100_000
WORK = 50_000
"""The moves that search may spend on one case."""
STAGE_WORK = 1_000_000
"""The same for all the small cases, and for all the random ones."""
CHECKED_CASES = 2000


@dataclass(frozen=True)
class WrittenTests:
    files: dict[str, int]
    """Each .in file, with its number of cases."""
    counts: dict[Answer, int]
    undefeated: tuple[str, ...]
    """The solutions given in the option `against` that pass every test."""


def write_tests(
    game: GameLike, out: str | os.PathLike[str], /, *, options: OptionsLike = None, **given: Any
) -> WrittenTests:
    """Write seeded .in and .ans files under `out`, in the layout of a Kattis problem package."""
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    layout, voice = complete_layout(rules, options, fixed), JudgeWords(options.say, options.prefix)
    package = Package(out, options.force)
    chooser = _Chooser(BruteForce(rules, options), Cases(rules, fixed), options, layout)
    groups = chooser.groups()
    undefeated = []
    for command in [options.against] if isinstance(options.against, str) else options.against:
        program = ProgramClaim(rules, command, options, fixed)
        if defeat := chooser.defeating(command):
            groups.append(("against", defeat))
        elif not any(program.judge(solved) for _, solved in groups):
            undefeated.append(program.subject)
    files = {}
    for kind, solved in groups:
        answers = voice.lines([answer for _, answer in solved])
        files[package.add(kind, layout.write([case for case, _ in solved]), answers)] = len(solved)
    package.write()
    counts = Counter(answer for _, solved in groups for _, answer in solved)
    return WrittenTests(files, dict(sorted(counts.items())), tuple(undefeated))


class _Chooser:
    def __init__(self, truth: BruteForce, cases: Cases, options: Options, layout: Layout) -> None:
        self.truth, self.cases, self.options, self.rules = truth, cases, options, truth.rules
        self.layout = layout
        self.each = 100 if layout.counted else 1
        """Cases in a file."""
        self.rng = Random(options.seed or 0)

    def groups(self) -> list[tuple[str, Sequence[Solved]]]:
        """Each file's kind and cases."""
        ordered, drawn = self._searched()
        edges = ordered[: max(8, self.each)]
        edges += [one for one in _mixed(ordered, 4) if one[1] not in {answer for _, answer in edges}]
        large = self._large(ordered) if "formula" in self.rules.hooks and not self.options.search else []
        samples = _mixed(ordered[len(ordered) // 20 :], 4 if self.each > 1 else 2)
        pool = sorted(drawn, key=lambda one: -size_of(one[0])) + ordered[len(edges) :][::-1]
        balanced = _mixed(pool, max(16, 3 * self.each), edges + large + samples)
        self.rng.shuffle(balanced)
        short = all(isinstance(value, int) for case, _ in large for value in case.values())
        groups = [("sample", samples, self.each), ("edge", edges, self.each), ("balanced", balanced, self.each)]
        groups.append(("large", large, self.each if short else 1))
        return [(kind, solved[at : at + each]) for kind, solved, each in groups for at in range(0, len(solved), each)]

    def defeating(self, command: Command) -> list[Solved]:
        options = replace(self.options, run=command, max_cases=self.options.max_cases or CHECKED_CASES)
        found = check(self.rules, options=options, **self.cases.given).counterexample
        if found and found.states:
            raise RulesError(f"{self.rules.name}: {found.detail}")
        if not found:
            return []
        answers = [self.truth.answer(case, 10**15) for case in found.after] + [found.expected]
        return [(case, a) for case, a in zip((*found.after, found.inputs), answers, strict=True) if a is not None]

    def _searched(self) -> tuple[list[Solved], list[Solved]]:
        ordered: list[Solved] = []
        drawn: list[Solved] = []

        def within_work(items: Iterable[Item]) -> Iterator[Item]:
            last = self.truth.budget.work + STAGE_WORK
            return takewhile(lambda _: self.truth.budget.work < last, items)

        def collect() -> None:
            for _, case in within_work(islice(self.cases.in_order(), 600)):
                if (answer := self.truth.answer(case, WORK)) is not None:
                    self.layout.write([case])  # A layout that cannot hold it is refused now, not after the search.
                    ordered.append((case, answer))
            seen = {tuple(case.values()) for case, _ in ordered}
            larger = larger_cases(self.cases, self.rng, lambda case: self.truth.answer(case, WORK), seen)
            drawn.extend(filter(None, within_work(islice(larger, max(200, 6 * self.each)))))

        if not self.truth.until(time.monotonic() + (self.options.seconds or SECONDS), collect):
            if not ordered:
                raise self.truth.budget.reached("seconds")
            self.options.tell(
                "--seconds or --max-memory cut the search for cases short, so another run may write other files"
            )
        if not ordered:
            raise InputError(f"{self.rules.name} has no valid input that search can finish")
        if not self.rules.expert and (
            "formula" in self.rules.hooks or self.rules.hooks.keys() & {"canonical", "parts"}
        ):
            cases = self.options.max_cases or min(CHECKED_CASES // 4, len(ordered))
            limits = replace(self.options, max_cases=cases, seconds=self.options.seconds or CHECK_SECONDS)
            if found := check(self.rules, options=limits, **self.cases.given).counterexample:
                where = write_case(self.rules, found.inputs)
                raise RulesError(
                    f"{self.rules.name} fails its own check on {where}, so no test was written. Run check."
                )
        return ordered, drawn

    def _large(self, small: Sequence[Solved]) -> list[Solved]:
        """The largest valid cases that turn up, by the formula."""
        size, cases = self.options.size or LARGE, self.cases
        solved = [one for _ in range(12) for one in self._large_pair(cases.large(self.rng, size))]
        if len(solved) < 4 and cases.derived:
            grown = (enlarged(cases, case, size, self.rng) for case, _ in self.rng.choices(small, k=8))
            solved += [one for case in grown for one in self._large_pair(case)]
        solved = list({tuple(case.values()): (case, answer) for case, answer in solved}.values())
        if self.rules.asks_winner and len(answers := {answer for _, answer in solved}) == 1:
            self.options.tell(f"every large case that turned up has the answer {answers.pop()}: add others by hand")
        return _mixed(solved, 4)

    def _large_pair(self, case: Case | None) -> Iterator[Solved]:
        game = case and Game(self.rules, case)
        if not case or not game or not has_formula(game, case, self.options):
            return
        yield case, game.formula(case)
        # Lost positions can be rare, but a winning move leads to one.
        states_are_inputs = "start" not in self.rules.hooks and not self.rules.partisan
        if self.rules.expert and states_are_inputs and (move := FormulaAdvisor(game).best(game.start(case))):
            after = case | dict(zip(self.rules.fields, game.fields(move.state), strict=True)) | self.cases.given
            yield after, game.formula(after)


def _mixed(pool: Iterable[Solved], count: int, others: Sequence[Solved] = ()) -> list[Solved]:
    """The first cases of each answer, so that together with `others` the answers are as even as can be."""
    by_answer: dict[Answer, list[Solved | None]] = {}
    taken = Counter(answer for _, answer in others)
    for one in pool:
        by_answer.setdefault(one[1], [None] * taken[one[1]]).append(one)
    rounds = list(zip_longest(*by_answer.values()))
    if len(by_answer) in (2, 3):  # Stop soon after the rarer of the players' answers runs out.
        rounds = rounds[: max(2, sorted(map(len, by_answer.values()))[-2])]
    return [one for row in rounds for one in row if one][:count]
