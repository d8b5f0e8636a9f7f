"""Games with cycles: explore every position that play can reach, then solve them backwards."""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Hashable
from operator import index
from typing import Any, NamedTuple

from perfectplay.model.errors import PerfectPlayError, RulesError
from perfectplay.model.faults import place
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.model.wording import brief
from perfectplay.search.hooks import Hooks
from perfectplay.search.retrograde import Column, components, retrograde, zeros


class Explored(NamedTuple):
    """New nodes, in the form that `retrograde` describes."""

    base: int
    start: Column
    edge: Column
    gain: Column
    final: Column


class Graph(ABC):
    """What both engines do with a graph. Each explores in its own way, and holds its own kind of column."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # Where a player wins endless play, one analysis finds the wins that end, and a second the values.
        self.analyses = [[self._column(0), self._column(0)] for _ in range(1 + (game.rules.endless != "draw"))]

    @abstractmethod
    def _node(self, position: Position) -> int:
        """The position's number, once it is explored and solved."""

    @abstractmethod
    def _position(self, node: int) -> Position: ...

    def _column(self, count: int, old: Column = None) -> Column:
        old = [] if old is None else old
        old += [0] * (count - len(old))
        return old

    def _labelled(self, new: Explored) -> tuple[Column, Column]:
        count = len(new.final)
        if not len(new.gain):
            return zeros(count), range(count)
        label, order = zeros(count), zeros(count)
        components(new.base, new.start, new.edge, label, order)
        return label, order

    def _shifted(self, new: Explored) -> Column:
        players = (self._position(new.base + i).player for i in range(len(new.final)))
        return [value - self.game.endless_value(player) for value, player in zip(new.final, players, strict=True)]

    def _retrograde(self, *columns: Any) -> int:
        return retrograde(*columns)

    def worth(self, position: Position) -> tuple[int, int | None]:
        """The value, and the moves until it is realised: None where endless play realises it."""
        node = self._node(position)
        rank = next((int(rank[node]) for value, rank in self.analyses[::-1] if value[node]), None)
        return int(self.analyses[-1][0][node]) + self.game.endless_value(position.player), rank

    def _solve(self, new: Explored) -> None:
        label, order = self._labelled(new)
        for at, analysis in enumerate(self.analyses):
            analysis[:] = [self._column(new.base + len(new.final), column) for column in analysis]
            final = self._shifted(new) if at else new.final
            gaining = self._retrograde(new.base, new.start, new.edge, new.gain, final, label, order, *analysis)
            if gaining >= 0:
                raise self._gaining_cycle(new, gaining)

    def _gaining_cycle(self, new: Explored, gaining: int) -> RulesError:
        source = new.base + bisect_right(new.start, gaining) - 1
        came_from = {int(new.edge[gaining]) >> 1: -1}
        reached = list(came_from)
        for node in reached:
            for edge in new.edge[new.start[node - new.base] : new.start[node - new.base + 1]]:
                if (target := int(edge) >> 1) >= new.base and target not in came_from:
                    came_from[target] = node
                    reached.append(target)
        cycle = [source]
        while came_from[cycle[-1]] >= 0:
            cycle.append(came_from[cycle[-1]])
        shown = [brief(self._position(node).state, 40) for node in [source, *cycle[::-1]]]
        hook = self.game.rules.hooks["moves"]
        return RulesError(
            f"{place(hook.file, hook.line)}: a move that gains {new.gain[gaining]} lies on a cycle, so the score has "
            f"no limit: {' -> '.join(shown if len(shown) < 12 else [*shown[:6], '...', *shown[-4:]])}. "
            "Make the state record what was gained."
        )


class PlainGraph(Graph):
    def __init__(self, hooks: Hooks) -> None:
        super().__init__(hooks.game)
        self.hooks = hooks
        self.numbers = hooks.tables()
        self.states: list[Any] = []
        self.players = bytearray()

    @property
    def positions(self) -> int:
        return len(self.states)

    def _position(self, node: int) -> Position:
        return Position(self.states[node], self.players[node])

    def _node(self, position: Position) -> int:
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
        for table in self.numbers[1:]:
            while table and next(reversed(table.values())) >= base:
                table.popitem()
        for column in (self.states, self.players, *(column for analysis in self.analyses for column in analysis)):
            del column[base:]

    def _explore(self, state: Any, player: int, key: Hashable) -> Explored:
        hooks, numbers, states, players = self.hooks, self.numbers, self.states, self.players
        opener, reduce, bare = hooks.open, hooks.reduce, hooks.bare
        scoring, wide, stuck = self.game.rules.scoring, self.game.width > 1, self.game.stuck_value()
        node = base = len(states)
        most = base + min(hooks.budget.max_positions - hooks.budget.count(), 2**30)
        start, edge = array("q", [0]), array("i")
        gains: list[int] = []
        final: list[int] = []
        numbers[player][key] = base
        states.append(state)
        players.append(player)
        try:
            while node < len(states):
                state, player = states[node], players[node]
                todo = opener[player](*state) if wide else opener[player](state)
                ended = not bare and todo.__class__ is int
                final.append(todo if ended else stuck)
                for child in () if ended else todo:
                    gain, mover = 0, 3 - player
                    if child.__class__ is Move:
                        gain, mover, child = index(child.gain), (player if child.again else mover), child.state
                    if scoring:
                        gains.append(gain)
                    elif gain:
                        raise TypeError
                    child, key = reduce[mover](child) if reduce else (child, child)
                    target = numbers[mover].get(key)
                    if target is None:
                        if child is None or (wide and not isinstance(child, tuple)):
                            raise TypeError
                        target = numbers[mover][key] = len(states)
                        states.append(child)
                        players.append(mover)
                        if target >= most:
                            raise hooks.budget.reached("max_positions")
                    edge.append(2 * target + (mover == player))
                start.append(len(edge))
                node += 1
        except (PerfectPlayError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            parent = base + bisect_right(start, next((e for e, to in enumerate(edge) if to >> 1 == node), 0)) - 1
            raise hooks.diagnose(error, [self._position(min(parent, node)), Position(state, player)]) from None
        return Explored(base, start, edge, gains if any(gains) else [], final)
