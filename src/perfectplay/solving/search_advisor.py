"""Advice by search."""

from collections.abc import Hashable

from perfectplay.model.move import Move, Position
from perfectplay.search.solver import Solver
from perfectplay.solving.advisor import Advisor, ScoredPosition


class SearchAdvisor(Advisor):
    method = "search"

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.game)
        self.solver = solver

    def value(self, position: Position) -> int:
        return self.solver.value(position)

    def distance(self, position: Position) -> int | None:
        return self.solver.distance(position)

    def best(self, position: Position) -> Move | None:
        return self.solver.best(position)

    def repeats(self, scored: ScoredPosition, seen: set[Hashable]) -> bool:
        position = scored.position
        if self.solver.worth(position)[1] is not None or not self.solver.cyclic:
            return False
        visit = self.game.bounded(position), scored.score
        repeated = visit in seen
        seen.add(visit)
        return repeated
