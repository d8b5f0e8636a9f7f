"""Negamax with a table and an explicit stack: O(moves), for as long as play has no cycle.

Tested against a naive solver on random graphs.
"""

from collections.abc import Hashable
from operator import index
from typing import Any

from perfectplay.model.move import LOSS, WIN, Move, Position
from perfectplay.search.hooks import NOTHING, Hooks, size

FAR = 1 << 29
"""A measured table holds FAR - d for a win in d moves, and d - FAR for a loss."""
OPEN: Any = object()


class CycleFound(Exception):
    """Play can return to a position that is still being solved."""


def decoded(entry: int) -> tuple[int, int | None]:
    """The value and the distance in an entry of a measured table."""
    return ((WIN if entry > 0 else LOSS), FAR - abs(entry)) if entry else (entry, None)


class DepthFirst:
    """Stops at the first winning move, unless it is `measured` and so needs the quickest."""

    def __init__(self, hooks: Hooks, measured: bool = False) -> None:
        self.hooks = hooks
        self.measured = measured and not hooks.game.rules.scoring
        self.tables = hooks.tables()

    @property
    def positions(self) -> int:
        return size(self.tables)

    def known(self, position: Position) -> int | None:
        entry = self.tables[position.player].get(self.hooks.locate(position)[1])
        return None if entry is None or entry is OPEN else self._decoded(entry)[0]

    def worth(self, position: Position) -> tuple[int, int | None]:
        """The value, and the distance if this solver measures it."""
        state, key = self.hooks.locate(position)
        entry = self.tables[position.player].get(key)
        if entry is None or entry is OPEN:
            entry = self._solve(state, position.player, key)
        return self._decoded(entry)

    def _decoded(self, entry: int) -> tuple[int, int | None]:
        return decoded(entry) if self.measured else (entry, None)

    def _solve(self, state: Any, player: int, key: Hashable) -> int:
        hooks, tables, measured = self.hooks, self.tables, self.measured
        game, opener, reduce, bare = hooks.game, hooks.open, hooks.reduce, hooks.bare
        scoring, wide = game.rules.scoring, game.width > 1
        top: Any = float("inf") if scoring else FAR if measured else WIN
        unit, lowest, stuck = (FAR + 1 if measured else 1), -top, game.stuck_value()
        quick = not (scoring or measured or reduce)
        room = hooks.budget.max_positions - hooks.budget.count()
        stack: list[tuple[Any, ...]] = []
        value: Any = None
        try:
            while True:
                if value is None:  # A new position.
                    tables[player][key] = OPEN
                    room -= 1
                    if room < 0:
                        raise hooks.budget.reached("max_positions")
                    if state is None or (wide and not isinstance(state, tuple)):
                        raise TypeError
                    todo = opener[player](*state) if wide else opener[player](state)
                    if bare:
                        todo = iter(todo)
                    elif todo.__class__ is int:
                        value = todo * unit
                        continue
                    best, child = lowest, NOTHING
                else:  # A solved one: hand its value to the position before it.
                    if measured and value:
                        value += 1 if value < 0 else -1
                    tables[player][key] = value
                    if not stack:
                        return int(value)
                    mover = player
                    state, player, key, todo, best, gain = stack.pop()
                    value = gain + value if mover == player else gain - value
                    if value >= top:
                        continue
                    best, child = (value if value > best else best), None
                other = 3 - player
                reply = tables[other].get
                for child in todo:
                    if quick and reply(child) == 1:
                        continue
                    if child.__class__ is Move:
                        gain, mover, child = index(child.gain), (player if child.again else other), child.state
                        if gain and not scoring:
                            raise TypeError
                    else:
                        gain, mover = 0, other
                    if reduce:
                        child, child_key = reduce[mover](child)
                    else:
                        child_key = child
                    value = tables[mover].get(child_key)
                    if value is None:
                        stack.append((state, player, key, todo, best, gain))
                        state, player, key = child, mover, child_key
                        break
                    if value is OPEN:
                        raise CycleFound
                    value = gain + value if mover == player else gain - value
                    if value > best:
                        if value >= top:
                            break
                        best = value
                else:
                    value = stuck * unit if child is NOTHING else best
        except BaseException as error:
            path = [Position(*frame[:2]) for frame in stack[-1:]] + [Position(state, player)]
            stack.append((state, player, key))
            while stack:
                _, player, key = stack.pop()[:3]
                tables[player].pop(key, None)
            if isinstance(error, Exception | SystemExit) and not isinstance(error, CycleFound):
                raise hooks.diagnose(error, path) from None
            raise
