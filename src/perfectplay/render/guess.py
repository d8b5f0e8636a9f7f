"""A Guess as text."""

from collections.abc import Sequence

from perfectplay.model.confidence import UNPROVED
from perfectplay.model.findings import Guess
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import plural
from perfectplay.render.coverage import coverage_lines, gap_lines
from perfectplay.render.insight import insight_lines, next_lines
from perfectplay.render.phrases import ON_STAND_INS
from perfectplay.render.text import LabelledLine, Lines


def guess_lines(result: Guess, rules: Rules, given: Case) -> Lines:
    if result:
        yield LabelledLine("Rule", result.words)
        tested = f"{plural(result.tested, 'other input')}, up to size {result.largest_size:,}"
        proved = f"proved for {result.scope}" if result.proved else UNPROVED[result.confidence]
        yield LabelledLine("Known by", f"fitted to {plural(result.fitted, 'input')} and tested on {tested}; {proved}")
        yield from coverage_lines(result.covered)
        if result.bounded:
            yield LabelledLine("Search", ON_STAND_INS)
        cpp = f"// C++\n{result.cpp}" if result.cpp else "For C++, run export."
        yield f"\n# Python\n{result.python}\n{cpp}".rstrip()
        return
    yield f"No formula found. {result.words}"
    yield from gap_lines(result.gaps)
    if result.losing:
        yield LabelledLine("Losing", _losing(result.losing, rules, given))
    for pattern in result.patterns:
        yield LabelledLine("Pattern", pattern)
    yield from insight_lines(result, rules)
    yield from coverage_lines(result.covered)
    yield from next_lines(result)


def _losing(cases: Sequence[Case], rules: Rules, given: Case) -> str:
    arguments = list(rules.arguments.values())
    varied = [argument for argument in arguments if argument.required and argument.name not in given] or arguments
    shown = (" ".join(argument.write(case[argument.name]) for argument in varied) for case in cases)
    separator = "; " if len(varied) > 1 else "  "
    return f"{' '.join(argument.name for argument in varied)} = {separator.join(shown)}"
