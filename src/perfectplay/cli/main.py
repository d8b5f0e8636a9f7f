"""The entry point: finds the command, and turns errors into messages and exit statuses."""

import atexit
import gc
import io
import os
import signal
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import NoReturn

import click

from perfectplay import __version__
from perfectplay.cli.terminal import note, progress
from perfectplay.model.errors import LimitError, PerfectPlayError
from perfectplay.model.watchdog import abandon_all
from perfectplay.model.wording import suggest

COMMANDS = ("games", "new", "solve", "batch", "play", "table", "check", "guess", "prove", "export", "tests", "serve")


class _Commands(click.Group):
    """Imports a command only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(f"there is no command {cmd_name!r}.{suggest(cmd_name, COMMANDS)}")
        command: click.Command = import_module(f"perfectplay.cli.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, "--version", message="perfectplay %(version)s")
def cli() -> None:
    """Solve two-player games exactly: who wins, how, and whether a formula is true.

    \b
    Examples:
      perfectplay solve permutation 1 1 1 1 1
      perfectplay solve reduction 1 4 5 2 a=2 b=3 --line
      perfectplay play palindrome
      perfectplay table my_rules.py n=0..99
      perfectplay check permutation --run ./solution
      perfectplay guess my_rules.py
      perfectplay batch permutation judge.in --contest --say First,Second

    \b
    Exit status: 0 done, 1 refuted or no formula found, 2 bad input or faulty rules,
    3 a limit was reached before an answer.
    """


def run(arguments: list[str]) -> int:
    try:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_: note(str(message), "warning")
                with cli.make_context("perfectplay", arguments or ["--help"]) as context:
                    status = int(cli.invoke(context) or 0)
        finally:
            progress.clear()
            with suppress(BrokenPipeError):  # The status is still due.
                sys.stdout.flush()
        return status
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        note(error.format_message(), "error")
        return 2
    except LimitError as error:
        note(str(error), "unknown")
        return 3
    except MemoryError:
        note("the machine ran out of memory", "unknown")
        return 3
    except PerfectPlayError as error:
        note(str(error), "error")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
    except OSError as error:
        note(f"{error.filename or 'a standard stream'}: {error.strerror}", "error")
        return 2


def main() -> NoReturn:
    sys.set_int_max_str_digits(0)
    gc.set_threshold(100_000, 20, 100)  # Search makes millions of objects and no garbage.
    atexit.register(gc.freeze)  # Nor is it worth looking for any on the way out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses.
    _prepare_streams()
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A background job ignores it.
        signal.signal(signal.SIGINT, _interrupt)
    signal.signal(signal.SIGTERM, _interrupt)
    if sys.platform != "win32":  # The programs that we run have sessions of their own, and would not get these.
        for number in (signal.SIGHUP, signal.SIGQUIT):
            if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` ignores the first.
                signal.signal(number, _interrupt)
    with _pausing_arithmetic():
        status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try once more at exit, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


def _prepare_streams() -> None:
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        note("standard output is closed", "error")
        sys.exit(2)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its code page, in which no judge reads a source.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _interrupt(*_: object) -> None:
    abandon_all(KeyboardInterrupt())  # A bare `except` in the rules may swallow the one that is raised here.
    raise KeyboardInterrupt


@contextmanager
def _pausing_arithmetic() -> Iterator[None]:
    """Lets the watchdog in once a second by a signal, as nothing else stops arithmetic on huge integers."""
    if sys.platform == "win32":
        yield
    else:
        signal.signal(signal.SIGVTALRM, lambda *_: time.sleep(0.001))
        signal.setitimer(signal.ITIMER_VIRTUAL, 1, 1)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
