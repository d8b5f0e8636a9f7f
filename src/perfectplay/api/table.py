"""The function `table`, which gives the answers over ranges of inputs, or over all small cases."""

from dataclasses import replace
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.notebook import with_picture
from perfectplay.api.options import Options, OptionsLike, approach_of, as_options, budget_of
from perfectplay.formats.families import FamilyRanges, own_names, read_families
from perfectplay.formats.ranges import CaseRanges
from perfectplay.model.domain import Span
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Rules
from perfectplay.model.table import Table
from perfectplay.solving.answers import Answers
from perfectplay.solving.tables import table_of_cases, table_over_ranges
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.listing import small_cases

AXIS_LENGTHS = {1: 100, 2: 20}
"""The default length of an axis, by the number of axes."""
SHORTEST_AXIS = 10


def table(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Table:
    """Answers for every combination of the `range`s among the inputs and parameters, inside lists too.

    Inputs that are left out run through small values, or come from the option `family`. If a limit is reached, the
    LimitError's `table` holds the cells that were finished.
    """
    rules, options = find_rules(game), as_options(options)
    families = read_families(rules, options.family)
    own = {name: parameters.pop(name) for name in own_names(rules, families) if name in parameters}
    given = CaseRanges.given(rules, inputs, parameters)
    ranges = FamilyRanges(given, families, own) if families else _with_default_ranges(rules, given, options.size)
    answers = Answers(rules, budget_of(options), approach_of(options), options.grundy)

    if ranges:
        result = table_over_ranges(answers, ranges, options.count)
        return with_picture(_with_period_proved(result, ranges, options), rules, {})
    each = [Cases(rules, fixed) for fixed in given.partial()]
    cases, size = answers.budget.run(lambda: small_cases(each, options.size))
    return with_picture(table_of_cases(answers, cases, size, options.count), rules, {})


def _with_period_proved(result: Table, ranges: CaseRanges, options: Options) -> Table:
    rules, period = ranges.rules, result.period
    if not (period and ranges.is_plain and result.holds in ("winner", "grundy") and ranges.names[0] in rules.arguments):
        return result
    from perfectplay.proving.short import is_period_proved

    cases = Cases(rules, {name: value for name, value in ranges.template.items() if name not in ranges.names})
    if None in result.answers or [one.name for one in cases.free] != ranges.names:
        return result
    return replace(
        result, period=replace(period, proved=is_period_proved(period, cases, budget_of(options), options.grundy))
    )


def _with_default_ranges(rules: Rules, given: CaseRanges, size: int | None) -> CaseRanges | None:
    """Adds a range for each number that is left out, or returns None if cases must be listed by size."""
    free = [argument for name, argument in rules.arguments.items() if argument.required and name not in given.template]
    length = size + 1 if size else AXIS_LENGTHS.get(len(free) + len(given.spans), SHORTEST_AXIS)
    axes = {one.name: one.shape.table_axis(rules.limits.span(one.name, {}, Span(0)), length) for one in free}
    if free and ("cases" in rules.hooks or None in axes.values()):
        return None
    ranges = CaseRanges(rules, given.template | axes)
    if not ranges.spans and rules.inputs and "cases" not in rules.hooks:
        raise InputError(f"a table needs a range, such as {rules.inputs[0].name}=0..99. For one input, use solve.")
    return ranges if ranges.spans else None
