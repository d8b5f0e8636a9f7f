"""write_tests: a judge's test files."""

import os
from collections import Counter
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import OptionsLike, as_options, budget_of
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.programs import ProgramClaim
from perfectplay.checking.selection import LARGE, Group, Selection
from perfectplay.checking.stages import Allowance
from perfectplay.judge.package import Package
from perfectplay.judge.words import JudgeWords
from perfectplay.judge.writer import write_cases
from perfectplay.loading.layouts import complete_layout
from perfectplay.model.errors import InputError
from perfectplay.model.findings import WrittenTests

LONGEST = 10**7


def write_tests(
    game: GameLike, out: str | os.PathLike[str], /, *, options: OptionsLike = None, **given: Any
) -> WrittenTests:
    """Write seeded .in and .ans files under `out`, in the layout of a Kattis problem package."""
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    layout, words = complete_layout(rules, options.layout, fixed), JudgeWords(options.say, options.prefix)
    if options.size and options.size > LONGEST and any(argument.shape.styles for argument in rules.inputs):
        raise InputError(f"size may be at most {LONGEST:,} where it is a length, not {options.size:,}")
    package = Package(out, options.force)
    brute_force = BruteForce(rules, budget_of(options), compiled=options.compile)
    allowance = Allowance(options.seconds, options.max_cases, options.seed)
    selection = Selection(brute_force, Cases(rules, fixed, layout), layout, allowance, options.tell)
    groups = selection.groups(large_size=None if options.search else options.size or LARGE)
    undefeated = []
    for command in [options.against] if isinstance(options.against, str) else options.against:
        program = ProgramClaim(rules, command, layout, words, options.timeout)
        if defeat := selection.defeating(program):
            groups.append(Group("against", defeat))
        elif not any(program.judge(group.solved) for group in groups):
            undefeated.append(program.subject)
    files = {}
    for kind, solved in groups:
        cases, answers = zip(*solved, strict=True)
        files[package.add(kind, write_cases(layout, cases), words.lines(answers))] = len(solved)
    package.write()
    counts = Counter(answer for group in groups for _, answer in group.solved)
    return WrittenTests(files, dict(sorted(counts.items())), tuple(undefeated))
