"""The compiled engine behind the plain engine's interface."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numba import njit
from numba.extending import overload

from perfectplay.model.budget import Budget
from perfectplay.model.expert import Array
from perfectplay.model.game import Game
from perfectplay.model.move import WIN, Position, State
from perfectplay.model.wording import brief
from perfectplay.search import retrograde
from perfectplay.search.compiled import kernels
from perfectplay.search.compiled import native as k
from perfectplay.search.compiled.machine import Box, Machine, words
from perfectplay.search.depth_first import FAR, CycleFound, decoded
from perfectplay.search.graph import Explored, Graph
from perfectplay.search.grundy import unsound
from perfectplay.search.hooks import Hooks
from perfectplay.search.retrograde import Column
from perfectplay.search.solver import Method, Solver


class CompiledDepthFirst:
    def __init__(self, hooks: Hooks, mode: int, box: Callable[[], Box]) -> None:
        self.hooks, self.mode, self._box = hooks, mode, box
        self._machine: Machine | None = None
        self._stack = np.zeros(1024, np.int64)

    @property
    def positions(self) -> int:
        return int(self._machine.run[k.OPENED]) if self._machine else 0

    @property
    def machine(self) -> Machine:
        if self._machine is None:
            top = {k.WINNER: WIN, k.DISTANCE: FAR}.get(self.mode, 4 * kernels.LARGEST)
            self._machine = Machine(
                self.hooks, self.mode, top, np.int8 if self.mode == k.WINNER else np.int64, self._box()
            )
        return self._machine

    def worth(self, position: Position) -> tuple[int, int | None]:
        entry = int(self.entries(np.array([self.machine.root(position)], np.int64))[0])
        return decoded(entry) if self.mode == k.DISTANCE else (entry, None)

    def entries(self, roots: Array) -> Array:
        machine, results = self.machine, np.empty(len(roots), np.int64)
        if machine.run[k.DEPTH]:  # The last search was cut short, and left its path marked as open.
            self._machine = None
            machine = self.machine
        machine.run[k.ROOT] = 0

        def grow(_: int) -> None:
            self._stack = machine.grown(self._stack)

        status = machine.drive(
            lambda: kernels.depth_first(*machine.common, self._stack, machine.moves, roots.reshape(-1), results),
            grow,
            k.OPENED,
        )
        if status == k.DONE:
            return results
        if self.mode != k.GRUNDY:
            raise CycleFound
        state = brief(machine.position(machine.given).state)
        raise unsound(
            self.hooks.game,
            f"play can go round in a circle near {state}" if status == k.CYCLE else "a move keeps the turn",
        )


class CompiledGraph(Graph):
    def __init__(self, hooks: Hooks, box: Callable[[], Box]) -> None:
        super().__init__(hooks.game)
        self._hooks, self._box = hooks, box
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.machine = Machine(self._hooks, k.SCORE, 0, np.int32, self._box())
        self._nodes = np.zeros(1024, np.int64)
        self._solved = 0
        self.analyses = [[self._column(0), self._column(0)] for _ in self.analyses]

    @property
    def positions(self) -> int:
        return int(self.machine.run[k.NODES])

    def _position(self, node: int) -> Position:
        return self.machine.position(self._nodes[node * (self.game.width + 1) :])

    def _node(self, position: Position) -> int:
        if self.positions > self._solved:  # The last search was cut short.
            self._start_afresh()
        machine, base, scoring = self.machine, self._solved, self.game.rules.scoring
        root = np.array(machine.root(position), np.int64)
        start, final, gain = (np.zeros(64, np.int64) for _ in range(3))
        edge = np.zeros(64, np.int32)
        machine.run[k.EDGES] = 0

        def grow(status: int) -> None:
            nonlocal start, final, gain, edge
            if max(self.positions, len(edge)) >= 2**30:
                raise machine.budget.reached("max_memory")
            if status == k.EDGES_FULL:
                edge, gain = machine.grown(edge), machine.grown(gain) if scoring else gain
            elif machine.run[k.ROOT] - base + 2 > len(start):
                start, final = machine.grown(start), machine.grown(final)
            else:
                self._nodes = machine.grown(self._nodes)

        machine.drive(
            lambda: kernels.explore(*machine.common, machine.moves, self._nodes, root, base, start, edge, gain, final),
            grow,
            k.NODES,
        )
        count, edges = self.positions - base, int(machine.run[k.EDGES])
        if count:
            if (50 * count + 4 * edges) / 2**20 > machine.budget.memory_left:
                raise machine.budget.reached("max_memory")
            self._solve(
                Explored(base, start[: count + 1], edge[:edges], gain[: edges * bool(gain.any())], final[:count])
            )
            self._solved = self.positions
        return int(root[0])

    def _column(self, count: int, old: Column = None) -> Column:
        if old is None:
            return np.zeros(count, np.int64)
        return old if count <= len(old) else self.machine.grown(old, count)

    def _labelled(self, new: Explored) -> tuple[Column, Column]:
        label, order = np.zeros(len(new.final), np.int32), np.arange(len(new.final), dtype=np.int32)
        if len(new.gain):
            _interruptibly(_compiled(retrograde.components), new.base, new.start, new.edge, label, order)
        return label, order

    def _shifted(self, new: Explored) -> Column:
        players = self._nodes[:: self.game.width + 1][new.base : new.base + len(new.final)]
        return new.final - self.game.endless_value(1) * (3 - 2 * players)

    def _retrograde(self, *columns: Any) -> int:
        return int(_interruptibly(_compiled(retrograde.retrograde), *columns))


class CompiledSolver(Solver):
    def __init__(self, game: Game, budget: Budget, measured: bool = False) -> None:
        self.box: Box | None = None
        """Where most states are expected to lie. By default, up to the first that is asked about."""
        super().__init__(game, budget, measured)
        self._numbers = CompiledDepthFirst(self.hooks, k.GRUNDY, self._expected)

    @property
    def positions(self) -> int:
        return self._method.positions + self._numbers.positions

    def worth(self, position: Position) -> tuple[int, int | None]:
        self._expect(position.state)
        return super().worth(position)

    def grundy(self, state: State) -> int:
        self._expect(state)
        return int(self.many(np.array([self._numbers.machine.root(Position(state))], np.int64), grundy=True)[0])

    def many(self, roots: Array, grundy: bool) -> Array:
        """The values, or the Grundy values, of many positions: rows as `Machine.root` makes them."""
        if grundy:
            if why := self.game.rules.no_grundy:
                raise unsound(self.game, why)
            return self._numbers.entries(roots)
        if isinstance(self._method, CompiledDepthFirst):
            try:
                return self._method.entries(roots)
            except CycleFound:
                self._method, self.cyclic = self._graph(), True
        width = self.game.width
        states = (tuple(row) if width > 1 else row[0] for row in roots[:, 1 : 1 + width].tolist())
        return np.array([self.value(Position(state)) for state in states], np.int64)

    def _expect(self, state: State) -> None:
        if self.box is None:
            self.box = [range(field, field + 1) for field in words(self.game, "a state", state, self.game.width)]

    def _expected(self) -> Box:
        assert self.box is not None
        return self.box

    def _depth_first(self) -> Method:
        mode = k.SCORE if self.game.rules.scoring else k.DISTANCE if self.measured else k.WINNER
        return CompiledDepthFirst(self.hooks, mode, self._expected)

    def _graph(self) -> Method:
        return CompiledGraph(self.hooks, self._expected)


@overload(retrograde.zeros, strict=False)  # type: ignore[untyped-decorator]
def _zeros(count: Any) -> Callable[[int], Array]:
    return lambda count: np.zeros(count, np.int32)


@cache
def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """The plain engine's own function, as machine code."""
    compiled: Callable[..., Any] = njit(cache=True, nogil=True)(function)
    return compiled


def _interruptibly(function: Callable[..., Any], base: int, start: Array, *columns: Any) -> Any:
    """Long work goes to another thread, so that this one still hears the limits and Ctrl-C."""
    if len(start) < 100_000:
        return function(base, start, *columns)
    results: list[Any] = []

    def work() -> None:
        try:
            results.append(function(base, start, *columns))
        except Exception as error:
            results.append(error)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.02)
    if isinstance(results[0], Exception):
        raise results[0]
    return results[0]
