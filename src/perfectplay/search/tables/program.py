"""Compiling a whole program once for all commands, and running it in a thread of its own."""

import ctypes
import math
import os
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from perfectplay.compiler.backends.native import serialization
from perfectplay.compiler.backends.native.build import build_by_key
from perfectplay.compiler.types import ANY
from perfectplay.search.native.control import NO_LIMIT, Control, Poll, Status

PACKAGE = Path(__file__).parents[2]
RUNTIME = PACKAGE / "compiler" / "backends" / "native" / "runtime"
FLAGS = ("-O2",)
MOST_SUMS, WORD_BYTES = 8, 8
STACK_BYTES, SPARE_STACK_BYTES = 250 << 20, 2 << 20
"""The stack of a program's thread, which is about the most that Windows allows, and what is kept for Python."""
POLL_SECONDS = 0.02


class _Run(ctypes.Structure):
    """What a program is to read and how far it got, laid out as in `programs.hpp`."""

    _fields_ = (
        ("text", ctypes.c_char_p),
        *((name, ctypes.c_int64) for name in ("size", "by_lines", "most_cases", "more_stack")),
        *((name, ctypes.c_int64) for name in ("cases", "bytes", "lines")),
        ("sums", ctypes.c_int64 * MOST_SUMS),
        ("has_run_dry", ctypes.c_int64),
    )


class Outcome(NamedTuple):
    """How far a program got: the cases that it finished, and their bytes and line ends."""

    cases: int
    bytes: int
    lines: int
    sums: list[int]
    """What those cases add to each sum that has a limit."""
    has_run_dry: bool
    """Whether the program stopped as the text had ended, perhaps within a case."""
    has_failed: bool
    """Whether the next case is one for Python."""


class NativeProgram:
    """A program, which `key` must tell from all others that this version of the package can make."""

    def __init__(self, compiler: list[str], key: str, source: Callable[[], str]) -> None:
        self.library = build_by_key(compiler, _version() + key, source, (RUNTIME,), FLAGS).library()
        self.library.run_program.argtypes = ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p


class Input(NamedTuple):
    arguments: bytes
    """The values that all cases share, as words."""
    text: bytes = b""
    most_cases: int = NO_LIMIT
    by_lines: bool = False


class Running:
    """A program under way, which begins no further case after some `seconds`.

    `goes_on` is asked now and then, with the cases that are done and the MB that are wanted.
    """

    def __init__(
        self, program: NativeProgram, given: Input, goes_on: Callable[[int, float], bool], seconds: float = math.inf
    ) -> None:
        self._library, self._given, self._goes_on = program.library, given, goes_on
        self._ends_at, self._is_abandoned = time.monotonic() + seconds, False
        most_cases, stack = min(given.most_cases, NO_LIMIT), STACK_BYTES - SPARE_STACK_BYTES
        self._run = _Run(given.text, len(given.text), given.by_lines, most_cases, stack)
        self._status, self._words = Status.FAULT, b""
        self._thread = _started_with_a_large_stack(self._work)

    def _work(self) -> None:
        control = self._control = Control(most_work=NO_LIMIT, poll=Poll(self._poll))
        self._status = self._library.run_program(ctypes.byref(control), ctypes.byref(self._run), self._given.arguments)
        self._words = ctypes.string_at(control.output, WORD_BYTES * control.output_size) if control.output else b""
        self._library.drop_answers(ctypes.byref(control))
        del self._control  # It refers to this object, whose text would else wait for the garbage collector.

    def _poll(self) -> None:
        if self._run.cases and time.monotonic() > self._ends_at:
            self._run.most_cases = 0
        megabytes = self._control.wanted_bytes / 2**20
        self._control.may_go_on = not self._is_abandoned and self._goes_on(self._run.cases, megabytes)

    def outcome(self) -> Outcome:
        """Waits for the end."""
        try:
            while self._thread.is_alive():
                self._thread.join(POLL_SECONDS)  # In short naps, between which a limit can interrupt.
        finally:
            self._is_abandoned = True
        run = self._run
        has_failed = self._status != Status.DONE and not run.has_run_dry
        return Outcome(run.cases, run.bytes, run.lines, list(run.sums), bool(run.has_run_dry), has_failed)

    def results(self) -> list[Any]:
        """Returns what the program gave for each case that it finished."""
        count, kind = self.outcome().cases, chr(self._library.kind_of_answers())
        if kind == "t":
            return memoryview(self._words[::WORD_BYTES]).cast("?").tolist()
        numbers = memoryview(self._words).cast("q")
        if kind == "n":
            return numbers.tolist()
        buffer = iter(numbers)
        return [serialization.read(ANY, buffer) for _ in range(count)]


_starting = threading.Lock()


def _started_with_a_large_stack(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="perfectplay-program", daemon=True)
    with _starting:
        usual = threading.stack_size(STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    return thread


@cache
def _version() -> str:
    """Returns a text that changes with any file of this package, since a program's key leaves out the compiler."""
    files = (
        os.path.join(folder, name) for folder, _, names in os.walk(PACKAGE) for name in names if name.endswith(".py")
    )
    return repr(sorted((path, (status := os.stat(path)).st_mtime_ns, status.st_size) for path in files))
