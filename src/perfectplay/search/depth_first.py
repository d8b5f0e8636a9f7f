"""Negamax with a table and an explicit stack: O(moves), for as long as play has no cycle.

Tested against a naive solver on random graphs.
"""

from collections.abc import Hashable
from operator import index
from typing import Any

from perfectplay.model.move import LOSS, WIN, Move, Position
from perfectplay.search.hooks import NOTHING, Hooks, count_positions

FAR = 1 << 29
"""A measured table holds FAR - d for a win in d moves, and d - FAR for a loss."""
OPEN: Any = object()
"""The table entry of a position that is still being solved."""

Frame = tuple[Any, ...]
"""A position that waits for a child's value: state, player, key, untried moves, best so far, and the move's gain.

A plain tuple, as one is made for every position.
"""


class CycleFound(Exception):
    """Play can return to a position that is still being solved."""


class GainOnCycle(Exception):
    """A move with a gain lies on a cycle, so retrograde analysis cannot solve the graph."""


def decoded(entry: int) -> tuple[int, int | None]:
    """The value and the distance in an entry of a measured table."""
    if entry == 0:
        return entry, None  # A draw has no distance.
    value = WIN if entry > 0 else LOSS
    return value, FAR - abs(entry)


class DepthFirst:
    """A negamax search. It stops at the first winning move, unless it is `measured` and needs the quickest."""

    def __init__(self, hooks: Hooks, measured: bool = False) -> None:
        self.hooks = hooks
        self.measured = measured and not hooks.game.rules.scoring
        self.tables = hooks.tables()

    @property
    def positions(self) -> int:
        return count_positions(self.tables)

    def known(self, position: Position) -> int | None:
        """Returns the value of a position if it has been found already."""
        _, key = self.hooks.locate(position)
        entry = self.tables[position.player].get(key)
        if entry is None or entry is OPEN:
            return None
        value, _ = self._decoded(entry)
        return value

    def worth(self, position: Position) -> tuple[int, int | None]:
        """Returns the value of a position, and its distance if this search measures that."""
        state, key = self.hooks.locate(position)
        entry = self.tables[position.player].get(key)
        if entry is None or entry is OPEN:
            entry = self._solve(state, position.player, key)
        return self._decoded(entry)

    def _decoded(self, entry: int) -> tuple[int, int | None]:
        return decoded(entry) if self.measured else (entry, None)

    def _best_possible(self) -> Any:
        """The entry that no move can improve on, so that the remaining moves need not be tried."""
        if self.hooks.game.rules.scoring:
            return float("inf")
        return FAR if self.measured else WIN

    def _solve(self, state: Any, player: int, key: Hashable) -> int:
        """The entry of a position. A TypeError raised here marks a fault in the rules, which `diagnose` reports."""
        # The loop reads only locals: it is too hot for attributes or helpers.
        hooks = self.hooks
        tables = self.tables
        measured = self.measured
        open_position = hooks.open
        open_is_moves = hooks.open_is_moves
        reduce = hooks.reduce
        scoring = hooks.game.rules.scoring
        several_fields = hooks.game.width > 1
        stuck_value = hooks.game.stuck_value()
        best_possible = self._best_possible()
        worst_possible = -best_possible
        # Storing an entry moves it one step towards 0, so a measured ending starts one beyond FAR.
        ending_scale = FAR + 1 if measured else 1
        # Where states are their own keys and entries are just values, one look-up dismisses most moves.
        skips_losing_moves = not (scoring or measured or reduce)
        positions_left = hooks.budget.max_positions - hooks.budget.count()
        steps_to_poll = hooks.poll()

        stack: list[Frame] = []
        value: Any = None  # That of the current position, once it is solved.
        try:
            while True:
                steps_to_poll = steps_to_poll - 1 or hooks.poll()
                if value is None:  # A new position: open it.
                    tables[player][key] = OPEN
                    positions_left -= 1
                    if positions_left < 0:
                        raise hooks.budget.reached("max_positions")
                    if state is None or (several_fields and not isinstance(state, tuple)):
                        raise TypeError
                    moves = open_position[player](*state) if several_fields else open_position[player](state)
                    if open_is_moves:
                        moves = iter(moves)  # So that the loop below can be left and resumed.
                    elif moves.__class__ is int:  # Play is over, and this is the final value.
                        value = moves * ending_scale
                        continue
                    best = worst_possible
                    child = NOTHING  # It stays so only if there is no move.
                else:  # A solved position: store its value, and hand it to the position before it.
                    if measured and value:  # One move further from the end.
                        value += 1 if value < 0 else -1
                    tables[player][key] = value
                    if not stack:
                        return int(value)
                    next_player = player
                    state, player, key, moves, best, gain = stack.pop()
                    value = gain + value if next_player == player else gain - value
                    if value >= best_possible:
                        continue
                    if value > best:
                        best = value
                    child = None  # Anything but NOTHING: this position has a move.

                # Try the remaining moves, until one needs solving or cannot be improved on.
                opponent = 3 - player
                opponents_entry = tables[opponent].get
                for child in moves:
                    if skips_losing_moves and opponents_entry(child) == best_possible:
                        continue
                    if child.__class__ is Move:
                        gain = index(child.gain)
                        next_player = player if child.again else opponent
                        child = child.state
                        if gain and not scoring:
                            raise TypeError
                    else:
                        gain = 0
                        next_player = opponent
                    if reduce:
                        child, child_key = reduce[next_player](child)
                    else:
                        child_key = child
                    value = tables[next_player].get(child_key)
                    if value is None:  # Solve the child first.
                        stack.append((state, player, key, moves, best, gain))
                        state = child
                        player = next_player
                        key = child_key
                        break
                    if value is OPEN:
                        raise CycleFound
                    value = gain + value if next_player == player else gain - value
                    if value > best:
                        if value >= best_possible:
                            break
                        best = value
                else:  # Every move has been tried.
                    value = stuck_value * ending_scale if child is NOTHING else best
        except BaseException as error:
            suspects = self._abandon(stack, Position(state, player), key)
            if isinstance(error, Exception | SystemExit) and not isinstance(error, CycleFound):
                raise hooks.diagnose(error, suspects) from None
            raise

    def _abandon(self, stack: list[Frame], current: Position, key: Hashable) -> list[Position]:
        """Forget the open positions, which a later search would take for a cycle.

        Returns where a fault may lie: in the position that led to the current one, or in that one itself.
        """
        suspects = [current]
        if stack:
            parent_state, parent_player = stack[-1][:2]
            suspects.insert(0, Position(parent_state, parent_player))
        self.tables[current.player].pop(key, None)
        while stack:
            _, player, key = stack.pop()[:3]
            self.tables[player].pop(key, None)
        return suspects
