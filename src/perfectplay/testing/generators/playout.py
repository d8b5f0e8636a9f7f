"""Two quick games from a case, to see how the rules take it."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from perfectplay.model.budget import Budget
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.rules import Case, Rules
from perfectplay.shapes.unknown import cells

MOST_MOVES = 60
"""The most moves in one position, and in one game. A small case with more is taken to have no end."""
TRIAL_SECONDS = 1


class Playout(NamedTuple):
    shown: tuple[tuple[int, int], ...]
    """The number of moves and the gain of the one played, at each turn. An ending has 0 and its value."""
    has_cycle: bool
    cost: int
    """The number of values in all the states that were made."""


def play_out(rules: Rules, case: Case) -> Playout | None:
    """Plays a game of first moves and a game of last moves. Returns None if either has no end."""
    game = Game(rules, case)
    shown: list[tuple[int, int]] = []
    has_cycle, cost = False, 0
    for pick in (0, -1):
        position, visited = game.start(case), set()
        while not isinstance(turn := game.turn(position), int) and position not in visited:
            visited.add(position)
            moves = list(islice(turn, MOST_MOVES + 1))
            if len(moves) > MOST_MOVES or len(visited) > MOST_MOVES:
                return None
            shown.append((len(moves), moves[pick].gain))
            cost += sum(cells(move.state) for move in moves)
            position = game.bounded(position.after(moves[pick]))
        if isinstance(turn, int):
            shown.append((0, turn))
        else:
            has_cycle = True
    return Playout(tuple(shown), has_cycle, cost)


def passes(test: Callable[[], bool]) -> bool:
    """Runs a test, which a fault or an endless loop in the rules fails."""
    try:
        return Budget(seconds=TRIAL_SECONDS).run(test)
    except PerfectPlayError:
        return False
