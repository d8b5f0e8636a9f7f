"""Results go to standard output; notes and progress to standard error."""

import json
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any, TextIO

from perfectplay.model.results import plain

if TYPE_CHECKING:
    from rich.live import Live


class Progress:
    """One line on a terminal, shown once work has been silent for half a second."""

    def __init__(self) -> None:
        self._live: Live | None = None
        self._due = time.monotonic() + 0.5
        self._lock = threading.Lock()

    def show(self, text: str) -> None:
        if time.monotonic() < self._due:
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        with self._lock:
            self._due = time.monotonic() + 0.1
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
            self._due = time.monotonic() + 0.5
            if self._live:
                self._live.stop()
                self._live = None


progress = Progress()


_results: list[TextIO] = []


@contextmanager
def results_alone() -> Iterator[None]:
    """Whatever a rules file prints goes to standard error meanwhile."""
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
    say(json.dumps(plain(result)))


def say_field(label: str, text: str, fold: bool = True) -> None:
    """A labelled line of an answer, folded on a terminal."""
    head = f"{label + ':':<11}"
    if fold and len(text) > 60 and sys.stdout.isatty():
        import shutil
        import textwrap

        text = f"\n{' ' * 11}".join(textwrap.wrap(text, max(30, min(100, shutil.get_terminal_size().columns) - 12)))
    say(head + text)


def note(message: str, kind: str = "note") -> None:
    progress.clear()
    print(f"{kind}: {message}", file=sys.stderr)
