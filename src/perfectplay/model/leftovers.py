"""What the rules keep outside the state: in a global, or in a cache of their own."""

from collections.abc import Callable, Sequence

from perfectplay.model.watchdog import interruptions


class Leftovers:
    """What `start` or `valid` leaves behind. Positions that were solved before it changed are void."""

    def __init__(self, snapshot: Callable[[], object]) -> None:
        self.version = 0
        """Counts the changes."""
        self._snapshot = snapshot
        self._latest = object()

    def have_changed(self) -> bool:
        """To be asked after `start`."""
        before, self._latest = self._latest, self._snapshot()
        if self._latest == before:
            return False
        self.version += 1
        return True


class Caches:
    """Those of the rules. They are as stale as our tables after a change, or after an interruption."""

    def __init__(self, clearers: Sequence[Callable[[], None]] = ()) -> None:
        self._clearers = clearers
        self._interruptions = 0

    def clear(self) -> None:
        for clear in self._clearers:
            clear()

    def clear_if_interrupted(self) -> None:
        if self._interruptions != interruptions():
            self._interruptions = interruptions()
            self.clear()
