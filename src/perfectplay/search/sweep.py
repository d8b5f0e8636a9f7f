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
"""The general solver takes the first cells, as it is stricter about the shape of states."""


def can_sweep(game: Game) -> bool:
    plain = not game.rules.hooks.keys() & {"start", "bound", "canonical", "parts"}
    return plain and game.width in (2, 3) and not game.rules.partisan


class Sweep:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.cells = 0

    def values(self, states: Iterable[tuple[int, ...] | None]) -> Iterator[int | None]:
        """The value of each state, and None for None."""
        solver, game, budget = self.solver, self.solver.game, self.solver.budget
        opener, bare, scoring, three = solver.hooks.open[1], solver.hooks.bare, game.rules.scoring, game.width == 3
        top: Any = float("inf") if scoring else WIN
        lowest, stuck = -top, game.stuck_value()
        table: Any = defaultdict(lambda: defaultdict(dict)) if three else defaultdict(dict)
        for state in states:
            if state is None:
                yield None
                continue
            best: Any = None
            if self.cells >= CHECKED_CELLS and not solver.cyclic:
                try:
                    todo = opener(*state)
                    ended = not bare and todo.__class__ is int
                    best, child = todo if ended else lowest, None
                    for child in () if ended else todo:
                        move = child.__class__ is Move
                        try:
                            if three:
                                a, b, c = child.state if move else child
                                value = table[a][b][c]
                            else:
                                a, b = child.state if move else child
                                value = table[a][b]
                        except KeyError:
                            value = solver.value(Position(child.state if move else child))
                            (table[a][b] if three else table[a])[c if three else b] = value
                        if not move:
                            value = -value
                        elif scoring or not child.gain:
                            value = child.gain + value if child.again else child.gain - value
                        else:
                            raise TypeError
                        if value > best:
                            best = value
                            if best >= top:
                                break
                    if child is None and not ended:
                        best = stuck
                except (LimitError, MemoryError):
                    raise
                except (Exception, SystemExit):
                    best = None
            if best.__class__ is not int:
                best = solver.value(Position(state))
            (table[state[0]][state[1]] if three else table[state[0]])[state[-1]] = best
            self.cells += 1
            if self.cells > budget.max_positions:
                raise budget.reached("max_positions")
            yield best
