"""The function `export`, which goes from the rules to a program for the judge."""

import time

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import OptionsLike, as_options, budget_of
from perfectplay.model.findings import Export

SECONDS = 60
TIME_LIMIT = 2


def export(game: GameLike, formula: str | None = None, /, *, options: OptionsLike = None) -> Export:
    """Write a whole program that reads the judge's input and prints its output, in C++ and in Python.

    A `formula` is an expression that stands in for the file's own.
    """
    began = time.monotonic()
    from perfectplay.exporting.choice import choose_program
    from perfectplay.exporting.problem import problem_of
    from perfectplay.exporting.tester import ExportSettings

    options = as_options(options)
    problem = problem_of(find_rules(game), options.say, options.prefix, formula)
    seconds, time_limit = options.seconds or SECONDS, options.time_limit or TIME_LIMIT
    settings = ExportSettings(began, seconds, time_limit, options.seed or 0, options.hint)
    return choose_program(problem, options.language, settings, budget_of(options), options.compile)
