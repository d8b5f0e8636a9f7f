"""The function `batch`, which gives one answer for each case of a file."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import Options, OptionsLike, approach_of, as_options, budget_of
from perfectplay.formats.files import open_file
from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.layouts import is_numeric, layout_of
from perfectplay.model.errors import InputError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.solving.answers import Answers

if TYPE_CHECKING:
    from perfectplay.solving.files import AnswerBlock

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
    return chain.from_iterable(block.answers for block in blocks)


def answer_blocks(rules: Rules, file: File, given: Case, options: Options) -> Iterator["AnswerBlock"]:
    """Yields the answers for a file, many at a time."""
    from perfectplay.solving.files import answer_file

    answers = Answers(rules, budget_of(options), approach_of(options), options.grundy)
    layout = layout_of(rules, options.layout, given) if options.contest or options.layout else None
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            name, stream = os.fspath(file), stack.enter_context(open_file(file))
        else:
            name, stream = str(getattr(file, "name", "the input")).replace("<stdin>", "standard input"), file
        source = InputStream(stream, name, is_numeric(rules, layout), options.tell)
        yield from answer_file(answers, source, layout, given)
