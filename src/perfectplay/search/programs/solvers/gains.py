"""The solver for scoring games in which play can go round.

It is the nested iteration of Brihaye, Geeraerts, Haddad and Monmege (2015). Each inner round lowers the values from
infinity, least first, so that it is Dijkstra's algorithm where no gain is negative.
"""

from heapq import heappop, heappush
from typing import Any

from perfectplay.search.programs.solvers.backwards import (
    ENDLESS,
    KEEPS_RESULTS,
    numbered,
    packed,
    solved_positions,
    steady_part,
    unpacked,
)
from perfectplay.search.programs.solvers.game import final_value, legal_moves, reduced

INFINITE = 10**18
Moves = list[list[tuple[int, int]]]
"""For each position, the gain and the other end of each move."""


def margin_backwards(game: Any, start: Any, first: int) -> int:
    """By how many points the first player will beat the second. That may be 10^18 for infinity, or minus that."""
    known: dict[Any, int] = solved_positions((game, steady_part(start)), None, 1) if KEEPS_RESULTS else {}
    if KEEPS_RESULTS and packed(start, first) in known:
        return known[packed(start, first)]
    number: dict[Any, int] = {}
    positions: list[Any] = []
    parents: Moves = []
    children: Moves = []
    finals: list[int] = []
    numbered(packed(start, first), number, positions, parents)
    for position in positions:
        state, player = unpacked(position, start)
        node, side = len(finals), 1 if player == 1 else -1
        children.append([])
        if KEEPS_RESULTS and position in known:
            finals.append(known[position])
            continue
        final = final_value(game, state, player)
        if final is not None:
            finals.append(side * final)
            continue
        finals.append(0)
        for move in legal_moves(game, state, player):
            after = player if move.again else 3 - player
            child = numbered(packed(reduced(game, move.state, after), after), number, positions, parents)
            children[node].append((side * move.gain, child))
            parents[child].append((side * move.gain, node))
    side = ENDLESS or (1 if any(gain > 0 for moves in children for gain, _ in moves) else -1)
    maximises = [(position[-1] == 1) == (side == 1) for position in positions]
    values = best_totals(children, parents, finals, maximises, side)
    if KEEPS_RESULTS:
        for node in range(len(positions)):
            known[positions[node]] = side * values[node]
    return side * values[0]


def best_totals(children: Moves, parents: Moves, finals: list[int], maximises: list[bool], side: int) -> list[int]:
    """The values, times `side`. In each round the minimiser may once more stop where play could go on for ever."""
    steepest = max([abs(gain) for moves in children for gain, _ in moves], default=0)
    assert steepest < INFINITE // (len(finals) + 1)
    bound = max([abs(final) for final in finals if abs(final) < INFINITE], default=0) + len(finals) * steepest
    assert bound + steepest < INFINITE
    may_stop = [False] * len(finals) if ENDLESS else able_to_idle(children, parents, side)
    values = [-INFINITE] * len(finals)
    while True:
        stops = [max(0, values[node]) if may_stop[node] else INFINITE for node in range(len(finals))]
        lower = lowered(children, parents, finals, maximises, side, stops, bound)
        lower = [INFINITE if value > bound else value for value in lower]
        if lower == values or not any(may_stop):
            return lower
        values = list(lower)


def able_to_idle(children: Moves, parents: Moves, side: int) -> list[bool]:
    """Whether play can go on for ever from each position, with no need for the total to keep rising."""
    may_fall = any(side * gain < 0 for moves in children for gain, _ in moves)
    ways = [sum(may_fall or not gain for gain, _ in moves) for moves in children]
    ended = [node for node in range(len(ways)) if not ways[node]]
    for child in ended:
        for gain, parent in parents[child]:
            if may_fall or not gain:
                ways[parent] -= 1
                if not ways[parent]:
                    ended.append(parent)
    return [count > 0 for count in ways]


def lowered(
    children: Moves, parents: Moves, finals: list[int], maximises: list[bool], side: int, stops: list[int], bound: int
) -> list[int]:
    """The values if the minimiser has to reach an end, or a stop."""
    values = [INFINITE if children[node] else side * finals[node] for node in range(len(finals))]
    offered, open_moves = [INFINITE] * len(values), [len(moves) for moves in children]
    heap = sorted([(min(values[node], stops[node]), node) for node in range(len(values))])
    while heap:
        offer, child = heappop(heap)
        if offer < offered[child]:
            is_first, offered[child] = offered[child] == INFINITE, offer
            for gain, parent in parents[child]:
                open_moves[parent] -= is_first
                value = plus(side * gain, offer, bound)
                if maximises[parent] and open_moves[parent]:
                    value = INFINITE
                elif maximises[parent]:
                    value = max([plus(side * step, offered[other], bound) for step, other in children[parent]])
                if value < values[parent]:
                    values[parent] = value
                    heappush(heap, (value, parent))
    return values


def plus(gain: int, value: int, bound: int) -> int:
    return -INFINITE if gain + value < -bound else gain + value


def points_backwards(game: Any, start: Any, margin: int) -> tuple[int, int]:
    """The points of each player, from the shortest best game. If none ends, only one player scores."""
    reached, seen, scorer = [(start, 1, 0, 0)], {(start, 1)}, 1
    for state, player, first, second in reached:
        final = final_value(game, state, player)
        if final is not None or not any(True for _ in legal_moves(game, state, player)):
            return (first + (final or 0), second) if player == 1 else (first, second + (final or 0))
        for move in legal_moves(game, state, player):
            after = player if move.again else 3 - player
            child = reduced(game, move.state, after)
            firsts, seconds = (first + move.gain, second) if player == 1 else (first, second + move.gain)
            if move.gain:
                scorer = player
            if (child, after) not in seen and firsts - seconds + margin_backwards(game, child, after) == margin:
                seen.add((child, after))
                reached.append((child, after, firsts, seconds))
    return (margin, 0) if scorer == 1 else (0, -margin)
