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
"""The pause between later polls, which is longer because each poll takes the GIL from the search."""
FAST_POLLS = 30
"""The polls before slowing down: about a second's worth, after which a little lateness does not show."""
REPEAT_SECONDS = 0.05
"""An interruption is repeated this often, in case a bare `except` swallowed the last one."""


class Interrupted(BaseException):
    """Stops the work. It is no Exception, so that `except Exception` in a rules file lets it through."""


class Watch:
    """A piece of work under the watchdog, whose thread calls `poll` for an error to stop it with."""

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
    """Returns how many interruptions there have been. Rules may swallow one, which spoils older tables."""
    return _interruptions


def require_uninterrupted() -> None:
    """Raise anew an interruption of this thread that the rules have swallowed."""
    if _interruptions:
        thread = threading.get_ident()
        if any(watch.error and watch.thread == thread for watch in list(_watches)):
            raise Interrupted


def abandon_all(error: BaseException) -> None:
    """Make all running work end in this error. A signal handler calls this."""
    for watch in list(_watches):
        _condemn(watch, error)


def _condemn(watch: Watch, error: BaseException) -> None:
    global _interruptions
    watch.error = error
    _interruptions += 1


def _receive_interruption() -> None:
    """Does nothing, but Python delivers a pending exception on entering a function."""


def _poll_watches() -> None:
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
    """Keeps Python from printing an interruption that lands in a `__del__`. It is repeated anyway."""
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
