"""A thread that interrupts work which has run too long.

The solvers' loops then need no clock, and an endless loop inside a user's rules is stopped as well.
"""

import itertools
import threading
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")
POLL_SECONDS = 0.03


class Interrupted(BaseException):
    """Not an Exception, so that `except Exception` in a rules file lets it through."""


class Watch:
    """`poll` is called from the watchdog's thread. It returns the error to stop with, or None."""

    def __init__(self, poll: Callable[[], Exception | None]) -> None:
        self.poll = poll
        self.thread = threading.get_ident()
        self.error: Exception | None = None
        self.fired_at = 0.0

    def run(self, work: Callable[[], Result]) -> Result:
        global _watchdog
        try:
            try:
                with _lock:
                    _watches.add(self)
                    if _watchdog is None or not _watchdog.is_alive():
                        _watchdog = threading.Thread(target=_patrol, name="perfectplay-watchdog", daemon=True)
                        _watchdog.start()
                return work()
            finally:
                self._stop()
        except Interrupted:
            self._stop()  # It may have landed in the first one.
            if self.error is None:
                raise
        raise self.error

    def _stop(self) -> None:
        with _lock:
            _watches.discard(self)
        if self.error:
            time.sleep(0)  # An interruption that is on its way lands here, not in the caller.
            _land()


_lock = threading.Lock()
_watches: set[Watch] = set()
_watchdog: threading.Thread | None = None


def _land() -> None:
    """Entering a function is where Python delivers a pending exception."""


def _patrol() -> None:
    global _watchdog
    for turn in itertools.count():
        time.sleep(POLL_SECONDS if turn < 30 else 3 * POLL_SECONDS)  # Each look takes the GIL from the search.
        with _lock:
            watches = list(_watches)
            if not watches:
                _watchdog = None
                return
        for watch in watches:
            # Once a second after that, in case a bare `except` swallowed the last one.
            if time.monotonic() > watch.fired_at + 1 and (error := watch.error or watch.poll()):
                _interrupt(watch, error)


def _interrupt(watch: Watch, error: Exception) -> None:
    import ctypes

    with _lock:
        if watch in _watches:
            watch.error, watch.fired_at = error, time.monotonic()
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(watch.thread), ctypes.py_object(Interrupted))
