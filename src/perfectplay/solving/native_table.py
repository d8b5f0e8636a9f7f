"""A block of the cells of a table over ranges of integers, by native search."""

from collections import Counter
from math import prod
from typing import NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position
from perfectplay.solving.answers import Answers

BLOCK = 1 << 15


class Block(NamedTuple):
    size: int
    answers: list[Answer | None]
    """None where `valid` refuses. Empty if they are only counted."""
    counts: dict[Answer, int]


def native_block(
    answers: Answers, game: Game, spans: list[range], first: int, example: Position, only_count: bool
) -> Block | None:
    """The cells from number `first` on. None if Python has to fill them."""
    size = min(BLOCK, prod(map(len, spans)) - first)
    valid: Array | slice = slice(None)

    def starts() -> list[Position] | Array:
        nonlocal valid
        inputs = _inputs(spans, np.arange(first, first + size))
        if game.rules.restricts_inputs:
            valid = np.array([game.takes(tuple(row)) for row in inputs.tolist()])
            inputs = inputs[valid]
        if "start" not in game.rules.hooks:
            return inputs
        names = [argument.name for argument in game.rules.inputs]
        return [game.start(dict(zip(names, row, strict=True))) for row in inputs.tolist()]

    values = answers.solver(game).values(example, starts, answers.grundy)
    if values is None:
        return None
    distinct, times = np.unique(values, return_counts=True)
    said = distinct.tolist() if answers.grundy else list(map(game.answer, distinct.tolist()))
    counts: Counter[Answer] = Counter()
    for answer, count in zip(said, times.tolist(), strict=True):
        counts[answer] += count
    if only_count:
        return Block(size, [], counts)
    cells = np.full(size, None, object)
    cells[valid] = np.array(said, object)[np.searchsorted(distinct, values)]
    return Block(size, cells.tolist(), counts)


def _inputs(spans: list[range], cells: Array) -> Array:
    """A row for each cell. The last input changes fastest."""
    inputs = np.empty((len(cells), len(spans)), np.int64)
    for at, span in reversed(list(enumerate(spans))):
        rest = cells // len(span)
        inputs[:, at], cells = span.start + span.step * (cells - rest * len(span)), rest
    return inputs
