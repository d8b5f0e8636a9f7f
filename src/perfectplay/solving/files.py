"""The answers for a file of cases, many at a time where a built-in game can."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from perfectplay.formats.columns import Columns
from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.line_reader import LineReader
from perfectplay.formats.reader import LayoutReader
from perfectplay.model.game import WINNERS
from perfectplay.model.layout import Layout
from perfectplay.model.move import DRAW, LOSS, WIN, Answer
from perfectplay.model.results import Method
from perfectplay.model.rules import Case, Rules
from perfectplay.solving.answers import Answers
from perfectplay.solving.spot_check import SpotCheck
from perfectplay.solving.workers import Workers

HEAP_BYTES = 16 << 20
CASES_PER_WORKER = 32
"""How many cases a worker takes at a time: enough to even out their costs, yet answers keep coming."""
LARGEST_COLUMN_VALUE = 2**63 - 1


class AnswerBlock(NamedTuple):
    answers: list[Answer]
    method: Method


def answer_file(answers: Answers, source: InputStream, layout: Layout | None, given: Case) -> Iterator[AnswerBlock]:
    """Yields answers as they become known. Without a layout, the file has one case a line."""
    rules, progress = answers.rules, answers.budget.progress
    workers, spot_check = Workers(answers), SpotCheck(rules, answers.grundy)

    def one(case: Case) -> Answer:
        def work() -> Answer:
            answers.game(case).require_valid(case)
            return workers.answer(case)

        if workers.is_due:
            workers.prefetch(chain([case], reader.upcoming()), CASES_PER_WORKER)
        answer = answers.budget.run(work)
        spot_check.confirms(case, answer, answers.method)
        return answer

    def many(columns: Columns) -> list[Answer] | None:
        answers.method = "formula"
        return _bulk(rules, columns, given)

    has_bulk = rules.expert and rules.expert.bulk and rules.inputs[0].name not in given
    arguments = (
        rules,
        source,
        given,
        one,
        many if has_bulk and not (answers.approach.search or answers.grundy) else None,
    )
    bytes(HEAP_BYTES)  # Freeing one large block makes glibc keep its heap, so each chunk reuses the pages of the last.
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


def _bulk(rules: Rules, columns: Columns, given: Case) -> list[Answer] | None:
    assert rules.expert and rules.expert.bulk
    parameters = {}
    for name in (argument.name for argument in rules.parameters):
        if name in columns.parameters:
            parameters[name] = columns.parameters[name]
        elif name in given and abs(given[name]) <= LARGEST_COLUMN_VALUE:
            parameters[name] = np.full(len(columns.lists.bounds) - 1, given[name], np.int64)
        else:
            return None
    values = rules.expert.bulk(columns.lists, **parameters)
    if values is None:
        return None
    if rules.asks_winner:
        values = np.array([WINNERS[LOSS], WINNERS[DRAW], WINNERS[WIN]], object).take(values - LOSS)
    answers: list[Answer] = values.tolist()
    return answers
