"""table: the answers over ranges of inputs, or over all small cases."""

from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import OptionsLike, approach_of, as_options, budget_of
from perfectplay.cases.listing import small_cases
from perfectplay.cases.source import Cases
from perfectplay.model.domain import Span
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Argument, Rules
from perfectplay.model.table import Table
from perfectplay.notation.ranges import Ranges
from perfectplay.solving.answers import Answers
from perfectplay.solving.tables import table_of_cases, table_over_ranges

DEFAULT_RANGES = {1: range(100), 2: range(20)}
"""By the number of axes."""
SHORTEST_RANGE = range(10)


def table(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Table:
    """Answers for every combination of the `range`s among the inputs and parameters, inside lists too.

    Inputs that are left out run through small values.
    """
    rules, options = find_rules(game), as_options(options)
    given = Ranges.given(rules, inputs, parameters)
    ranges = _with_default_ranges(rules, given, options.size)
    answers = Answers(rules, budget_of(options), approach_of(options), options.grundy)

    def fill() -> Table:
        if ranges:
            return table_over_ranges(answers, ranges, options.count)
        cases, size = small_cases([Cases(rules, fixed) for fixed in given.partial()], options.size)
        return table_of_cases(answers, cases, size, options.count)

    return answers.budget.run(fill)._of(rules, {})


def _with_default_ranges(rules: Rules, given: Ranges, size: int | None) -> Ranges | None:
    """With a range for each number that is left out. None if cases have to be listed by size instead."""
    free = [argument for name, argument in rules.arguments.items() if argument.required and name not in given.template]
    if free and ("cases" in rules.hooks or not all(argument.shape.is_number for argument in free)):
        return None
    default = range(size + 1) if size else DEFAULT_RANGES.get(len(free) + len(given.spans), SHORTEST_RANGE)
    ranges = Ranges(
        rules, given.template | {argument.name: _within_limits(rules, argument, default) for argument in free}
    )
    if not ranges.spans and rules.inputs and "cases" not in rules.hooks:
        raise InputError(f"a table needs a range, such as {rules.inputs[0].name}=0..99. For one input, use solve.")
    return ranges if ranges.spans else None


def _within_limits(rules: Rules, argument: Argument, default: range) -> range:
    if not rules.limits:
        return default
    span = rules.limits.span(argument.name, {}, Span(0))
    return range(span.origin, min(span.origin + len(default), span.high + 1))
