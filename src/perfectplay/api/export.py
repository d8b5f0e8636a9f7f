"""The function `export`, which goes from the rules to a program for the judge."""

import time

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import OptionsLike, as_options, budget_of
from perfectplay.model.findings import Export

SECONDS = 60
TIME_LIMIT = 2


def export(game: GameLike, formula: str | None = None, /, *, options: OptionsLike = None) -> Export:
    """Write a whole program that reads the judge's input and prints its output, or with the option `function` a method.

    It comes in C++, in Python and in the option `language`. A `formula` is an expression in place of the file's own.
    """
    from perfectplay.exporting.choice import choose_program
    from perfectplay.exporting.printing import require_a_free_name
    from perfectplay.exporting.problem import problem_of
    from perfectplay.exporting.tester import ExportSettings
    from perfectplay.testing.sources.toolchains import prepare_zig

    options = as_options(options)
    problem = problem_of(find_rules(game), options.say, options.prefix, formula, options.language, options.function)
    require_a_free_name(problem)
    prepare_zig(options.progress)
    began = time.monotonic()
    seconds, time_limit = options.seconds or SECONDS, options.time_limit or TIME_LIMIT
    settings = ExportSettings(began, seconds, time_limit, options.seed or 0, options.hint)
    return choose_program(problem, settings, budget_of(options), options.compile)
