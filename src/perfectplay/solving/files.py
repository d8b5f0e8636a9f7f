"""The answers for a file of cases, many at a time once that is worth compiling."""

import time
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.line_reader import LineReader
from perfectplay.formats.reader import LayoutReader
from perfectplay.model.layout import Layout
from perfectplay.model.move import Answer
from perfectplay.model.results import Method
from perfectplay.model.rules import Case
from perfectplay.solving.answers import Answers
from perfectplay.solving.compiled.batch import CompiledBatch
from perfectplay.solving.spot_check import SpotCheck
from perfectplay.solving.workers import Workers

CASES_PER_WORKER = 32
"""How many cases a worker takes at a time: enough to even out their costs, yet answers keep coming."""


class AnswerBlock(NamedTuple):
    answers: list[Answer]
    method: Method


def answer_file(answers: Answers, source: InputStream, layout: Layout | None, given: Case) -> Iterator[AnswerBlock]:
    """Yields answers as they become known. Without a layout, the file has one case a line."""
    rules, progress = answers.rules, answers.budget.progress
    workers, spot_check = Workers(answers), SpotCheck(rules, answers.grundy)
    compiled = CompiledBatch(answers, source, layout, may_start=lambda: spot_check.is_spent)

    def one(case: Case) -> Answer:
        def work() -> Answer:
            answers.game(case).require_valid(case)
            return workers.answer(case)

        if workers.is_due:
            workers.prefetch(chain([case], reader.upcoming()), CASES_PER_WORKER)
        began = time.monotonic()
        answer = answers.budget.run(work)
        spot_check.confirms(case, answer, answers.method)
        compiled.note(case, answer, time.monotonic() - began)
        return answer

    arguments = rules, source, given, one, compiled
    done = 0
    in_layout, by_lines = LayoutReader(*arguments), LineReader(*arguments)
    reader = in_layout if layout else by_lines
    for block in in_layout.read(layout) if layout else by_lines.read():
        yield AnswerBlock(block, answers.method)
        done += len(block)
        if progress:
            share = f" ({source.read_bytes / source.size:.0%})" if source.size else ""
            progress(f"{done:,} cases answered{share}")
    if not done and not layout:
        source.tell(f"{source.name} holds no case")
