"""The function `write_tests`, which writes a problem package."""

import os
from pathlib import Path
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import Command, Options, OptionsLike, as_options, budget_of
from perfectplay.exporting.package.folder import Package
from perfectplay.exporting.package.kattis import Kattis, Legacy
from perfectplay.exporting.package.large_tests import Oracle
from perfectplay.exporting.package.package_format import PackageFormat
from perfectplay.exporting.package.selection import Selection
from perfectplay.exporting.package.setter import ProblemSetter
from perfectplay.formats.layouts import complete_layout
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.errors import InputError
from perfectplay.model.findings import WrittenTests
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.programs import ProgramClaim
from perfectplay.testing.stages import CheckSettings

LONGEST = 10**7


def write_tests(
    game: GameLike, out: str | os.PathLike[str], /, *, options: OptionsLike = None, **given: Any
) -> WrittenTests:
    """Write a problem package under `out`: seeded tests, a statement, a validator and the given solutions."""
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    layout = complete_layout(rules, options.layout, fixed)
    output_format = OutputFormat.of(rules, options.say, options.prefix)
    if options.size and options.size > LONGEST and any(argument.shape.depth for argument in rules.inputs):
        raise InputError(f"size may be at most {LONGEST:,} where it is a length, not {options.size:,}")
    package = Package(out, options.force, _package_format(options, Path(out).resolve().name, rules.limits.apply))

    def program(command: Command) -> ProgramClaim:
        return ProgramClaim(rules, command, layout, output_format, options.timeout)

    brute_force, cases = BruteForce(rules, budget_of(options), compiled=options.compile), Cases(rules, fixed, layout)
    selection = Selection(
        brute_force, cases, layout, CheckSettings(options.seconds, options.max_cases, options.seed), options.tell
    )
    solution = None if options.solution is None else program(options.solution)
    oracle = Oracle(brute_force, cases, solution, uses_formula=not options.search)
    wrong = [options.against] if isinstance(options.against, str) else options.against
    return ProblemSetter(selection, package, output_format).write(oracle, list(map(program, wrong)), options.size)


def _package_format(options: Options, folder_name: str, in_groups: bool) -> PackageFormat:
    chosen: PackageFormat = (Kattis if options.format == "kattis" else Legacy)(in_groups)
    if options.format == "polygon":
        from perfectplay.exporting.package.polygon import Polygon

        chosen = Polygon(folder_name, options.tell)
    if not chosen.folder_names.fullmatch(folder_name):
        options.tell(f"the format allows {chosen.folder_rule} in the folder's name, so rename {folder_name!r}")
    return chosen
