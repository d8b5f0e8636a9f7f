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
"""The pause between polls at first, short so that a small limit is kept closely."""
SLOW_POLL_SECONDS = 3 * POLL_SECONDS
"""The pause later on: each poll takes the GIL from the search."""
FAST_POLLS = 30
"""The polls before slowing down: about a second's worth, after which a little lateness does not show."""
REPEAT_SECONDS = 1
"""An interruption is repeated this often, in case a bare `except` swallowed the last one."""


class Interrupted(BaseException):
    """Not an Exception, so that `except Exception` in a rules file lets it through."""


class Watch:
    """`poll` is called from the watchdog's thread. It returns the error to stop with, or None."""

    def __init__(self, poll: Callable[[], Exception | None]) -> None:
        self.poll = poll
        self.thread = threading.get_ident()
        self.error: Exception | None = None
        self.interrupted_at = 0.0

    def run(self, work: Callable[[], Result]) -> Result:
        """Do the work, or raise the error that `poll` returns meanwhile."""
        global _watchdog
        try:
            try:
                with _lock:
                    _watches.add(self)
                    if _watchdog is None or not _watchdog.is_alive():
                        _watchdog = threading.Thread(target=_poll_watches, name="perfectplay-watchdog", daemon=True)
                        _watchdog.start()
                return work()
            finally:
                self._stop()
        except Interrupted:
            self._stop()  # The interruption may have cut the first call short.
            if self.error is None:
                raise
        raise self.error

    def _stop(self) -> None:
        with _lock:
            _watches.discard(self)
        if self.error:
            time.sleep(0)  # An interruption that is on its way lands here, not in the caller.
            _receive_interruption()


_lock = threading.Lock()
_watches: set[Watch] = set()
_watchdog: threading.Thread | None = None


def _receive_interruption() -> None:
    """Entering a function is where Python delivers a pending exception."""


def _poll_watches() -> None:
    """The watchdog's thread. It ends when there is nothing left to watch."""
    global _watchdog
    for polls in itertools.count():
        time.sleep(POLL_SECONDS if polls < FAST_POLLS else SLOW_POLL_SECONDS)
        with _lock:
            watches = list(_watches)
            if not watches:
                _watchdog = None
                return
        for watch in watches:
            if time.monotonic() <= watch.interrupted_at + REPEAT_SECONDS:
                continue
            error = watch.error or watch.poll()
            if error:
                _interrupt(watch, error)


def _interrupt(watch: Watch, error: Exception) -> None:
    import ctypes

    with _lock:
        if watch in _watches:
            watch.error = error
            watch.interrupted_at = time.monotonic()
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(watch.thread), ctypes.py_object(Interrupted))
