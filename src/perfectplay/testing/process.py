"""Running a user's program once: no shell, a time limit, an output limit, and its children killed after it."""

import math
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from perfectplay.compiler.backends.native.toolchain import split_words
from perfectplay.model.errors import InputError

TIMEOUT = 2.0
FIRST_PAUSE, LONGEST_PAUSE = 0.0002, 0.005
"""The pauses between two polls of a running program. Most programs end within a millisecond."""
LONGEST_LIMIT = 2**30
ERROR_BYTES = 4000
"""How much is read at each end of a program's standard error."""
MOST_ERROR_BYTES = 1 << 28
SHOWN_ERROR = 200
_MESSAGE = re.compile(r"\s*(?!at |File )(.*\b\w*(Error|Exception)(:| in thread|$)|.*\bwhat\(\)|.*\bAssertion\b)")
"""A line with a crash's own message. Java, C# and JavaScript print a stack after it."""
_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a DLL that was not found",
    0xC0000409: "an abort",
}
_SHELL_WORDS = {"|", "<", ">", ">>", "&&", "||", ";", "2>&1"}


class RunResult(NamedTuple):
    output: str
    kind: str | None = None
    """What went wrong, if anything: crash, hang, memory or output."""
    detail: str = ""
    seconds: float = 0


def split_command(command: str | Sequence[str]) -> list[str]:
    try:
        argv = split_words(command) if isinstance(command, str) else list(map(os.fspath, command))
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not argv or not argv[0]:
        raise InputError("the command to run is empty")
    if any("\0" in word for word in argv):
        raise InputError(f"the command {command!r} holds a null character")
    if isinstance(command, str) and (shell_words := _SHELL_WORDS.intersection(argv)):
        word = min(shell_words)
        raise InputError(f"no shell is involved, so {word!r} means nothing in {command!r}. Put it in a script.")
    return argv


def run(argv: Sequence[str], text: str, seconds: float, most_bytes: int, most_memory: int | None = None) -> RunResult:
    """Runs a program on a text. `most_bytes` limits its output, and `most_memory` is in MB."""
    # Files, as on a judge. Unlike pipes they never fill up, so nothing has to tend them.
    with _scratch_file() as given, _scratch_file() as output, _scratch_file() as errors:
        given.write(text.encode())
        given.seek(0)
        child = _started(argv, given, output, errors)
        try:
            _limit_processor_time(child, seconds)
            began, pause = time.monotonic(), FIRST_PAUSE
            while (status := child.poll()) is None and time.monotonic() < began + seconds:
                if most_memory and pause == LONGEST_PAUSE and _memory_of(child) > most_memory:
                    return RunResult("", "memory", f"it took more than {most_memory:,} MB")
                if _length(output) > most_bytes or _length(errors) > MOST_ERROR_BYTES:
                    break
                time.sleep(pause)
                pause = min(LONGEST_PAUSE, 1.3 * pause)
            taken = time.monotonic() - began
        finally:
            kill_tree(child)
        printed = _length(output)
        output.seek(0)
        shown = output.read(most_bytes).decode("utf-8-sig", "replace")
        if printed > most_bytes or _length(errors) > MOST_ERROR_BYTES:
            total = printed + _length(errors)
            return RunResult(shown, "output", f"its output does not end: it was stopped after {total:,} bytes")
        if status is None:
            return RunResult(shown, "hang", f"it was stopped after {seconds:g} s (--timeout raises that)")
        return RunResult(shown, "crash", _how_it_ended(status, errors)) if status else RunResult(shown, seconds=taken)


def _scratch_file() -> IO[bytes]:
    # In memory where the system allows: a file on disk would cost as much as starting the program.
    in_memory = getattr(os, "memfd_create", None)
    return open(in_memory("perfectplay"), "w+b") if in_memory else tempfile.TemporaryFile()


def _length(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _started(argv: Sequence[str], given: IO[bytes], output: IO[bytes], errors: IO[bytes]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(argv, stdin=given, stdout=output, stderr=errors, start_new_session=True)
    except OSError as error:
        hint = ""
        if os.path.isfile(argv[0]):
            hint = f" Name its interpreter, compile it, or write ./{argv[0]} for a program in this folder."
        raise InputError(f"cannot run {argv[0]}: {error.strerror}.{hint}") from None


def _limit_processor_time(child: subprocess.Popen[bytes], seconds: float) -> None:
    """Makes sure that the program ends even if we are killed. Only Linux can set another's limit."""
    if sys.platform == "linux":
        import resource

        most = math.ceil(min(seconds * (os.cpu_count() or 1), LONGEST_LIMIT)) + 1
        with suppress(OSError, ValueError):
            resource.prlimit(child.pid, resource.RLIMIT_CPU, (most, most))


def _memory_of(child: subprocess.Popen[bytes]) -> float:
    import psutil

    with suppress(psutil.Error):
        program = psutil.Process(child.pid)
        # On Windows, the python.exe of a virtual environment only launches the real one.
        others = program.children(recursive=True) if sys.platform == "win32" else []
        return float(sum(one.memory_info().rss for one in (program, *others)) / 2**20)
    return 0


def kill_tree(child: subprocess.Popen[bytes]) -> None:
    if child.poll() is None:
        import psutil

        with suppress(psutil.Error):
            for descendant in psutil.Process(child.pid).children(recursive=True):
                with suppress(psutil.Error):
                    descendant.kill()
        child.kill()
    if sys.platform != "win32":  # Orphans are no longer in the tree, but they are still in the group.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def _how_it_ended(status: int, errors: IO[bytes]) -> str:
    if status in _WINDOWS_CRASHES:
        how = f"it was ended by {_WINDOWS_CRASHES[status]}"
    elif status > 0:
        how = f"it exited with status {status}"
    else:
        how = f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    message = _message_in(errors)
    return f"{how}: {message[:SHOWN_ERROR]!r}" if message else how


def _message_in(errors: IO[bytes]) -> str:
    errors.seek(0)
    text = errors.read(ERROR_BYTES)
    errors.seek(max(len(text), _length(errors) - ERROR_BYTES))
    lines = (text + errors.read()).decode(errors="replace").strip().splitlines() or [""]
    return next(filter(_MESSAGE.match, reversed(lines)), lines[-1]).strip()
