"""A table over two or three fields, in rising order: most moves then lead to a cell that is already known.

So no stack is needed, and values sit in nested dicts by field, at a third of the memory of tuple keys.
Whatever is not known, or goes wrong, is left to the general solver.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from perfectplay.model.errors import LimitError
from perfectplay.model.game import Game
from perfectplay.model.move import WIN, Move, Position
from perfectplay.search.solver import Solver

CHECKED_CELLS = 100
"""How many of the first cells go to the general solver, which is stricter about the shape of states."""


def can_sweep(game: Game) -> bool:
    if any(name in game.rules.hooks for name in ("start", "bound", "canonical", "parts")):
        return False  # With any of these, a cell of the table is not simply the state that search looks up.
    return game.width in (2, 3) and not game.rules.partisan


class Sweep:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.cells = 0

    def values(self, states: Iterable[tuple[int, ...] | None]) -> Iterator[int | None]:
        # Locals, as the loop is too hot to look these up. The game is impartial, so P1's hooks serve for both.
        solver = self.solver
        budget = solver.budget
        open_position = solver.hooks.open[1]
        open_is_moves = solver.hooks.open_is_moves
        scoring = solver.game.rules.scoring
        three_fields = solver.game.width == 3
        stuck_value = solver.game.stuck_value()
        best_possible: Any = float("inf") if scoring else WIN
        worst_possible = -best_possible

        table: Any = defaultdict(lambda: defaultdict(dict)) if three_fields else defaultdict(dict)
        for state in states:
            if state is None:
                yield None
                continue
            best: Any = None
            if self.cells >= CHECKED_CELLS and not solver.cyclic:
                try:
                    moves = open_position(*state)
                    if not open_is_moves and moves.__class__ is int:  # Play is over, and this is the final value.
                        best = moves
                    else:
                        best = worst_possible
                        child = None  # It stays so only if there is no move.
                        for child in moves:
                            is_move = child.__class__ is Move
                            try:
                                if three_fields:
                                    first, second, third = child.state if is_move else child
                                    value = table[first][second][third]
                                else:
                                    first, second = child.state if is_move else child
                                    value = table[first][second]
                            except KeyError:  # Outside the table, or later in it.
                                value = solver.value(Position(child.state if is_move else child))
                                if three_fields:
                                    table[first][second][third] = value
                                else:
                                    table[first][second] = value
                            if not is_move:
                                value = -value
                            elif scoring or not child.gain:
                                value = child.gain + value if child.again else child.gain - value
                            else:
                                raise TypeError  # A gain, in a game that keeps no score.
                            if value > best:
                                best = value
                                if best >= best_possible:
                                    break
                        if child is None:
                            best = stuck_value
                except (LimitError, MemoryError):
                    raise
                except (Exception, SystemExit):
                    best = None  # The general solver will meet the same fault, and word it.
            if best.__class__ is not int:
                best = solver.value(Position(state))
            if three_fields:
                table[state[0]][state[1]][state[2]] = best
            else:
                table[state[0]][state[1]] = best
            self.cells += 1
            if self.cells > budget.max_positions:
                raise budget.reached("max_positions")
            yield best
