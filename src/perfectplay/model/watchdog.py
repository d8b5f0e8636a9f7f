"""A thread that interrupts work which has run too long.

The solvers' loops then need no clock, and an endless loop inside a user's rules is stopped as well.
"""

import itertools
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

Result = TypeVar("Result")
POLL_SECONDS = 0.03
"""The pause between polls at first, short so that a small limit is kept closely."""
SLOW_POLL_SECONDS = 3 * POLL_SECONDS
"""The pause later on: each poll takes the GIL from the search."""
FAST_POLLS = 30
"""The polls before slowing down: about a second's worth, after which a little lateness does not show."""
REPEAT_SECONDS = 0.05
"""An interruption is repeated this often, in case a bare `except` swallowed the last one."""


class Interrupted(BaseException):
    """Not an Exception, so that `except Exception` in a rules file lets it through."""


class Watch:
    """`poll` is called from the watchdog's thread. It returns the error to stop with, or None."""

    def __init__(self, poll: Callable[[], Exception | None]) -> None:
        self.poll = poll
        self.thread = threading.get_ident()
        self.error: BaseException | None = None
        self.interrupted_at = 0.0
        self.is_active = True

    def run(self, work: Callable[[], Result]) -> Result:
        """Do the work, or raise the error that `poll` returns meanwhile, even if the work swallowed it."""
        try:
            try:
                self._start()
                result = work()
            finally:
                self.is_active = False  # Before any call, where a further interruption could land.
                self._stop()
        except (Interrupted, Exception):
            self._stop()  # The interruption may have cut the first call short.
            if self.error is None:
                raise
        if self.error:
            raise self.error
        return result

    def _start(self) -> None:
        global _watchdog
        with _lock:
            _watches.add(self)
            if _watchdog is None or not _watchdog.is_alive():
                _watchdog = threading.Thread(target=_poll_watches, name="perfectplay-watchdog", daemon=True)
                _watchdog.start()

    def _stop(self) -> None:
        with _lock:
            _watches.discard(self)
        if self.error:
            time.sleep(0)  # An interruption that is on its way lands here, not in the caller.
            _receive_interruption()


_lock = threading.Lock()
_watches: set[Watch] = set()
_watchdog: threading.Thread | None = None
_interruptions = 0


def interruptions() -> int:
    """Counts them. Rules may swallow one and go on with a wrong result, so older tables are not to be trusted."""
    return _interruptions


def require_uninterrupted() -> None:
    """Raise anew an interruption of this thread that the rules have swallowed."""
    if _interruptions:
        thread = threading.get_ident()
        if any(watch.error and watch.thread == thread for watch in list(_watches)):
            raise Interrupted


def abandon_all(error: BaseException) -> None:
    """For a signal handler: no running work may end in anything but this error."""
    for watch in list(_watches):
        _condemn(watch, error)


def _condemn(watch: Watch, error: BaseException) -> None:
    global _interruptions
    watch.error = error
    _interruptions += 1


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


@cache
def _hush_finalizers() -> None:
    """An interruption that lands in a `__del__` is lost, and Python would print it. It is repeated anyway."""
    earlier = sys.unraisablehook
    sys.unraisablehook = lambda lost: None if lost.exc_type is Interrupted else earlier(lost)


def _interrupt(watch: Watch, error: BaseException) -> None:
    import ctypes

    _hush_finalizers()
    with _lock:
        if watch.is_active:
            _condemn(watch, error)
            watch.interrupted_at = time.monotonic()
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(watch.thread), ctypes.py_object(Interrupted))
