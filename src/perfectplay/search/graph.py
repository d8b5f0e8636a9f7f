"""Games with cycles: explore every position that play can reach, then solve them backwards."""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Hashable
from operator import index
from typing import Any, NamedTuple

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Move, Position
from perfectplay.search.hooks import Hooks
from perfectplay.search.retrograde import Column, components, retrograde, zeros

MAX_NEW_NODES = 2**30
"""The most nodes in one search, as an edge holds twice its target's number in a signed 32-bit integer."""
NEARBY_NODES = 5000


class Explored(NamedTuple):
    """New nodes, in the form that `retrograde` describes."""

    base: int
    start: Column
    edge: Column
    gain: Column
    final: Column


class GraphSearch:
    """The graph of a game's positions, with its nodes numbered in the order of breadth-first search."""

    def __init__(self, hooks: Hooks) -> None:
        self.hooks, self.game = hooks, hooks.game
        self.numbers = hooks.tables()
        self.states: list[Any] = []
        self.players = bytearray()
        # Where a player wins endless play, one analysis finds the wins that end, and a second the values.
        self.analyses: list[list[Column]] = [[[], []] for _ in range(1 if self.game.rules.endless == "draw" else 2)]
        """The results of each analysis: a column of values and a column of ranks, by node."""

    @property
    def positions(self) -> int:
        return len(self.states)

    def worth(self, position: Position) -> tuple[int, int | None]:
        """Returns the value, and the moves until it is realised. Those are None where endless play realises it."""
        node = self._node(position)
        shifted_values, _ = self.analyses[-1]
        value = int(shifted_values[node]) + self.game.endless_value(position.player)
        for values, ranks in reversed(self.analyses):
            if values[node]:
                return value, int(ranks[node])
        return value, None

    def depth_from(self, position: Position) -> int:
        """The highest rank among the positions that were numbered after this one: mostly, those that it leads to."""
        node = self._node(position)
        _, ranks = self.analyses[0]
        return int(max(filter(None, ranks[node : node + NEARBY_NODES]), default=0))

    def _position(self, node: int) -> Position:
        return Position(self.states[node], self.players[node])

    def _node(self, position: Position) -> int:
        """Returns a position's number, after exploring and solving it if it is new."""
        state, key = self.hooks.locate(position)
        if key not in self.numbers[position.player]:
            base = len(self.states)
            try:
                self._solve(self._explore(state, position.player, key))
            except BaseException:
                self._forget(base)
                raise
        node: int = self.numbers[position.player][key]
        return node

    def _forget(self, base: int) -> None:
        """Drop the nodes from `base` on, which a search that was cut short left unsolved."""
        for table in self.numbers[1:]:
            while table and next(reversed(table.values())) >= base:
                table.popitem()
        del self.states[base:]
        del self.players[base:]
        for values, ranks in self.analyses:
            del values[base:]
            del ranks[base:]

    def _explore(self, state: Any, player: int, key: Hashable, most_moves: int = sys.maxsize) -> Explored:
        """Numbers all that a new position leads to, but opens no further position after `most_moves`.

        A TypeError raised here marks a fault, which `diagnose` reports.
        """
        # The loop reads only locals: it is too hot for attributes or helpers.
        hooks = self.hooks
        numbers = self.numbers
        states = self.states
        players = self.players
        open_position = hooks.open
        open_is_moves = hooks.open_is_moves
        reduce = hooks.reduce
        scoring = self.game.rules.scoring
        several_fields = self.game.width > 1
        stuck_value = self.game.stuck_value()
        base = len(states)
        node_limit = base + min(hooks.budget.max_positions - hooks.budget.count(), MAX_NEW_NODES)
        steps_to_poll = hooks.poll()

        start = array("q", [0])
        edge = array("i")
        gains: list[int] = []
        final: list[int] = []
        numbers[player][key] = base
        states.append(state)
        players.append(player)
        node = base
        try:
            while node < len(states) and len(edge) < most_moves:  # `states` is also the queue.
                steps_to_poll = steps_to_poll - 1 or hooks.poll()
                state = states[node]
                player = players[node]
                moves = open_position[player](*state) if several_fields else open_position[player](state)
                if not open_is_moves and moves.__class__ is int:  # Play is over, and this is the final value.
                    final.append(moves)
                else:
                    final.append(stuck_value)  # It counts only if there turns out to be no move.
                    opponent = 3 - player
                    for child in moves:
                        if child.__class__ is Move:
                            gain = index(child.gain)
                            next_player = player if child.again else opponent
                            child = child.state
                        else:
                            gain = 0
                            next_player = opponent
                        if scoring:
                            gains.append(gain)
                        elif gain:
                            raise TypeError
                        if reduce:
                            child, key = reduce[next_player](child)
                        else:
                            key = child
                        target = numbers[next_player].get(key)
                        if target is None:
                            if child is None or (several_fields and not isinstance(child, tuple)):
                                raise TypeError
                            target = len(states)
                            numbers[next_player][key] = target
                            states.append(child)
                            players.append(next_player)
                            if target >= node_limit:
                                raise hooks.budget.reached("max_positions")
                        edge.append(2 * target + (next_player == player))  # The low bit: the move keeps the turn.
                start.append(len(edge))
                node += 1
        except (PerfectPlayError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            parent = self._position(_parent(base, start, edge, node))
            raise hooks.diagnose(error, [parent, Position(state, player)]) from None
        return Explored(base, start, edge, gains if any(gains) else [], final)

    def _solve(self, new: Explored) -> None:
        label, order = self._labelled(new)
        for number, (values, ranks) in enumerate(self.analyses):
            values += [0] * len(new.final)
            ranks += [0] * len(new.final)
            final = new.final if number == 0 else self._shifted(new)
            retrograde(new.base, new.start, new.edge, new.gain, final, label, order, values, ranks)

    def _labelled(self, new: Explored) -> tuple[Column, Column]:
        """The component of each new node, and the order to solve them in. Without gains, all are one component."""
        count = len(new.final)
        if len(new.gain) == 0:
            return zeros(count), range(count)
        label = zeros(count)
        order = zeros(count)
        components(new.base, new.start, new.edge, label, order)
        return label, order

    def _shifted(self, new: Explored) -> Column:
        """The final values, shifted so that endless play is worth 0."""
        return [
            value - self.game.endless_value(self._position(node).player)
            for node, value in enumerate(new.final, new.base)
        ]


def _parent(base: int, start: Column, edge: Column, node: int) -> int:
    """The node whose move first reached this one. The root, `base`, stands for its own parent."""
    if node == base:
        return base
    first_edge = next(edge_index for edge_index, encoded in enumerate(edge) if encoded >> 1 == node)
    return base + bisect_right(start, first_edge) - 1
