"""write_tests: a Kattis problem package."""

import os
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import Command, OptionsLike, as_options, budget_of
from perfectplay.cases.source import Cases
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.large import Oracle
from perfectplay.checking.programs import ProgramClaim
from perfectplay.checking.selection import Selection
from perfectplay.checking.setter import Setter
from perfectplay.checking.stages import Allowance
from perfectplay.judge.package import Package
from perfectplay.judge.words import JudgeWords
from perfectplay.loading.layouts import complete_layout
from perfectplay.model.errors import InputError
from perfectplay.model.findings import WrittenTests

LONGEST = 10**7


def write_tests(
    game: GameLike, out: str | os.PathLike[str], /, *, options: OptionsLike = None, **given: Any
) -> WrittenTests:
    """Write a problem package under `out`: seeded tests, a statement, a validator and the given solutions."""
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    layout, words = complete_layout(rules, options.layout, fixed), JudgeWords.of(rules, options.say, options.prefix)
    if options.size and options.size > LONGEST and any(argument.shape.styles for argument in rules.inputs):
        raise InputError(f"size may be at most {LONGEST:,} where it is a length, not {options.size:,}")
    package = Package(out, options.force, in_groups=rules.format > 1)

    def program(command: Command) -> ProgramClaim:
        return ProgramClaim(rules, command, layout, words, options.timeout)

    brute_force, cases = BruteForce(rules, budget_of(options), compiled=options.compile), Cases(rules, fixed, layout)
    selection = Selection(
        brute_force, cases, layout, Allowance(options.seconds, options.max_cases, options.seed), options.tell
    )
    solution = None if options.solution is None else program(options.solution)
    oracle = Oracle(brute_force, cases, solution, uses_formula=not options.search)
    wrong = [options.against] if isinstance(options.against, str) else options.against
    return Setter(selection, package, words).write(oracle, list(map(program, wrong)), options.size)
