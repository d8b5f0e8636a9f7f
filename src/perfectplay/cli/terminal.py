"""Results go to standard output; notes and progress to standard error."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any, TextIO

from perfectplay.model.errors import InputError
from perfectplay.render.text import Lines, as_json, as_text

if TYPE_CHECKING:
    from rich.live import Live

NARROWEST, WIDEST = 40, 100
SILENT_SECONDS = 0.5
REDRAW_SECONDS = 0.1


class Progress:
    """One line on a terminal, shown once work has been silent for a moment."""

    def __init__(self) -> None:
        self._live: Live | None = None
        self._due = time.monotonic() + SILENT_SECONDS
        self._lock = threading.Lock()

    def show(self, text: str) -> None:
        if time.monotonic() < self._due:
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        with self._lock:
            self._due = time.monotonic() + REDRAW_SECONDS
            if self._live is None:
                self._live = Live(
                    console=Console(stderr=True),
                    transient=True,
                    auto_refresh=False,
                    redirect_stdout=False,
                    redirect_stderr=False,
                )
                self._live.start()
            self._live.update(Text(text, style="dim"), refresh=True)

    def clear(self) -> None:
        with self._lock:
            self._due = time.monotonic() + SILENT_SECONDS
            if self._live:
                self._live.stop()
                self._live = None


progress = Progress()


_results: list[TextIO] = []


@contextmanager
def results_alone() -> Iterator[None]:
    """Keeps standard output for results, by sending whatever a rules file prints to standard error."""
    _results.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _results.pop()


def write(text: str, flush: bool = False) -> None:
    stream = _results[-1] if _results else sys.stdout
    if stream.isatty():
        progress.clear()
    print(text, end="", file=stream, flush=flush)


def say(text: object = "") -> None:
    write(f"{text}\n")


def say_json(result: Any) -> None:
    with suppress(BrokenPipeError):
        say(as_json(result))


def say_lines(lines: Lines) -> None:
    """Prints lines. On a terminal, prose is wrapped to its width."""
    width = None
    if sys.stdout.isatty():
        import shutil

        width = max(NARROWEST, min(WIDEST, shutil.get_terminal_size().columns) - 1)
    with suppress(BrokenPipeError):  # A reader that leaves early must not change the exit status.
        for line in lines:
            say(as_text(line, width))


def say_aside(lines: Lines) -> None:
    """Prints lines on standard error, for when standard output holds something to be saved."""
    progress.clear()
    with redirect_stdout(sys.stderr):
        say_lines(lines)


def note(message: str, kind: str = "note") -> None:
    progress.clear()
    with suppress(OSError):  # There is nowhere left to say so.
        print(f"{kind}: {message}", file=sys.stderr)


def require_input() -> None:
    if sys.stdin is None:
        raise InputError("standard input is closed")
