"""WrittenTests as text."""

from perfectplay.model.findings import WrittenTests
from perfectplay.model.rules import Rules
from perfectplay.model.wording import plural
from perfectplay.render.phrases import counted
from perfectplay.render.text import Field, Lines


def written_lines(written: WrittenTests, rules: Rules) -> Lines:
    for name, cases in written.files.items():
        yield f"{name}  {plural(cases, 'case')}"
    if rules.asks_winner:
        yield Field("Answers", counted(written.counts.items()))
