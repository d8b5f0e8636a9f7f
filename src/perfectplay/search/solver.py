"""The engine's one entry point: it picks the method that a game needs."""

from typing import TYPE_CHECKING, Protocol, cast

from perfectplay.model.budget import Budget
from perfectplay.model.game import Game
from perfectplay.model.move import LOSS, WIN, Move, Position, State, backed_up
from perfectplay.model.watchdog import interruptions
from perfectplay.search.depth_first import CycleFound, DepthFirst, GainOnCycle
from perfectplay.search.grundy import Grundy, unsound
from perfectplay.search.hooks import Hooks

if TYPE_CHECKING:
    from perfectplay.search.gain_graph import GainGraph
    from perfectplay.search.graph import Graph


class Method(Protocol):
    @property
    def positions(self) -> int: ...

    def worth(self, position: Position) -> tuple[int, int | None]:
        """The value, and a rank that best play brings down, if the method has one."""


class Solver:
    """Exact values for one game. What it has solved is kept for later questions.

    A `measured` solver also finds the quickest wins and longest defences.
    """

    def __init__(self, game: Game, budget: Budget, measured: bool = False) -> None:
        self.game = game
        self.budget = budget
        self.measured = measured
        self.hooks = Hooks(game, budget)
        self.cyclic = False
        """Whether search has met a cycle, and so has changed to the graph method."""
        self._gains_on_cycles = False
        self._has_parts = "parts" in game.rules.hooks
        self._method: Method
        self._grundy: Grundy
        self._forget()
        self.first: Position | None = None
        """The first position that was asked about."""

    @property
    def positions(self) -> int:
        return self._method.positions + self._grundy.positions

    def value(self, position: Position) -> int:
        """The value for the player to move."""
        return self.worth(position)[0]

    def distance(self, position: Position) -> int | None:
        """The moves until a win or a loss, if this solver measures them."""
        if self.game.rules.scoring or not self.measured:
            return None
        value, rank = self.worth(position)
        return rank if value else None

    def grundy(self, state: State) -> int:
        if why := self.game.rules.no_grundy:
            raise unsound(self.game, why)
        self._prepare(Position(state))
        return self._grundy.of(state)

    def worth(self, position: Position) -> tuple[int, int | None]:
        self._prepare(position)
        if self._has_parts:
            return (WIN if self.grundy(position.state) else LOSS), None
        while True:
            try:
                return self._method.worth(position)
            except CycleFound:
                self.cyclic = True
            except GainOnCycle:
                self._gains_on_cycles = True
            self._method = self._graph()

    def has_a_score(self, position: Position) -> bool:
        """False where best play makes the points swing up and down for ever."""
        self.worth(position)
        return not self._gains_on_cycles or cast("GainGraph", self._method).has_a_score(position)

    def depth_from(self, position: Position) -> int:
        """For a `cyclic` solver: about the longest best game from any position that this one leads to."""
        return cast("Graph", self._method).depth_from(position)

    def best(self, position: Position) -> Move | None:
        """A move that keeps the value and makes progress; None once play is over."""
        value = self.value(position)
        turn = self.game.turn(position)
        if isinstance(turn, int):
            return None
        if not self.cyclic and (not self.measured or self._has_parts):
            # What search solved before this position cannot lead back to it.
            for move in turn:
                child_value = self._known(position.after(move))
                if child_value is not None and backed_up(move, child_value) == value:
                    return move
            turn = self.game.turn(position)
            assert not isinstance(turn, int)
        method = self._method
        best = max(turn, key=lambda move: self._merit(position, move))
        if self._method is not method:  # The method changed midway, and the ranks of two methods do not compare.
            return self.best(position)
        return best

    def _prepare(self, position: Position) -> None:
        if self.first is None:  # Once through Game, for slips that the unchecked loops would swallow.
            self.game.require_fresh_moves(position)
            self.game.turn(position)
            self.first = position
        if self._interruptions != interruptions():
            if self.game.rules.handles_exceptions:
                self.game.rules.caches.clear_if_interrupted()
            self._forget()

    def _forget(self) -> None:
        self._interruptions = interruptions()
        self._method = self._graph() if self.cyclic else self._depth_first()
        self._grundy = Grundy(self.hooks)

    def _merit(self, position: Position, move: Move) -> tuple[int, float]:
        """What moves are compared by: the value, then a near end for who gains by it, or else a far one."""
        child_value, rank = self.worth(position.after(move))
        value = backed_up(move, child_value)
        steps: float
        if rank is not None:
            steps = rank
        elif self.game.rules.scoring and not (self._gains_on_cycles and child_value):
            steps = 0
        else:
            steps = float("inf")
        hurries = value > min(0, self.game.endless_value(position.player))
        if hurries:
            return value, -steps
        return value, steps

    def _known(self, position: Position) -> int | None:
        if isinstance(self._method, DepthFirst) and not self._has_parts:
            return self._method.known(position)
        return self.value(position)

    def _depth_first(self) -> Method:
        return DepthFirst(self.hooks, self.measured)

    def _graph(self) -> Method:
        from perfectplay.search.gain_graph import GainGraph
        from perfectplay.search.graph import PlainGraph

        return GainGraph(self.hooks) if self._gains_on_cycles else PlainGraph(self.hooks)
