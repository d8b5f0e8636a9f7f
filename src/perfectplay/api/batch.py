"""batch: one answer for each case of a file."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

from perfectplay.api.describe import GameLike, find_rules
from perfectplay.api.options import Options, OptionsLike, as_options
from perfectplay.judge.layout import layout_of
from perfectplay.model.errors import InputError
from perfectplay.model.game import WINNERS
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.notation.source import Source, open_file
from perfectplay.solving.answers import Answers

if TYPE_CHECKING:
    from perfectplay.judge.columns import Columns

File = str | os.PathLike[str] | IO[Any]


def batch(game: GameLike, file: File, /, *, options: OptionsLike = None, **parameters: Any) -> Iterator[Answer]:
    """The answers for a path or an open file, in order and lazily.

    The file has one input a line, or a judge's layout with the option `contest` or `layout`.
    """
    rules = find_rules(game)
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        raise InputError(
            f"batch reads a path or an open file, not {brief(file)}. For inputs in hand, call solve on each."
        )
    blocks = answer_blocks(rules, file, rules.given((), parameters), as_options(options))
    return chain.from_iterable(answers for answers, _ in blocks)


def answer_blocks(rules: Rules, file: File, given: Case, options: Options) -> Iterator[tuple[list[Answer], str]]:
    """Answers as they become known, many at a time, each block with its method."""
    from perfectplay.judge.reader import Reader

    answers = Answers(rules, options)

    def one(case: Case) -> Answer:
        def work() -> Answer:
            answers.game(case).require_valid(case)
            return answers.answer(case)

        return answers.budget.run(work)

    def many(columns: "Columns") -> list[Answer] | None:
        answers.method = "formula"
        return _bulk(rules, columns, given)

    has_bulk = (
        rules.expert
        and rules.expert.bulk
        and not (options.search or options.grundy)
        and rules.inputs[0].name not in given
    )
    layout = layout_of(rules, options.layout, given) if options.contest or options.layout else None
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            name, stream = os.fspath(file), stack.enter_context(open_file(file))
        else:
            name, stream = str(getattr(file, "name", "the input")).replace("<stdin>", "standard input"), file
        source = Source(stream, name, rules.numeric, options.tell)
        reader = Reader(rules, source, given, one, many if has_bulk else None)
        _keep_heap()
        done = 0
        for block in reader.by_layout(layout) if layout else reader.by_line(options.tell):
            yield block, answers.method
            done += len(block)
            if options.progress:
                share = f" ({source.read_bytes / source.size:.0%})" if source.size else ""
                options.progress(f"{done:,} cases answered{share}")
        if not done and not layout:
            options.tell(f"{name} holds no case")


def _keep_heap() -> None:
    """Freeing one large block makes glibc keep its heap, so each chunk reuses the pages of the last."""
    bytes(16 << 20)


def _bulk(rules: Rules, columns: "Columns", given: Case) -> list[Answer] | None:
    import numpy as np

    assert rules.expert and rules.expert.bulk
    parameters = {}
    for argument in rules.parameters:
        if argument.name in columns.parameters:
            parameters[argument.name] = columns.parameters[argument.name]
        elif abs(given.get(argument.name, 2**63)) < 2**63:
            parameters[argument.name] = np.full(len(columns.lists.bounds) - 1, given[argument.name], np.int64)
        else:
            return None
    values = rules.expert.bulk(columns.lists, **parameters)
    if values is None:
        return None
    if rules.asks_winner:
        values = np.array([WINNERS[value] for value in (-1, 0, 1)], object).take(values + 1)
    answers: list[Answer] = values.tolist()
    return answers
