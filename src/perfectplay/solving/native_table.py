"""A block of the cells of a table over ranges of integers, by native search."""

from collections import Counter
from itertools import compress
from math import prod
from typing import NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position
from perfectplay.search.cell_run import CellRun, as_positions
from perfectplay.solving.answers import Answers

BLOCK = 1 << 15


class TableBlock(NamedTuple):
    size: int
    answers: list[Answer | None]
    """The answers, with None where `valid` refuses. The list is empty if they are only counted."""
    counts: dict[Answer, int]


def native_block(
    answers: Answers, game: Game, spans: list[range], first: int, example: Position, only_count: bool
) -> TableBlock | None:
    """Solves a block of cells from number `first` on, or returns None if Python has to."""
    size = min(BLOCK, prod(map(len, spans)) - first)
    valid: Array | slice = slice(None)

    def starts() -> list[Position] | CellRun:
        nonlocal valid
        run = CellRun(spans, first, size)
        if "start" not in game.rules.hooks and not game.rules.restricts_inputs:
            return run
        inputs = list(run.inputs())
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
        return TableBlock(size, [], counts)
    cells = np.full(size, None, object)
    cells[valid] = np.array(said, object)[np.searchsorted(distinct, values)]
    return TableBlock(size, cells.tolist(), counts)
