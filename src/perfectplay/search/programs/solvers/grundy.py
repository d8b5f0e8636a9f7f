"""The solver for a sum of games: one table of Grundy values serves all its parts."""

from collections.abc import Iterable
from typing import Any

from perfectplay.search.programs.solvers.game import (
    CHECKS_RULES,
    LOSS,
    final_value,
    legal_moves,
    outcome_of,
    reduced,
    table,
)

SPLITS_ITEMS = False
"""Whether a part is one item of a tuple, and so is no state by itself."""


def parts_of(game: Any, state: Any, player: int) -> Iterable[Any]:
    raise NotImplementedError


def state_of(part: Any) -> Any:
    raise NotImplementedError


def grundy_of_sum(game: Any, state: Any) -> int:
    total = 0
    if CHECKS_RULES:
        assert outcome_of(game, state, 1) is None or final_value(game, state, 1) == LOSS
    if outcome_of(game, state, 1) is None:
        for part in parts_of(game, state, 1):
            total ^= grundy(game, part if SPLITS_ITEMS else reduced(game, part, 1), 1)
    return total


@table
def grundy(game: Any, part: Any, player: int) -> int:
    """The Grundy value of one part of the game."""
    state, reached = state_of(part) if SPLITS_ITEMS else part, []
    if CHECKS_RULES:
        assert outcome_of(game, state, 1) is None or final_value(game, state, 1) == LOSS
    if outcome_of(game, state, 1) is None:
        for move in legal_moves(game, state, 1):
            if CHECKS_RULES:
                assert not move.again
            reached.append(grundy_of_sum(game, move.state))
    return mex(tuple(reached))


def mex(values: tuple[int, ...]) -> int:
    """The least number from 0 up that is not among the values."""
    is_there = [False] * (len(values) + 1)
    for value in values:
        if value < len(values):
            is_there[value] = True
    least = 0
    while is_there[least]:
        least += 1
    return least
