"""A native search behind the interface of the plain methods."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from perfectplay.emit.words import Misfit, packed, writer
from perfectplay.ir.translate.rules import TypedRules
from perfectplay.ir.types import INT, WHOLE
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.search.faults import Fault, Outgrown
from perfectplay.search.native.calls import NO_RANK, NativeCalls, Request
from perfectplay.search.native.replay import Replay
from perfectplay.search.stretch import Stretch, as_positions

if TYPE_CHECKING:
    from perfectplay.model.expert import Array
    from perfectplay.search.native.together import Job

Result = TypeVar("Result")


class NativeMethod:
    """It raises Fault where Python has to answer. No answer leaves it before the new samples have been replayed."""

    def __init__(self, game: Game, typed: TypedRules, calls: NativeCalls, replay: Replay) -> None:
        self.game, self.typed = game, typed
        self._calls, self._replay = calls, replay
        self._write_state = writer(typed.state)
        self._follows_set_order = typed.program.follows_set_order

    @property
    def positions(self) -> int:
        count: int = self._calls.control.positions
        return count

    def worth(self, position: Position) -> tuple[int, int | None]:
        self._search(Request.WORTHS, self._words([1], [position]))
        value, rank = self._answered(self._calls.output())
        return value, None if rank == NO_RANK else rank

    def known(self, position: Position, parent: Position) -> int | None:
        """Python may have taken a set's members in another order, and so have solved other children: these are too."""
        if self._follows_set_order:
            self._search(Request.LATER, self._words([], [position, parent]))
        else:
            self._search(Request.KNOWN, self._words([], [position]))
        is_known, *value = self._answered(self._calls.output())
        return value[0] if is_known else None

    def depth_from(self, position: Position) -> int:
        self._search(Request.DEPTH, self._words([], [position]))
        return self._answered(self._calls.output())[0]

    def catch_up(self, solved: Sequence[Position]) -> None:
        """Solve what Python has, so that the table is the one that Python would have gone on with."""
        self._search(Request.WORTHS, self._words([len(solved)], solved), is_free=True)
        self._answered(None)

    def job(self, position: Position) -> "Job":
        from perfectplay.search.native.together import Job

        self._calls.control.sample_gap = self._replay.gap
        return Job(self._calls, self._words([1], [position]))

    def values(self, starts: Sequence[Position] | Stretch) -> "Array":
        import numpy as np

        if isinstance(starts, Stretch) and {*(self.typed.state.inner or [self.typed.state])} <= {INT, WHOLE}:
            self._search(Request.CELLS, packed(starts.words()))
            return self._answered(np.frombuffer(self._calls.output_bytes(), np.int64))
        positions = as_positions(starts.inputs()) if isinstance(starts, Stretch) else starts
        self._search(Request.WORTHS, self._words([len(positions)], positions))
        return self._answered(np.frombuffer(self._calls.output_bytes(), np.int64)[::2])

    def _search(self, request: Request, words: bytes, is_free: bool = False) -> None:
        self._calls.control.sample_gap = max(self._calls.control.sample_gap, self._replay.gap)
        try:
            self._calls.ask(request, words, is_free)
        finally:
            self._replay.gap = self._calls.control.sample_gap

    def _answered(self, result: Result) -> Result:
        if self._calls.control.sample_count:
            self._replay.samples(self.game, self.typed, self._calls)
        return result

    def _words(self, words: list[int], positions: Iterable[Position]) -> bytes:
        try:
            for position in positions:
                words.append(position.player)
                self._write_state(position.state, words)
            return packed(words)
        except Misfit:
            raise Outgrown("was given a state of another type") from None
        except (OverflowError, RecursionError):
            raise Fault("was given a number past 64 bits, or a state that nests too deep") from None
