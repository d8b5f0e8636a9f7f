"""The engine's one entry point: it picks the method that a game needs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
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
    from perfectplay.search.deepening import Deepening
    from perfectplay.search.gain_graph import GainGraph
    from perfectplay.search.native.threads import NativeJob

Result = TypeVar("Result")


DEEPENING_MOVES, HASTY_MOVES = 2**18, 2**12
"""The moves that deepening may look at before plain search takes over, and before a position is postponed."""


class Undecided(BaseException):
    """A few moves do not decide a position of a game that looks infinite. No hook of the rules may catch this."""


class _LooksInfinite(BaseException):
    """Breaks off a search. It is no Exception, as those are taken for faults in the rules."""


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
        self._long_searches = 0
        self._deepening: Deepening | None = None
        """The search that comes first while the game looks infinite."""
        self._looks_infinite = self._is_finite = self._may_deepen = False
        self._method: TieredSearch | GainGraph
        self._grundy: TieredSearch
        self._forget()
        self._has_begun = False

    @property
    def positions(self) -> int:
        return self._method.positions + self._grundy.positions + (self._deepening.positions if self._deepening else 0)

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
        self._may_deepen = not self._is_finite
        try:
            while not (forced := self._forced(position)):
                with suppress(_LooksInfinite):
                    return self._by_plain_search(position)
        finally:
            self._may_deepen = False
        return forced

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
        if self._deepening and (quickest := self._deepening.best(position)):
            return quickest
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
        if value == WIN and self.distance(position) == 1:  # The other moves are unsolved, and may have no end.
            turn = (move for move in turn if self._ends_the_game(position, move))
        best = max(turn, key=lambda move: self._merit(position, move))
        if self._method is not method:  # The method changed midway, and the ranks of two methods do not compare.
            return self.best(position)
        return best

    def _ends_the_game(self, position: Position, move: Move) -> bool:
        return isinstance(self.game.turn(self.game.bounded(position.after(move))), int)

    def _prepare(self, position: Position) -> None:
        if not self._has_begun:  # Once through Game, for slips that the unchecked loops would swallow.
            self.game.require_fresh_moves(position)
            self.game.turn(position)
            self._has_begun = True
        if self._interruptions != interruptions():
            if self.game.rules.handles_exceptions:
                self.game.rules.caches.clear_if_interrupted()
            self._forget()

    def _by_plain_search(self, position: Position) -> tuple[int, int | None]:
        has_given_up = self._deepening and self._deepening.has_a_frontier
        worth = self._by_the_method_needed(lambda: self._method.worth(position))
        if has_given_up:  # It only looked infinite.
            self._deepening, self._is_finite, self.budget.diagnosis = None, True, ""
        return worth

    def _forced(self, position: Position) -> tuple[int, int] | None:
        """Returns the value and the distance that a few moves force, if the game looks infinite."""
        if self._deepening is None:
            return None
        forced = self._deepening.forced(position, HASTY_MOVES if self.budget.postpones else DEEPENING_MOVES)
        if forced is None and self.budget.postpones:
            raise Undecided
        return forced

    def _diagnose(self, position: Position) -> None:
        """Looks whether the game is infinite, at the 1st, 2nd, 4th... long search. Counted work stays as it is."""
        self._long_searches += 1
        if not self.budget.meter and self._long_searches.bit_count() == 1:
            from perfectplay.search.growth import growth_from

            self._looks_infinite, self.budget.diagnosis = growth_from(self.game, position)

    def _deepen_if_infinite(self, position: Position) -> None:
        if self._deepening is None and self._may_deepen:
            self._diagnose(position)
            if self._looks_infinite and not self.game.rules.scoring:
                from perfectplay.search.deepening import Deepening

                self._deepening = Deepening(self.hooks)
                raise _LooksInfinite

    def _engine(self, position: Position, grundy: bool) -> TieredSearch | None:
        """Returns the search that can go native, or None where only Python can answer or word the error."""
        self._prepare(position)
        if self._deepening:
            return None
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
        self._grundy = TieredSearch(self.hooks, self._jit, "grundy", partial(Grundy, self.hooks), self._diagnose)
        self._deepening = self._deepening and type(self._deepening)(self.hooks)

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
        return TieredSearch(
            self.hooks, self._jit, algorithm, partial(DepthFirst, self.hooks, self.measured), self._deepen_if_infinite
        )

    def _graph(self) -> "TieredSearch | GainGraph":
        from perfectplay.search.gain_graph import GainGraph
        from perfectplay.search.graph import GraphSearch

        if self.game.rules.scoring and self.game.rules.endless != "draw":  # Any cycle may then be worth everything.
            self.gains_on_cycles = True
        if self.gains_on_cycles:
            return GainGraph(self.hooks)
        return TieredSearch(self.hooks, self._jit, "graph", partial(GraphSearch, self.hooks), self._deepen_if_infinite)
