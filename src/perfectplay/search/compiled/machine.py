"""The memory that a kernel works in, and the checks on what it does."""

from collections.abc import Callable
from itertools import zip_longest
from math import prod
from typing import Any

import numpy as np

from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError, OutOfRange, RulesError
from perfectplay.model.expert import Array
from perfectplay.model.faults import fault
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.wording import brief
from perfectplay.search.compiled import lookup, turns
from perfectplay.search.compiled import native as k
from perfectplay.search.compiled.build import build
from perfectplay.search.compiled.runtime import LOOP_TURNS
from perfectplay.search.compiled.translate import ENDED, FAULT, FULL
from perfectplay.search.hooks import Hooks

SLICE = 4_000_000
"""Moves between two returns to Python."""
SPEED_UP = 20
"""So many compiled moves count as one on a budget's meter."""
SAMPLES = 200
SPARE_CELLS = 1 << 20
"""The dense table has about this many cells at least. Untouched pages cost nothing."""

Box = list[range]


def words(game: Game, name: str, value: Any, count: int = 1) -> list[int]:
    """A state, a key or a parameter as 64-bit integers, or an error."""
    items = list(value) if count > 1 and isinstance(value, tuple) else [value]
    if len(items) != count or not all(isinstance(item, int) for item in items):
        wanted = "an integer" if count == 1 else f"{count} integers"
        raise RulesError(
            f"{game.rules.name}: --compile needs {name} to be {wanted}, not {brief(value)}. "
            "Give each number a field or parameter of its own, or pack them into the bits of one."
        )
    if not all(-(2**63) < item < 2**63 for item in items):
        raise OutOfRange(f"{name} is {brief(value)}, which does not fit the 64 bits of --compile. Leave the flag out.")
    return items


class Machine:
    """Keys inside `box` go in a dense table, where near states share cache lines; all others in a hash table."""

    def __init__(self, hooks: Hooks, mode: int, top: int, entry: type, box: Box) -> None:
        self.hooks, self.game, self.budget = hooks, hooks.game, hooks.budget
        game, rules = self.game, self.game.rules
        parameters = [words(game, f"the parameter {name}", value)[0] for name, value in game.parameters.items()]
        self.built = build(rules)
        self.width, sides = game.width, 1 + rules.partisan
        box = _fitted(box, max(parameters, default=0), self.budget, sides * np.dtype(entry).itemsize)
        settings = [
            *self.built.addresses,
            *self.built.row,
            rules.partisan,
            mode,
            top,
            game.stuck_value(),
            game.endless_value(1),
            rules.scoring,
        ]
        settings.append(60 // self.width * (mode == k.WINNER))
        self.shape = np.array(settings, np.int64)
        self.box = tuple((span.start, len(span)) for span in box)
        sizes = [word for bounds in self.box for word in bounds]
        self.run = np.zeros(k.RUN_WORDS, np.int64)
        self.samples = np.zeros((SAMPLES + 2 * self.width, self.width + 1), np.int64)
        self.dense = _untouched(sides * prod(map(len, box)), entry)

        self._unsifted = np.array([0] * (1 + self.width) + parameters + [0] * (1 + len(sizes)), np.int64)
        self.given = self._unsifted.copy()
        if mode == k.WINNER:
            self.given[-1 - len(sizes) :] = self.dense.ctypes.data, *sizes
        self.small = np.zeros(256, np.int64)
        self.table = np.zeros(256 * (self.width + 1), np.int64)
        self.moves = np.empty(1024 * self.built.row.stride, np.int64)
        self._replayed = self.samples.copy()

    @property
    def common(self) -> tuple[Any, ...]:
        """The arguments that every kernel starts with."""
        return self.box, self.shape, self.run, self.given, self.samples.reshape(-1), self.dense, self.small, self.table

    def root(self, position: Position) -> list[int]:
        state, key = self.hooks.locate(position)
        return [
            position.player,
            *words(self.game, "a state", state, self.width),
            *words(self.game, "a key", key, self.width),
        ]

    def position(self, row: Any) -> Position:
        player, *fields = map(int, row[: self.width + 1])
        return Position(tuple(fields) if self.width > 1 else fields[0], player)

    def drive(self, kernel: Callable[[], int], grow: Callable[[int], None], count: int) -> int:
        """Call a kernel until it is done, or stops for a reason that is not ours to mend.

        `count` is the word of `run` that counts positions.
        """
        budget, run = self.budget, self.run
        run[k.MOST_OPENED] = min(2**62, int(run[count]) + budget.max_positions - budget.count())
        while True:
            run[k.WORK], run[k.MOST_WORK] = 0, max(1, min(SLICE, SPEED_UP * (budget.max_work - budget.work)))
            status = kernel()
            budget.add_work(int(run[k.WORK]) // SPEED_UP + 1)
            if status == k.PAUSED:
                if run[count] > run[k.MOST_OPENED]:
                    raise budget.reached("max_positions")
                if budget.work > budget.max_work:
                    raise LimitError("this input takes too much work", "work")
            elif status == k.TABLE_FULL:
                larger = self.allocated(len(self.table) * (4 if len(self.table) < 2**24 else 2), np.int64)
                lookup.rehash(self.table, larger, self.width)
                self.table = larger
            elif status == k.PACKED_FULL:
                larger = self.allocated(len(self.small) * (4 if len(self.small) < 2**24 else 2), np.int64)
                lookup.repack(self.small, larger)
                self.small = larger
            elif status == k.MOVES_FULL:
                self.moves = self.grown(self.moves)
            elif status in (k.FAULTY, k.TOO_LARGE):
                raise self._fault(status)
            elif status in (k.STACK_FULL, k.NODES_FULL, k.EDGES_FULL):
                grow(status)
            else:
                self._replay_new_samples()
                return status

    def allocated(self, count: int, kind: Any) -> Array:
        if count * np.dtype(kind).itemsize / 2**20 > self.budget.memory_left:
            raise self.budget.reached("max_memory")
        return np.zeros(count, kind)

    def grown(self, array: Array, least: int = 0) -> Array:
        larger = self.allocated(max(least, (4 if array.nbytes < 2**26 else 2) * len(array)), array.dtype)
        larger[: len(array)] = array
        return larger

    def _replay_new_samples(self) -> None:
        for row in self.samples[(self.samples != self._replayed).any(1)]:
            position = self.position(row)
            compiled, plain = self._compiled_turn(row), self._plain_turn(position)
            if compiled != plain:
                both = (
                    zip_longest(compiled, plain)
                    if isinstance(compiled, list) and isinstance(plain, list)
                    else [(compiled, plain)]
                )
                ours, theirs = next(pair for pair in both if pair[0] != pair[1])
                what = f"differs when compiled: {brief(ours)}, where Python gives {brief(theirs)}. Leave out --compile."
                raise fault(self.game.rules.hooks["moves"], self.game.fields(position.state), what)
        self._replayed = self.samples.copy()

    def _compiled_turn(self, sample: Array) -> int | list[list[int]] | None:
        out, count, stride = np.empty(0, np.int64), FULL, self.built.row.stride
        while count == FULL:
            out = np.empty(max(256 * stride, 4 * len(out)), np.int64)
            count, value = turns.replayed(self.shape, self._unsifted, sample, out, len(out) // stride)
        if count in (ENDED, FAULT):
            return value if count == ENDED else None
        rows: list[list[int]] = out[: count * stride].reshape(-1, stride)[:, :-1].tolist()
        return rows

    def _plain_turn(self, position: Position) -> int | list[list[int]]:
        """What Game says of a position, in the form of the compiled rows."""
        turn, row = self.game.turn(position), self.built.row
        if isinstance(turn, int):
            return turn
        rows = []
        for move in turn:
            state, key = self.hooks.locate(position.after(move))
            extras = [*self.game.fields(key)] * bool(row.key_at) + [move.gain, bool(move.again)] * bool(row.gain_at)
            rows.append([*self.game.fields(state), *extras])
        return rows

    def _fault(self, status: int) -> Exception:
        """Python words the rules' own mistakes. Whatever it finds no fault with has outgrown compiled code."""
        position = self.position(self.given)
        self._plain_turn(position)
        what = "leads to a score or an outcome that --compile cannot hold"
        if status == k.FAULTY:
            what = f"overflows 64 bits when compiled, takes a negative power, or loops more than {LOOP_TURNS:,} times"
        return OutOfRange(
            str(
                fault(self.game.rules.hooks["moves"], self.game.fields(position.state), f"{what}. Leave out --compile.")
            )
        )


def _fitted(box: Box, largest_parameter: int, budget: Budget, cell_bytes: int) -> Box:
    """The widest of a few boxes around this one that memory allows, or an empty one."""

    def up_to(top: int) -> Box:
        return [range(min(0, span.start), max(top, span.stop)) for span in box]

    def cells(choice: Box) -> int:
        return prod(span.stop - span.start for span in choice)

    spare = int(SPARE_CELLS ** (1 / len(box)))
    # A parameter is often the size of the board.
    roomy = [choice for choice in [up_to(largest_parameter + 1)] if SPARE_CELLS < cells(choice) < 2**26]
    roomy += [choice for choice in [up_to(spare)] if cells(choice) <= 4 * SPARE_CELLS]
    fits = (c for c in (*roomy, up_to(0), box) if cells(c) * cell_bytes / 2**20 < budget.max_memory / 2)
    return next(fits, [range(0)] * len(box))


def _untouched(count: int, kind: type) -> Array:
    """Zeros that take memory only where they are written. NumPy's own would come in huge pages."""
    import mmap

    return np.frombuffer(mmap.mmap(-1, max(1, count) * np.dtype(kind).itemsize, access=mmap.ACCESS_COPY), kind)
