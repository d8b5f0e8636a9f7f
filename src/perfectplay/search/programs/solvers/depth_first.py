"""Solvers for games in which play never returns to a position, or only so that value iteration can settle it."""

from typing import Any

from perfectplay.search.programs.solvers.game import (
    DRAW,
    WIN,
    final_value,
    legal_moves,
    next_player,
    reduced,
    sign,
    stuck_value,
    table,
)

FAR = 10**9
"""A win in d moves is worth FAR - d, and a loss d - FAR."""
MAY_REPEAT = False
"""Whether play may return to a position. `has_scored` then lets a pass prove that nobody scores on the way."""


@table
def wins(game: Any, state: Any, player: int) -> bool:
    """Whether the player to move wins."""
    final = final_value(game, state, player)
    if final is not None:
        assert final != DRAW
        return final == WIN
    has_moved = False
    for move in legal_moves(game, state, player):
        after = next_player(move, player)
        if wins(game, reduced(game, move.state, after), after) == bool(move.again):
            return True
        has_moved = True
    return not has_moved and stuck_value(player) == WIN


@table
def result(game: Any, state: Any, player: int) -> int:
    """1 if the player to move wins, 0 for a draw, and -1 for a loss."""
    final = final_value(game, state, player)
    if final is not None:
        return int(final)
    best, has_moved = stuck_value(player), False
    for move in legal_moves(game, state, player):
        after = next_player(move, player)
        later = result(game, reduced(game, move.state, after), after)
        value = later if move.again else -later
        if value == WIN:
            return WIN
        best = max(best, value) if has_moved else value
        has_moved = True
    return best


@table
def timed_result(game: Any, state: Any, player: int) -> int:
    """10^9 - d if the player to move wins in d moves, d - 10^9 for such a loss, and 0 for a draw."""
    final = final_value(game, state, player)
    if final is not None:
        return final * FAR
    best, has_moved = 0, False
    for move in legal_moves(game, state, player):
        after = next_player(move, player)
        later = timed_result(game, reduced(game, move.state, after), after)
        value = later if move.again else -later
        best = max(best, value) if has_moved else value
        has_moved = True
    return best - sign(best) if has_moved else stuck_value(player) * FAR


@table
def score(game: Any, state: Any, player: int, has_scored: bool) -> int:
    """By how many points the player to move will beat the other."""
    final = final_value(game, state, player)
    if final is not None:
        return int(final)
    best, has_moved = 0, False
    for move in legal_moves(game, state, player):
        after = next_player(move, player)
        later = score(game, reduced(game, move.state, after), after, MAY_REPEAT and (has_scored or move.gain != 0))
        value = move.gain + (later if move.again else -later)
        best = max(best, value) if has_moved else value
        has_moved = True
    return best


@table
def points(game: Any, state: Any, player: int, has_scored: bool) -> tuple[int, int]:
    """The points that the player to move will get, and those of the other."""
    final = final_value(game, state, player)
    if final is not None:
        return int(final), 0
    best_mine, best_theirs, has_moved = 0, 0, False
    for move in legal_moves(game, state, player):
        after = next_player(move, player)
        scores = MAY_REPEAT and (has_scored or move.gain != 0)
        movers, others = points(game, reduced(game, move.state, after), after, scores)
        mine = move.gain + (movers if move.again else others)
        theirs = others if move.again else movers
        # Of two equal margins, the one with fewer points comes from play that goes round and leaves some untaken.
        if not has_moved or mine - theirs + (MAY_REPEAT and mine > best_mine) > best_mine - best_theirs:
            best_mine, best_theirs = mine, theirs
        has_moved = True
    return best_mine, best_theirs
