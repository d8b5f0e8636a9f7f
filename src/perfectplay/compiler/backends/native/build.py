"""Compiling in the background, into a cache that many processes may share.

A library is made in a folder of its own, and then renamed into the cache, which so never holds half of one, whoever is
killed or works at the same time. Its name is the hash of all that went into it, and then the hash of the file.
"""

import atexit
import ctypes
import hashlib
import os
import platform
import shutil
import stat
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_dir

from perfectplay.compiler.backends.native.toolchain import library_flags

SUFFIX = ".dll" if sys.platform == "win32" else ".so"
DIGITS = 24
UNFINISHED = "unfinished-"
ABANDONED_SECONDS = 3600
KEPT_LIBRARIES = 500
PATIENCE_SECONDS = 0.005


class BuildError(Exception):
    pass


class Build:
    """A library, which `key` must tell from all others. Its `source` is made only if the cache does not hold it."""

    def __init__(
        self, compiler: list[str], key: str, source: Callable[[], str], included: tuple[Path, ...], flags: Sequence[str]
    ) -> None:
        self._command = [*compiler, *library_flags(), *flags, *(f"-I{folder}" for folder in included)]
        program = os.stat(shutil.which(compiler[0]) or compiler[0])
        recipe = repr((compiler, library_flags(), program.st_mtime, platform.machine(), _digest_of(included), key))
        self._name = _digest(recipe.encode())
        self._library = next(filter(None, map(_loaded, _cached(self._name))), None)
        self._error, self._finishing = "", threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        if self._library is None:
            self._start(source())

    @property
    def has_ended(self) -> bool:
        process = self._process
        return process is None or process.poll() is not None

    def library(self) -> ctypes.CDLL:
        while not self.has_ended:
            time.sleep(PATIENCE_SECONDS)  # In short naps, between which a limit can interrupt.
        with self._finishing:  # Several threads may have waited.
            if self._process:
                self._finish(self._process.returncode)
        if self._library is None:
            raise BuildError(self._error)
        return self._library

    def _start(self, source: str) -> None:
        try:
            self._folder = _working_folder()
            atexit.register(self._clean_up)
            (self._folder / "library.cpp").write_text(source, encoding="ascii")
            with open(self._folder / "messages", "wb") as messages:
                self._process = subprocess.Popen(
                    [*self._command, "library.cpp", "-o", f"library{SUFFIX}"],
                    cwd=self._folder,
                    env=os.environ | {"TMPDIR": str(self._folder)},
                    stdin=subprocess.DEVNULL,
                    stdout=messages,
                    stderr=messages,
                )
        except OSError as error:
            self._error = f"the compiler could not be run: {error}"

    def _finish(self, status: int) -> None:
        made = self._folder / f"library{SUFFIX}"
        if status == 0:
            with suppress(OSError):
                made.chmod(0o700)
                made = made.replace(self._folder / f"{self._name}-{_digest(made.read_bytes())}{SUFFIX}")
                if self._folder.parent == cache_folder():
                    made = made.replace(cache_folder() / made.name)
                    _prune(cache_folder())
            try:
                self._library = ctypes.CDLL(str(made))
            except OSError as error:
                self._error = f"the library that {Path(self._command[0]).name} made does not load: {error}"
        else:
            self._error = f"{Path(self._command[0]).name} failed: {self._cause()[:200]}"
        self._clean_up()

    def _cause(self) -> str:
        try:
            lines = (self._folder / "messages").read_text(errors="replace").splitlines()
        except OSError:
            return "its folder was deleted"
        return next((line for line in lines if "error" in line), lines[-1] if lines else "it gave no reason")

    def _clean_up(self) -> None:
        if self._process and not self.has_ended:
            _kill_tree(self._process)
        self._process = None
        shutil.rmtree(self._folder, ignore_errors=True)


_builds: dict[tuple[str, ...], Build] = {}


def build(compiler: list[str], source: str, included: tuple[Path, ...] = ()) -> Build:
    return build_by_key(compiler, source, lambda: source, included, flags=())


def build_by_key(
    compiler: list[str], key: str, source: Callable[[], str], included: tuple[Path, ...], flags: Sequence[str]
) -> Build:
    if (*compiler, key) not in _builds:
        _builds.setdefault((*compiler, key), Build(compiler, key, source, included, flags))
    return _builds[*compiler, key]


def cache_folder() -> Path:
    return Path(os.environ.get("PERFECTPLAY_CACHE") or user_cache_dir("perfectplay", appauthor=False)).resolve()


def _working_folder() -> Path:
    with suppress(OSError):
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_private(cache_folder()):
            return Path(tempfile.mkdtemp(prefix=UNFINISHED, dir=cache_folder()))
    return Path(tempfile.mkdtemp(prefix="perfectplay-"))  # Then nothing is kept.


def _is_private(path: Path) -> bool:
    """Whether no other user can change or replace a path. Whoever could would run code as this user."""
    if sys.platform == "win32":  # It has no such modes, and a user's own folders are private there.
        return path.is_relative_to(Path.home().resolve())
    own, *parents = (one.stat() for one in (path.resolve(), *path.resolve().parents))
    shared = stat.S_IWGRP | stat.S_IWOTH
    are_safe = (
        one.st_uid in (0, os.geteuid()) and (not one.st_mode & _writers(one) or one.st_mode & stat.S_ISVTX)
        for one in parents
    )
    return own.st_uid == os.geteuid() and not own.st_mode & shared and all(are_safe)


def _writers(folder: os.stat_result) -> int:
    """The bits that would let others write. Many systems give each user a group that has no other member."""
    is_own_group = sys.platform != "win32" and folder.st_gid == os.getegid() == os.geteuid()
    return stat.S_IWOTH if is_own_group else stat.S_IWGRP | stat.S_IWOTH


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:DIGITS]


def _cached(name: str) -> list[Path]:
    try:
        found = cache_folder().glob(f"{name}-{'?' * DIGITS}{SUFFIX}") if _is_private(cache_folder()) else ()
        return list(filter(_is_private, found))
    except OSError:
        return []


def _loaded(library: Path) -> ctypes.CDLL | None:
    """Loads a library, or returns None for a damaged one, which could end the process."""
    with suppress(OSError):
        if library.stem.endswith(_digest(library.read_bytes())):
            return ctypes.CDLL(str(library))
    return None


def _prune(folder: Path) -> None:
    for left in folder.glob(f"{UNFINISHED}*"):
        if left.stat().st_mtime < time.time() - ABANDONED_SECONDS:
            shutil.rmtree(left, ignore_errors=True)
    libraries = sorted(_cached("?" * DIGITS), key=os.path.getmtime, reverse=True)
    for old in libraries[KEPT_LIBRARIES:]:
        old.unlink()


def _kill_tree(process: "subprocess.Popen[bytes]") -> None:
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            child.kill()
    process.kill()
    process.wait()


@cache
def _digest_of(included: tuple[Path, ...]) -> str:
    headers = sorted(header for folder in included for header in folder.glob("*.hpp"))
    return _digest(b"".join(header.read_bytes() for header in headers))
