"""A short walk through a game that tells whether it looks infinite, and which field grows."""

from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.literals import literals_in
from perfectplay.model.errors import RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.unknown import cells

LOOKS_INFINITE = "The game looks infinite"
WALKED_POSITIONS, WALKED_MOVES = 300, 12
"""How many positions the walk opens, and how many moves it looks at in each."""
MOST_VALUES = 500
"""The most values in a state whose game is walked through."""
FACTOR, MARGIN = 4, 64
"""A field has run away once it is this many times as large as all the game's given numbers, and a margin more."""
RECORDS = 8
"""How often it must then still grow, since a game may overshoot its target once before it ends."""


class Growth(NamedTuple):
    looks_infinite: bool
    words: str
    """What the walk has shown, for a user whose search gives up. It is empty if the walk could not tell."""


def growth_from(game: Game, start: Position) -> Growth:
    """Walks depth first, always to the state that is furthest from the start."""
    if cells(start.state) > MOST_VALUES:
        return Growth(False, "")
    first = game.fields(start.state)
    constants = literals_in(game.rules.without("valid", "formula", "cases").hooks.values(), {}).numbers
    given = _size(first) + _size(tuple(game.parameters.values())) + max(map(abs, constants), default=0)
    record, records, deepest = FACTOR * given + MARGIN, 0, 0
    waiting, seen = [(start, 0)], {start}

    def distances(position: Position) -> list[int]:
        return [_distance(old, new) for old, new in zip(first, game.fields(position.state), strict=True)]

    with suppress(RulesError):  # Search may never come this way.
        for _ in range(WALKED_POSITIONS):
            if not waiting:
                break
            position, depth = waiting.pop()
            deepest, away = max(deepest, depth), distances(position)
            if max(away) > record:
                record, records = max(away), records + 1
            if records == RECORDS:
                return Growth(True, _runaway(game, position, away.index(record), depth))
            turn = game.turn(position)
            moves = () if isinstance(turn, int) else islice(turn, WALKED_MOVES)
            new = [one for one in (game.bounded(position.after(move)) for move in moves) if one not in seen]
            seen.update(new)
            waiting += [(one, depth + 1) for one in sorted(new, key=lambda one: sum(distances(one)))]
        if deepest < WALKED_POSITIONS // 2:
            return Growth(False, "The game does not look infinite, as no number keeps growing.")
    return Growth(False, "")


def _runaway(game: Game, position: Position, at: int, moves: int) -> str:
    name, value = game.rules.fields[at], game.fields(position.state)[at]
    verb = "falls" if isinstance(value, int) and value < 0 else "grows"
    return (
        f"{LOOKS_INFINITE}: {name} {verb} without end, to {brief(value)} in {plural(moves, 'move')}. "
        "If the rules lack a guard, add it; else give them a bound."
    )


def _size(value: Any) -> int:
    if isinstance(value, tuple | frozenset):
        return len(value) + sum(map(_size, value))
    return abs(value) if isinstance(value, int) else len(value) if isinstance(value, str) else 0


def _distance(old: Any, new: Any) -> int:
    return abs(new - old) if isinstance(old, int) and isinstance(new, int) else max(0, _size(new) - _size(old))
