"""What `start` or `valid` leaves outside the state, as in a global. Positions solved before it changed are void."""

from collections.abc import Callable, Sequence


class Leftovers:
    def __init__(self, snapshot: Callable[[], object], caches: Sequence[Callable[[], None]]) -> None:
        self.version = 0
        """Counts the changes."""
        self._snapshot = snapshot
        self._caches = caches
        self._latest = object()

    def note(self) -> None:
        """To be called after `start`."""
        now = self._snapshot()
        if now != self._latest:
            self._latest = now
            self.version += 1
            for clear in self._caches:  # What the rules have cached is as stale as our tables.
                clear()
