"""Solving the graph of a scoring game in which a gain lies on a cycle."""

import math
from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import groupby

from perfectplay.model.move import Position
from perfectplay.search.gains import ComponentNode, Value, component_values
from perfectplay.search.graph import Explored, GraphSearch
from perfectplay.search.hooks import Hooks
from perfectplay.search.retrograde import components, zeros


class GainGraph(GraphSearch):
    """Finds P1's margin twice, with endless swings counted low and counted high. The first has the ranks."""

    def __init__(self, hooks: Hooks) -> None:
        super().__init__(hooks)
        self.numbers = None, {}, {}  # The values are P1's, so even an impartial game needs a node for each player.
        self.analyses = [[[], []], [[], []]]
        self._endless = self.game.endless_value(1)

    def worth(self, position: Position) -> tuple[int, int | None]:
        """Returns the value and the rank. Where the two margins differ, the better one for the mover counts."""
        node = self._node(position)
        (low, ranks), (high, _) = self.analyses
        value = high[node] if position.player == 1 else -low[node]
        return value, ranks[node] if value or self._endless else None

    def has_a_score(self, position: Position) -> bool:
        node = self._node(position)
        (low, ranks), (high, _) = self.analyses
        return bool(self._endless) or bool(
            low[node] == high[node] and (ranks[node] is not None or abs(low[node]) == math.inf)
        )

    def _solve(self, new: Explored) -> None:
        count = len(new.final)
        label, order = zeros(count), zeros(count)
        components(new.base, new.start, new.edge, label, order)
        for analysis in self.analyses:
            for column in analysis:
                column += [None] * count
        (low, _), (high, _) = self.analyses
        are_alike = low[: new.base] == high[: new.base]
        for _, group in groupby(order, key=label.__getitem__):
            members = {new.base + node: place for place, node in enumerate(group)}
            nodes = self._component(new, members, low)
            signs = {gain > 0 for node in nodes for gain, _ in node.inner if gain}
            are_alike = are_alike and (len(signs) < 2 or bool(self._endless))
            lows = component_values(nodes, swings_count_low=True, endless=self._endless)
            highs = lows if are_alike else component_values(self._component(new, members, high), swings_count_low=False)
            for node, place in members.items():
                low[node], high[node] = lows[place], highs[place]
        self._rank(new)

    def _moves(self, new: Explored, node: int) -> Iterator[tuple[int, int]]:
        """Yields each move's gain for P1, and its target."""
        sign = 1 if self.players[node] == 1 else -1
        for move in range(new.start[node - new.base], new.start[node - new.base + 1]):
            yield sign * new.gain[move] if new.gain else 0, new.edge[move] >> 1

    def _component(self, new: Explored, members: Mapping[int, int], values: Sequence[Value]) -> list[ComponentNode]:
        nodes = []
        for node in members:
            moves, maximises = list(self._moves(new, node)), self.players[node] == 1
            exits = [gain + values[target] for gain, target in moves if target not in members]
            if not moves:
                exits = [new.final[node - new.base] * (1 if maximises else -1)]
            best = max(exits, default=-math.inf) if maximises else min(exits, default=math.inf)
            nodes.append(
                ComponentNode(maximises, best, [(gain, members[target]) for gain, target in moves if target in members])
            )
        return nodes

    def _rank(self, new: Explored) -> None:
        """Counts the best moves until nothing more is to be won. Who gains, or would lose endless play, hurries."""
        (values, ranks), _ = self.analyses
        parents: dict[int, list[int]] = {}
        waiting, ready = {}, []
        for node in range(new.base, new.base + len(new.final)):
            best = [target for gain, target in self._moves(new, node) if gain + values[target] == values[node]]
            if not (values[node] or self._endless) or not any(True for _ in self._moves(new, node)):
                ready.append((0, node))
            elif abs(values[node]) < math.inf:
                hurries = ((-self._endless or values[node]) > 0) == (self.players[node] == 1)
                waiting[node] = 1 if hurries else len(best)
                for target in best:
                    parents.setdefault(target, []).append(node)
        ready += [(ranks[old], old) for old in parents if old < new.base and ranks[old] is not None]
        heapify(ready)
        while ready:
            rank, node = heappop(ready)
            ranks[node] = rank
            for parent in parents.get(node, ()):
                waiting[parent] -= 1
                if not waiting[parent]:
                    heappush(ready, (rank + 1, parent))
