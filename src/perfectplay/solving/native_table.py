"""A block of the cells of a table over ranges of integers, by native search."""

from collections import Counter
from itertools import compress
from math import prod
from typing import NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position
from perfectplay.search.stretch import Stretch, as_positions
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

    def starts() -> list[Position] | Stretch:
        nonlocal valid
        stretch = Stretch(spans, first, size)
        if "start" not in game.rules.hooks and not game.rules.restricts_inputs:
            return stretch
        inputs = list(stretch.inputs())
        if game.rules.restricts_inputs:
            valid = np.array(list(map(game.takes, inputs)))
            inputs = list(compress(inputs, valid))
        if "start" not in game.rules.hooks:
            return as_positions(inputs)
        names = [argument.name for argument in game.rules.inputs]
        return [game.start(dict(zip(names, cell, strict=True))) for cell in inputs]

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
