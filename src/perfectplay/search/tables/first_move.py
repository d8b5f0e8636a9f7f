"""What a table tells of a start, in the form of a solver, so that it gives the same Solution as search."""

from itertools import islice

from perfectplay.model.move import Move, Position
from perfectplay.search.solver import Solver


class SolvedStart(Solver):
    """A solver that knows only the start and its first best move, which is number `place`."""

    def __init__(self, searched: Solver, start: Position, value: int, place: int, later: int) -> None:
        super().__init__(searched.game, searched.budget)
        self._positions, self._start, self._values = searched.positions, start, (value, later)
        turn = self.game.turn(start)
        self._best = None if isinstance(turn, int) else next(islice(turn, place, None))

    @property
    def positions(self) -> int:
        return self._positions

    def worth(self, position: Position) -> tuple[int, int | None]:
        return self._values[position != self._start], None

    def best(self, position: Position) -> Move | None:
        return self._best
