"""A native search behind the interface of the plain methods."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from perfectplay.compiler.backends.native.serialization import Misfit, packed, writer
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.compiler.types import INT, WHOLE
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.search.cell_run import CellRun, as_positions
from perfectplay.search.faults import NativeFault, StateTypeMismatch
from perfectplay.search.native.calls import NO_RANK, NativeCalls, Request
from perfectplay.search.native.cross_check import CrossCheck

if TYPE_CHECKING:
    from perfectplay.model.expert import Array
    from perfectplay.search.native.threads import NativeJob

Result = TypeVar("Result")


class NativeSearch:
    """A native search. Each answer waits for the cross-check, and NativeFault hands over to Python."""

    def __init__(self, game: Game, typed: TypedRules, calls: NativeCalls, cross_check: CrossCheck) -> None:
        self.game, self.typed = game, typed
        self._calls, self._cross_check = calls, cross_check
        self._write_state = writer(typed.state)
        self._follows_set_order = typed.program.follows_set_order

    @property
    def positions(self) -> int:
        count: int = self._calls.control.positions
        return count

    def worth(self, position: Position) -> tuple[int, int | None]:
        self._search(Request.WORTHS, self._serialized([1], [position]))
        value, rank = self._answered(self._calls.output())
        return value, None if rank == NO_RANK else rank

    def known(self, position: Position, parent: Position) -> int | None:
        """Returns a child's value if it is known. Where the order of a set may differ from Python's, it is solved."""
        if self._follows_set_order:
            self._search(Request.LATER, self._serialized([], [position, parent]))
        else:
            self._search(Request.KNOWN, self._serialized([], [position]))
        is_known, *value = self._answered(self._calls.output())
        return value[0] if is_known else None

    def depth_from(self, position: Position) -> int:
        self._search(Request.DEPTH, self._serialized([], [position]))
        return self._answered(self._calls.output())[0]

    def catch_up(self, solved: Sequence[Position]) -> None:
        """Solve what Python has, so that the table is the one that Python would have gone on with."""
        self._search(Request.WORTHS, self._serialized([len(solved)], solved), is_free=True)
        self._answered(None)

    def job(self, position: Position) -> "NativeJob":
        from perfectplay.search.native.threads import NativeJob

        self._calls.control.sample_gap = self._cross_check.gap
        return NativeJob(self._calls, self._serialized([1], [position]))

    def values(self, starts: Sequence[Position] | CellRun) -> "Array":
        import numpy as np

        if isinstance(starts, CellRun) and {*(self.typed.state.inner or [self.typed.state])} <= {INT, WHOLE}:
            self._search(Request.CELLS, packed(starts.buffer()))
            return self._answered(np.frombuffer(self._calls.output_bytes(), np.int64))
        positions = as_positions(starts.inputs()) if isinstance(starts, CellRun) else starts
        self._search(Request.WORTHS, self._serialized([len(positions)], positions))
        return self._answered(np.frombuffer(self._calls.output_bytes(), np.int64)[::2])

    def _search(self, request: Request, buffer: bytes, is_free: bool = False) -> None:
        self._calls.control.sample_gap = max(self._calls.control.sample_gap, self._cross_check.gap)
        try:
            self._calls.ask(request, buffer, is_free)
        finally:
            self._cross_check.gap = self._calls.control.sample_gap

    def _answered(self, result: Result) -> Result:
        if self._calls.control.sample_count:
            self._cross_check.samples(self.game, self.typed, self._calls)
        return result

    def _serialized(self, buffer: list[int], positions: Iterable[Position]) -> bytes:
        try:
            for position in positions:
                buffer.append(position.player)
                self._write_state(position.state, buffer)
            return packed(buffer)
        except Misfit:
            raise StateTypeMismatch("was given a state of another type") from None
        except (OverflowError, RecursionError):
            raise NativeFault("was given a number past 64 bits, or a state that nests too deep") from None
