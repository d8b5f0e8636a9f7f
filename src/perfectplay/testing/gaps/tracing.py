"""Running a little of the user's code on any input, to see how near it comes to each outcome of its probes."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.instrumentation import COUNTED, OPERAND, STEP, probe_names
from perfectplay.model.errors import RulesError
from perfectplay.model.game import Game
from perfectplay.model.recorder import Recorder
from perfectplay.model.rules import Case, Rules
from perfectplay.shapes.unknown import cells

MOST_STEPS = 1500
"""The most calls and turns of loops in one trace."""
MOST_MOVES, MOST_PLIES = 40, 12
FAR = 2**70
"""The distance from an outcome of a comparison whose operands do not tell."""
CELLS_A_STEP = 20


class OutOfSteps(BaseException):
    """Ends a trace. It is no Exception, so that the rules let it through."""


class NearestPoint(NamedTuple):
    """How near a trace came to one outcome."""

    distance: int
    """The branch distance, which is 0 if the trace had the outcome."""
    turn: tuple[int, int]
    """The ply, and how many of its moves had been made. Search may never look at a later move."""
    position: Hashable
    hints: tuple[int, ...]
    """The operands of the comparison at the nearest point, and their difference."""


class Trace(NamedTuple):
    approaches: dict[int, NearestPoint]
    steps: int
    is_cut_at_the_start: bool
    """Whether even the first position took too many steps."""
    is_explosive: bool
    """Whether the steps ran out in permutations or their like, which plain rules might list in full."""


class Tracer(Recorder):
    def __init__(self, first_values: dict[int, Any]) -> None:
        super().__init__()
        self.first_values = first_values
        self._operands: dict[tuple[int, int], Any] = {}
        self._approaches: dict[int, NearestPoint] = {}
        self._steps = 0
        self.turn = 0, 0
        self._position: Hashable = None
        self._is_explosive = False

    @property
    def names(self) -> dict[str, Any]:
        return probe_names(self) | {OPERAND: self._operand, STEP: self.step, COUNTED: self._counted}

    def trace(self, run: Callable[[], object], case: Case) -> Trace:
        self._approaches, self._steps, self._is_explosive = {}, 0, False
        self.enter(0, tuple(case.values()))
        with suppress(OutOfSteps, RulesError, MemoryError):
            run()
        is_cut = self._steps > MOST_STEPS and self.turn[0] == 0
        return Trace(self._approaches, self._steps, is_cut, self._is_explosive)

    def enter(self, ply: int, position: Hashable) -> None:
        self.turn, self._position = (ply, 0), position

    def step(self, count: int = 1) -> bool:
        self._steps += count
        if self._steps > MOST_STEPS:
            raise OutOfSteps
        return True

    def condition(self, probe: int, value: Any) -> Any:
        if not getattr(value, "ndim", 0):
            left, right = self._operands.pop((probe, 0), value), self._operands.pop((probe, 1), 0)
            self._note(2 * probe + bool(value), left, right, has_it=True)
            self._note(2 * probe + (not value), left, right, has_it=False)
        return value

    def extreme(self, probe: int, choose: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
        self._note(2 * probe, first, second, has_it=first < second)
        self._note(2 * probe + 1, first, second, has_it=second < first)
        return choose(first, second)

    def value(self, probe: int, value: Any, first: int | None) -> Any:
        self.hits[2 * probe + 1] = 0
        super().value(probe, value, first)
        left, right = self._operands.pop((probe, 0), None), self._operands.pop((probe, 1), None)
        self._note(2 * probe + 1, left, right, has_it=bool(self.hits[2 * probe + 1]))
        return value

    def _operand(self, probe: int, value: Any, side: int) -> Any:
        self._operands[probe, side] = value
        return value

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._is_explosive = self._steps == MOST_STEPS
            self.step()
            yield item

    def _note(self, outcome: int, left: Any, right: Any, has_it: bool) -> None:
        earlier = self._approaches.get(outcome)
        if earlier and not earlier.distance:
            return
        distance, hints = _distance(left, right)
        distance = 0 if has_it else 1 + distance
        if earlier is None or distance < earlier.distance:
            self._approaches[outcome] = NearestPoint(distance, self.turn, self._position, hints)


def play(rules: Rules, case: Case, tracer: Tracer, rng: Random) -> None:
    """Make the first moves of each position in a few random plies, and call the shortcuts on each position."""
    game = Game(rules, case)
    position = game.start(case)
    for ply in range(MOST_PLIES):
        tracer.enter(ply, (position, *game.parameters.values()))
        turn = game.turn(position)
        game.key(game.bounded(position))
        game.parts(position.state)
        moves = []
        for move in () if isinstance(turn, int) else islice(turn, MOST_MOVES):
            moves.append(move)
            tracer.turn = ply, len(moves)
        if not moves:
            return
        tracer.step(len(moves) * cells(position.state) // CELLS_A_STEP)
        position = position.after(rng.choice(moves))


def _distance(left: Any, right: Any) -> tuple[int, tuple[int, ...]]:
    """How far two operands are from being equal, and the numbers that might bring them together."""
    if isinstance(left, int | float) and isinstance(right, int | float):
        if not abs(left) + abs(right) < FAR:
            return FAR, ()
        return int(abs(left - right)), (int(left - right), int(right), int(left))
    if isinstance(left, int) and isinstance(right, tuple | list | set | frozenset | dict):
        return min(
            (_distance(left, one) for one in islice(right, MOST_MOVES) if isinstance(one, int)), default=(FAR, ())
        )
    if isinstance(left, tuple | list) and isinstance(right, tuple | list) and len(left) == len(right) <= MOST_MOVES:
        parts = [part for part in map(_distance, left, right) if part[0]]
        return sum(distance for distance, _ in parts), parts[0][1] if parts else ()
    if isinstance(left, str) and isinstance(right, str):
        unequal = sum(one != other for one, other in zip(left, right, strict=False))
        return unequal + abs(len(left) - len(right)), ()
    return FAR, ()
