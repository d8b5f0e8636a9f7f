"""Iterative deepening, for games in which play can reach new positions for ever.

Each step explores breadth first as far as its allowance goes, and solves backwards with the frontier unknown. A win or
a loss that is forced within the explored positions holds whatever lies beyond them.
"""

from bisect import bisect_right

from perfectplay.model.move import Move, Position, backed_up
from perfectplay.search.graph import Explored, GraphSearch
from perfectplay.search.hooks import Hooks
from perfectplay.search.retrograde import retrograde, zeros

FIRST_MOVES, GROWTH = 64, 4
"""The moves that the first step looks at, and the factor by which each step looks at more."""
DEEPEST = 200
"""The depth after which no further step is taken, as numbers that double at each move become too long."""


class Deepening(GraphSearch):
    def __init__(self, hooks: Hooks) -> None:
        super().__init__(hooks)
        self.has_a_frontier = False
        self._layer_ends: list[int] = []
        """For each depth whose positions have all been opened, the number of nodes up to that depth."""

    def forced(self, position: Position, most_moves: int) -> tuple[int, int] | None:
        """Returns the value and the distance of a win or a loss, or None if `most_moves` do not show one."""
        moves = FIRST_MOVES
        while (found := self._known(position)) is None and moves <= most_moves:
            self._layer_ends = []
            self._forget(0)
            state, key = self.hooks.locate(position)
            explored = self._explore(state, position.player, key, moves)
            self._solve_within(explored)
            self.has_a_frontier = len(explored.final) < len(self.states)
            if not self.has_a_frontier or len(self._layer_ends) > DEEPEST:
                return self._known(position)
            moves *= GROWTH
        return found

    def best(self, position: Position) -> Move | None:
        """Returns the quickest win or the longest defence, in a position whose result is `forced`."""
        turn, forced = self.game.turn(position), self._known(position)
        if isinstance(turn, int) or forced is None:
            return None
        for move in turn:
            later = self._known(position.after(move))
            if later and (backed_up(move, later[0]), later[1] + 1) == forced:
                return move
        return None

    def _known(self, position: Position) -> tuple[int, int] | None:
        node = self.numbers[position.player].get(self.hooks.locate(position)[1])
        if node is None or not self._layer_ends:
            return None
        values, ranks = self.analyses[0]
        # A quicker win could lie beyond the frontier, unless this one ends before it.
        is_exact = bisect_right(self._layer_ends, node) + ranks[node] < len(self._layer_ends)
        return (values[node], ranks[node]) if values[node] and is_exact else None

    def _solve_within(self, explored: Explored) -> None:
        opened, count = len(explored.final), len(self.states)
        start = [*explored.start, *[len(explored.edge)] * (count - opened)]
        final = [*explored.final, *[0] * (count - opened)]  # What is unknown decides nothing, as a draw would not.
        values, ranks = self.analyses[0]
        values += [0] * count
        ranks += [0] * count
        retrograde(0, start, explored.edge, [], final, zeros(count), range(count), values, ranks)
        first, end, ends = 0, 1, []
        while first < end <= opened:
            ends.append(end)
            first, end = end, max(end, max(explored.edge[start[first] : start[end]], default=0) // 2 + 1)
        if opened == count:  # There is no frontier, so no line is too long to be exact.
            ends += [count] * count
        self._layer_ends = ends
