"""WrittenTests as text."""

from pathlib import Path
from typing import Any

from perfectplay.model.findings import WrittenTests
from perfectplay.model.move import answer_text
from perfectplay.model.rules import Rules
from perfectplay.model.wording import plural
from perfectplay.render.phrases import counted
from perfectplay.render.text import LabelledLine, Lines


def written_lines(written: WrittenTests, rules: Rules) -> Lines:
    for name, cases in written.files.items():
        yield f"{name}  {plural(cases, 'case')}"
    yield from written.others
    if rules.asks_winner:
        yield LabelledLine("Answers", counted(written.counts.items()))
    for program, files in written.defeats.items():
        if files:
            yield LabelledLine("Defeated", f"{program}, by {', '.join(Path(name).stem for name in files)}")


def written_data(written: WrittenTests) -> dict[str, Any]:
    return vars(written) | {"counts": {answer_text(answer): count for answer, count in written.counts.items()}}
