"""The rules as the solvers' inner loops call them: chosen once for a game, and unchecked.

When anything goes wrong, `diagnose` goes over the same positions through Game, which reports the fault.
"""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, compress, islice
from typing import Any, TypeVar

from perfectplay.model.budget import Budget, too_much_work
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.faults import fault, line_in
from perfectplay.model.game import Game
from perfectplay.model.move import Position, State
from perfectplay.model.watchdog import require_uninterrupted

Entry = TypeVar("Entry")
ByPlayer = tuple[Any, Entry, Entry]
"""A tuple that is indexed by the player, 1 or 2."""

NOTHING: Any = object()
"""The marker for "no move". None would not do, as faulty rules may yield it."""
POSITION_WORK = 8
"""What opening a position costs on the meter, in moves."""


def never() -> int:
    return sys.maxsize


class Hooks:
    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self.poll: Callable[[], int] = never
        """A callback for the start of a search, and again after as many steps as it returns. It may raise."""
        hooks = game.rules.hooks
        self._may_swallow = game.rules.handles_exceptions
        is_simple = "outcome" not in hooks and game.rules.stuck != "pass"
        self.open_is_moves = is_simple and not budget.meter and not self._may_swallow
        """Whether `open` is the user's `moves` itself. If not, it may return a final value instead."""
        self.open: ByPlayer[Callable[..., Any]] = (None, self._opener(1), self._opener(2))
        """For each player, the function from the fields of a state to its moves."""
        self.reduce: ByPlayer[Callable[[State], tuple[State, Hashable]]] | None = None
        """For each player, the function from a state to the state to explore and its key."""
        if "bound" in hooks or "canonical" in hooks:
            self.reduce = (None, self._reducer(1), self._reducer(2))

    def tables(self) -> ByPlayer[dict[Hashable, Any]]:
        """Returns a table for each player. Both share one if it does not matter who is to move."""
        first: dict[Hashable, Any] = {}
        second = {} if self.game.rules.partisan else first
        return None, first, second

    def locate(self, position: Position) -> tuple[State, Hashable]:
        """Returns the state to explore for a position, and its key, through the checks of Game."""
        if not self.reduce:
            return position.state, position.state
        position = self.game.bounded(position)
        return position.state, self.game.key(position)

    def on_state(self, name: str, player: int = 1) -> Callable[[State], Any]:
        """Returns a hook as a function of a whole state, rather than of its fields."""
        function = self.game.function(name, player)
        if self.game.width == 1:
            return function
        return lambda state: function(*state)

    def diagnose(self, error: BaseException, positions: Iterable[Position]) -> BaseException:
        """Returns the error to raise in place of one from an inner loop that was working on these positions."""
        if isinstance(error, PerfectPlayError | MemoryError):
            return error
        game = self.game
        try:
            for position in positions:
                self._check(position)
        except PerfectPlayError as found:
            return found
        hook = game.rules.hooks["moves"]
        what = f"raised {error!r} once, and not when asked again. Rules must depend on their arguments alone."
        return fault(hook, game.fields(position.state), what, line_in(hook.file, error))

    def _check(self, position: Position) -> None:
        """Make through Game every call that an inner loop makes at this position."""
        game = self.game
        turn = game.turn(position)
        if isinstance(turn, int):
            return
        for move in turn:
            child = position.after(move)
            for part in game.parts(child.state):
                self.locate(Position(part, child.player))
            if "parts" in game.rules.hooks:
                game.outcome(child)

    def _opener(self, player: int) -> Callable[..., Any]:
        game = self.game
        moves = game.function("moves", player)
        if self.open_is_moves:
            return moves
        budget = self.budget
        meter = budget.meter
        outcome = game.function("outcome", player) if "outcome" in game.rules.hooks else None
        passes = game.rules.stuck == "pass"
        several_fields = game.width > 1
        may_swallow = self._may_swallow

        def open_position(*fields: Any) -> int | Iterator[Any]:
            if may_swallow:
                require_uninterrupted()
            if meter and next(islice(meter, POSITION_WORK - 1, None)) > budget.max_work:
                raise too_much_work()
            if outcome and (result := outcome(*fields)) is not None:
                return game.outcome_value(fields if several_fields else fields[0], player, result)
            # The meter's counts are all true, so `compress` drops nothing: it counts the moves, at the speed of C.
            children = compress(moves(*fields), meter) if meter else iter(moves(*fields))
            if not passes:
                return children
            first = next(children, NOTHING)
            if first is NOTHING:
                return game.stuck(Position(fields if several_fields else fields[0], player))
            return chain((first,), children)

        return open_position

    def _reducer(self, player: int) -> Callable[[State], tuple[State, Hashable]]:
        hooks = self.game.rules.hooks
        bound = self.on_state("bound", player) if "bound" in hooks else None
        canonical = self.on_state("canonical", player) if "canonical" in hooks else None

        def reduce(state: State) -> tuple[State, Hashable]:
            if bound:
                state = bound(state)
            key = canonical(state) if canonical else state
            if key is None:
                raise TypeError
            return state, key

        return reduce


def count_positions(tables: ByPlayer[dict[Hashable, Any]]) -> int:
    _, first, second = tables
    if second is first:
        return len(first)
    return len(first) + len(second)
