"""Running a user's program once: no shell, a time limit, an output limit, and no child left behind."""

import os
import selectors
import shlex
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from perfectplay.api.options import Command
from perfectplay.model.errors import InputError

_SHELL_WORDS = {"|", "<", ">", ">>", "&&", "||", ";", "2>&1"}


class Ran(NamedTuple):
    output: str
    kind: str | None = None
    """What went wrong, if anything: crash, hang or output."""
    detail: str = ""


def split_command(command: Command) -> list[str]:
    try:
        words = shlex.split(command) if isinstance(command, str) else list(map(os.fspath, command))
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise InputError("the command to run is empty")
    for word in _SHELL_WORDS.intersection(words) if isinstance(command, str) else ():
        raise InputError(f"no shell is involved, so {word!r} means nothing in {command!r}. Put it in a script.")
    return words


def run(words: Sequence[str], text: str, seconds: float, most_bytes: int) -> Ran:
    pipe = subprocess.PIPE
    try:
        child = subprocess.Popen(words, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
    except OSError as error:
        hint = ""
        if os.path.isfile(words[0]):
            hint = f" Name its interpreter, compile it, or write ./{words[0]} for a program in this folder."
        raise InputError(f"cannot run {words[0]}: {error.strerror}.{hint}") from None
    with child:
        try:
            output, errors, finished = _talk(child, text.encode(), time.monotonic() + seconds, most_bytes)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
    shown = output.decode("utf-8-sig", "replace")
    if len(output) > most_bytes:
        return Ran(shown, "output", f"its output does not end: it was stopped after {len(output):,} bytes")
    if not finished:
        return Ran(shown, "hang", f"it was stopped after {seconds:g} s (--timeout raises that)")
    if child.returncode:
        code = child.returncode
        how = f"exited with status {code}" if code > 0 else f"was killed by signal {-code} ({signal.strsignal(-code)})"
        last = errors.decode(errors="replace").strip().rpartition("\n")[2]
        return Ran(shown, "crash", f"it {how}" + (f": {last[:200]!r}" if last else ""))
    return Ran(shown)


def _talk(child: "subprocess.Popen[bytes]", data: bytes, deadline: float, most: int) -> tuple[bytes, bytes, bool]:
    assert child.stdin and child.stdout and child.stderr
    output, errors, unsent = bytearray(), b"", memoryview(data)
    os.set_blocking(child.stdin.fileno(), False)
    with selectors.PollSelector() as selector:
        selector.register(child.stdin, selectors.EVENT_WRITE)
        selector.register(child.stdout, selectors.EVENT_READ)
        selector.register(child.stderr, selectors.EVENT_READ)
        while selector.get_map() and len(output) <= most:
            ready = selector.select(0.05)
            if not ready and child.poll() is not None and not selector.select(0):
                break  # The program has ended; something that it started still holds the pipes.
            if time.monotonic() > deadline:
                return bytes(output), errors, False
            for key, _ in ready:
                if key.fileobj is child.stdin:
                    try:
                        unsent = unsent[os.write(key.fd, unsent) :]
                    except BrokenPipeError:
                        unsent = unsent[:0]
                    if not unsent:
                        selector.unregister(child.stdin)
                        child.stdin.close()
                elif not (block := os.read(key.fd, 1 << 16)):
                    selector.unregister(key.fileobj)
                elif key.fileobj is child.stdout:
                    output += block
                else:
                    errors = (errors + block)[-2000:]
    pause = 0.00005
    while len(output) <= most and child.poll() is None and time.monotonic() < deadline:
        time.sleep(pause := min(0.01, 1.5 * pause))
    return bytes(output), errors, child.poll() is not None
