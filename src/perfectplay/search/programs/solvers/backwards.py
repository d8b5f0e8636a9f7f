"""Retrograde analysis, for games without a score in which play can go round."""

from collections import deque
from typing import Any

from perfectplay.search.programs.solvers.depth_first import FAR
from perfectplay.search.programs.solvers.game import (
    DRAW,
    MAY_DRAW,
    final_value,
    legal_moves,
    next_player,
    reduced,
    sign,
    stuck_value,
    table,
)

ENDLESS = 0
"""What endless play is worth to the first player."""
KEEPS_RESULTS = False
"""Whether one game is solved from more than one start."""


@table
def solved_positions(game: Any, state: Any, player: int) -> dict[Any, int]:
    return {}


def packed(state: Any, player: int) -> Any:
    """Returns a position as one flat tuple."""
    raise NotImplementedError


def unpacked(position: Any, start: Any) -> tuple[Any, int]:
    raise NotImplementedError


def steady_part(state: Any) -> Any:
    """Returns the fields that `packed` leaves out, as they are the same in each state of a game."""
    raise NotImplementedError


def result_backwards(game: Any, state: Any, player: int) -> int:
    forced = sign(forced_result(game, state, player, DRAW))
    if not ENDLESS or forced:
        return forced
    endless = ENDLESS if player == 1 else -ENDLESS
    if MAY_DRAW and forced_result(game, state, player, -ENDLESS) * endless < 0:
        return DRAW
    return endless


def forced_result(game: Any, start: Any, first: int, drawn: int) -> int:
    """10^9 - d if the player to move can force a win in d moves, d - 10^9 if the other can, and else 0."""
    known: Any = solved_positions((game, drawn, steady_part(start)), None, 1) if KEEPS_RESULTS else None
    number: dict[Any, int] = {}
    positions: list[Any] = []
    parents: list[list[int]] = []  # Twice the parent's number, and one more where its player moves again.
    results: list[int] = []
    open_moves: list[int] = []
    numbered(packed(start, first), number, positions, parents)
    for position in positions:
        node, (state, player) = len(results), unpacked(position, start)
        open_moves.append(0)
        if KEEPS_RESULTS and position in known:
            results.append(known[position])
            continue
        final = final_value(game, state, player)
        if final is not None:
            results.append(FAR * (final or (drawn if player == 1 else -drawn)))
            continue
        for move in legal_moves(game, state, player):
            after = next_player(move, player)
            child = numbered(packed(reduced(game, move.state, after), after), number, positions, parents)
            parents[child].append(2 * node + bool(move.again))
            open_moves[node] += 1
        results.append(0 if open_moves[node] else FAR * (stuck_value(player) or (drawn if player == 1 else -drawn)))
    solve_backwards(parents, results, open_moves)
    if KEEPS_RESULTS:
        for node in range(len(positions)):
            known[positions[node]] = results[node]
    return results[0]


def numbered(position: Any, number: dict[Any, int], positions: list[Any], parents: list[list[Any]]) -> int:
    """The number of a position. A new one joins the queue."""
    if position not in number:
        number[position] = len(positions)
        positions.append(position)
        parents.append([])
    return number[position]


def solve_backwards(parents: list[list[int]], results: list[int], open_moves: list[int]) -> None:
    """A position is won at its first winning move, and lost at its last losing one. Nearer ends come first."""
    waiting = sorted([(abs(results[node]), node) for node in range(len(results)) if results[node]])
    queue: deque[int] = deque()
    while waiting or queue:
        if waiting and (not queue or waiting[-1][0] >= abs(results[queue[0]])):
            child = waiting[-1][1]
            waiting.pop()
        else:
            child = queue[0]
            queue.popleft()
        for edge in parents[child]:
            parent = edge // 2
            value = results[child] if edge % 2 else -results[child]
            open_moves[parent] -= 1
            if not results[parent] and (value > 0 or not open_moves[parent]):
                results[parent] = value - sign(value)
                queue.append(parent)
