"""The engine's one entry point: it picks the method that a game needs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from perfectplay.model.budget import Budget
from perfectplay.model.game import Game
from perfectplay.model.move import LOSS, WIN, Move, Position, State, backed_up
from perfectplay.model.watchdog import interruptions
from perfectplay.search.algorithm import depth_first_algorithm
from perfectplay.search.cell_run import CellRun
from perfectplay.search.depth_first import CycleFound, DepthFirst, GainOnCycle
from perfectplay.search.grundy import Grundy, unsound
from perfectplay.search.hooks import Hooks
from perfectplay.search.jit import Jit
from perfectplay.search.tiered import TieredSearch

if TYPE_CHECKING:
    from perfectplay.model.expert import Array
    from perfectplay.search.gain_graph import GainGraph
    from perfectplay.search.native.threads import NativeJob

Result = TypeVar("Result")


class Solver:
    """Exact values for one game. What it has solved is kept for later questions.

    A `measured` solver also finds the quickest wins and longest defences. Without a `jit`, it stays in Python.
    """

    def __init__(self, game: Game, budget: Budget, measured: bool = False, jit: Jit | None = None) -> None:
        self.game = game
        self.budget = budget
        self.measured = measured
        self.hooks = Hooks(game, budget)
        self.cyclic = False
        """Whether search has met a cycle, and so has changed to the graph method."""
        self.gains_on_cycles = False
        self._has_parts = "parts" in game.rules.hooks
        self._jit = jit or Jit(game.rules, budget, compiled=False)
        self._method: TieredSearch | GainGraph
        self._grundy: TieredSearch
        self._forget()
        self._has_begun = False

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
        return self._grundy.worth(Position(state))[0]

    def worth(self, position: Position) -> tuple[int, int | None]:
        self._prepare(position)
        if self._has_parts:
            return (WIN if self.grundy(position.state) else LOSS), None
        return self._by_the_method_needed(lambda: self._method.worth(position))

    def values(
        self, first: Position, starts: Callable[[], Sequence[Position] | CellRun], grundy: bool
    ) -> "Array | None":
        """Returns the values, or Grundy values, of many positions like `first`, or None unless search is native."""

        def question() -> "Array | None":
            engine = self._engine(first, grundy)
            return engine.values(first, starts) if engine else None

        values = self._by_the_method_needed(question)
        return values if grundy or not self._has_parts or values is None else (values > 0) * (WIN - LOSS) + LOSS

    def job(self, position: Position, grundy: bool) -> "NativeJob | None":
        """Returns the search for a value, or a Grundy value, as a job for another core. It needs native search."""
        engine = self._engine(position, grundy)
        return engine.job(position) if engine else None

    def expect_cycles(self) -> None:
        """Changes to the graph method, after a job has met a cycle."""
        if not self.cyclic:
            self.cyclic = True
            self._method = self._graph()

    def has_a_score(self, position: Position) -> bool:
        """Whether best play has a score, which it lacks if the points swing up and down for ever."""
        self.worth(position)
        return not self.gains_on_cycles or cast("GainGraph", self._method).has_a_score(position)

    def depth_from(self, position: Position) -> int:
        """Estimates the longest best game from any position that this one leads to. The solver must be `cyclic`."""
        return self._method.depth_from(position)

    def best(self, position: Position) -> Move | None:
        """Returns a move that keeps the value and makes progress, or None once play is over."""
        value = self.value(position)
        turn = self.game.turn(position)
        if isinstance(turn, int):
            return None
        if not self.cyclic and (not self.measured or self._has_parts):
            # What search solved before this position cannot lead back to it.
            for move in turn:
                child_value = self._by_the_method_needed(partial(self._known, position.after(move), position))
                if self.cyclic:
                    break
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
        if not self._has_begun:  # Once through Game, for slips that the unchecked loops would swallow.
            self.game.require_fresh_moves(position)
            self.game.turn(position)
            self._has_begun = True
        if self._interruptions != interruptions():
            if self.game.rules.handles_exceptions:
                self.game.rules.caches.clear_if_interrupted()
            self._forget()

    def _engine(self, position: Position, grundy: bool) -> TieredSearch | None:
        """Returns the search that can go native, or None where only Python can answer or word the error."""
        self._prepare(position)
        if grundy or self._has_parts:
            return None if self.game.rules.no_grundy else self._grundy
        return self._method if isinstance(self._method, TieredSearch) else None

    def _by_the_method_needed(self, question: Callable[[], Result]) -> Result:
        while True:
            try:
                return question()
            except CycleFound:
                self.cyclic = True
            except GainOnCycle:
                self.gains_on_cycles = True
            self._method = self._graph()

    def _forget(self) -> None:
        self._interruptions = interruptions()
        self._method = self._graph() if self.cyclic else self._depth_first()
        self._grundy = TieredSearch(self.hooks, self._jit, "grundy", partial(Grundy, self.hooks))

    def _merit(self, position: Position, move: Move) -> tuple[int, float]:
        """Rates a move by its value, and then by a near end if the mover gains by that, or else by a far one."""
        child_value, rank = self.worth(position.after(move))
        value = backed_up(move, child_value)
        steps: float
        if rank is not None:
            steps = rank
        elif self.game.rules.scoring and not (self.gains_on_cycles and child_value):
            steps = 0
        else:
            steps = float("inf")
        hurries = value > min(0, self.game.endless_value(position.player))
        if hurries:
            return value, -steps
        return value, steps

    def _known(self, position: Position, parent: Position) -> int | None:
        if self.cyclic or self._has_parts:
            return self.value(position)
        return cast(TieredSearch, self._method).known(position, parent)

    def _depth_first(self) -> TieredSearch:
        algorithm = depth_first_algorithm(self.game.rules, self.measured)
        return TieredSearch(self.hooks, self._jit, algorithm, partial(DepthFirst, self.hooks, self.measured))

    def _graph(self) -> "TieredSearch | GainGraph":
        from perfectplay.search.gain_graph import GainGraph
        from perfectplay.search.graph import GraphSearch

        if self.gains_on_cycles:
            return GainGraph(self.hooks)
        return TieredSearch(self.hooks, self._jit, "graph", partial(GraphSearch, self.hooks))
