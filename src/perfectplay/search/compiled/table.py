"""A table by the compiled engine, a block of cells at a time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import prod

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.move import Position
from perfectplay.search.compiled.machine import words
from perfectplay.search.compiled.solver import CompiledSolver

BLOCK = 1 << 15


def blocks(solver: CompiledSolver, spans: Sequence[range], grundy: bool) -> Iterator[tuple[Array, Array | None]]:
    """The values for all combinations of the inputs' ranges, in order, each block with which cells are valid."""
    game, hooks, width = solver.game, solver.game.rules.hooks, solver.game.width
    for span in spans:
        words(game, "an input", (span[0], span[-1]), 2)
    direct = not hooks.keys() & {"start", "bound", "canonical"}
    if "start" not in hooks:
        solver.box = [range(min(span[0], span[-1]), max(span[0], span[-1]) + 1) for span in spans]
    names, total = [argument.name for argument in game.rules.inputs], prod(map(len, spans))
    for inputs in _prepared(spans, total):
        valid = None
        if game.rules.restricts_inputs:
            valid = np.array([game.takes(tuple(row)) for row in inputs.tolist()])
            inputs = inputs[valid]
        roots = np.ones((len(inputs), 1 + 2 * width), np.int64)
        if direct:
            roots[:, 1 : 1 + width] = roots[:, 1 + width :] = inputs
        elif len(inputs):
            starts = (game.start(dict(zip(names, row, strict=True))) for row in inputs.tolist())
            located = [solver.hooks.locate(Position(start.state)) for start in starts]
            roots[:, 1:] = [words(game, "a state", s, width) + words(game, "a key", key, width) for s, key in located]
            solver.box = solver.box or [range(field, field + 1) for field in roots[:, 1 : 1 + width].max(0).tolist()]
        yield (solver.many(roots, grundy) if len(roots) else roots[:, 0]), valid


def _prepared(spans: Sequence[range], total: int) -> Iterator[Array]:
    """The inputs of each block. The second core makes the next while the kernel solves this one."""

    def block(first: int) -> Array:
        cells = np.arange(first, min(first + BLOCK, total))
        inputs = np.empty((len(cells), len(spans)), np.int64)
        for at, span in reversed(list(enumerate(spans))):
            rest = cells // len(span)
            inputs[:, at], cells = span.start + span.step * (cells - rest * len(span)), rest
        return inputs

    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(block, 0)
        for first in range(BLOCK, total + BLOCK, BLOCK):
            inputs, coming = coming.result(), pool.submit(block, first)
            yield inputs
